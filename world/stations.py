"""Small things that every system does with a station."""

import itertools

import numpy as np

from components.declare import Integers, Position
from components.errors import Refused
from components.plant import Plant
from components.stations import ChunkState, Residency, Shelved, Stale, Station, Structure
from world.pools import Pools
from world.rows import RowT
from world.world import World


def places_of(structure: Structure) -> Integers:
    """Return a table of the x, y and z of a station's blocks, and of the empty places that it is wired to."""
    return np.frombuffer(structure.blocks, "<i4").reshape(-1, 3).astype(np.int64)


def pack_places(places: set[Position]) -> bytes:
    table = np.fromiter(itertools.chain.from_iterable(places), "<i4").reshape(-1, 3)
    return bytes(table[np.lexsort(table.T[::-1])].tobytes())


def station_at(world: World, position: Position) -> Station | None:
    for structure in world.entities.all(Structure):
        if structure.chunks and (places_of(structure) == position).all(axis=1).any():
            return world.entities.get(Station, structure.id)
    return None


def row_index(world: World, station_id: int) -> int:
    """Return where a station's own rows are in the pools that `Plants.find` gives."""
    running = world.plants.running
    return running.index(station_id) if station_id in running else 0


def own_row(world: World, station_id: int, kind: type[RowT]) -> RowT:
    """Return a station's row of a kind of which each has one. That of a shelved station is for reading."""
    return world.plants.find(station_id)[0][kind][row_index(world, station_id)]


def mark_stale(world: World, station_id: int, actor: str, *, only_shell: bool = False) -> None:
    """Have a station assembled again before the next tick."""
    before = world.entities.find(Stale, station_id)
    world.entities.put(Stale(station_id, actor, only_shell and (before is None or before.only_shell)))
    world.agenda.structure_stale = True


def caught_up(world: World, station_id: int) -> Pools:
    """Return a copy of a station's rows, as they would be if it were woken now."""
    pools, shelved = world.plants.copy_of(station_id), world.entities.find(Shelved, station_id)
    return world.catch_up(world, pools, world.tick - shelved.tick) if shelved and shelved.fault == "NONE" else pools


def wake(world: World, station_id: int) -> None:
    """Bring a shelved station back into the tick. The chunk system then decides whether it stays."""
    if world.entities.find(Shelved, station_id):
        world.plants.install(station_id, caught_up(world, station_id))
        world.entities.update(Residency, station_id, state=ChunkState.THAWING)
        world.review_chunks()
        world.agenda.alarms_due_tick = world.agenda.upkeep_due_tick = 0


def running_plant(world: World, station: Station) -> Plant:
    """Return a station's row in the live pools, for a command to change. That wakes a frozen station."""
    if (shelved := world.entities.find(Shelved, station.id)) and shelved.fault != "NONE":
        message = f"{station.name} is isolated for {shelved.fault}; remove the cause and it runs again"
        raise Refused("ISOLATED", message, station.id)
    wake(world, station.id)
    return world.plants.find(station.id)[1]


def require_formed(world: World, station: Station) -> None:
    if not world.entities.get(Structure, station.id).formed:
        raise Refused("NOT_FORMED", f"{station.name} is not formed; see 'status {station.name}'", station.id)


def require_shut_down(world: World, station: Station, what: str) -> None:
    if not world.plants.find(station.id)[1].safety.shut_down:
        message = f"{what} only while {station.name} is shut down with its margin; scram it first"
        raise Refused("NOT_SHUT_DOWN", message, station.id)
