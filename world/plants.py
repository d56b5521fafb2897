"""Where each station's rows are: packed into the live pools, or shelved in the store."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import msgpack

from components.clock import Clock
from components.declare import Row
from components.plant import Plant
from components.stations import Shelved
from world.entities import Entities
from world.pools import PackedPools, Pools
from world.store import SectionStore


def pack_pools(pools: Pools) -> bytes:
    return bytes(msgpack.packb(pools.encode()))


def unpack_pools(content: bytes) -> Pools:
    return Pools.decode(msgpack.unpackb(content))


class Plants:
    """`live` holds the world's shared rows and then each running station's, in order of id."""

    def __init__(self, entities: Entities, store: SectionStore) -> None:
        self._entities = entities
        self._store = store
        self._read_shelf = lru_cache(maxsize=8)(lambda digest: unpack_pools(store.get(digest)))
        shared = Pools()
        for kind in Row.pooled.values():
            if kind.shared:
                shared[kind] = shared[kind]
        self.live = PackedPools([shared])
        self.running: list[int] = []
        self.hand_over: Callable[[int, Pools | None], None] = lambda station_id, new: None
        """Lets the heat field settle up with a station's live rows, before they are replaced or shelved."""
        self.update_copy: Callable[[Pools], None] = lambda pools: None
        """Brings up to date those of a station's rows that the tick lets lag."""
        self._remembered = self.live.memory.copy()

    def find(self, station_id: int) -> tuple[Pools, Plant]:
        """Return a station's own row and the pools that its links lead into. Those of a shelved one are for reading."""
        if shelved := self._entities.find(Shelved, station_id):
            pools = self._read_shelf(shelved.content)
            return pools, pools.one(Plant)
        return self.live, self.live[Plant][self.running.index(station_id)]

    def copy_of(self, station_id: int) -> Pools:
        """Copy out one station's rows, to read or to change and `install`."""
        if station_id in self.running:
            pools = self.live.part(1 + self.running.index(station_id))
        else:
            pools = self.find(station_id)[0].copy()
        pools.borrow(self.live)
        self.update_copy(pools)
        return pools

    def remember(self) -> None:
        """Note the live pools as they are before a tick's physics. This is no part of the world's state."""
        self._remembered = self.live.memory.copy()

    def as_remembered(self, station_id: int) -> Pools:
        """Copy out a running station's rows as they last were noted. No repacking may have come between."""
        now = self.live.memory.copy()
        self.live.memory[:] = self._remembered
        pools = self.copy_of(station_id)
        self.live.memory[:] = now
        return pools

    def install(self, station_id: int, pools: Pools) -> None:
        """Make these a station's rows, and set it running."""
        self.hand_over(station_id, pools)
        self._entities.remove(Shelved, station_id)
        self._repack(station_id, [pools])

    def shelve(self, station_id: int, fault: str = "NONE") -> None:
        """Take a station out of the tick, and out of memory."""
        content = self._store.put(pack_pools(self.copy_of(station_id)))
        self._entities.put(Shelved(station_id, content, int(self.live.one(Clock).tick), fault))
        self.hand_over(station_id, None)
        self._repack(station_id, [])

    def encode(self) -> list[dict[str, Any]]:
        """Return the shared rows, and then those of each running station."""
        return [self.live.part(index).encode() for index in range(1 + len(self.running))]

    def decode(self, data: list[Mapping[str, Any]]) -> None:
        parts = [Pools.decode(part) for part in data]
        self.live, self.running = PackedPools(parts), [int(part.one(Plant).station_id) for part in parts[1:]]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Take back every change made inside, if it raises."""
        live, running, memory = self.live, self.running, self.live.memory.copy()
        try:
            yield
        except BaseException:
            self.live, self.running = live, running
            live.memory[:] = memory
            raise

    def _repack(self, station_id: int, parts: list[Pools]) -> None:
        """Give a station one part of the live pools, or none."""
        start, stop = bisect_left(self.running, station_id), bisect_right(self.running, station_id)
        self.live = self.live.spliced(1 + start, 1 + stop, parts)
        self.running = [*self.running[:start], *[station_id] * len(parts), *self.running[stop:]]
