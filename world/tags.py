"""How a tag is declared: a named value that scenarios, panels and programs can read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from blocks.values import Value
from components.core import Core
from components.declare import NO_ROW, Row
from components.plant import Plant
from components.stations import Station
from world.pools import Pools
from world.rows import columns_of
from world.stations import row_index
from world.world import World

Scope: TypeAlias = Literal["world", "station", "player", "block", "chunk"]
"""Whom a tag is about: `world.NAME`, `S.NAME`, `player.P.NAME`, `NAME@X,Y,Z` or `NAME@CX,CZ`."""


@dataclass(frozen=True)
class Cell:
    """A field of one row of the live pools, which gives a tag's value when multiplied by `scale`."""

    kind: type[Row]
    row: int
    field: str
    scale: float = 1.0


@dataclass(frozen=True)
class Tag:
    """Each function takes the world and the subject: a `Station`, a `Player`, a position, a chunk or None."""

    scope: Scope
    name: str
    unit: str
    summary: str
    read: Callable[[World, Any], Value]
    steady: bool = False
    """Whether it can change only through a command or a Python system, and never through a kernel."""
    cell: Callable[[World, Any], Cell | None] | None = None
    """Where the compiled tick can watch it. A result of None means that it is steady for now."""
    missing: Callable[[World, Any], str | None] = lambda world, subject: None
    """Why the subject has no such tag, if it has none."""
    words: tuple[str, ...] = ()
    """Every value that it can take, if it is one of a fixed set of words."""


def steady_tag(scope: Scope, name: str, summary: str, read: Callable[[World, Any], Value], *words: str) -> Tag:
    """Declare a tag that has no unit, and that no kernel changes."""
    return Tag(scope, name, "", summary, read, steady=True, words=words)


def field_tag(
    name: str,
    unit: str,
    summary: str,
    kind: type[Row],
    field: str,
    scale: float | Callable[[Plant], float] = 1.0,
) -> Tag:
    """Declare a station's tag that is a field of its core, or of a row of which each station has one.

    With no core, a core's fields read zero.
    """
    annotation = columns_of(kind)[field].annotation
    is_enum = issubclass(annotation, IntEnum)
    get = attrgetter(field)

    def factor(plant: Plant) -> float:
        return scale(plant) if callable(scale) else scale

    def row_of(world: World, station: Station, plant: Plant) -> int:
        return plant.core if kind is Core else row_index(world, station.id)

    def read(world: World, station: Station) -> Value:
        pools, plant = world.plants.find(station.id)
        raw = 0 if (row := row_of(world, station, plant)) == NO_ROW else get(pools[kind][row])
        if annotation is float:
            return float(raw * factor(plant))
        value: Value = annotation(raw).name if is_enum else annotation(raw)
        return value

    def cell(world: World, station: Station) -> Cell | None:
        pools, plant = world.plants.find(station.id)
        if pools is not world.plants.live or (kind is Core and plant.core == NO_ROW):
            return None
        return Cell(kind, row_of(world, station, plant), field, factor(plant))

    return Tag("station", name, unit, summary, read, cell=cell, words=tuple(annotation.__members__) if is_enum else ())


def computed_tag(name: str, unit: str, summary: str, compute: Callable[[Pools], float]) -> Tag:
    """Declare a station's tag that is worked out from a copy of its rows. With no core it reads zero."""

    def read(world: World, station: Station) -> float:
        pools = world.plants.copy_of(station.id)
        return float(compute(pools)) if len(pools[Core]) else 0.0

    return Tag("station", name, unit, summary, read)
