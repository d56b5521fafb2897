"""The tick of the reactivity system."""

import math

from components.core import Core, Mass
from components.declare import Rows
from components.flux import FluxWeight
from components.fuel import FuelSlice
from systems.physics.flux_budget import fill_budget
from world.kernel import kernel, rows_in


@kernel
def sum_reactivity(cores: Rows[Core], masses: Rows[Mass], slices: Rows[FuelSlice], weights: Rows[FluxWeight]) -> None:
    """Add up each core's budget from the temperatures, coolant and rods of its slices."""
    for core in cores:
        if core.masses.count == 0:
            fill_budget(core, rows_in(slices, core.slices), rows_in(weights, core.flux.weights))
        if core.budget.poisoned:
            core.budget.total = math.nan
    for mass in masses:
        fill_budget(mass, rows_in(slices, mass.slices), rows_in(weights, mass.flux.weights))
