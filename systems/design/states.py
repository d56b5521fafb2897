"""A station's core made cold and made hot, on copies of its rows."""

from typing import NamedTuple

import numpy as np

from components.clock import AMBIENT_K
from components.errors import Refused
from components.flux import DENSITY
from components.fuel import FuelSlice
from components.fuel_model import FuelModel
from components.plant import Plant
from components.stations import Station, Structure
from systems.physics.lattice.balance import expanded_fill
from systems.protection.build import settle_protection
from systems.sensors.build import settle_sensors
from systems.structure.commission.command import reach, require_sound
from systems.structure.commission.refusal import NoSteadyState
from systems.structure.commission.rig import Rig
from world.pools import Pools
from world.world import World

_LIQUID_KG_M3 = 300.0
"""Water at its critical point is a little denser than this, and any steam or gas is thinner."""


class States(NamedTuple):
    cold: Pools
    hot: Pools
    no_steady_state: str
    """Why `hot` is only the cold core warmed evenly, if it is."""
    trips_on: str
    """What would trip it at once at rated power."""


def find_states(world: World, station: Station) -> States:
    """Commission two copies of a station that has a core, cold and at rated power."""
    cold, hot = world.plants.copy_of(station.id), world.plants.copy_of(station.id)
    if unfit := _why_unfit(world, station, cold):
        # A core that has drained through a hole must not pass for one that cannot go critical.
        fill_cold(cold)
    elif _commission(world, station, cold, "cold"):
        # Its rods cannot hold it, which the figures will show. It has been filled all the same.
        warm_evenly(cold, AMBIENT_K)
    if lack := unfit or _commission(world, station, hot, "power"):
        hot = cold.copy()
        warm_evenly(hot, float(hot.one(Plant).ratings.outlet_temperature_k))
        return States(cold, hot, lack, "")
    settle_sensors(hot)
    cause = settle_protection(hot, world.plants.live)
    return States(cold, hot, "", cause.name if cause else "")


def fill_cold(pools: Pools) -> None:
    """Show the neutrons each lattice full of its own coolant, at ambient, whatever the plumbing holds."""
    slices = pools[FuelSlice]
    slices["coolant"]["density_kg_m3"] = pools[FuelModel]["cold_variables"][slices["model"], DENSITY]
    warm_evenly(pools, AMBIENT_K)


def without_xenon(state: Pools, standing: Pools) -> Pools:
    """Return a state with only the poison that cannot go away: the samarium that the core has now."""
    clean = state.copy()
    poisons = clean[FuelSlice]["poisons"]
    poisons["xenon"], poisons["samarium"] = 0.0, standing[FuelSlice]["poisons"]["samarium"]
    return clean


def boron_in(pools: Pools) -> float | None:
    """Return the mean boron in a core's liquid coolant, or None if it has no liquid."""
    coolant = pools[FuelSlice]["coolant"]
    if not (wet := coolant["density_kg_m3"] > _LIQUID_KG_M3).any():
        return None
    return float(np.average(coolant["boron_ppm"][wet], weights=coolant["height_m"][wet]))


def _why_unfit(world: World, station: Station, pools: Pools) -> str:
    if not world.entities.get(Structure, station.id).formed:
        return "it is not formed"
    try:
        require_sound(world, station, pools)
    except Refused as refusal:
        return refusal.message
    return ""


def _commission(world: World, station: Station, pools: Pools, state: str) -> str:
    """Take some rows as far towards a steady state as they go, and return why they fell short, if they did."""
    try:
        reach(world, station, Rig(pools, world.plants.live), state, 1.0)
    except NoSteadyState as reason:
        return str(reason)
    return ""


def warm_evenly(pools: Pools, temperature_k: float) -> None:
    """Show the neutrons one temperature everywhere. Liquid takes its density there, and what is dry stays dry."""
    slices = pools[FuelSlice]
    heat, coolant = slices["heat"], slices["coolant"]
    heat["fuel_temperature_k"] = heat["moderator_temperature_k"] = coolant["temperature_k"] = temperature_k
    for kind, model in enumerate(pools[FuelModel]):
        if (cold_kg_m3 := model.cold_variables[DENSITY]) > _LIQUID_KG_M3:
            wet = (slices["model"] == kind) & (coolant["density_kg_m3"] > _LIQUID_KG_M3)
            fill, warmer_fill = (
                expanded_fill(model.expansion_per_k, model.expansion_per_k2, temperature_k + rise_k)
                for rise_k in (0, 1)
            )
            coolant["density_kg_m3"][wet] = cold_kg_m3 * fill
            coolant["expansion_per_k"][wet] = fill / warmer_fill - 1.0
