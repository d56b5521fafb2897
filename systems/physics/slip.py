"""How much faster steam rises than its water: Zuber and Findlay's churn flow, with Ishii's distribution parameter."""

import math

from components.clock import GRAVITY_M_S2
from components.fluid import FluidNode
from systems.physics.fluids import saturation, surface_tension_n_m

TERMINAL_FACTOR = 1.41
PROFILE_GAIN = 0.2
_MOST_GAIN = 2.0
"""The formula fails as the void nears one at a low flow."""


def void_gain_share(node: FluidNode, mass_flux_kg_m2_s: float) -> float:
    """Return the void that more heat adds to boiling water in a channel, over what it would add without slip.

    It follows from how fast the volume that the phases exchange grows with the void, by the network's own law.
    """
    edge, void = saturation(int(node.package), float(node.pressure_pa)), node.void
    liquid_kg_m3, lighter_kg_m3 = edge.liquid_density_kg_m3, edge.liquid_density_kg_m3 - edge.steam_density_kg_m3
    lift = surface_tension_n_m(int(node.package), edge.temperature_k) * GRAVITY_M_S2 * lighter_kg_m3
    drift_m_s = TERMINAL_FACTOR * math.sqrt(math.sqrt(lift) / liquid_kg_m3)
    lightness, mixed_kg_m3 = math.sqrt(edge.steam_density_kg_m3 / liquid_kg_m3), liquid_kg_m3 - void * lighter_kg_m3
    profile = PROFILE_GAIN * (1.0 - lightness)
    profile_m_s, drops_m_s = profile * mass_flux_kg_m2_s / mixed_kg_m3, drift_m_s / lightness
    if drift_m_s + profile_m_s > drops_m_s * (1.0 - void):
        growth_m_s = drops_m_s * (1.0 - 2.0 * void)
    else:
        room_kg_m3 = mixed_kg_m3 - profile * void * lighter_kg_m3
        growth_m_s = (drift_m_s * mixed_kg_m3 + profile_m_s * liquid_kg_m3) / room_kg_m3
    carried_kg_m2_s = max(mass_flux_kg_m2_s + growth_m_s * mixed_kg_m3, mass_flux_kg_m2_s / _MOST_GAIN)
    return mass_flux_kg_m2_s / carried_kg_m2_s if carried_kg_m2_s > 0.0 else 1.0
