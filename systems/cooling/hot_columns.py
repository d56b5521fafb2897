"""How much warmer each column's liquid is than the mean of those that share its nodes.

Neutrons feel the difference: it is much of what keeps power from gathering in one column.
"""

from components.declare import NO_ROW, Rows
from components.fluid import FluidNode, NodeKind
from components.fuel import FuelSlice
from components.heat import Channel, CoreCooling, Passage
from systems.physics.fluids import energy_at, water_state
from world.kernel import kernel, rows_in

_NUDGE_J_KG = 4e3
_MOST_POWER_RATIO = 3.0


@kernel
def _expansion_per_k(node: FluidNode) -> float:
    """Return that of the node's liquid, at its temperature or else at the boil."""
    energy_j_kg = energy_at(node.package, node.pressure_pa, min(node.temperature_k, node.saturation_k))
    warm_m3_kg, warm_k, _ = water_state(node.package, node.pressure_pa, energy_j_kg - 0.1 * _NUDGE_J_KG)
    cool_m3_kg, cool_k, _ = water_state(node.package, node.pressure_pa, energy_j_kg - _NUDGE_J_KG)
    return (warm_m3_kg / cool_m3_kg - 1.0) / (warm_k - cool_k) if warm_k > cool_k else 0.0


@kernel
def _power_ratio(run: Rows[FuelSlice], passages: Rows[Passage]) -> float:
    """Return a column's heat, over what it would give at the mean flux of each passage that it stands in."""
    own_w = usual_w = 0.0
    for piece in run:
        passage, surface_m2 = passages[piece.coolant.passage], piece.coolant.rod_surface_m2
        own_w += piece.pins.average.surface.flux_w_m2 * surface_m2
        usual_w += passage.heat_w * surface_m2 / passage.rod_surface_m2
    return min(max(own_w / usual_w, 0.0), _MOST_POWER_RATIO) if usual_w > 0.0 else 1.0


@kernel
def spread_columns(
    cooling: CoreCooling,
    channels: Rows[Channel],
    slices: Rows[FuelSlice],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    """Scale the rise from the inlet by each column's heat over the mean. It fades out towards the boil."""
    for passage in rows_in(passages, cooling.passages):
        passage.expansion_per_k = _expansion_per_k(nodes[passage.node])
        passage.heat_w = passage.rod_surface_m2 = 0.0
    for channel in rows_in(channels, cooling.channels):
        for piece in rows_in(slices, channel.slices):
            if piece.coolant.passage != NO_ROW:
                passage = passages[piece.coolant.passage]
                passage.heat_w += piece.pins.average.surface.flux_w_m2 * piece.coolant.rod_surface_m2
                passage.rod_surface_m2 += piece.coolant.rod_surface_m2
    for channel in rows_in(channels, cooling.channels):
        run = rows_in(slices, channel.slices)
        if not channel.flooded or run[0].coolant.passage == NO_ROW:
            continue
        ratio = _power_ratio(run, passages)
        for piece in run:
            coolant, node = piece.coolant, nodes[piece.coolant.node]
            rise_k = max(node.temperature_k - nodes[cooling.inlet].temperature_k, 0.0)
            room_k = max(node.saturation_k - node.temperature_k, 0.0) if node.kind == NodeKind.MIXED else 0.0
            coolant.excess_k = min(max(rise_k * (ratio - 1.0), -room_k), room_k)
            coolant.expansion_per_k = passages[coolant.passage].expansion_per_k
