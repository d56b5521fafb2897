"""Newton's method on the pressures of a circuit, until what flow leaves in each node just fills it."""

import math

from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.hydraulics import Branch, Cell, Circuit, Coupling, Port
from systems.hydraulics.bodies import foretold_m3, review, swelling_m3
from systems.hydraulics.branches import try_flow
from systems.hydraulics.elimination import eliminate
from systems.hydraulics.parcels import add, assign
from systems.hydraulics.vessels import work_owed_j
from world.kernel import fragment, kernel, rows_in

FREE_ITERATIONS, MOST_ITERATIONS = 5, 20
VOLUME_TOLERANCE = 1e-8
PRESSURE_TOLERANCE = 1e-6
"""A node may miss its volume by the first share, and by what this share of its pressure would make up in a gas."""
LOWEST_PA = 1.0
"""Water below freezing gives off no steam, so it may not fill its node at any pressure. It is then left short."""
_LARGEST_RISE_PA = 1e5
"""In one iteration, on top of doubling."""


@fragment
def _move(branch: Branch, source: Cell, target: Cell, step_s: float) -> None:
    """Carry a branch's trial flow from one cell's trial contents to the other's."""
    forward = branch.flow_kg_s > 0.0
    outlet, inlet = (branch.source, branch.target) if forward else (branch.target, branch.source)
    donor, receiver = (source, target) if forward else (target, source)
    moved_kg = abs(branch.flow_kg_s) * step_s
    if not donor.boundary:
        donor.outflow_m3 += moved_kg * outlet.volume_m3_kg
        add(donor.lower.trial, outlet.lower, -moved_kg)
        if donor.split:
            add(donor.upper.trial, outlet.upper, -moved_kg)
    if receiver.boundary:
        return
    dome_kg = moved_kg * inlet.dome_share
    for_pool_kg, work_j_kg = moved_kg - dome_kg, branch.work_j_kg if forward else 0.0
    add(receiver.lower.trial, outlet.lower, for_pool_kg)
    receiver.lower.trial.energy_j += for_pool_kg * work_j_kg
    if donor.split:
        add(receiver.lower.trial, outlet.upper, for_pool_kg)
    if receiver.split:
        add(receiver.upper.trial, outlet.lower, dome_kg)
        receiver.upper.trial.energy_j += dome_kg * work_j_kg
        if donor.split:
            add(receiver.upper.trial, outlet.upper, dome_kg)


@fragment
def _weigh(cell: Cell, node: FluidNode, opening: bool) -> bool:
    """Find by how much a cell's trial overfills its node, and how that follows its pressure. Return whether it fits."""
    pool, dome, pressure_pa = cell.lower, cell.upper, cell.pressure_pa
    give_m3 = -pressure_pa * (pool.pressure_slope_m3_pa + (dome.pressure_slope_m3_pa if cell.split else 0.0))
    tolerance_m3 = VOLUME_TOLERANCE * node.volume_m3 + PRESSURE_TOLERANCE * min(give_m3, node.volume_m3)
    paid_j = 0.0
    if cell.split:
        paid_j = work_owed_j(cell, 0.0) if pool.trusted or not opening else 0.0
        pool.trial.energy_j -= paid_j
        dome.trial.energy_j += paid_j
    for body_index in range(2 if cell.split else 1):
        review(dome if body_index else pool, node.package, pressure_pa, tolerance_m3, opening)
    cell.excess_m3 = foretold_m3(pool, pressure_pa) - node.volume_m3
    cell.pivot_m3_pa, cell.pool_weight = pool.pressure_slope_m3_pa, 1.0
    if cell.split:
        gain_m3_j = dome.energy_slope_m3_j - pool.energy_slope_m3_j
        cell.excess_m3 += foretold_m3(dome, pressure_pa) + gain_m3_j * work_owed_j(cell, paid_j)
        cell.pool_weight += pressure_pa * gain_m3_j / (1.0 + pressure_pa * pool.energy_slope_m3_j)
        cell.pivot_m3_pa = cell.pool_weight * pool.pressure_slope_m3_pa + dome.pressure_slope_m3_pa
    if pressure_pa <= LOWEST_PA and cell.excess_m3 < 0.0:
        cell.excess_m3, cell.pivot_m3_pa = 0.0, -1e30
    return abs(cell.excess_m3) <= tolerance_m3


@fragment
def _shrinking_m3_kg(donor: Cell, outlet: Port) -> float:
    shrinking_m3_kg = donor.pool_weight * swelling_m3(donor.lower, outlet.lower)
    return shrinking_m3_kg + swelling_m3(donor.upper, outlet.upper) if donor.split else shrinking_m3_kg


