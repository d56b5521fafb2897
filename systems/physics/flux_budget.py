"""The reactivity budget between refreshes of the shape: a weighted sum over the slices."""

import math

from components.core import Core
from components.declare import Rows
from components.flux import FluxWeight
from components.fuel import FuelSlice
from world.kernel import kernel


@kernel
def sum_effects(
    core: Core, slices: Rows[FuelSlice], weights: Rows[FluxWeight]
) -> tuple[float, float, float, float, float]:
    """Return the Doppler, moderator, coolant, boron and rod reactivity of a core, given its own rows."""
    if core.heat.stand_ins.active:
        known = core.heat.stand_ins.effects
        return known[0], known[1], known[2], known[3], known[4]
    doppler = moderator = coolant = boron = rods = 0.0
    for index in range(len(slices)):
        weight, fuel = weights[index], slices[index]
        density_kg_m3 = fuel.coolant.density_kg_m3
        doppler += weight.fuel_per_root_k * math.sqrt(fuel.heat.fuel_temperature_k)
        moderator += weight.moderator_per_k * fuel.heat.moderator_temperature_k
        coolant += weight.coolant_per_k * fuel.coolant.temperature_k + weight.coolant_per_kg_m3 * density_kg_m3
        boron += weight.boron_per_ppm_kg_m3 * fuel.coolant.boron_ppm * density_kg_m3
        rods += (
            weight.rod_fast_cm * fuel.rod_fast_absorption_per_cm
            + weight.rod_thermal_cm * fuel.rod_thermal_absorption_per_cm
        )
    datum = core.flux.datum
    return (
        datum.doppler + doppler,
        datum.moderator + moderator,
        datum.coolant + coolant,
        datum.boron + boron,
        datum.rods + rods,
    )


@kernel
def fill_budget(core: Core, slices: Rows[FuelSlice], weights: Rows[FluxWeight]) -> None:
    """Bring a core's budget up to date, given its own rows."""
    budget, flux = core.budget, core.flux
    doppler, moderator, coolant, boron, rods = sum_effects(core, slices, weights)
    static = flux.static + flux.offset
    # Rods also move the shape, which shows in the other components.
    rod_step = (rods - budget.rods) + (static - budget.static) + flux.feedback_step
    budget.rod_step = rod_step if core.rod_travel != budget.counted_rod_travel else 0.0
    budget.counted_rod_travel = core.rod_travel
    budget.static, budget.rods, budget.doppler = static, rods, doppler
    budget.moderator, budget.coolant, budget.boron = moderator, coolant, boron
    budget.total = static + rods + doppler + moderator + coolant + boron + budget.external
