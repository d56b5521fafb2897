"""How two runs differ."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from blocks.values import Value
from components.declare import Position
from scrambox.open_world import OpenWorld
from scrambox.scenarios.tags import read_if_present
from systems.inquiry.events import MISHAPS, Event
from systems.view import View
from world.log import Given
from world.space import Box, add

Item = TypeVar("Item", Event, Given)
Pair: TypeAlias = tuple[Item | None, Item | None]

_OUTCOMES = (
    *("formed", "state", "trip.state", "trip.first_out", "model.power", "electric.output", "model.fuel_temperature"),
    *("model.pressure", "model.clad_failed", "corium.mass", "containment.state", "containment.peak_pressure"),
    *("activity.released", "announced_level"),
)
_WORLD_OUTCOMES = ("world.damage.applied", "world.damage.denied", "world.contam.chunks", "world.contam.activity")


class ChangedBlocks(NamedTuple):
    """The places that hold one block in the first world and another in the second."""

    first: str
    second: str
    number: int
    example: Position


def outcome_tags(view: View) -> list[str]:
    """Name the few tags that say how a run has turned out."""
    stations = (f"{station.name}.{tag}" for station in view.stations() for tag in _OUTCOMES)
    players = (f"player.{player.name}.{tag}" for player in view.players() for tag in ("dose", "deaths"))
    return [*stations, *_WORLD_OUTCOMES, *players]


def differing_tags(worlds: Sequence[OpenWorld], tags: Iterable[str]) -> dict[str, list[Value | None]]:
    """None stands for a tag that one world lacks."""
    values = {tag: [read_if_present(world.__getitem__, tag) for world in worlds] for tag in tags}
    return {tag: pair for tag, pair in values.items() if len(set(map(repr, pair))) > 1}


def differing_settings(first: View, second: View) -> dict[str, tuple[Value, Value]]:
    ours, theirs = ({"seed": view.seed, **view.settings()} for view in (first, second))
    return {key: (value, theirs[key]) for key, value in ours.items() if value != theirs[key]}


def first_other_command(first: Iterable[Given], second: Iterable[Given]) -> Pair[Given] | None:
    return next((pair for pair in itertools.zip_longest(first, second) if pair[0] != pair[1]), None)


def first_other_mishap(first: Iterable[Event], second: Iterable[Event]) -> Pair[Event] | None:
    """Their words are not compared, since those hold ids that any earlier difference shifts."""

    def outline(event: Event | None) -> object:
        return event and (event.tick, event.action, event.stations)

    mishaps = ([each for each in events if each.kind in MISHAPS] for events in (first, second))
    return next(
        ((one, other) for one, other in itertools.zip_longest(*mishaps) if outline(one) != outline(other)), None
    )


def changed_blocks(first: View, second: View) -> list[ChangedBlocks]:
    """Compare the sections that either world has edited, and list the commonest change first."""
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], Position] = {}
    for section in sorted({*first.edited_sections(), *second.edited_sections()}):
        ours, theirs = first.section(section), second.section(section)
        for x, y, z in np.argwhere(ours.differs_from(theirs)).tolist():
            counts[pair := (ours[x, y, z], theirs[x, y, z])] += 1
            if pair not in examples:
                examples[pair] = add(Box.of_section(section).low, (x, y, z))
    return [ChangedBlocks(*pair, count, examples[pair]) for pair, count in counts.most_common()]
