"""Changing a machine where it stands."""

from blocks.catalogue import Block
from blocks.values import show
from components.access import Mode
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.places import Failed
from components.sensors import Sensor, Signal
from components.stations import Permission, Station, Structure
from systems.building.draft import Draft
from systems.building.hatches import swing_hatch
from systems.building.machines import rewrite_block
from systems.building.shapes import cuboid
from systems.physics.places import rows_at
from world import journal
from world.arguments import Place, Word
from world.authority import is_outsider, may, require, require_loaded, require_switching, require_unclaimed
from world.commands import Call, command
from world.controls import control_of, require_in_service
from world.interference import note_interference
from world.kernel import rows_in
from world.space import chunk_of, spell
from world.stations import mark_stale, require_shut_down, station_at
from world.volume import AIR
from world.words import join_words
from world.world import World

_CAN_FAIL = (
    *("battery", "cabinet", "cooler", "fan", "feed_pump", "generator", "heater", "motor", "pump"),
    *("regulator", "relief", "rod_channel", "sensor", "shaft", "turbine", "valve"),
)


@command("set", sees_structure=True)
def set_property(call: Call, position: Place, key: Word, value: Word) -> str:
    """Change a property of a machine, such as whether a fan is running, or open a hatch."""
    world, key = call.world, key.casefold()
    if isinstance(call, Draft):
        old = world.catalogue.parse(call.design.block(position) or AIR)
        call.paint(cuboid(position, position), world.catalogue.changed(old, key, value).text)
        return ""
    block = world.catalogue.changed(world.block(position), key, value)
    if block.type.is_hatch:
        return swing_hatch(call, position, bool(block.values["open"]))
    _admit_change(call, position, block, key)
    rewrite_block(world, position, block.text)
    _report(call, position, Action.COMMAND)
    return f"{block.name} at {spell(position)} has {key} {show(block.values[key])}."


@command("inject failure", admin_only=True, sees_structure=True)
def inject_failure(call: Call, position: Place) -> str:
    """Make a machine fail until it is repaired or replaced. A rod sticks where it is."""
    if (block := call.world.block(position)).type.part not in _CAN_FAIL:
        parts = ", ".join(part.replace("_", " ") for part in _CAN_FAIL)
        raise BadInput(f"{spell(position)} holds {block.name}; what can fail is a {parts}")
    call.world.entities.put(Failed(call.world.entity_at(position)))
    _report(call, position, Action.ADMIN)
    return f"{block.name} at {spell(position)} has failed."


def forget_lost_part(call: Call, position: Position) -> str:
    """Give up a sensor or cabinet that is gone, and return a sentence if there was one."""
    world = call.world
    if (station := station_at(world, position)) is None:
        return ""
    bound = world.entities.get(Structure, station.id).bound
    if not (lost := [world.catalogue.parse(text) for place, text in bound if place == position]):
        return ""
    require(world, station, call.player, Permission.SET_UP)
    if any(block.type.part == "cabinet" for block in lost) or _is_channel_at(world, station, position):
        require_shut_down(world, station, "a protection channel can be given up")
    world.entities.update(Structure, station.id, bound=tuple(pair for pair in bound if pair[0] != position))
    _report(call, position, Action.COMMAND)
    return f" {station.name} no longer waits for the {lost[0].name} there."


def _is_channel_at(world: World, station: Station, position: Position) -> bool:
    """Ask the sensor's row and not its block, since a channel keeps its duty while the core runs."""
    pools, plant = world.plants.find(station.id)
    sensors = rows_in(pools[Sensor], plant.sensors)
    return bool((sensors["signal"][rows_at(sensors, position)] != Signal.LOCAL).any())


def _admit_change(call: Call, position: Position, block: Block, key: str) -> None:
    world, change = call.world, block.type.properties[key].change
    if block.type.part == "rack" and key == "loaded":
        raise BadInput("a rack is loaded with 'fuel put' and emptied with 'fuel take'")
    if change == "never":
        raise BadInput(f"the {key} of {block.name} is chosen when it is placed; place {block.text} instead")
    if station := station_at(world, position):
        if change == "operate":
            is_on_trial = control_of(world, station, position).mode is Mode.MAINTENANCE
            if not (is_on_trial and may(station, call.player, Permission.MAINTAIN)):
                require_switching(world, station, call.player, [chunk_of(position)])
            require_in_service(world, station, call.player, position)
            note_interference(world, station, call.player, "working machines")
        else:
            require(world, station, call.player, Permission.CHEMISTRY if change == "chemistry" else Permission.SET_UP)
        if change == "shut_down":
            require_shut_down(world, station, f"{key} can be changed")
    else:
        require_unclaimed(world, [chunk_of(position)], call.player)
        require_loaded(world, [chunk_of(position)], call.player)
    declared, settings = block.type.properties[key], world.settings
    for bound, side, sign in ((declared.at_least, "at least", 1.0), (declared.at_most, "at most", -1.0)):
        if bound and sign * block.number(key) < sign * (limit := settings.number(settings.named(bound))):
            message = f"a setpoint can only be tightened, so {key} must be {side} {show(limit)}"
            raise Refused("TOO_LOOSE", message, station.id if station else None)


def _report(call: Call, position: Position, action: Action) -> None:
    if station := station_at(call.world, position):
        mark_stale(call.world, station.id, call.actor)
        severity = Severity.WARNING if is_outsider(station, call.player) else Severity.INFO
        journal.record(call.world, station.id, call.actor, action, severity, join_words(call.words))
