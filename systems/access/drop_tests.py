"""The scram test and the rod-drop test, which time rods as they fall."""

from collections.abc import Iterable
from dataclasses import replace

from blocks.values import Number
from components.access import DropTest, Verdict
from components.clock import NEVER, TICK_S
from components.declare import Rows
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.players import SERVER
from components.protection import TripReason, TripSource
from components.rods import Rod
from components.stations import Permission, Station
from systems.physics.places import head_of, rod_at
from systems.physics.trips import trip
from world import journal
from world.alarms import raise_alarm
from world.arguments import AnyStation, Place
from world.authority import require
from world.commands import Call, command
from world.kernel import rows_in
from world.notices import tell_team
from world.settings import Setting
from world.space import spell
from world.stations import running_plant, station_at
from world.words import counted
from world.world import World

LIMIT = Setting(
    "protection.drop_test_seconds",
    Number(0.05, 60, "s"),
    5.0,
    "How soon a rod under test must be in, beyond the time that a servo takes.",
)


@command("scramtest", needs=Permission.TEST)
def scram_test(call: Call, station: AnyStation) -> str:
    """Trip a station through its cabinet, and time its rods until the last is in."""
    protection = running_plant(call.world, station).protection
    if not protection.cabinets:
        raise Refused("NO_CABINET", f"{station.name} has no protection_cabinet to test", station.id)
    message = _begin(call, station, "scram test", _rods_of(call.world, station.id))
    if trip(protection, TripReason.MANUAL, TripSource.OPERATOR_PANEL):
        journal.record(call.world, station.id, call.actor, Action.TRIP, Severity.CRITICAL, "MANUAL, as a test")
    return message


@command("droptest", sees_structure=True)
def drop_test(call: Call, position: Place) -> str:
    """Let one rod fall from where it is, with no trip, and time it."""
    world = call.world
    if station := station_at(world, position):
        require(world, station, call.player, Permission.TEST)
        running_plant(world, station)
        if (rod := rod_at(_rods_of(world, station.id), position)) is not None:
            message = _begin(call, station, f"drop test of the rod at {spell(head_of(rod))}", [rod])
            rod.released_ticks = max(rod.released_ticks, int(not rod.stuck))
            return message
    raise BadInput(f"{spell(position)} holds {world.block(position).name}, which is no rod of a station")


def follow_tests(world: World) -> None:
    world.agenda.access_due_tick = NEVER
    for test in world.entities.all(DropTest):
        if test.verdict is not Verdict.RUNNING:
            continue
        rods = _rods_of(world, test.id)
        servo_s = max((rod.stroke_m / rod.servo_speed_m_s for rod in rods if rod.servo_speed_m_s), default=0.0)
        home = {head_of(rod) for rod in rods if rod.insertion >= 1.0}
        test = replace(test, falling=tuple(top for top in test.falling if top not in home), ticks=test.ticks + 1)
        if test.falling and test.ticks * TICK_S < world.settings.number(LIMIT) + servo_s:
            world.entities.put(test)
            world.agenda.access_due_tick = world.tick + 1
        else:
            _conclude(world, test)


def _begin(call: Call, station: Station, title: str, rods: Iterable[Rod]) -> str:
    world = call.world
    if (last := world.entities.find(DropTest, station.id)) and last.verdict is Verdict.RUNNING:
        raise Refused("TEST_RUNNING", f"the {last.title} of {station.name} has yet to end", station.id)
    if not (tops := tuple(head_of(rod) for rod in rods if rod.insertion < 1.0)):
        raise Refused("ALREADY_IN", "there is no fall to time; withdraw the rods first", station.id)
    world.entities.put(DropTest(station.id, title, tops))
    world.agenda.access_due_tick = 0
    journal.record(world, station.id, call.actor, Action.CHANNEL_TEST, Severity.NOTICE, f"the {title} begins")
    return f"The {title} begins, with {counted(len(tops), 'rod')} to fall."


def _conclude(world: World, test: DropTest) -> None:
    station = world.entities.get(Station, test.id)
    world.entities.put(replace(test, verdict=Verdict.FAILED if test.falling else Verdict.PASSED))
    if test.falling:
        detail = f"the {test.title} fails: {counted(len(test.falling), 'rod')} not in, one at {spell(test.falling[0])}"
        raise_alarm(world, station.id, "TEST_FAILED", 2, f"At {station.name}, {detail}.")
    else:
        detail = f"the {test.title} passes in {test.ticks * TICK_S:.2f} s"
        tell_team(world, station, f"At {station.name}, {detail}.")
    severity = Severity.WARNING if test.falling else Severity.NOTICE
    journal.record(world, station.id, SERVER, Action.CHANNEL_TEST, severity, detail)


def _rods_of(world: World, station_id: int) -> Rows[Rod]:
    pools, plant = world.plants.find(station_id)
    return rows_in(pools[Rod], plant.rods)
