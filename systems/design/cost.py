"""What a load of fuel takes to make, by the value function of an ideal cascade."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from blocks.values import Number
from components.fuel import HEAVY_NUCLIDES, J_PER_MWD
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice import fresh_heavy_kg
from world.settings import Setting
from world.world import World

NATURAL_SHARE = 0.00711
"""Of U-235, by mass."""
J_PER_KWH = 3.6e6

TAILS = Setting("economy.tails_percent", Number(0.05, 0.7, "%"), 0.25, "The U-235 that enrichment leaves in its waste.")
KWH_PER_SWU = Setting(
    "economy.kwh_per_swu", Number(0, 1e6, "kWh"), 50.0, "Centrifuges take about 50, and gaseous diffusion 2,500."
)
SWU_COST = Setting("economy.swu_cost_multiplier", Number(0, 1000), 1.0, "Multiplies the separative work in fuel.")
ORE_YIELD = Setting("economy.ore_yield_multiplier", Number(0.001, 1000), 1.0, "Divides the feed that fuel takes.")


class FuelCost(NamedTuple):
    uranium_kg: float
    plutonium_kg: float
    """With any other element beyond uranium. It has no price."""
    feed_kg: float
    separative_work_swu: float
    electricity_j: float
    heat_per_burnup_j: float
    """What the load gives for each MWd/kg."""


def enrich(product: float, tails: float) -> tuple[float, float]:
    """Return the natural uranium and the separative work in a kilogram with some share of U-235.

    Anything up to natural uranium is a blend of that and tails, which are free.
    """
    feed_kg = max(product - tails, 0.0) / (NATURAL_SHARE - tails)
    if product <= NATURAL_SHARE or math.isclose(product, NATURAL_SHARE):
        return feed_kg, 0.0
    return feed_kg, _value(product) + (feed_kg - 1.0) * _value(tails) - feed_kg * _value(NATURAL_SHARE)


def _value(share: float) -> float:
    return (2.0 * share - 1.0) * math.log(share / (1.0 - share))


def cost_of(world: World, blocks: Mapping[FuelDesign, int]) -> FuelCost:
    """Price some blocks of each design as fresh fuel."""
    settings = world.settings
    heavy_kg = uranium_kg = feed_kg = work_swu = 0.0
    for design, count in blocks.items():
        masses_kg = dict(
            zip(HEAVY_NUCLIDES, (count * fresh_heavy_kg(world.catalogue.library, design)).tolist(), strict=True)
        )
        own_kg = math.fsum(mass_kg for name, mass_kg in masses_kg.items() if name.startswith("U-"))
        feed, work = enrich(masses_kg["U-235"] / own_kg, settings.number(TAILS) / 100.0)
        heavy_kg += math.fsum(masses_kg.values())
        uranium_kg += own_kg
        feed_kg += own_kg * feed / settings.number(ORE_YIELD)
        work_swu += own_kg * work * settings.number(SWU_COST)
    electricity_j = work_swu * settings.number(KWH_PER_SWU) * J_PER_KWH
    return FuelCost(uranium_kg, heavy_kg - uranium_kg, feed_kg, work_swu, electricity_j, heavy_kg * J_PER_MWD)
