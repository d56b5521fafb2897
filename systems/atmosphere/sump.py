"""The water on a containment's floor: it boils, evaporates, and takes up room."""

from components.atmosphere import Atmosphere
from components.clock import AMBIENT_K, TICK_S
from systems.atmosphere.gas import ADIABATIC_INDEX, STEAM_J_KG_K, WATER, book, gas_kg
from systems.atmosphere.walls import DRY_W_M2_K
from systems.physics.air import HEAT_CAPACITY_J_KG_K
from systems.physics.fluids import saturation, saturation_pressure_pa, water_state
from systems.physics.fluids.water import COLD_LIQUID_J_KG_K
from world.kernel import kernel

FULLEST = 0.95
"""Water beyond this share of the volume runs away."""
_PUDDLE_KG_M2 = 10.0
"""Less water than this does not cover the floor."""
_LEAST_KG = 1e-6


@kernel
def _evaporate(air: Atmosphere, mass_kg: float, energy_j: float) -> None:
    air.sump_kg -= mass_kg
    air.sump_j -= energy_j
    air.steam_kg += mass_kg
    air.energy_j += energy_j


@kernel
def _boil(air: Atmosphere) -> None:
    """Boil off what is too hot for the pressure. The steam raises that pressure, which is allowed for."""
    edge = saturation(WATER, air.pressure_pa)
    excess_j = air.sump_j - air.sump_kg * edge.liquid_energy_j_kg
    if excess_j > 0.0:
        steam_j_kg = edge.steam_energy_j_kg + air.pressure_pa / edge.steam_density_kg_m3
        latent_j_kg = steam_j_kg - edge.liquid_energy_j_kg
        boiling_k_pa = edge.temperature_k / (edge.steam_density_kg_m3 * latent_j_kg)
        rise_pa_kg = ADIABATIC_INDEX * STEAM_J_KG_K * edge.temperature_k / air.gas_m3
        boiled_kg = excess_j / (latent_j_kg + air.sump_kg * COLD_LIQUID_J_KG_K * boiling_k_pa * rise_pa_kg)
        if boiled_kg < air.sump_kg:
            _evaporate(air, boiled_kg, boiled_kg * steam_j_kg)
        else:
            _evaporate(air, air.sump_kg, air.sump_j)


@kernel
def _trade_at_surface(air: Atmosphere) -> None:
    """Pass heat by free convection, and steam by Lewis's analogy with it."""
    water_k, area_m2_s = air.sump_temperature_k, min(air.floor_m2, air.sump_kg / _PUDDLE_KG_M2) * TICK_S
    vapour_pa = saturation_pressure_pa(WATER, water_k)
    edge = saturation(WATER, vapour_pa)
    gas_j_k_m3 = HEAT_CAPACITY_J_KG_K * gas_kg(air) / air.gas_m3
    swept_m3 = min(DRY_W_M2_K * area_m2_s / gas_j_k_m3, 0.1 * air.gas_m3)
    mass_kg = swept_m3 * edge.steam_density_kg_m3 * (1.0 - air.steam_pressure_pa / vapour_pa)
    mass_kg = min(max(mass_kg, -0.1 * air.steam_kg), 0.1 * air.sump_kg)
    steam_j_kg = edge.steam_energy_j_kg + vapour_pa / edge.steam_density_kg_m3
    _evaporate(air, mass_kg, mass_kg * steam_j_kg + swept_m3 * gas_j_k_m3 * (water_k - air.temperature_k))


@kernel
def measure_sump(air: Atmosphere) -> None:
    """Find the sump's temperature, and the volume that it leaves to the gas."""
    air.gas_m3, air.sump_temperature_k = air.volume_m3, AMBIENT_K
    if air.sump_kg > 0.0:
        liquid_j_kg = min(air.sump_j / air.sump_kg, saturation(WATER, air.pressure_pa).liquid_energy_j_kg)
        volume_m3_kg, air.sump_temperature_k, _ = water_state(WATER, air.pressure_pa, liquid_j_kg)
        overflow = max(1.0 - FULLEST * air.volume_m3 / (air.sump_kg * volume_m3_kg), 0.0)
        book(air, -overflow * air.sump_kg, -overflow * air.sump_j)
        air.sump_kg -= overflow * air.sump_kg
        air.sump_j -= overflow * air.sump_j
        air.gas_m3 -= air.sump_kg * volume_m3_kg


@kernel
def work_sump(air: Atmosphere) -> None:
    """Let a tick pass. Heat for a sump that has run dry goes to the gas."""
    if air.sump_kg > _LEAST_KG:
        _boil(air)
    if air.sump_kg > _LEAST_KG:
        _trade_at_surface(air)
    else:
        _evaporate(air, air.sump_kg, air.sump_j)
    measure_sump(air)
