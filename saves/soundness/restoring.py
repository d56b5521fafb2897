"""Restoring a simulation from a stranger's bytes."""

from contextlib import ExitStack

import msgpack

from components.errors import BadInput
from components.plant import Plant
from components.stations import Shelved, Station
from saves.soundness.records import require_sound_records
from saves.soundness.stations import require_sound_counts, require_sound_rows, require_sound_station
from systems.simulation import Simulation
from world.pools import Pools
from world.store import SectionStore
from world.world import World

_sound_shelves: set[tuple[int, str]] = set()
"""Frozen stations that have passed, by id and content hash. One is the same in snapshot after snapshot."""


def restore_checked(store: SectionStore, state: bytes) -> Simulation:
    """Raise `BadInput` for what the checks find. Data of the wrong shape may raise anything."""
    data = msgpack.unpackb(state, use_list=False)
    for index, encoded in enumerate(data["plants"]):
        require_sound_counts(encoded, shared=index == 0)
    with ExitStack() as on_failure:
        simulation = Simulation.restore(store, data)
        on_failure.callback(simulation.close)
        require_sound_records(simulation.world.entities)
        _require_sound_plants(simulation.world)
        simulation.digests()  # That goes through all the heat field's lists, which nothing else here does.
        on_failure.pop_all()
    return simulation


def _require_sound_plants(world: World) -> None:
    live, running, shelves = world.plants.live, world.plants.running, world.entities.all(Shelved)
    station_ids = [station.id for station in world.entities.all(Station)]
    if running != sorted(running) or sorted(running + [each.id for each in shelves]) != station_ids:
        raise BadInput("its stations and their rows do not pair off")
    require_sound_rows(live.part(0))
    for index in range(len(running)):
        require_sound_station(live.part(1 + index))
    for shelf in (each for each in shelves if (each.id, each.content) not in _sound_shelves):
        require_sound_counts(encoded := msgpack.unpackb(world.store.get(shelf.content)), shared=False)
        require_sound_station(pools := Pools.decode(encoded))
        if pools.one(Plant).station_id != shelf.id:
            raise BadInput("a frozen station has another's rows")
        _sound_shelves.add((shelf.id, shelf.content))
