"""A world, with the schedule that moves it and the gate that commands pass through."""

import hashlib
import numbers
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, Self

import msgpack

from blocks.values import Value, show
from components.clock import AMBIENT_K, Clock
from components.declare import Position, Record, Row
from components.errors import BadInput, Refused
from components.guards import Guard
from systems import gate, readings
from systems.handling.listing import fuel_at
from systems.heat_sections.exchange import hand_over
from systems.heat_sections.listing import list_heat
from systems.pace.system import wake
from systems.schedule import FEATURES
from systems.scripts import Scripts
from systems.stand_ins.system import dismiss_stand_ins
from systems.structure.thaw import catch_up
from systems.ticker import Ticker
from systems.view import View
from world.commands import Call, Files
from world.entities import encode_record
from world.pools import Pools
from world.rows import columns_of, new_rows
from world.settings import SEED, Setting
from world.store import SectionStore
from world.tags import Tag
from world.world import HEAT_FIELD, World

PHYSICS_REVISION = 1
"""Raised by any release in which the same commands give other bits."""

SETTINGS: tuple[Setting, ...] = tuple(setting for feature in FEATURES for setting in feature.settings)

_NO_GUARDS = new_rows(Guard, 0)


class Simulation:
    def __init__(self, store: SectionStore) -> None:
        self.world = World(SETTINGS, store)
        self.world.catch_up = catch_up
        self.world.plants.hand_over = partial(hand_over, self.world)
        self.world.plants.update_copy = _ready_copy
        self.world.heat.fuel_temperature_k = partial(_fuel_temperature_k, self.world)
        self.view = View(self.world)
        self.ticker = Ticker(self.world)
        self.scripts = Scripts(self.world)

    @classmethod
    def new(cls, store: SectionStore, seed: int, settings: Mapping[str, Value], files: Files | None = None) -> Self:
        if not isinstance(seed, numbers.Integral) or isinstance(seed, bool):
            raise BadInput(f"seed must be a whole number, not {repr(seed)[:40]}")
        with ExitStack() as on_failure:
            simulation = cls(store)
            on_failure.callback(simulation.close)
            world = simulation.world
            world.plants.live.one(Clock).seed = int(SEED.parse(str(seed), "seed"))
            given = [(world.settings.named(str(key)), value) for key, value in settings.items()]
            for setting, value in sorted(given, key=lambda pair: pair[0].key):
                world.settings.override(
                    setting, world.keep_file(setting, show(value), Call(world, None, files).read_text)
                )
            world.publish_rules()
            on_failure.pop_all()
        return simulation

    @classmethod
    def restore(cls, store: SectionStore, data: Mapping[str, Any]) -> Self:
        """Undo `encode`."""
        with ExitStack() as on_failure:
            simulation = cls(store)
            on_failure.callback(simulation.close)
            simulation.world.decode(data)
            on_failure.pop_all()
        return simulation

    @property
    def tick(self) -> int:
        return self.world.tick

    def apply(self, line: str, files: Files | None) -> gate.Outcome:
        self.ticker.note_change()
        return gate.apply(self.world, line, files)

    def step(self) -> None:
        """Run one tick through the processors."""
        self.ticker.step()

    def advance(self, ticks: int, watches: Sequence[readings.Watch] = ()) -> int:
        """Run ticks in the compiled loop, and return how many: all, unless a watched tag may have left its range."""
        if watches:
            guards = readings.guards_for(self.world, watches)
            return (
                self.ticker.advance(min(ticks, 1), _NO_GUARDS) if guards is None else self.ticker.advance(ticks, guards)
            )
        done = 0
        while done < ticks:
            done += self.ticker.advance(ticks - done, _NO_GUARDS)
        return done

    def run_scripts(self, give: Callable[[str], Refused | None]) -> None:
        """Run the scripts that are due. `give` applies and logs a command, and returns its refusal."""
        began_s = time.perf_counter()
        self.scripts.run(give)
        self.ticker.note_scripts(time.perf_counter() - began_s)

    def read(self, tag: str) -> Value:
        return readings.read_tag(self.world, tag)

    def declared(self, tag: str) -> Tag:
        return readings.resolve(self.world, tag)[0]

    def tag_names(self) -> list[str]:
        return readings.tag_names(self.world)

    def digests(self) -> dict[str, bytes]:
        return self.world.digests()

    def state_hash(self) -> str:
        return hashlib.sha256(msgpack.packb(sorted(self.digests().items()))).hexdigest()

    def encode(self) -> dict[str, Any]:
        return self.world.encode()

    def records(self, component: str) -> list[tuple[str, dict[str, object]]]:
        """List the rows or records behind one of the `digests`, each with a name and its saved fields."""
        if component == HEAT_FIELD:
            return list_heat(self.world)
        if kind := Record.kinds.get(component):
            return [(str(record.id), encode_record(record)) for record in self.world.entities.all(kind)]
        if (pooled := Row.pooled.get(component)) is None:
            return [("0", {"next_id": self.world.entities.next_id})]
        rows = self.world.plants.live[pooled]
        columns = {name: column.of(rows).tolist() for name, column in columns_of(pooled).items() if column.field.saved}
        return [
            (str(row), {name: cells[row] if len(cells[row]) > 1 else cells[row][0] for name, cells in columns.items()})
            for row in range(len(rows))
        ]

    def close(self) -> None:
        self.world.entities.close()


def _ready_copy(pools: Pools) -> None:
    dismiss_stand_ins(pools)
    wake(pools)


def _fuel_temperature_k(world: World, position: Position) -> float:
    fuel = fuel_at(world, position)
    return fuel.temperature_k if fuel else AMBIENT_K
