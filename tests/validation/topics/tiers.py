"""Tiers.

The typical values that each tier was meant to have. A lattice is endless, fresh unless a burnup is given, and has no
poison or absorber; [its page](physics/lattice.md#results) gives the temperatures. A plant is that tier's blueprint just
after `commission unit power`, with its xenon, rods, boron and leakage. A plant's void coefficient is for the loss of
1 % of the water that flows along its rods, which in a boiling core is less than a point of void.

The misses:

- β of fresh fuel in T1, T2b and T3: U-235 gives 650 pcm, and fast fission of U-238 can only add to that. The lower
  targets need plutonium, and the burnt rows meet theirs.
- The moderator of the T0 and T1 plants: the targets suit an endless lattice. In warmer graphite neutrons go further, so
  more of them leak or reach a rod.
- T3's moderator turns positive as plutonium builds up. The target lies between the fresh and the burnt lattice.
- T3's void falls with burnup, to the top of its target. The [Monte Carlo cell](#lattices) is also above it when fresh.
- T3's target for boron looks like a slip of units: the Monte Carlo cell gives −720 pcm/ppm.
- T1's pitch was chosen to give 31 pcm/% of void, which is another target, and outside this one.
- T2a's Doppler and boron lie at the edges of their targets, as do the Monte Carlo cell's −2.1 pcm/K and −9.9 pcm/ppm.
- T2b's k∞ is high because its boxes absorb nothing, and because the model is 1.7 % above the VERA pin cells.
"""

from typing import NamedTuple

from systems.physics.lattice.fit import solve_slice
from tests.systems.burnup.rig import Burning
from tests.systems.physics.lattice.test_media import (
    WORKING,
    heavy_water_pcm_ppm,
    light_water_pcm_k,
    pcm,
    slope,
    solve,
)
from tests.systems.yard import Yard
from tests.validation.rows import TARGET, Against
from tests.validation.topics.lattices import void_pcm


class Tier(NamedTuple):
    lattice: str
    blueprint: str
    k_inf: tuple[float, float]
    beta_pcm: int
    generation_us: int
    coefficients: dict[str, tuple[float, float]]
    burnt: tuple[float, int] | None = None
    """A usual burnup at discharge in MWd/kg, and β then."""


TIERS = {
    "T0": Tier("t0_slug", "t0_pile", (1.05, 1.10), 670, 1000, {"doppler": (-2, -1), "moderator": (-1, 1)}),
    "T1": Tier(
        *("t1_cluster", "t1_channel", (1.2, 1.35), 600, 600),
        {"doppler": (-2, -1), "moderator": (1, 6), "void": (10, 30)},
        (20, 450),
    ),
    "T2a": Tier(
        *("t2_hex", "pr300", (1.30, 1.45), 680, 20),
        {"doppler": (-4, -2), "moderator": (-60, -10), "void": (-200, -100), "boron": (-10, -7)},
        (40, 520),
    ),
    "T2b": Tier(
        *("t2_boxed", "t2b_boiling", (1.25, 1.35), 650, 25), {"doppler": (-3, -2), "void": (-150, -80)}, (30, 500)
    ),
    "T3": Tier(
        *("t3_cluster_d2o", "t3_heavy_water", (1.10, 1.15), 580, 900),
        {"doppler": (-1.5, -0.5), "moderator": (0, 8), "void": (10, 15)},
        (7.5, 400),
    ),
}
NAMES = {"doppler": "Doppler"}
UNITS = {"doppler": "pcm/K", "moderator": "pcm/K", "void": "pcm/%", "boron": "pcm/ppm"}
BETA, BURNT_BETA = Against(TARGET, unit="pcm", within=40), Against(TARGET, unit="pcm", within=50)
GENERATION = Against(TARGET, unit="µs", percent=30)
FIELDS = {"doppler": "fuel_temperature_k", "moderator": "moderator_temperature_k", "boron": "boron_ppm"}
FULL_VOID_PCM = 1000, 1500


