"""A fuel assembly that stands in still water or air, as one lump. See docs/physics/stored-fuel.md."""

from collections.abc import Callable
from typing import NamedTuple

from components.boiling import NO_CRISIS_W_M2
from components.clock import AMBIENT_K, GRAVITY_M_S2
from components.fuel import FuelAssembly, FuelSlice
from systems.physics.enthalpy import solid_enthalpy_j_kg
from systems.physics.fuel_rows import stored_heat_j
from systems.physics.lattice import BlockGeometry
from systems.physics.lumps import STEFAN_BOLTZMANN_W_M2_K4, lump_energy_j
from world.exact import expm1, power
from world.pools import Pools

FACES_M2 = 6.0
_NUSSELT_FACTOR = 0.10
"""Nu = 0.10 Ra^⅓, for turbulent natural convection on an upright surface. The surface's height drops out."""
_COLDEST_K, _HOTTEST_K = 250.0, 6000.0
_HALVINGS = 50
_SETTLED_K = 1e-6


class Still(NamedTuple):
    """A fluid at ambient temperature and pressure."""

    conductivity_w_m_k: float
    expansion_per_k: float
    viscosity_m2_s: float
    diffusivity_m2_s: float

    def flux_w_m2(self, rise_k: float) -> float:
        rayleigh_per_m3 = (
            GRAVITY_M_S2 * self.expansion_per_k * abs(rise_k) / (self.viscosity_m2_s * self.diffusivity_m2_s)
        )
        return _NUSSELT_FACTOR * self.conductivity_w_m_k * power(rayleigh_per_m3, 1.0 / 3.0) * rise_k


WATER = Still(0.598, 2.07e-4, 1.00e-6, 1.43e-7)
AIR = Still(0.0257, 1.0 / AMBIENT_K, 1.51e-5, 2.12e-5)


def loss_w(block: BlockGeometry, in_water: bool, temperature_k: float) -> float:
    """Return the heat that leaves. Water reaches every rod; air and radiation act only on the cube's faces."""
    if in_water:
        return (block.rod_surface_m2 + block.channel_wall_m2) * WATER.flux_w_m2(temperature_k - AMBIENT_K)
    outside = block.moderator if block.moderator and block.moderator.phase == "solid" else block.clad
    hot_k2, cold_k2 = temperature_k * temperature_k, AMBIENT_K * AMBIENT_K
    radiated_w_m2 = outside.emissivity * STEFAN_BOLTZMANN_W_M2_K4 * (hot_k2 * hot_k2 - cold_k2 * cold_k2)
    return FACES_M2 * (AIR.flux_w_m2(temperature_k - AMBIENT_K) + radiated_w_m2)


def heat_at_j(lifted: Pools, block: BlockGeometry, temperature_k: float) -> float:
    """Return what an assembly would hold if all of it were at one temperature."""
    return len(lifted[FuelSlice]) * sum(_slice_heats_j(lifted, block, temperature_k))


def relax_heat(lifted: Pools, block: BlockGeometry, in_water: bool, play_s: float) -> None:
    """Move an assembly's heat towards the state in which its surroundings take its present decay heat."""
    decay_w, start_j = float(lifted.one(FuelAssembly).decay.power_w), stored_heat_j(lifted)
    if decay_w == 0.0 and start_j == 0.0:
        return

    def heat_j(temperature_k: float) -> float:
        return heat_at_j(lifted, block, temperature_k)

    start_k = _temperature_k(heat_j, start_j)
    end_k = _temperature_k(lambda temperature_k: loss_w(block, in_water, temperature_k), decay_w)
    if abs(end_k - start_k) > _SETTLED_K:
        # This rate gives the true slope at the start, and so never stores more than the decay heat brings.
        gap_j = heat_j(end_k) - start_j
        rate_per_s = (loss_w(block, in_water, end_k) - loss_w(block, in_water, start_k)) / gap_j
        end_k = _temperature_k(heat_j, start_j - gap_j * expm1(-rate_per_s * play_s))
    _level(lifted, block, end_k)


def _temperature_k(rising: Callable[[float], float], wanted: float) -> float:
    low_k, high_k = _COLDEST_K, _HOTTEST_K
    for _ in range(_HALVINGS):
        middle_k = 0.5 * (low_k + high_k)
        low_k, high_k = (middle_k, high_k) if rising(middle_k) < wanted else (low_k, middle_k)
    return 0.5 * (low_k + high_k)


def _slice_heats_j(lifted: Pools, block: BlockGeometry, temperature_k: float) -> tuple[float, float]:
    """Return the heat of one slice's fuel with its clad, and of its moderator, as a core counts them."""
    heat = lifted[FuelSlice][0].heat
    moderator_j = lump_energy_j(heat.moderator, temperature_k) if block.moderator else 0.0
    if block.coolant.phase != "liquid":
        return lump_energy_j(heat.fuel, temperature_k), moderator_j
    pellets_j = block.fuel_kg * solid_enthalpy_j_kg(block.fuel, temperature_k)
    clad_j = block.clad_kg * solid_enthalpy_j_kg(block.clad, temperature_k)
    return (pellets_j + clad_j) / len(lifted[FuelSlice]), moderator_j


def _level(lifted: Pools, block: BlockGeometry, temperature_k: float) -> None:
    heat, pins = lifted[FuelSlice]["heat"], lifted[FuelSlice]["pins"]
    heat["fuel_energy_j"], heat["moderator_energy_j"] = _slice_heats_j(lifted, block, temperature_k)
    heat["fuel_temperature_k"] = heat["moderator_temperature_k"] = temperature_k
    if block.coolant.phase != "liquid":
        return
    wetted = temperature_k, 0.0, False, 0
    pins["channel_wall"], pins["critical_w_m2"] = wetted, NO_CRISIS_W_M2
    for pin in (pins["average"], pins["hot"]):
        pin["rings_j_kg"] = solid_enthalpy_j_kg(block.fuel, temperature_k)
        pin["clad_j_m"] = block.clad_kg / block.rod_length_m * solid_enthalpy_j_kg(block.clad, temperature_k)
        pin["gap_w_m"], pin["surface"] = 0.0, wetted
