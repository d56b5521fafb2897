"""Slip between the phases: where a link climbs, gas rises through it and the same volume of liquid falls.

A link's own flow carries its donor's mixture. This exchange adds the difference that a drift-flux model makes.
Drops fall by the same law as bubbles rise.
"""

import math

from components.clock import GRAVITY_M_S2
from components.fluid import FlowLink, FluidNode, LinkKind, NodeKind
from components.hydraulics import Body, Branch, Cell, Parcel, Port
from systems.hydraulics.bodies import take_gas, take_liquid
from systems.hydraulics.cells import THINNEST_LAYER
from systems.hydraulics.parcels import add, mass_kg
from systems.physics.fluids import surface_tension_n_m
from systems.physics.slip import PROFILE_GAIN, TERMINAL_FACTOR
from world.kernel import fragment, kernel

_LEVEL_M = 0.02
"""Heights that differ by less count as the same."""
_MARGIN_M = 0.25


@fragment
def _reach_m(node: FluidNode, height_m: float) -> float:
    """Return the height of the fluid that a port exchanges with: all of a mixed node, or else the nearest layer."""
    if node.kind == NodeKind.MIXED:
        return node.bottom_m + 0.5 * node.height_m
    margin_m = min(_MARGIN_M, 0.5 * node.height_m)
    return min(max(height_m, node.bottom_m + margin_m), node.bottom_m + node.height_m - margin_m)


@fragment
def _climbs(low: FluidNode, link: FlowLink, high: FluidNode) -> bool:
    """A link over a hump or through a trap does not."""
    low_m, high_m = _reach_m(low, link.height_m), _reach_m(high, link.height_m)
    return high_m - low_m > _LEVEL_M and low_m - _LEVEL_M < link.height_m < high_m + _LEVEL_M


@fragment
def _hand_over(parcel: Parcel, share: float, work_j: float, donor: Body, receiver: Cell, dome_share: float) -> None:
    add(donor.start, parcel, -share)
    donor.start.energy_j -= work_j
    add(receiver.lower.start, parcel, share * (1.0 - dome_share))
    receiver.lower.start.energy_j += work_j * (1.0 - dome_share)
    if receiver.split:
        add(receiver.upper.start, parcel, share * dome_share)
        receiver.upper.start.energy_j += work_j * dome_share


@kernel
def _exchange(
    below: Port,
    low: Cell,
    low_node: FluidNode,
    above: Port,
    high: Cell,
    high_node: FluidNode,
    area_m2: float,
    rising_kg_s: float,
    step_s: float,
) -> None:
    bubbles, pool = low.upper if low.split else low.lower, high.lower
    gas_m3, liquid_m3 = bubbles.gas_volume_m3, pool.volume_m3 - pool.gas_volume_m3
    if low_node.kind == NodeKind.MIXED:
        take_gas(low.gas, bubbles, low_node.lower)
    if high_node.kind == NodeKind.MIXED:
        take_liquid(high.liquid, pool, high_node.lower)
    gas_kg_m3, liquid_kg_m3 = mass_kg(low.gas) / gas_m3, high.liquid.water_kg / liquid_m3
    if not 0.0 < gas_kg_m3 < liquid_kg_m3:
        return
    lift = surface_tension_n_m(high_node.package, pool.temperature_k) * GRAVITY_M_S2 * (liquid_kg_m3 - gas_kg_m3)
    lightness = math.sqrt(gas_kg_m3 / liquid_kg_m3)
    drift_m_s = TERMINAL_FACTOR * math.sqrt(math.sqrt(lift) / liquid_kg_m3)
    drops_m_s = drift_m_s / lightness
    if rising_kg_s > 0.0:
        drift_m_s += PROFILE_GAIN * (1.0 - lightness) * rising_kg_s * below.volume_m3_kg / area_m2
    else:
        # Water that runs down faster than bubbles rise keeps a pocket of gas from entering.
        drift_m_s += max(below.void - above.void, 0.0) * rising_kg_s * above.volume_m3_kg / area_m2
    wanted_m3_s = area_m2 * below.void * min(max(drift_m_s, 0.0), drops_m_s * (1.0 - above.void))

    low.gas_drift_per_s += wanted_m3_s / gas_m3
    high.liquid_drift_per_s += wanted_m3_s / liquid_m3
    moved_m3 = max(min(wanted_m3_s * step_s, low.spare_gas * gas_m3, high.spare_liquid * liquid_m3), 0.0)
    low.spare_gas -= moved_m3 / gas_m3
    high.spare_liquid -= moved_m3 / liquid_m3
    _hand_over(low.gas, moved_m3 / gas_m3, low.pressure_pa * moved_m3, bubbles, high, above.dome_share)
    _hand_over(high.liquid, moved_m3 / liquid_m3, high.pressure_pa * moved_m3, pool, low, below.dome_share)


@fragment
def drift(
    branch: Branch,
    link: FlowLink,
    source: Cell,
    target: Cell,
    source_node: FluidNode,
    target_node: FluidNode,
    step_s: float,
) -> None:
    """Let the phases pass each other in a branch whose ports are open."""
    if source.boundary or target.boundary or link.one_way or link.kind == LinkKind.DISPLACEMENT:
        return
    upwards = _climbs(source_node, link, target_node)
    below, low, low_node = (branch.source, source, source_node) if upwards else (branch.target, target, target_node)
    above, high, high_node = (branch.target, target, target_node) if upwards else (branch.source, source, source_node)
    if below.void > THINNEST_LAYER < 1.0 - above.void and (upwards or _climbs(low_node, link, high_node)):
        rising_kg_s = link.flow_kg_s if upwards else -link.flow_kg_s
        _exchange(below, low, low_node, above, high, high_node, branch.open_m2, rising_kg_s, step_s)
