"""One step of a circuit: what is held constant over it, whether its result can be believed, and keeping that."""

import math
from enum import IntEnum

from components.clock import TICK_S
from components.declare import Rows
from components.fluid import Contents, FlowLink, FluidNode, LinkKind, Network, NodeKind
from components.hydraulics import Body, Branch, Cell, Circuit
from systems.hydraulics.branches import begin_branch, open_area_m2
from systems.hydraulics.cells import FULL_DRAW_SHARE, THINNEST_LAYER, begin_cell
from systems.hydraulics.drift import drift
from systems.hydraulics.parcels import assign, is_overdrawn
from systems.hydraulics.ports import open_port
from systems.hydraulics.pumps import torque
from systems.hydraulics.vessels import measure_node, stratify
from systems.physics.oxidation import HYDROGEN_SHARE_OF_WATER
from world.kernel import fragment, kernel, rows_in

MOST_TURNOVER = 0.98
"""The share of a node's volume that may leave in one step. Past one, what flow carries would be unstable."""
MOST_DRIFT_PER_S = 10.0
"""Steps leave room for this much slip. Drops that would fall faster are slowed, which moves little water."""
SMOOTH_SHARE, SMOOTH_PA = 0.1, 2e4
"""A pressure that moves by more than both together is followed with shorter steps."""


class Verdict(IntEnum):
    """What is wrong with a trial, from least to worst."""

    GOOD = 0
    ABRUPT = 1
    UNSETTLED = 2
    IMPOSSIBLE = 3


@kernel
def begin_step(
    circuit: Circuit,
    cells: Rows[Cell],
    branches: Rows[Branch],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    step_s: float,
) -> None:
    for cell in rows_in(cells, circuit.cells):
        measure_node(cell, nodes[cell.node])
        begin_cell(cell, nodes[cell.node], step_s)
    for branch in rows_in(branches, circuit.branches):
        link = links[branch.through]
        branch.open_m2 = open_area_m2(link)
        if branch.open_m2 != 0.0:
            source, target = cells[branch.source.cell], cells[branch.target.cell]
            open_port(branch.source, source, nodes[source.node], link)
            open_port(branch.target, target, nodes[target.node], link)
            begin_branch(branch, link, source, target, step_s)
            drift(branch, link, source, target, nodes[source.node], nodes[target.node], step_s)


@fragment
def _is_possible(body: Body) -> bool:
    return not is_overdrawn(body.trial) and body.trial.boron_kg >= 0.0 and 0.0 < body.volume_m3 < math.inf


@fragment
def judge(cell: Cell, node: FluidNode) -> Verdict:
    if not (_is_possible(cell.lower) and (not cell.split or _is_possible(cell.upper))):
        return Verdict.IMPOSSIBLE
    if not math.isfinite(cell.excess_m3):
        return Verdict.IMPOSSIBLE
    if cell.outflow_m3 > MOST_TURNOVER * node.volume_m3:
        return Verdict.UNSETTLED
    if abs(cell.pressure_pa - node.pressure_pa) > SMOOTH_SHARE * node.pressure_pa + SMOOTH_PA:
        return Verdict.ABRUPT
    return Verdict.GOOD


@fragment
def book_energy(network: Network, energy_j: float) -> None:
    network.net_j += energy_j
    network.gross_j += abs(energy_j)


@fragment
def _book_flow(network: Network, branch: Branch, source: Cell, target: Cell, step_s: float) -> None:
    forward = branch.flow_kg_s > 0.0
    outlet, donor, receiver = (branch.source, source, target) if forward else (branch.target, target, source)
    moved_kg = abs(branch.flow_kg_s) * step_s
    if forward and not receiver.boundary:
        book_energy(network, moved_kg * branch.work_j_kg)
    if donor.boundary != receiver.boundary:
        gained_kg = moved_kg if donor.boundary else -moved_kg
        network.net_kg += gained_kg
        network.gross_kg += moved_kg
        book_energy(network, gained_kg * (outlet.lower.energy_j + (outlet.upper.energy_j if donor.split else 0.0)))


@fragment
def _keep(contents: Contents, body: Body) -> None:
    assign(contents, body.trial, 1.0)
    contents.steam_pressure_pa = body.steam_pressure_pa


@fragment
def _parting_per_s(cell: Cell, node: FluidNode) -> float:
    """What may be drawn from each layer of a node, or slip out of it, depends on the step."""
    if node.kind == NodeKind.MIXED:
        return 1.0 / TICK_S if cell.drift_per_s == MOST_DRIFT_PER_S else 0.0
    if not THINNEST_LAYER < cell.level < 1.0 - THINNEST_LAYER:
        return 0.0
    rate_per_s = max(cell.gas_drift_per_s, cell.liquid_drift_per_s) + cell.turnover_per_s
    return 1.0 / TICK_S if node.kind == NodeKind.SEPARATING else min(rate_per_s / FULL_DRAW_SHARE, 1.0 / TICK_S)


@kernel
def finish_step(
    circuit: Circuit,
    cells: Rows[Cell],
    branches: Rows[Branch],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    network: Network,
    step_s: float,
) -> None:
    """Make the trial the state of the network, and book what it took from outside."""
    for branch in rows_in(branches, circuit.branches):
        link = links[branch.through]
        link.flow_kg_s, link.choked = branch.flow_kg_s, branch.choked
        if link.kind == LinkKind.CENTRIFUGAL:
            link.torque = torque(link, branch.source) if branch.open_m2 != 0.0 else 0.0
        if branch.flow_kg_s != 0.0:
            _book_flow(network, branch, cells[branch.source.cell], cells[branch.target.cell], step_s)
    for cell in rows_in(cells, circuit.cells):
        node = nodes[cell.node]
        node.pressure_pa = cell.pressure_pa
        _keep(node.lower, cell.lower)
        if node.split:
            _keep(node.upper, cell.upper)
        cell.turnover_per_s = cell.outflow_m3 / (node.volume_m3 * step_s)
        drift_per_s = min(max(cell.gas_drift_per_s, cell.liquid_drift_per_s), MOST_DRIFT_PER_S)
        cell.drift_per_s = drift_per_s if node.kind == NodeKind.MIXED else 0.0
        cell.parting_per_s = _parting_per_s(cell, node)
        book_energy(network, cell.booked_j)
        node.lost_j += cell.lost_j
        oxygen_kg = (1.0 - HYDROGEN_SHARE_OF_WATER) * cell.reduced_kg
        network.net_kg -= oxygen_kg
        network.gross_kg += oxygen_kg
        stratify(cell, node)
