"""How much faster steam rises than its water: Zuber and Findlay's churn flow, with Ishii's distribution parameter."""

import math

from components.clock import GRAVITY_M_S2
from components.fluid import FluidNode
from systems.physics.fluids import saturation, surface_tension_n_m

TERMINAL_FACTOR = 1.41
PROFILE_GAIN = 0.2
_LEAST_ROOM = 0.5
"""The formula fails as the void nears one, so slip is taken to leave at least this share of the room for more."""


def void_gain_share(node: FluidNode, mass_flux_kg_m2_s: float) -> float:
    """Return the void that more heat adds to boiling water in a channel, over what it would add without slip."""
    edge = saturation(int(node.package), float(node.pressure_pa))
    liquid_kg_m3, lighter_kg_m3 = edge.liquid_density_kg_m3, edge.liquid_density_kg_m3 - edge.steam_density_kg_m3
    lift = surface_tension_n_m(int(node.package), edge.temperature_k) * GRAVITY_M_S2 * lighter_kg_m3
    drift_m_s = TERMINAL_FACTOR * math.sqrt(math.sqrt(lift) / liquid_kg_m3)
    profile = 1.0 + PROFILE_GAIN * (1.0 - math.sqrt(edge.steam_density_kg_m3 / liquid_kg_m3))
    mixed_kg_m3 = liquid_kg_m3 - node.void * lighter_kg_m3
    room_kg_m3 = max(liquid_kg_m3 - profile * node.void * lighter_kg_m3, _LEAST_ROOM * mixed_kg_m3)
    steam_m_s = profile * (mass_flux_kg_m2_s + lighter_kg_m3 * node.void * drift_m_s) / room_kg_m3 + drift_m_s
    return room_kg_m3 * mass_flux_kg_m2_s / (mixed_kg_m3 * mixed_kg_m3 * steam_m_s) if steam_m_s > 0.0 else 1.0
