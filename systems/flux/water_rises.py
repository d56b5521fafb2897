"""How a core's water would follow some more heat, with its flow and every pressure held."""

import numpy as np

from components.boiling import Regime
from components.core import Core
from components.declare import NO_ROW, Rows, Vector
from components.drives import Drive, DriveKind
from components.fluid import FlowLink, FluidNode, NodeKind
from components.fuel import FuelSlice
from components.heat import CoreCooling
from components.tubes import TubeWall
from systems.physics.fluids import saturation, water_state
from systems.physics.slip import void_gain_share
from world.exact import expm1, log
from world.pools import Pools

_LARGEST_GAIN_J_KG = 2e5
"""Water that stands still has no steady state, so no more than this is counted."""
_LEAST_RISE_K = 0.1
_MOST_RETURNED = 2.0
"""In a transient, the legs' temperatures can make tubes look far weaker than they are."""


def water_rises(pools: Pools, pieces: Rows[FuelSlice], heat_w: Vector) -> tuple[Vector, Vector]:
    """Return the rises in each node's temperature and density, by following the enthalpy up each way."""
    nodes, links, coolant = pools[FluidNode], pools[FlowLink], pieces["coolant"]
    node_w = np.bincount(coolant["node"], heat_w, len(nodes))
    feeds = dict(zip(coolant["node"].tolist(), coolant["through"].tolist(), strict=True))
    inlet_j_kg = _returned_share(pools) * _gain_j_kg(float(np.sum(heat_w)), pools.one(Core).cooling.flow_kg_s)
    gains_j_kg, (rises_k, rises_kg_m3) = np.full(len(nodes), inlet_j_kg), np.zeros((2, len(nodes)))
    inlet = pools.one(Core).cooling.inlet
    rises_k[inlet], rises_kg_m3[inlet] = _warm(nodes[inlet], inlet_j_kg) if inlet not in feeds else (0.0, 0.0)
    for row in sorted(feeds, key=nodes["bottom_m"].tolist().__getitem__):
        if feeds[row] != NO_ROW and (node := nodes[row]).kind == NodeKind.MIXED:
            link = links[feeds[row]]
            gains_j_kg[row] = min(gains_j_kg[link.source] + _gain_j_kg(node_w[row], link.flow_kg_s), _LARGEST_GAIN_J_KG)
            rises_k[row], rises_kg_m3[row] = _warm(node, float(gains_j_kg[row]))
            if _holds_water(node) and 0.0 < node.void < 1.0:
                rises_kg_m3[row] *= void_gain_share(node, abs(link.flow_kg_s) * node.height_m / node.volume_m3)
    return rises_k, rises_kg_m3


def _gain_j_kg(heat_w: float, flow_kg_s: float) -> float:
    return min(heat_w / abs(flow_kg_s), _LARGEST_GAIN_J_KG) if flow_kg_s else _LARGEST_GAIN_J_KG


def _returned_share(pools: Pools) -> float:
    """Return what the inlet gains, for each joule that a kilogram gains in the core.

    Tubes need warmer water to pass more heat. Steam that leaves a loop is replaced by feed, which cools the inlet.
    """
    cooling, nodes, walls, drives = pools.one(Core).cooling, pools[FluidNode], pools[TubeWall], pools[Drive]
    outlet = nodes[cooling.outlet]
    if len(own := np.flatnonzero(nodes["circuit"][walls["inside"]] == outlet.circuit)):
        return _returned_by_tubes(cooling, walls[own], nodes["temperature_k"])
    pumps = pools[FlowLink][drives["through"][(drives["kind"] == DriveKind.FEED_PUMP) & (drives["through"] != NO_ROW)]]
    pumps = pumps[np.flatnonzero(nodes["circuit"][pumps["target"]] == outlet.circuit)]
    if not (len(pumps) and _holds_water(outlet) and outlet.void > 0.0):
        return 0.0
    feed_j_kg = nodes[pumps[int(np.argmax(pumps["flow_kg_s"]))].source].enthalpy_j_kg
    edge = saturation(int(outlet.package), float(outlet.pressure_pa))
    liquid_j_kg = edge.liquid_energy_j_kg + outlet.pressure_pa / edge.liquid_density_kg_m3
    steam_j_kg = edge.steam_energy_j_kg + outlet.pressure_pa / edge.steam_density_kg_m3
    return -(liquid_j_kg - feed_j_kg) / (steam_j_kg - feed_j_kg) if liquid_j_kg > feed_j_kg else 0.0


def _returned_by_tubes(cooling: CoreCooling, walls: Rows[TubeWall], temperatures_k: Vector) -> float:
    """The legs tell how many transfer units the tubes have. More heat needs only a third as much more superheat."""
    sinks_k, outer = temperatures_k[walls["outside"]], walls["immersed_outer"]
    approach_k = cooling.inlet_temperature_k - float(np.mean(sinks_k))
    rise_k = cooling.outlet_temperature_k - cooling.inlet_temperature_k
    across_k = float(np.sum(temperatures_k[walls["inside"]] - sinks_k))
    if min(approach_k, rise_k, across_k) < _LEAST_RISE_K:
        return 0.0
    boiling_k = float(np.sum((outer["temperature_k"] - sinks_k) * (outer["regime"] == Regime.NUCLEATE_BOILING)))
    resistance_share = 1.0 - 2.0 / 3.0 * min(boiling_k / across_k, 1.0)
    return min(1.0 / expm1(log(1.0 + rise_k / approach_k) / resistance_share), _MOST_RETURNED)


def _holds_water(node: FluidNode) -> bool:
    return bool(node.pressure_pa > 0.0 and node.lower.water_kg > node.lower.air_kg + node.lower.hydrogen_kg)


def _warm(node: FluidNode, gain_j_kg: float) -> tuple[float, float]:
    """Return the rises in temperature and density. They are secants, since boiling sets in with a kink."""
    if not (_holds_water(node) and gain_j_kg):
        return 0.0, 0.0
    package, pressure_pa = int(node.package), float(node.pressure_pa)
    energy_j_kg = node.enthalpy_j_kg - pressure_pa / node.density_kg_m3
    after_m3_kg, after_k, _ = water_state(package, pressure_pa, energy_j_kg + 0.5 * gain_j_kg)
    before_m3_kg, before_k, _ = water_state(package, pressure_pa, energy_j_kg - 0.5 * gain_j_kg)
    # Swelling takes a part of the enthalpy as work.
    share = gain_j_kg / (gain_j_kg + pressure_pa * (after_m3_kg - before_m3_kg))
    return share * (after_k - before_k), share * (1.0 / after_m3_kg - 1.0 / before_m3_kg)
