"""What the window can draw of a containment's atmosphere."""

from typing import NamedTuple

from components.atmosphere import Atmosphere
from components.clock import TICK_S
from components.containment import Containment
from components.declare import Position
from systems.atmosphere.gas import gas_kg
from systems.physics.places import weakest_place
from world.stations import own_row
from world.world import World


class AtmosphereInfo(NamedTuple):
    pressure_pa: float
    temperature_k: float
    steam_share: float
    hydrogen_share: float
    burning: bool
    sump_depth_m: float
    venting_kg_s: float
    breach: Position | None
    """Where it has burst, or is being kept from bursting."""


def describe_atmosphere(world: World, station_id: int) -> AtmosphereInfo | None:
    """Return None for a station in the open air."""
    air, shell = own_row(world, station_id, Atmosphere), own_row(world, station_id, Containment)
    if not air.volume_m3:
        return None
    return AtmosphereInfo(
        float(air.pressure_pa),
        float(air.temperature_k),
        float(air.steam_share),
        float(air.hydrogen_share),
        bool(air.burn.left_kg),
        float((air.volume_m3 - air.gas_m3) / air.floor_m2),
        float(air.vented_share * gas_kg(air) / TICK_S),
        weakest_place(shell) if air.breached or air.relieving else None,
    )
