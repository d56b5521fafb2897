"""Moving every station's fluid through one tick, in as many steps as each circuit needs."""

import math

from components.clock import TICK_S
from components.declare import Rows
from components.fluid import FlowLink, FluidNode, NodeKind
from components.hydraulics import Branch, Cell, Circuit, Coupling
from components.plant import Plant
from systems.hydraulics.cells import find_layers, show
from systems.hydraulics.newton import find_pressures
from systems.hydraulics.room import cushion, follow_room, forget_spill, spill
from systems.hydraulics.steps import Verdict, begin_step, book_energy, finish_step, judge
from systems.hydraulics.vessels import forget, measure_node, merge, stratify
from systems.physics.pacing import paced_step_s
from world.kernel import fragment, kernel, rows_in

MOST_HALVINGS = 12
"""A step this short is taken even if it does not settle, so long as its result is possible."""
ABRUPT_HALVINGS = 3
"""Following a water hammer more finely than this would cost a hundred steps a tick."""
WAIT_STEPS = 3
ITERATION_BUDGET = 20_000
"""For one circuit in one tick."""
USUAL_TURNOVER = 0.9


@fragment
def _next_step_s(circuit: Circuit, cells: Rows[Cell], left_s: float) -> float:
    """Cut the time that is left into equal steps, short enough for the flows of the last one."""
    steps_per_s = (1 << circuit.halvings) / TICK_S if circuit.halvings else 0.0
    for cell in rows_in(cells, circuit.cells):
        steps_per_s = max(steps_per_s, cell.parting_per_s, (cell.turnover_per_s + cell.drift_per_s) / USUAL_TURNOVER)
    steps = left_s * min(steps_per_s, (1 << MOST_HALVINGS) / TICK_S)
    return left_s / max(math.ceil(steps - 1e-9), 1)


@fragment
def _shorten(circuit: Circuit, step_s: float) -> None:
    """Make the next step about half as long as one that failed."""
    circuit.halvings += 1
    while circuit.halvings < MOST_HALVINGS and 0.75 * step_s * (1 << circuit.halvings) < TICK_S:
        circuit.halvings += 1
    circuit.wait_steps = WAIT_STEPS


@kernel
def flow_fluids(
    plants: Rows[Plant],
    circuits: Rows[Circuit],
    cells: Rows[Cell],
    branches: Rows[Branch],
    couplings: Rows[Coupling],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    """Advance every network by its step. Wall heat that no node takes is booked as leaving."""
    for plant in plants:
        network = plant.network
        network.unsolved = False
        forget_spill(network.spill)
        for circuit in rows_in(circuits, network.circuits):
            circuit.steps = circuit.forced_steps = circuit.iterations = 0
        whole_s = paced_step_s(plant)
        if whole_s == 0.0:
            continue
        for cell in rows_in(cells, network.boundaries):
            node = nodes[cell.node]
            has_changed = node.indoors and follow_room(node, network.room)
            measure_node(cell, node)
            find_layers(cell, node)
            if has_changed:
                show(cell, node)
            book_energy(network, -node.wall_heat_w * whole_s)

        for circuit in rows_in(circuits, network.circuits):
            left_s = whole_s
            while left_s > 0.0 and circuit.iterations < ITERATION_BUDGET:
                step_s = _next_step_s(circuit, cells, left_s)
                begin_step(circuit, cells, branches, nodes, links, step_s)
                if circuit.vents:
                    cushion(circuit, branches, links, network.room, step_s)
                settled = find_pressures(circuit, cells, branches, couplings, nodes, links, step_s)
                verdict = Verdict.GOOD if settled else Verdict.UNSETTLED
                for cell in rows_in(cells, circuit.cells):
                    own = judge(cell, nodes[cell.node])
                    verdict = own if own > verdict else verdict
                if verdict == Verdict.ABRUPT and step_s * (1 << ABRUPT_HALVINGS) < 1.01 * TICK_S:
                    verdict = Verdict.GOOD
                if verdict != Verdict.GOOD and circuit.halvings < MOST_HALVINGS:
                    _shorten(circuit, step_s)
                    continue
                if verdict == Verdict.IMPOSSIBLE:
                    break
                if circuit.vents:
                    spill(circuit, cells, branches, nodes, network.spill, step_s)
                finish_step(circuit, cells, branches, nodes, links, network, step_s)
                left_s -= step_s
                circuit.steps += 1
                circuit.forced_steps += verdict != Verdict.GOOD
                circuit.wait_steps = max(circuit.wait_steps - 1, 0)
                if circuit.wait_steps == 0:
                    circuit.halvings = max(circuit.halvings - 1, 0)

            for cell in rows_in(cells, circuit.cells):
                node = nodes[cell.node]
                if left_s > 0.0:
                    network.unsolved = True
                    forget(cell)
                    if math.isfinite(node.wall_heat_w):
                        book_energy(network, -node.wall_heat_w * left_s)
                    if circuit.steps == 0:
                        continue
                    measure_node(cell, node)
                show(cell, node)


@kernel
def refresh(nodes: Rows[FluidNode], spares: Rows[Cell]) -> None:
    """Split or merge vessels and write every node's outputs, with no time passing."""
    spare = spares[0]
    for node in nodes:
        if not (node.split and node.kind == NodeKind.VESSEL):
            merge(node)
        forget(spare)
        measure_node(spare, node)
        if node.split:
            stratify(spare, node)
        if not node.split:
            stratify(spare, node)
        show(spare, node)
