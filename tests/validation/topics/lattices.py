"""Lattices.

Fresh fuel without boron. Coefficients are 10⁵·d(ln k)/dx, with the fuel and coolant at 900 and 578 K in `t2_hex`,
and the fuel, coolant and moderator at 900, 561 and 342 K in `t3_cluster_d2o`. [Tiers](#tiers) has the design targets.

The VERA pin cells are from CASL's core physics benchmarks (A. Godfrey, 2014); only 1A's k was checked against the
report. The Monte Carlo cell is a small continuous-energy calculation made for this project, which is itself 680 pcm off
VERA 1B. One constant of the model was fitted to it.
"""

from tests.systems.physics.lattice.test_media import (
    VERA,
    WORKING,
    heavy_water_pcm_ppm,
    pcm,
    slope,
    solve,
    vera_k,
)
from tests.validation.rows import OTHER_CODE, PUBLISHED, Against

MONTE_CARLO = OTHER_CODE, "Monte Carlo cell"


def void_pcm(name, left):
    return pcm(solve(name, coolant_density_kg_m3=left * WORKING[name].coolant_density_kg_m3), solve(name))


def rows():
    ours = [vera_k(*case[:3]) for case in VERA]
    for letter, case, k in zip("ABCD", VERA, ours, strict=True):
        yield Against(PUBLISHED, f"VERA 1{letter}", percent=1)(f"k∞ of a pin cell, fuel at {case[0]} K", case[3], k)
    doppler = Against(PUBLISHED, "VERA 1B and 1D", percent=10)
    yield doppler("Its fall from 600 to 1200 K", VERA[1][3] - VERA[3][3], ours[1] - ours[3])

    for name, k in (("t2_hex", 1.414), ("t3_cluster_d2o", 1.125)):
        yield Against(*MONTE_CARLO, within=0.03)(f"`{name}`: k∞", k, solve(name).k_inf)
    heavy_void_pcm, boron_pcm = void_pcm("t3_cluster_d2o", 0), slope("t2_hex", "boron_ppm")
    for what, unit, reference, found in (
        ("`t2_hex`: Doppler", "pcm/K", -2.1, slope("t2_hex", "fuel_temperature_k")),
        ("`t2_hex`: void", "pcm/%", -105, void_pcm("t2_hex", 0.99)),
        ("`t2_hex`: boron", "pcm/ppm", -9.9, boron_pcm),
        ("`t3_cluster_d2o`: all coolant lost", "pcm", 1770, heavy_void_pcm),
        ("`t3_cluster_d2o`: boron in the moderator", "pcm/ppm", -720, heavy_water_pcm_ppm()),
    ):
        yield Against(*MONTE_CARLO, unit, percent=30)(what, reference, found)