@fragment
def _swelling_m3_kg(receiver: Cell, inlet: Port, donor: Cell, outlet: Port, work_j_kg: float) -> float:
    """Return how much a cell grows for each kilogram that it receives. Cold water shrinks a cell of steam."""
    total_m3_kg = 0.0
    for body_index in range(2 if receiver.split else 1):
        body = receiver.upper if body_index else receiver.lower
        each_m3_kg = swelling_m3(body, outlet.lower) + body.energy_slope_m3_j * work_j_kg
        if donor.split:
            each_m3_kg += swelling_m3(body, outlet.upper)
        total_m3_kg += each_m3_kg * (
            inlet.dome_share if body_index else (1.0 - inlet.dome_share) * receiver.pool_weight
        )
    return total_m3_kg


@fragment
def _couple(branch: Branch, source: Cell, target: Cell, couplings: Rows[Coupling], step_s: float) -> None:
    """Add to the matrix how a branch's flow, and with it the excess of its cells, follows their pressures."""
    if branch.flow_kg_s >= 0.0:
        source_m3_kg = _shrinking_m3_kg(source, branch.source)
        target_m3_kg = _swelling_m3_kg(target, branch.target, source, branch.source, branch.work_j_kg)
    else:
        source_m3_kg = _swelling_m3_kg(source, branch.source, target, branch.target, 0.0)
        target_m3_kg = _shrinking_m3_kg(target, branch.target)
    source_kg_pa, target_kg_pa = branch.source_slope_kg_s_pa * step_s, branch.target_slope_kg_s_pa * step_s
    if not source.boundary:
        source.pivot_m3_pa -= source_m3_kg * source_kg_pa
    if not target.boundary:
        target.pivot_m3_pa += target_m3_kg * target_kg_pa
    if branch.coupling != NO_ROW:
        coupling = couplings[branch.coupling]
        on_source_m3_pa, on_target_m3_pa = -source_m3_kg * target_kg_pa, target_m3_kg * source_kg_pa
        source_first = branch.source.cell < branch.target.cell
        coupling.ahead_m3_pa += on_source_m3_pa if source_first else on_target_m3_pa
        coupling.behind_m3_pa += on_target_m3_pa if source_first else on_source_m3_pa


@fragment
def _shift_pressure(cell: Cell, iteration: int) -> None:
    pressure_pa, shift_pa = cell.pressure_pa, -cell.excess_m3
    # Newton's method can hop for ever across the bend where a flow starts to choke, so late hops must shrink.
    if iteration >= FREE_ITERATIONS and shift_pa * cell.shift_pa < 0.0:
        shift_pa = math.copysign(min(abs(shift_pa), 0.5 * abs(cell.shift_pa)), shift_pa)
    lowest_pa, highest_pa = max(0.5 * pressure_pa, LOWEST_PA), 2.0 * pressure_pa + _LARGEST_RISE_PA
    cell.pressure_pa = min(max(pressure_pa + shift_pa, lowest_pa), highest_pa)
    cell.shift_pa = cell.pressure_pa - pressure_pa


@kernel
def find_pressures(
    circuit: Circuit,
    cells: Rows[Cell],
    branches: Rows[Branch],
    couplings: Rows[Coupling],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    step_s: float,
) -> bool:
    """Leave the last trial in a circuit's cells and branches, and return whether it fits every node."""
    own_cells, own_branches = rows_in(cells, circuit.cells), rows_in(branches, circuit.branches)
    for iteration in range(MOST_ITERATIONS + 1):
        for cell in own_cells:
            cell.outflow_m3 = 0.0
            assign(cell.lower.trial, cell.lower.start, 1.0)
            if cell.split:
                assign(cell.upper.trial, cell.upper.start, 1.0)
        for branch in own_branches:
            source, target = cells[branch.source.cell], cells[branch.target.cell]
            try_flow(branch, links[branch.through], source, target, nodes[source.node], nodes[target.node])
        # In a loop apart, so that no branch waits for the root and the divisions of the one before.
        for branch in own_branches:
            if branch.flow_kg_s != 0.0:
                _move(branch, cells[branch.source.cell], cells[branch.target.cell], step_s)
        misfits = 0
        for cell in own_cells:
            misfits += not _weigh(cell, nodes[cell.node], iteration == 0)
        # One iteration is always made, or pressures would wander within the tolerance.
        if (iteration > 0 and misfits == 0) or iteration == MOST_ITERATIONS:
            return misfits == 0

        circuit.iterations += 1
        for cell in own_cells:
            for coupling in rows_in(couplings, cell.couplings):
                coupling.ahead_m3_pa = coupling.behind_m3_pa = 0.0
        for branch in own_branches:
            yields = branch.source_slope_kg_s_pa != 0.0 or branch.target_slope_kg_s_pa != 0.0
            if yields and branch.source.cell != branch.target.cell:
                _couple(branch, cells[branch.source.cell], cells[branch.target.cell], couplings, step_s)
        eliminate(circuit, cells, couplings)
        for cell in own_cells:
            if cell.excess_m3 != cell.excess_m3:
                return False
            _shift_pressure(cell, iteration)
    return False
