"""Published correlations, each as it stands."""

import math

from components.clock import GRAVITY_M_S2
from systems.physics.fluids import saturation, surface_tension_n_m
from world.exact import exp
from world.kernel import kernel


@kernel
def zuber_w_m2(package: int, pressure_pa: float) -> float:
    """Saturated pool boiling, after Zuber (1959). It is zero from the critical pressure up."""
    edge = saturation(package, pressure_pa)
    liquid_kg_m3, steam_kg_m3 = edge.liquid_density_kg_m3, edge.steam_density_kg_m3
    latent_j_kg = edge.steam_energy_j_kg - edge.liquid_energy_j_kg + pressure_pa * (1 / steam_kg_m3 - 1 / liquid_kg_m3)
    buoyancy = surface_tension_n_m(package, edge.temperature_k) * GRAVITY_M_S2 * (liquid_kg_m3 - steam_kg_m3)
    return 0.131 * latent_j_kg * math.sqrt(steam_kg_m3 * math.sqrt(buoyancy))


@kernel
def w3_w_m2(
    pressure_pa: float, mass_flux_kg_m2_s: float, quality: float, diameter_m: float, inlet_subcooling_j_kg: float
) -> float:
    """Tong's W-3 (1967), for a uniformly heated channel. Far outside its range it goes negative."""
    mpa = 1e-6 * pressure_pa
    by_pressure = (2.022 - 0.06238 * mpa) + (0.1722 - 0.01427 * mpa) * exp((18.177 - 0.5987 * mpa) * quality)
    by_flow = (0.1484 - 1.596 * quality + 0.1729 * quality * abs(quality)) * 2.326 * mass_flux_kg_m2_s + 3271.0
    by_diameter = 0.2664 + 0.8357 * exp(-124.1 * diameter_m)
    by_inlet = 0.8258 + 3.413e-7 * inlet_subcooling_j_kg
    return 1e3 * by_pressure * by_flow * (1.157 - 0.869 * quality) * by_diameter * by_inlet
