"""The margin to the boiling crisis in a closed channel: one that shares no water with its neighbours."""

from components.chf import ChfTable
from components.heat import AXIAL_POINTS, HIGHEST_DNBR, HotChannel
from systems.physics.boiling.bath import HIGHEST_BOILING_PA, LOWEST_BOILING_PA
from systems.physics.chf import critical_heat_flux_w_m2
from systems.physics.fluids import energy_at, saturation, water_state
from world.kernel import fragment, kernel

LEAST_MASS_FLUX_KG_M2_S = 100.0
"""An estimate of what buoyancy draws into the hot channel from its neighbours, when the pumps bring less."""


@fragment
def enthalpy_rise_j_kg(heat_w: float, mass_flux_kg_m2_s: float, flow_area_m2: float) -> float:
    return heat_w / (max(mass_flux_kg_m2_s, LEAST_MASS_FLUX_KG_M2_S) * flow_area_m2)


@kernel
def minimum_dnbr(
    chf: ChfTable, channel: HotChannel, pressure_pa: float, flow_kg_s: float, inlet_k: float, power_w: float
) -> float:
    """Return the lowest DNBR in a steady channel, from the whole core's flow and power."""
    if channel.surface_m2 == 0.0:
        return HIGHEST_DNBR
    pressure_pa = min(max(pressure_pa, LOWEST_BOILING_PA), HIGHEST_BOILING_PA)
    edge = saturation(channel.package, pressure_pa)
    liquid_j_kg = edge.liquid_energy_j_kg + pressure_pa / edge.liquid_density_kg_m3
    latent_j_kg = edge.steam_energy_j_kg + pressure_pa / edge.steam_density_kg_m3 - liquid_j_kg
    # A thermometer cannot tell steam from water at the boiling point, so the inlet is taken to be liquid.
    inlet_j_kg = energy_at(channel.package, pressure_pa, min(inlet_k, edge.temperature_k))
    inlet_j_kg += pressure_pa * water_state(channel.package, pressure_pa, inlet_j_kg)[0]
    subcooling_j_kg = max(liquid_j_kg - inlet_j_kg, 0.0)
    mass_flux = abs(flow_kg_s) * channel.flow_share / channel.flow_area_m2
    lowest, enthalpy_j_kg = HIGHEST_DNBR, inlet_j_kg
    for point in range(AXIAL_POINTS):
        heat_w = power_w * channel.shares[point]
        rise_j_kg = enthalpy_rise_j_kg(heat_w * (1.0 - channel.shortfall), mass_flux, channel.flow_area_m2)
        enthalpy_j_kg += rise_j_kg
        quality = (enthalpy_j_kg - liquid_j_kg) / latent_j_kg  # At the eighth's top, where it is worst.
        steam = min(max(quality, 0.0), 1.0)
        void = steam / (steam + (1.0 - steam) * edge.steam_density_kg_m3 / edge.liquid_density_kg_m3)
        critical_w_m2 = critical_heat_flux_w_m2(
            chf, channel.package, pressure_pa, mass_flux, quality, void, channel.diameter_m, subcooling_j_kg
        )
        if heat_w > 0.0:
            lowest = min(lowest, critical_w_m2 * channel.surface_m2 / (AXIAL_POINTS * heat_w))
    return lowest
