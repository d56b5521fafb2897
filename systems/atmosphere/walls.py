"""The heat that the shell takes from the gas, and its slow way into the concrete."""

import math

from components.atmosphere import WALL_LAYERS, Atmosphere
from components.clock import AMBIENT_K, TICK_S
from systems.atmosphere.gas import WATER, book, steam_enthalpy_j_kg
from systems.physics.fluids import saturation
from systems.physics.lumps import STEFAN_BOLTZMANN_W_M2_K4
from world.exact import power
from world.kernel import fragment, kernel

UCHIDA_W_M2_K, UCHIDA_EXPONENT = 380.0, 0.7
# The two ends of Uchida's table, 2 and 280 Btu/h·ft²·°F, from memory.
DRY_W_M2_K, MOST_W_M2_K = 11.4, 1590.0
_DEEPEST_EMISSIVITY, _HALF_DEPTH_PA_M = 0.65, 55e3
"""Our rough fit to Hottel's chart for steam, as remembered."""

# Handbook figures for 6 mm of steel on a metre of concrete. Each layer is twice as thick as the last.
LINER_J_M2_K = 0.006 * 7850.0 * 480.0
CONCRETE_J_M3_K, CONCRETE_W_M_K = 2300.0 * 880.0, 1.5
_THICKNESSES_M = (0.0, *(0.004 * (1 << layer) for layer in range(WALL_LAYERS - 1)))
CAPACITIES_J_M2_K = (LINER_J_M2_K, *(CONCRETE_J_M3_K * each for each in _THICKNESSES_M[1:]))
_CONDUCTANCES_W_M2_K = tuple(
    2.0 * CONCRETE_W_M_K / (inner + outer)
    for inner, outer in zip(_THICKNESSES_M, (*_THICKNESSES_M[1:], 0.0), strict=True)
)


@fragment
def condensing_w_m2_k(air: Atmosphere) -> float:
    ratio = air.steam_kg / (air.air_kg + air.hydrogen_kg)
    return min(UCHIDA_W_M2_K * power(ratio, UCHIDA_EXPONENT), MOST_W_M2_K)


@fragment
def _dry_flux_w_m2(air: Atmosphere, wall_k: float) -> float:
    gas_k = air.temperature_k
    depth_pa_m = air.steam_pressure_pa * 3.6 * air.volume_m3 / air.wall_m2
    emissivity = _DEEPEST_EMISSIVITY * depth_pa_m / (depth_pa_m + _HALF_DEPTH_PA_M)
    radiant_w_m2_k = emissivity * STEFAN_BOLTZMANN_W_M2_K4 * (gas_k * gas_k + wall_k * wall_k) * (gas_k + wall_k)
    return (DRY_W_M2_K + radiant_w_m2_k) * (gas_k - wall_k)


@kernel
def cool_on_walls(air: Atmosphere) -> None:
    """Let a tick's heat pass to the liner, and the steam that condenses there run down to the sump."""
    wall_k, area_m2_s = AMBIENT_K + air.wall_rises_k[0], air.wall_m2 * TICK_S
    # A small, nearly flooded room must not give more in one tick than its gas has to give.
    most_j = 0.5 * air.pressure_pa * air.gas_m3 * abs(1.0 - wall_k / air.temperature_k)
    heat_j = _dry_flux_w_m2(air, wall_k) * area_m2_s
    heat_j = math.copysign(min(abs(heat_j), most_j), heat_j)
    dew = saturation(WATER, air.steam_pressure_pa)
    if air.steam_kg > 0.0 and dew.temperature_k > wall_k:
        latent_j_kg = max(steam_enthalpy_j_kg(air) - dew.liquid_energy_j_kg, 1.0)
        wanted_j = condensing_w_m2_k(air) * (dew.temperature_k - wall_k) * area_m2_s
        condensed_kg = min(wanted_j / latent_j_kg, 0.05 * air.steam_kg)
        heat_j += condensed_kg * latent_j_kg
        air.steam_kg -= condensed_kg
        air.sump_kg += condensed_kg
        air.energy_j -= condensed_kg * dew.liquid_energy_j_kg
        air.sump_j += condensed_kg * dew.liquid_energy_j_kg
    air.energy_j -= heat_j
    conduct(air, heat_j / air.wall_m2)


@kernel
def conduct(air: Atmosphere, entering_j_m2: float) -> None:
    """Pass heat outwards for a tick. The outer face stays at ambient."""
    rises_k = air.wall_rises_k
    for layer in range(WALL_LAYERS):
        drop_k = rises_k[layer] - (rises_k[layer + 1] if layer + 1 < WALL_LAYERS else 0.0)
        leaving_j_m2 = _CONDUCTANCES_W_M2_K[layer] * drop_k * TICK_S
        rises_k[layer] += (entering_j_m2 - leaving_j_m2) / CAPACITIES_J_M2_K[layer]
        entering_j_m2 = leaving_j_m2
    book(air, 0.0, -entering_j_m2 * air.wall_m2)
