"""The journal's place in the schedule, its export and its tags."""

from collections.abc import Callable

from blocks.values import Value
from components.events import EventKind, Events
from components.journal import Action, Journal, Severity
from components.players import SERVER
from components.protection import TripReason
from components.stations import Station
from systems.journal.kernels import any_event
from systems.journal.reading import export_journal, show_journal
from world import journal
from world.alarms import raise_alarm
from world.rows import new_rows
from world.system import PythonSystem
from world.tags import Tag
from world.world import World


def enter_events(world: World) -> None:
    events = world.plants.live.one(Events)
    for index in range(events.count):
        station, value = world.entities.get(Station, int(events.station_ids[index])), float(events.values[index])
        action, detail, priority, news = _describe(EventKind(events.kinds[index]), value)
        journal.record(world, station.id, SERVER, action, Severity.CRITICAL, detail)
        raise_alarm(world, station.id, action, priority, f"{station.name} {news}.")
    world.plants.live[Events][:] = new_rows(Events, 1)


def _describe(kind: EventKind, value: float) -> tuple[Action, str, int, str]:
    """Return an event's action and detail for the journal, and the priority and the words of its alarm."""
    if kind is EventKind.TRIP:
        reason = TripReason(int(value)).name
        return Action.TRIP, f"{reason}, by AUTOMATIC", 2, f"tripped on {reason}"
    if kind is EventKind.INJECTION:
        return Action.SAFETY_INJECTION, f"at {value:.4g} Pa", 1, "calls for safety injection"
    if kind is EventKind.STEPBACK:
        return Action.STEPBACK, f"from {value:.4g} W", 2, "has lost a pump, and steps back"
    return Action.PROMPT_CRITICAL, f"{value:.2f} dollars", 1, "is prompt critical"


def _tag(name: str, summary: str, read: Callable[[Journal], Value], words: tuple[str, ...] = ()) -> Tag:
    def read_station(world: World, station: Station) -> Value:
        return read(world.entities.get(Journal, station.id))

    return Tag("station", f"journal.{name}", "", summary, read_station, steady=True, words=words)


def _count_tag(action: Action) -> Tag:
    return _tag(f"count.{action}", "The entries kept with this action.", lambda head: dict(head.counts).get(action, 0))


JOURNAL = PythonSystem(
    "journal",
    any_event,
    enter_events,
    commands=[show_journal, export_journal],
    settings=[journal.MAX_ENTRIES],
    tags=[
        _tag("entries", "The entries kept.", lambda head: head.next_sequence - head.first_sequence),
        _tag("last_actor", "The last player to reach the journal.", lambda head: head.last_actor),
        _tag("last_action", "What that player did.", lambda head: head.last_action, ("NONE", *Action)),
        *map(_count_tag, Action),
    ],
)
