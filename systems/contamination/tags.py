"""What can be read about the land."""

import math
from collections.abc import Callable
from typing import Any

from components.clock import Clock
from components.contamination import Deposit, Puff, ReleaseEvent, Waste
from components.declare import Position
from components.players import Player
from components.sources import Drum
from components.stations import Station
from systems.contamination.decay import books, left_bq, total
from systems.contamination.deposits import surface_bq_m2, totals_bq
from systems.contamination.smears import smeared_bq
from systems.contamination.wind import wind_m_s
from world.announcements import highest_level
from world.items import held_by
from world.space import chunk_of
from world.tags import Cell, Scope, Tag
from world.world import World

EVERY_TICK = Cell(Clock, 0, "tick", math.nan)
"""A watch on this fires in every tick, since nan is in no range."""


def _fading(scope: Scope, name: str, unit: str, summary: str, read: Callable[[World, Any], float]) -> Tag:
    """Declare a tag that changes in every tick, except that it is steady while it is zero."""
    return Tag(scope, name, unit, summary, read, cell=lambda world, it: EVERY_TICK if read(world, it) else None)


def _on_ground_bq(world: World, _: None) -> float:
    return total(totals_bq(world, world.entities.all(Deposit)))


def _at(world: World, position: Position) -> float:
    return surface_bq_m2(world, chunk_of(position))


def _held_in(*kinds: type[Puff | Waste | Drum]) -> Callable[[World, None], float]:
    def read(world: World, _: None) -> float:
        held: list[Any] = [each for kind in kinds for each in world.entities.all(kind)]
        return math.fsum(total(left_bq(world, each)) for each in held)

    return read


def _on_item_bq(world: World, player: Player) -> float:
    return math.fsum(smeared_bq(world, item_id) for item_id in held_by(world, player.id))


def _of_event(name: str, unit: str, summary: str, field: str) -> Tag:
    def read(world: World, station: Station) -> float:
        event = world.entities.find(ReleaseEvent, station.id) or ReleaseEvent(station.id, 0, 0, 0)
        value: float = getattr(event, field)
        return value

    return Tag("station", f"release.{name}", unit, summary, read, steady=True)


def _steady(scope: Scope, name: str, unit: str, summary: str, read: Callable[[World, Any], float]) -> Tag:
    return Tag(scope, name, unit, summary, read, steady=True)


TAGS = (
    _steady(
        "world", "contam.chunks", "", "The contaminated chunks.", lambda world, _: len(world.entities.keys(Deposit))
    ),
    _fading("world", "contam.activity", "Bq", "All that lies on them.", _on_ground_bq),
    _fading("world", "contam.airborne", "Bq", "All that drifts on the wind.", _held_in(Puff)),
    _fading(
        "world", "contam.waste", "Bq", "All that has been cleaned up, and has yet to decay.", _held_in(Waste, Drum)
    ),
    _steady(
        *("world", "contam.off_map", "Bq", "All that has blown away, or found no chunk to lie on."),
        lambda world, _: float(books(world).off_map_bq),
    ),
    Tag("world", "wind.x", "m/s", "The wind towards the east.", lambda world, _: wind_m_s(world.seed, world.tick)[0]),
    Tag("world", "wind.z", "m/s", "The wind towards the south.", lambda world, _: wind_m_s(world.seed, world.tick)[1]),
    _fading("block", "contamination", "Bq/m²", "The fallout on that chunk.", _at),
    _fading(
        "player", "contamination", "Bq", "What clings to them.", lambda world, player: smeared_bq(world, player.id)
    ),
    _fading("player", "item_contamination", "Bq", "What clings to the items that they hold.", _on_item_bq),
    _of_event("activity", "Bq", "All that its latest release event has let out.", "released_bq"),
    _of_event("iodine_equivalent", "Bq", "The I-131 that would do the same harm.", "equivalent_bq"),
    _of_event("level", "", "Its latest release's level, from 2 to 7, or 0 if it has released nothing.", "level"),
    _steady(
        *("station", "announced_level", "", "The highest level at which anything about it has been announced."),
        lambda world, station: highest_level(world, station.id),
    ),
)
