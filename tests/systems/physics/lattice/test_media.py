import itertools
import math

import numpy as np
import pytest

from blocks.materials import load_materials, parse_materials
from components.errors import BadInput
from components.fuel import HEAVY_NUCLIDES
from systems.physics.core_layout import Bulk, FuelDesign
from systems.physics.lattice import Conditions, bulk_constants, cold_conditions, fresh_heavy_kg, solve_lattice

LIBRARY = load_materials()
WORKING = {
    "t0_slug": Conditions(300, 300, 1.2, 0, 300),
    "t1_cluster": Conditions(900, 557, 740, 0, 800),
    "t2_hex": Conditions(900, 578, 716, 0, 578),
    "t2_boxed": Conditions(900, 559, 557, 0, 559),  # 40 % void in the boxes, and liquid between them.
    "t3_cluster_d2o": Conditions(900, 561, 810, 0, 342),
}


def solve(name, *, library=LIBRARY, moderator=None, enrichment=None, added_kg=None, **changes):
    design = FuelDesign(name, enrichment, moderator)
    heavy_kg = fresh_heavy_kg(library, design)
    for nuclide, mass_kg in (added_kg or {}).items():
        heavy_kg[HEAVY_NUCLIDES.index(nuclide)] += mass_kg
    return solve_lattice(library, design, heavy_kg, WORKING[name]._replace(**changes))


def pcm(after, before):
    return 1e5 * math.log(after.k_inf / before.k_inf)


def slope(name, field, **fixed):
    value = getattr(WORKING[name], field)
    return pcm(solve(name, **fixed, **{field: value + 1}), solve(name, **fixed))


def edited(change):
    tables = LIBRARY.model_dump(exclude_defaults=True)
    change(tables)
    return parse_materials(tables)


@pytest.mark.parametrize(
    ("name", "k_inf", "doppler", "beta", "generation_time_s"),
    [
        ("t0_slug", 1.060, -1.7, 0.0070, 1.05e-3),
        ("t1_cluster", 1.306, -1.2, 0.0067, 6.2e-4),
        ("t2_hex", 1.414, -2.1, 0.0069, 1.6e-5),
        ("t3_cluster_d2o", 1.144, -1.1, 0.0069, 7.3e-4),
    ],
)
def test_fresh_lattices_at_working_conditions(name, k_inf, doppler, beta, generation_time_s):
    result = solve(name)
    assert result.k_inf == pytest.approx(k_inf, abs=0.03)
    assert slope(name, "fuel_temperature_k") == pytest.approx(doppler, rel=0.1)
    assert result.delayed_fractions.sum() == pytest.approx(beta, abs=1e-4)
    assert result.generation_time_s == pytest.approx(generation_time_s, rel=0.1)
    assert result.neutrons_per_fission == pytest.approx(2.44, abs=0.02)
    assert result.fission_shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(("name", "expected"), [("t0_slug", 0.7), ("t1_cluster", 2.3), ("t3_cluster_d2o", -7.9)])
def test_separate_moderator_coefficient(name, expected):
    assert slope(name, "moderator_temperature_k") == pytest.approx(expected, rel=0.3)


def light_water_pcm_k():
    # Water at 15.5 MPa and 578 K thins by 2.17 kg/m³ a kelvin.
    warmer = solve("t2_hex", coolant_temperature_k=579, coolant_density_kg_m3=716 - 2.17)
    return pcm(warmer, solve("t2_hex"))


def test_light_water_coefficients():
    assert light_water_pcm_k() == pytest.approx(-29, rel=0.3)
    assert slope("t2_hex", "boron_ppm") == pytest.approx(-9.9, rel=0.1)
    assert slope("t2_hex", "moderator_temperature_k") == 0


@pytest.mark.parametrize(
    ("name", "left", "expected"),
    [("t1_cluster", 0.99, 31), ("t1_cluster", 0.05, 2830), ("t2_hex", 0.99, -105), ("t3_cluster_d2o", 0, 2140)],
)
def test_void_effect(name, left, expected):
    voided = solve(name, coolant_density_kg_m3=left * WORKING[name].coolant_density_kg_m3)
    assert pcm(voided, solve(name)) == pytest.approx(expected, rel=0.1)


def heavy_water_pcm_ppm():
    def borate(tables):
        tables["materials"]["borated"] = tables["materials"]["heavy_water"] | {"boron_ppm": 1}

    borated = solve("t3_cluster_d2o", library=edited(borate), moderator="borated")
    return pcm(borated, solve("t3_cluster_d2o"))


def test_boron_in_a_heavy_water_moderator():
    assert heavy_water_pcm_ppm() == pytest.approx(-760, rel=0.1)


def test_graphite_grade_decides_a_natural_uranium_pile():
    result = solve("t0_slug")
    assert result.k_inf == pytest.approx(1.06, abs=0.003)
    assert solve("t0_slug", moderator="technical_graphite").k_inf == pytest.approx(1.02, abs=0.005)
    groups = result.constants
    removal_per_cm = groups.fast_absorption_per_cm + groups.downscatter_per_cm
    thermal_share = 1 - groups.fast_production_per_cm / removal_per_cm / result.k_inf
    diffusion_area_cm2 = groups.thermal_diffusion_cm / groups.thermal_absorption_per_cm
    assert groups.fast_diffusion_cm / removal_per_cm + thermal_share * diffusion_area_cm2 == pytest.approx(
        580, rel=0.02
    )


