"""The reactivity that more power brings, once fuel and coolant have followed it.

Flow, pressures and the shape of the flux stay as they are. A separate moderator takes hours to follow, so its own
reactivity is left out.
"""

import math

import numpy as np

from components.core import Core
from components.declare import NO_ROW, Rows, Vector
from components.fluid import FluidNode
from components.flux import FluxWeight
from components.fuel import FuelSlice
from components.heat import Channel
from components.pins import TABLE_STEPS, PinDesign
from components.plant import Plant
from components.reactivity import PCM
from systems.flux.water_rises import water_rises
from systems.physics.air import HEAT_CAPACITY_J_KG_K
from systems.physics.masses import in_leading_mass
from world.pools import Pools

_LEAST_FLUX_W_M2 = 1.0
_LEAST_RISE_K = 1e-3


def power_coefficient_pcm(pools: Pools) -> float:
    """Return the reactivity of one more percent of rated power, for one station that has a core."""
    return heat_worth_pcm(pools, 0.01 * pools.one(Plant).rated_power_w * pools[FuelSlice]["power_share"])


def heat_worth_pcm(pools: Pools, heat_w: Vector) -> float:
    """Return the reactivity of a little more power in each slice."""
    slices, weights = pools[FuelSlice], pools[FluxWeight]
    fuel_k, coolant_k, density_kg_m3 = _rises(pools, heat_w)
    per_kg_m3 = weights["coolant_per_kg_m3"] + weights["boron_per_ppm_kg_m3"] * slices["coolant"]["boron_ppm"]
    doppler = weights["fuel_per_root_k"] * fuel_k / (2.0 * np.sqrt(slices["heat"]["fuel_temperature_k"]))
    worths = doppler + weights["coolant_per_k"] * coolant_k + per_kg_m3 * density_kg_m3
    return float(np.sum(worths * in_leading_mass(pools))) / PCM


def _rises(pools: Pools, heat_w: Vector) -> tuple[Vector, Vector, Vector]:
    """Return what some more heat in each slice adds to its fuel's temperature, and its coolant's and density."""
    slices = pools[FuelSlice]
    fuel_k, coolant_k, density_kg_m3 = np.zeros((3, len(slices)))
    for channel in pools[Channel]:
        if not channel.flooded and (flow_kg_s := pools.one(Core).cooling.air_kg_s * channel.air_share) > 0.0:
            run = slice(channel.slices.first, channel.slices.first + channel.slices.count)
            fuel_k[run], coolant_k[run] = _in_air(slices[run], heat_w[run], flow_kg_s)
    density_kg_m3 -= coolant_k * slices["coolant"]["density_kg_m3"] / slices["coolant"]["temperature_k"]
    if len(wet := np.flatnonzero(slices["coolant"]["passage"] != NO_ROW)):
        pieces, nodes = slices[wet], pools[FluidNode]
        own = pieces["coolant"]["node"]
        rises_k, rises_kg_m3 = water_rises(pools, pieces, heat_w[wet])
        node_k, node_kg_m3 = rises_k[own], rises_kg_m3[own]
        # A column that is warmer than its node now gains that much more.
        rise_k = nodes["temperature_k"][own] - pools.one(Core).cooling.inlet_temperature_k
        excess_k = node_k * np.where(rise_k > _LEAST_RISE_K, pieces["coolant"]["excess_k"], 0.0)
        excess_k /= np.maximum(rise_k, _LEAST_RISE_K)
        shrinking_kg_m3_k = pieces["coolant"]["density_kg_m3"] * pieces["coolant"]["expansion_per_k"]
        coolant_k[wet], density_kg_m3[wet] = node_k + excess_k, node_kg_m3 - shrinking_kg_m3_k * excess_k
        # The water between a lattice's boxes comes straight from the inlet.
        fed_kg_m3 = rises_kg_m3[pools.one(Core).cooling.inlet]
        density_kg_m3[wet] += pieces["coolant"]["bypass_share"] * (fed_kg_m3 - density_kg_m3[wet])
        fuel_k[wet] = _in_pins(pools, pieces, heat_w[wet], node_k)
    return fuel_k, coolant_k, density_kg_m3


def _in_air(run: Rows[FuelSlice], heat_w: Vector, flow_kg_s: float) -> tuple[Vector, Vector]:
    """Return the rises of the fuel and the air up one channel. The heat reaches the air directly and by the walls."""
    air, heat = run["coolant"], run["heat"]
    air_k = (np.cumsum(heat_w) - 0.5 * heat_w) / (flow_kg_s * HEAT_CAPACITY_J_KG_K)
    across_w_k = heat["fuel_to_moderator_w_k"]
    returned = across_w_k / (across_w_k + air["moderator_w_k"])
    to_fuel_w = heat_w * (1.0 - heat["direct_share"] * (1.0 - returned))
    return air_k + to_fuel_w / (air["fuel_w_k"] + across_w_k * (1.0 - returned)), air_k


def _in_pins(pools: Pools, pieces: Rows[FuelSlice], heat_w: Vector, water_k: Vector) -> Vector:
    """Return the rise of each mean pellet. ∫k·dT from its surface to its mean is the linear power over 8π."""
    pins, coolant, designs = pieces["pins"], pieces["coolant"], pools[PinDesign][pieces["pins"]["design"]]
    held = np.where(coolant["wall_surface_m2"] > 0.0, 1.0, coolant["density_kg_m3"] / designs["cold_density_kg_m3"])
    gain_w_m = heat_w * (1.0 - held * pieces["heat"]["direct_share"]) / pins["length_m"]
    wall_k, flux_w_m2 = pins["average"]["surface"]["temperature_k"], pins["average"]["surface"]["flux_w_m2"]
    film_k = np.abs(wall_k - pools[FluidNode]["temperature_k"][coolant["node"]])
    film_m_k_w = film_k / (np.maximum(np.abs(flux_w_m2), _LEAST_FLUX_W_M2) * designs["perimeter_m"])
    sheath_m_k_w = designs["gap_m_k_w"] + designs["outer_m_k_w"]
    surface_k = wall_k + sheath_m_k_w * pins["average"]["gap_w_m"]
    surface_rise_k = water_k + gain_w_m * (film_m_k_w + sheath_m_k_w)
    integral_w_m = surface_rise_k / _resistivity(designs, surface_k) + gain_w_m / (8.0 * math.pi)
    rise_k: Vector = integral_w_m * _resistivity(designs, pieces["heat"]["fuel_temperature_k"])
    return rise_k


def _resistivity(designs: Rows[PinDesign], temperatures_k: Vector) -> Vector:
    """Look each temperature up in its own design's table."""
    table_k, table, rows = designs["temperatures_k"], designs["resistivities_m_k_w"], np.arange(len(designs))
    steps = np.clip((table_k <= temperatures_k[:, None]).sum(axis=1) - 1, 0, TABLE_STEPS - 1)
    weights = np.clip((temperatures_k - table_k[rows, steps]) / (table_k[rows, steps + 1] - table_k[rows, steps]), 0, 1)
    resistivities: Vector = table[rows, steps] + weights * (table[rows, steps + 1] - table[rows, steps])
    return resistivities
