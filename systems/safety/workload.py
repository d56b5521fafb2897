"""Counting the work of each station's fluid solver, the one part of a tick whose cost a build does not fix."""

from components.declare import Rows
from components.hydraulics import Circuit
from components.plant import Plant
from components.rules import Rules
from world.kernel import kernel, rows_in


@kernel
def work_of(plant: Plant, circuits: Rows[Circuit]) -> int:
    """Return the nodes that were solved for in a tick, each counted once for every iteration."""
    work = 0
    for circuit in rows_in(circuits, plant.network.circuits):
        work += circuit.iterations * circuit.cells.count
    return work // max(1 + plant.pace.extra_ticks, 1)


@kernel
def any_over_budget(rules: Rules, plants: Rows[Plant], circuits: Rows[Circuit]) -> bool:
    count = 0
    for plant in plants:
        count += work_of(plant, circuits) > rules.work_budget
    return count > 0
