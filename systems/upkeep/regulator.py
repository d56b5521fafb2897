"""Switching a station's regulators of flux on and off: its blocks, or at the TRAINING difficulty its controller's."""

from typing import Annotated

from blocks.values import Number
from components.alarms import Alarm
from components.declare import Rows
from components.errors import Refused
from components.journal import Action
from components.rods import Rod, RodRegulator
from components.sensors import Sensor, Signal
from components.stations import Permission, Station
from systems.physics.mean_reading import mean_reading
from systems.physics.trips import is_latched
from systems.rods.control import hold_level
from systems.upkeep.kernels import is_out_of_stroke, rest_at
from systems.upkeep.settings import POWER_REGULATOR
from world.alarms import clear_alarm, raise_alarm
from world.arguments import AnyStation
from world.commands import Call, command
from world.controls import backup_panel, require_in_service
from world.kernel import rows_in
from world.notices import tell_team
from world.stations import require_formed, running_plant
from world.world import World

OUT_OF_STROKE = "OUT_OF_STROKE"


@command("regulate", needs=Permission.OPERATE, action=Action.ROD_MOVE)
def regulate(call: Call, station: AnyStation, level: Annotated[float, Number(0, 1, "× rated")]) -> str:
    """Have a station's regulators hold a share of rated power with rods. 0, `rods` or a trip switches them off."""
    world = call.world
    running_plant(world, station)
    regulators = regulators_of(world, station)
    if not level:
        hold_level(regulators, 0.0)
        return f"The regulator of {station.name} is off."
    if not (regulators["id"].any() or world.settings[POWER_REGULATOR]):
        message = "at this difficulty a controller has no regulator; link a regulator to flux sensors and to rods"
        raise Refused("NO_REGULATOR", message, station.id)
    require_formed(world, station)
    require_in_service(world, station, call.player, None)
    stopped = None if regulators["running"].any() else "its regulator is stopped or has failed"
    hindrances = [_hindrance(world, station, regulator) for regulator in regulators]
    if why := stopped or (all(hindrances) and hindrances[0]):
        raise Refused("NO_REGULATOR", f"{station.name} cannot be regulated: {why}", station.id)
    hold_level(regulators, level)
    return f"The regulator of {station.name} holds {level:.1%} of its rated power."


def regulators_of(world: World, station: Station) -> Rows[RodRegulator]:
    pools, plant = world.plants.find(station.id)
    return rows_in(pools[RodRegulator], plant.rod_regulators)


def report_regulators(world: World, station: Station) -> None:
    """Tell the team of those that have switched themselves off."""
    if dropped := [each for each in regulators_of(world, station) if each.was_on and not each.level]:
        hold_level(dropped, 0.0)
        why = _hindrance(world, station, dropped[0])
        tell_team(world, station, f"The regulator of {station.name} is off{f': {why}' if why else ''}.")


def review_strokes(world: World, station: Station) -> bool:
    """Raise the alarm of a regulator that has run out of stroke, and say whether it stands.

    It stands until those rods move or their regulator is off, so that an error near the dead band does not repeat it.
    """
    pools, plant = world.plants.find(station.id)
    rods = rows_in(pools[Rod], plant.rods)
    rows = enumerate(regulators_of(world, station), plant.rod_regulators.first)
    acting = [(row, each) for row, each in rows if each.reference]
    if pushing := [each for row, each in acting if is_out_of_stroke(each, row, rods)]:
        end, need = ("in", "lower") if pushing[0].step > 0.0 else ("out", "raise")
        text = f"A regulator of {station.name} has its rods fully {end}, and cannot {need} the power further."
        raise_alarm(world, station.id, OUT_OF_STROKE, 3, text, lasting=True)
    elif not any(rest_at(end, row, rods) for row, _ in acting for end in (0.0, 1.0)):
        clear_alarm(world, station.id, OUT_OF_STROKE)
    alarm = world.entities.lookup(Alarm, (station.id, OUT_OF_STROKE))
    return alarm is not None and alarm.standing


def _hindrance(world: World, station: Station, regulator: RodRegulator) -> str | None:
    pools, plant = world.plants.find(station.id)
    sees = mean_reading(regulator.sensors, pools[Sensor]) > 0.0 if regulator.id else plant.panel.serving[Signal.POWER]
    reasons = {
        "the server has taken it away": not (regulator.id or world.settings[POWER_REGULATOR]),
        "it has tripped": is_latched(plant.protection),
        "it is run from its backup panel": backup_panel(world, station),
        "no flux sensor works": not sees,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
