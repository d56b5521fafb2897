"""The alarms that a station's own people define, which its control room looks at once a second."""

from typing import Annotated

from blocks.values import Choice, Number, Whole, show
from components.alarms import AlarmRule
from components.clock import NEVER, TICKS_PER_SECOND
from components.errors import BadInput, Refused
from components.journal import Action
from components.stations import Permission, Station
from systems.alarms.annunciator import AlarmName
from systems.alarms.hints import HINTS
from systems.sensors.system import SENSORS
from world.alarms import clear_alarm, raise_alarm
from world.arguments import AnyStation
from world.commands import Call, command
from world.controls import has_control_room, require_control_room
from world.world import World

MAX_RULES = 64
DEADBAND_SHARE = 0.01
"""A reading must come back this far inside its limit, so that noise does not raise the alarm again and again."""
READINGS = {tag.name: tag for tag in SENSORS.tags if tag.scope == "station"}

Reading = Annotated[str, Choice.of(READINGS)]
Limit = Annotated[float | None, Number(-1e30, 1e30)]
Priority = Annotated[int, Whole(1, 3)]


def rules_of(world: World, station_id: int) -> list[AlarmRule]:
    return [rule for rule in world.entities.all(AlarmRule) if rule.place[0] == station_id]


@command("alarm define", needs=Permission.SET_UP, action=Action.COMMAND)
def define(
    call: Call,
    station: AnyStation,
    name: AlarmName,
    reading: Reading,
    *,
    above: Limit = None,
    below: Limit = None,
    priority: Priority = 3,
) -> str:
    """Have an alarm stand while a reading, such as core.power, is above or below a limit."""
    world, place = call.world, (station.id, name.upper())
    if above is None and below is None:
        raise BadInput("give above=, below= or both")
    if above is not None and below is not None and below >= above:
        raise BadInput("below= must be less than above=, or the alarm would always stand")
    if place[1] in HINTS:
        raise BadInput(f"{place[1]} is one of a station's own alarms; choose another name")
    require_control_room(world, station, "an alarm can be defined")
    if why := READINGS[reading].missing(world, station):
        raise Refused("NO_SENSOR", why, station.id)
    old = world.entities.lookup(AlarmRule, place)
    if old is None and len(rules_of(world, station.id)) >= MAX_RULES:
        raise Refused("ALARM_LIMIT", f"a station defines at most {MAX_RULES} alarms", station.id)
    world.entities.put(AlarmRule(old.id if old else world.entities.new_id(), place, reading, below, above, priority))
    world.agenda.alarms_due_tick = 0
    return f"{station.name} watches {reading} for {place[1]}."


@command("alarm remove", needs=Permission.SET_UP, action=Action.COMMAND)
def remove(call: Call, station: AnyStation, name: AlarmName) -> str:
    """Do away with an alarm that was defined."""
    if (rule := call.world.entities.lookup(AlarmRule, (station.id, name.upper()))) is None:
        raise Refused("NO_ALARM", f"{station.name} defines no alarm {name.upper()}", station.id)
    call.world.entities.remove(AlarmRule, rule.id)
    clear_alarm(call.world, *rule.place)
    return f"{station.name} no longer watches for {name.upper()}."


def apply_rules(world: World) -> int:
    """Return the tick of the next look. A frozen station's rules wait for it to thaw."""
    next_tick = NEVER
    for rule in world.entities.all(AlarmRule):
        station = world.entities.get(Station, rule.place[0])
        if station.id in world.plants.running and has_control_room(world, station):
            next_tick = (world.tick // TICKS_PER_SECOND + 1) * TICKS_PER_SECOND
            if world.plants.find(station.id)[1].electric.instruments_powered:
                _apply(world, station, rule)
    return next_tick


def _apply(world: World, station: Station, rule: AlarmRule) -> None:
    tag, name = READINGS[rule.reading], rule.place[1]
    value = float(tag.read(world, station))
    limits = [(limit, sign) for limit, sign in ((rule.above, 1.0), (rule.below, -1.0)) if limit is not None]
    for limit, sign in limits:
        if sign * value > sign * limit:
            text = (
                f"{name} at {station.name}: {tag.name} is {'above' if sign > 0.0 else 'below'} {show(limit)} {tag.unit}"
            )
            raise_alarm(world, station.id, name, rule.priority, f"{text.rstrip()}.", lasting=True)
    if all(sign * (limit - value) >= DEADBAND_SHARE * abs(limit) for limit, sign in limits):
        clear_alarm(world, station.id, name)