def lattice_coefficient(name, effect):
    if effect == "void":
        # A point of void in the boxes takes 4.6 kg/m³ from the 557 that there are.
        return void_pcm(name, 1 - 4.6 / 557 if name == "t2_boxed" else 0.99)
    if (name, effect) == ("t2_hex", "moderator"):
        return light_water_pcm_k()
    return slope(name, FIELDS[effect])


def burnt_k(fuel, name, **changes):
    conditions, piece = WORKING[name]._replace(**changes), fuel.slices[0]
    piece.heat.fuel_temperature_k = conditions.fuel_temperature_k
    piece.heat.moderator_temperature_k = conditions.moderator_temperature_k
    piece.coolant.temperature_k = conditions.coolant_temperature_k
    piece.coolant.density_kg_m3 = conditions.coolant_density_kg_m3
    solve_slice(fuel.models[0], piece, True)
    return fuel.models[0].balance.copy()


def tier_rows(title, tier, plant):
    fresh, on_lattice, on_plant = solve(tier.lattice), f"{title}, lattice", f"{title}, plant"
    yield Against(TARGET).between(f"{on_lattice}: k∞", *tier.k_inf, fresh.k_inf)
    for effect, ends in tier.coefficients.items():
        against, what = Against(TARGET, unit=UNITS[effect]), NAMES.get(effect, effect)
        yield against.between(f"{on_lattice}: {what}", *ends, lattice_coefficient(tier.lattice, effect))
        yield against.between(f"{on_plant}: {what}", *ends, plant[f"unit.model.coefficient.{effect}"])
    yield GENERATION(f"{on_lattice}: Λ", tier.generation_us, 1e6 * fresh.generation_time_s)
    yield GENERATION(f"{on_plant}: Λ", tier.generation_us, 1e6 * plant["unit.model.generation_time"])
    yield BETA(f"{on_lattice}: β", tier.beta_pcm, 1e5 * fresh.delayed_fractions.sum())
    yield BETA(f"{on_plant}: β", tier.beta_pcm, 1e5 * plant["unit.model.beta"])
    if tier.burnt:
        mwd_kg, beta_pcm = tier.burnt
        yield BURNT_BETA(f"{on_lattice} at {mwd_kg:g} MWd/kg: β", beta_pcm, 1e5 * burnt(tier).beta)


def burnt(tier):
    return Burning(f"fuel_channel[lattice={tier.lattice}]").burn_to(tier.burnt[0])


def heavy_water_rows(tier):
    name, fuel, on_burnt = tier.lattice, burnt(tier), f"T3, lattice at {tier.burnt[0]:g} MWd/kg"
    working, per_k, in_pcm = burnt_k(fuel, name), Against(TARGET, unit="pcm/K"), Against(TARGET, unit="pcm")
    warmer = burnt_k(fuel, name, moderator_temperature_k=WORKING[name].moderator_temperature_k + 1)
    yield per_k.between(f"{on_burnt}: moderator", *tier.coefficients["moderator"], pcm(warmer, working))
    yield in_pcm.between("T3, lattice: all coolant lost", *FULL_VOID_PCM, void_pcm(name, 0))
    dry = burnt_k(fuel, name, coolant_density_kg_m3=0)
    yield in_pcm.between(f"{on_burnt}: all coolant lost", *FULL_VOID_PCM, pcm(dry, working))
    yield Against(TARGET, unit="pcm/ppm").between("T3, lattice: boron in the moderator", -5, -3, heavy_water_pcm_ppm())


def rows():
    for title, tier in TIERS.items():
        with Yard() as plant:
            plant.do("join owner", f"paste {tier.blueprint} 0 64 0 name=unit", "commission unit power")
            yield from tier_rows(title, tier, plant)
    yield from heavy_water_rows(TIERS["T3"])
