"""The backup panel and the bypass key."""

from typing import Annotated

from blocks.values import Choice
from components.access import BypassKey, OnBackup
from components.errors import Refused
from components.journal import Action
from components.rods import RodRegulator
from components.stations import Permission, Structure
from systems.rods.control import hold_level
from world.alarms import clear_alarm, raise_alarm
from world.arguments import AnyStation
from world.commands import Call, command
from world.controls import is_working_panel
from world.kernel import rows_in
from world.notices import tell_team
from world.space import positions_in, spell
from world.stations import places_of


@command("panel", needs=Permission.MOVE_CONTROL, action=Action.MODE_CHANGE)
def choose_panel(call: Call, station: AnyStation, which: Annotated[str, Choice(("main", "backup"))]) -> str:
    """Move control to the backup panel, which can only drive rods in but needs no controller, or back."""
    world, message = call.world, f"{station.name} is run from its main panel."
    world.entities.remove(OnBackup, station.id)
    if which == "backup":
        places = positions_in(places_of(world.entities.get(Structure, station.id)))
        if (panel := next((place for place in places if is_working_panel(world, place)), None)) is None:
            raise Refused("NO_PANEL", f"{station.name} has no backup_panel that works", station.id)
        world.entities.put(OnBackup(station.id, panel))
        pools, plant = world.plants.find(station.id)
        hold_level(rows_in(pools[RodRegulator], plant.rod_regulators), 0.0)
        message = f"{station.name} is run from its backup panel at {spell(panel)}, and no computer reaches it."
    tell_team(world, station, message)
    return message


@command("key", needs=Permission.BYPASS, action=Action.KEY_INSERT)
def turn_key(call: Call, station: AnyStation, where: Annotated[str, Choice(("in", "out"))]) -> str:
    """Leave the bypass key in the cabinet, so that those who test and repair can bypass channels, or take it out."""
    world = call.world
    if where == "out":
        world.entities.remove(BypassKey, station.id)
        clear_alarm(world, station.id, "BYPASS_KEY")
        return f"The bypass key of {station.name} is out."
    world.entities.put(BypassKey(station.id, call.actor))
    message = f"The bypass key of {station.name} is in."
    raise_alarm(world, station.id, "BYPASS_KEY", 3, message, lasting=True)
    return message