VERA = [(565, 565, 743, 1.18704), (600, 600, 661, 1.18215), (900, 600, 661, 1.17172), (1200, 600, 661, 1.16260)]
"""Problems 1A to 1D of CASL's VERA core physics benchmarks (A. Godfrey, 2014)."""


def vera_k(fuel_k, water_k, water_kg_m3):
    def rebuild(tables):
        tables["materials"]["uranium_dioxide"]["density_kg_m3"] = 10257
        pin = {"pitch_mm": 12.6, "pellet_radius_mm": 4.096, "clad_inner_radius_mm": 4.18, "rod_radius_mm": 4.75}
        tables["lattices"]["t2_hex"] |= pin

    conditions = Conditions(fuel_k, water_k, water_kg_m3, 1300, water_k)
    return solve("t2_hex", library=edited(rebuild), enrichment=3.1, **conditions._asdict()).k_inf


@pytest.mark.parametrize(("fuel_k", "water_k", "water_kg_m3", "published"), VERA)
def test_vera_pin_cells(fuel_k, water_k, water_kg_m3, published):
    assert vera_k(fuel_k, water_k, water_kg_m3) == pytest.approx(published, rel=0.02)


def test_low_enriched_fuel_cannot_be_critical_without_a_moderator():
    dry = solve("t2_hex", coolant_density_kg_m3=0, enrichment=5)
    assert 0.5 < dry.k_inf < 0.9
    assert dry.generation_time_s < 3e-6


@pytest.mark.parametrize("name", WORKING)
def test_constants_reproduce_k_and_stay_physical_at_the_extremes(name):
    full = cold_conditions(LIBRARY, FuelDesign(name)).coolant_density_kg_m3
    for *values, enrichment in itertools.product(
        (250, 5000), (280, 3000), (0, full), (0, 7000), (250, 3000), (0.2, 20)
    ):
        result = solve(name, enrichment=enrichment, **Conditions(*values)._asdict())
        groups = result.constants
        assert all(0 < value < 50 for value in groups)
        assert 0 < result.k_inf < 2
        assert 0 < result.generation_time_s < 0.05
        thermal_flux = groups.downscatter_per_cm / groups.thermal_absorption_per_cm
        production = groups.fast_production_per_cm + groups.thermal_production_per_cm * thermal_flux
        assert production / (groups.fast_absorption_per_cm + groups.downscatter_per_cm) == pytest.approx(result.k_inf)


@pytest.mark.parametrize("name", WORKING)
def test_hotter_fuel_always_lowers_k(name):
    ks = [solve(name, fuel_temperature_k=temperature_k).k_inf for temperature_k in range(300, 5001, 100)]
    assert np.all(np.diff(ks) < 0)


def test_no_step_in_the_moderator_coefficient_across_the_westcott_table():
    plutonium = {"Pu-239": 0.5, "Pu-240": 0.2}
    ks = [solve("t1_cluster", added_kg=plutonium, moderator_temperature_k=t).k_inf for t in range(300, 1500, 2)]
    assert np.abs(np.diff(1e5 * np.log(ks), 2) / 2).max() < 0.3


def test_plutonium_lowers_beta_and_raises_the_graphite_coefficient():
    plutonium = {"U-235": -2, "Pu-239": 0.5}
    assert solve("t1_cluster", added_kg=plutonium).delayed_fractions.sum() < 0.0055
    field = "moderator_temperature_k"
    assert slope("t1_cluster", field, added_kg=plutonium) > slope("t1_cluster", field) + 3


def test_mixing_keeps_each_groups_waiting_time():
    result = solve("t2_hex", added_kg={"Pu-239": 20, "Pu-241": 5})
    births = waiting_s = 0
    for name, share in zip(HEAVY_NUCLIDES, result.fission_shares, strict=True):
        nuclide = LIBRARY.heavy[name]
        if delayed := nuclide.delayed:
            made = share * nuclide.neutrons_per_fission
            births += made
            waiting_s += made * delayed.fraction * np.divide(delayed.shares, delayed.decay_constants_per_s)
    assert result.delayed_fractions / result.decay_constants_per_s == pytest.approx(waiting_s / births, rel=2e-3)


@pytest.mark.parametrize(("material", "length_cm", "age_cm2"), [("water", 2.85, 27), ("heavy_water", 100, 131)])
def test_diffusion_length_and_age_of_bulk_moderators(material, length_cm, age_cm2):
    """Textbook values; that of heavy water is for 0.25 % of light water."""
    groups = bulk_constants(LIBRARY, Bulk(material), 293.15)
    assert math.sqrt(groups.thermal_diffusion_cm / groups.thermal_absorption_per_cm) == pytest.approx(
        length_cm, rel=0.05
    )
    removal_per_cm = groups.downscatter_per_cm + groups.fast_absorption_per_cm
    assert groups.fast_diffusion_cm / removal_per_cm == pytest.approx(age_cm2, rel=0.05)


def test_air_lets_neutrons_stream():
    assert bulk_constants(LIBRARY, Bulk("air"), 300)[:2] == (50, 50)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"fuel_temperature_k": 0}, "absolute zero"),
        ({"coolant_temperature_k": math.nan}, "finite"),
        ({"boron_ppm": -1}, "boron_ppm"),
        ({"added_kg": {"Pu-239": -1}}, "none negative"),
    ],
)
def test_impossible_conditions_are_refused(changes, message):
    with pytest.raises(BadInput, match=message):
        solve("t2_hex", **changes)


def test_fuel_is_not_a_bulk_medium():
    with pytest.raises(BadInput, match="only be used in a lattice"):
        bulk_constants(LIBRARY, Bulk("uranium_metal"), 300)
