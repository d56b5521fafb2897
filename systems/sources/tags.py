"""What can be read about items, the registry and the monitors."""

import math

from components.declare import Position
from components.players import Player
from components.sources import Blame, Cask, Custody, Drum, Fate, Monitor
from components.stations import Station
from systems.handling.transport import activity_of, is_source
from systems.sources.areas import areas_of
from systems.sources.monitors import monitors_of, state_of
from systems.sources.registry import sources_in
from world.custody import owner_of
from world.items import cask_of, items_at, load_of
from world.tags import Tag, steady_tag
from world.world import World

_CASK_STATES = ("NONE", "SOUND", "DAMAGED")


def _cask_state(cask: Cask | None) -> str:
    return "NONE" if cask is None else "DAMAGED" if cask.damaged else "SOUND"


def _cask_at(world: World, position: Position) -> str:
    casks = (world.entities.find(Cask, item_id) for item_id in items_at(world, position))
    return _cask_state(next(filter(None, casks), None))


def _source_at(world: World, position: Position) -> int:
    return next((item_id for item_id in items_at(world, position) if is_source(world, item_id)), 0)


def _owner_at(world: World, position: Position) -> str:
    page = world.entities.find(Custody, _source_at(world, position))
    return owner.name if page and (owner := owner_of(world, page)) else "NONE"


def _holder_at(world: World, position: Position) -> str:
    page = world.entities.find(Custody, _source_at(world, position))
    return page.last_holder if page and page.last_holder else "NONE"


def _activity_at(world: World, position: Position) -> float:
    return math.fsum(activity_of(world, item_id) for item_id in items_at(world, position))


def _load_bq(world: World, player: Player) -> float:
    return math.fsum(activity_of(world, item_id) for item_id in load_of(world, player))


def _drums(world: World, player: Player) -> int:
    return sum(world.entities.find(Drum, item_id) is not None for item_id in load_of(world, player))


def _activity_bq(world: World, _: None) -> float:
    return math.fsum(activity_of(world, page.id) for page in sources_in(world))


def _lost(world: World, _: None) -> int:
    return sum(page.fate not in (Fate.EXISTS, Fate.EMPTIED) for page in world.entities.all(Custody))


def _owned(world: World, station: Station) -> int:
    return sum(owner_of(world, page) == station for page in sources_in(world))


def _blame(world: World, station: Station) -> Blame:
    return world.entities.find(Blame, station.id) or Blame(station.id, "NONE", "NONE")


def _detections(world: World, station: Station) -> int:
    return sum(monitor.detections for monitor in monitors_of(world, station.id))


def _monitors_in(state: str) -> Tag:
    def read(world: World, station: Station) -> int:
        return sum(state_of(monitor) == state for monitor in monitors_of(world, station.id))

    return steady_tag("station", f"monitors.{state.lower()}", f"Its monitors that are {state}.", read)


def _reading(world: World, position: Position) -> float:
    return monitor.reading if (monitor := world.entities.lookup(Monitor, position)) else 0.0


TAGS = (
    Tag("world", "sources.count", "", "The items that are sources.", lambda world, _: len(sources_in(world))),
    Tag("world", "sources.activity", "Bq", "The activity of all sources.", _activity_bq),
    steady_tag("world", "sources.lost", "The sources that the registry remembers as demolished or destroyed.", _lost),
    Tag("station", "sources.count", "", "The sources of which it is the legal owner.", _owned),
    steady_tag(
        *("station", "sources.blamed_holder", "Who last held the last source that it lost or had blasted, or NONE."),
        lambda world, station: _blame(world, station).holder,
    ),
    steady_tag(
        *("station", "sources.blamed_author", "Who, or which station's accident, did that, or NONE."),
        lambda world, station: _blame(world, station).author,
    ),
    steady_tag(
        "station", "monitors.detections", "How often its portals have seen too much activity pass.", _detections
    ),
    *map(_monitors_in, ("NORMAL", "HIGH", "LOST")),
    steady_tag("station", "areas", "Its controlled areas.", lambda world, station: len(areas_of(world, station.id))),
    steady_tag(
        *("player", "cask", "The cask that they hold."),
        lambda world, player: _cask_state(cask_of(world, player)),
        *_CASK_STATES,
    ),
    steady_tag("player", "drums", "The drums that they hold.", _drums),
    Tag("player", "load_activity", "Bq", "The activity of the fuel and drums that they hold.", _load_bq),
    steady_tag("block", "items", "The items there, those in casks too.", lambda world, at: len(items_at(world, at))),
    Tag("block", "items.activity", "Bq", "The activity of the items there.", _activity_at),
    steady_tag("block", "cask", "The oldest cask there.", _cask_at, *_CASK_STATES),
    Tag("block", "source.id", "", "The oldest source there, or 0.", _source_at),
    Tag("block", "source.owner", "", "The station that is its legal owner, or NONE.", _owner_at),
    Tag("block", "source.holder", "", "The last player to handle it, or NONE.", _holder_at),
    steady_tag(
        *("block", "monitor.state", "How a station's monitor there stands."),
        lambda world, position: state_of(world.entities.lookup(Monitor, position)),
        *("NONE", "NORMAL", "HIGH", "LOST"),
    ),
    steady_tag(
        "block", "monitor.reading", "Its last sample in Sv/s, or the last activity past a portal in Bq.", _reading
    ),
)
