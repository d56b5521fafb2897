"""What can be seen of a station's accident. Nothing here changes the world."""

import itertools
from typing import NamedTuple

from components.accidents import Accident, Melt
from components.atmosphere import Atmosphere
from components.containment import Containment
from components.core import Core
from components.damage import DamageKind, Effect
from components.declare import NO_ROW, Position
from components.fuel import FuelAssembly
from components.journal import Action
from systems.physics.blast import heavy_radius_m
from systems.physics.places import place_of, weakest_place
from world import journal
from world.kernel import rows_in
from world.space import WORLD_HEIGHT
from world.stations import own_row
from world.world import World


class MeltInfo(NamedTuple):
    position: Position
    volume_m3: float
    temperature_k: float
    in_vessel: bool


def describe_melt(world: World, station_id: int) -> MeltInfo | None:
    melt = own_row(world, station_id, Melt)
    if not melt.mass_kg > 0.0:
        return None
    return MeltInfo(place_of(melt), float(melt.volume_m3), float(melt.temperature_k), bool(melt.in_vessel))


def core_flames(world: World, station_id: int) -> list[Position]:
    """List the top block over each column of a core that is on fire."""
    pools, plant = world.plants.find(station_id)
    if plant.core == NO_ROW or not own_row(world, station_id, Accident).fire_reported:
        return []
    fuel, tops = rows_in(pools[FuelAssembly], pools[Core][plant.core].assemblies), []
    for (x, z), y in {(x, z): y for x, y, z in zip(*(fuel[axis].tolist() for axis in "xyz"), strict=True)}.items():
        while y + 1 < WORLD_HEIGHT and world.block((x, y + 1, z)).type.solid:
            y += 1
        tops.append((x, y, z))
    return tops


def spared_bursts(world: World, station_id: int, ticks: int) -> list[Effect]:
    """List the blasts of the last ticks that a containment would have made, had the server's rules let it burst."""
    air, shell = own_row(world, station_id, Atmosphere), own_row(world, station_id, Containment)
    if not air.blast_j or air.breached:
        return []
    where = weakest_place(shell), (0, 0, 0), heavy_radius_m(float(air.blast_j))
    recent = itertools.takewhile(lambda entry: entry.tick + ticks > world.tick, journal.newest_first(world, station_id))
    return [
        Effect(station_id, DamageKind.OVERPRESSURE_BREACH, *where, entry.tick, entry.tick + ticks)
        for entry in recent
        if entry.action == Action.OVERPRESSURE
    ]
