"""The alarms' place in the schedule, and their tags."""

from collections.abc import Callable

from blocks.values import Value
from components.alarms import Alarm, Inbox
from components.players import Player
from components.stations import Station
from systems.alarms import annunciator, rules
from systems.alarms.coefficient import judge_coefficients
from systems.alarms.hints import SHOW_HINTS
from systems.alarms.kernels import alarms_are_due
from world.alarms import alarms_of
from world.system import PythonSystem
from world.tags import Tag
from world.world import World


def tend_alarms(world: World) -> None:
    judge_coefficients(world)
    if world.tick >= world.agenda.alarms_due_tick:
        world.agenda.alarms_due_tick = min(annunciator.end_shelving(world), rules.apply_rules(world))


def _count(name: str, summary: str, test: Callable[[Alarm], bool]) -> Tag:
    def read(world: World, station: Station) -> int:
        return sum(map(test, alarms_of(world, station.id)))

    return Tag("station", f"alarms.{name}", "", summary, read, steady=True)


def _of_top(name: str, summary: str, nothing: Value, describe: Callable[[World, Alarm], Value]) -> Tag:
    def read(world: World, station: Station) -> Value:
        top = next(filter(_is_new, alarms_of(world, station.id)), None)
        return describe(world, top) if top else nothing

    return Tag("station", f"alarms.{name}", "", summary, read, steady=True)


def _is_new(alarm: Alarm) -> bool:
    return annunciator.state_of(alarm) == "UNACKNOWLEDGED"


def _notices(world: World, player: Player) -> int:
    return len((world.entities.find(Inbox, player.id) or Inbox(0)).notices)


ALARMS = PythonSystem(
    "alarms",
    alarms_are_due,
    tend_alarms,
    commands=[
        *(annunciator.list_alarms, annunciator.acknowledge, annunciator.shelve, annunciator.unshelve),
        *(rules.define, rules.remove, annunciator.list_notices),
    ],
    settings=[SHOW_HINTS],
    tags=[
        _count("unacknowledged", "The alarms that wait for an answer, and are not shelved.", _is_new),
        _count("standing", "The alarms whose cause is still there.", lambda alarm: alarm.standing),
        _count("shelved", "The alarms on the shelf.", lambda alarm: alarm.shelved_until_tick > 0),
        _of_top("top", "The most urgent that waits for an answer, or NONE.", "NONE", lambda _, alarm: alarm.place[1]),
        _of_top("priority", "Its priority, from 1 to 3, or 0.", 0, lambda _, alarm: alarm.priority),
        _of_top("hint", "What to do about it, where the difficulty says.", "", annunciator.hint_for),
        Tag("player", "notices", "", "How many of their notices are kept.", _notices, steady=True),
    ],
)
