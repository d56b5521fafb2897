"""The commands that move fuel. An assembly is always in one place: a block, a rack, the ground or someone's hands."""

from collections.abc import Mapping

from blocks.catalogue import Block
from components.damage import Dropped
from components.declare import Position
from components.errors import BadInput, Refused
from components.places import Carried, Machine, Stowed
from components.stations import Station
from systems.building.machines import rewrite_block
from systems.building.stowage import holds_fuel, is_wrecked, review_water, stow
from systems.handling.listing import fuel_id_at, has_standing_fuel
from systems.handling.rules import admit_handling, report_handling
from systems.handling.transport import is_land_of, note_move, require_cask, require_site, require_taking
from systems.physics.fuel_design import design_of
from systems.physics.lattice import block_geometry
from systems.structure.rebuild import rebuild_stale
from world.arguments import Place
from world.authority import require_loaded
from world.changes import note_changes
from world.commands import Call, command
from world.space import Box, chunk_of, spell
from world.stations import station_at
from world.volume import AIR
from world.world import World

EMPTY_CHANNEL = "empty_channel"
_HANDS = None
_STANDS_IN_A_CHANNEL = {"air": "air", "light_water": "water", "heavy_water": "heavy_water"}


@command("fuel take", sees_structure=True)
def take(call: Call, position: Place) -> str:
    """Take the assembly out of a fuel block or a rack, or one that an accident has dropped, into your hands."""
    return _handle(call, {position: _HANDS})


@command("fuel put", sees_structure=True)
def put(call: Call, position: Place) -> str:
    """Put the assembly that you carry into an empty channel, an empty rack or the air."""
    return _handle(call, {_HANDS: position})


@command("fuel move", sees_structure=True)
def move(call: Call, source: Place, target: Place) -> str:
    """Move an assembly from the first place to the second: an empty channel, an empty rack or the air."""
    return _handle(call, {source: target})


@command("fuel swap", sees_structure=True)
def swap(call: Call, one: Place, other: Place) -> str:
    """Make two assemblies change places."""
    return _handle(call, {one: other, other: one})


def has_room(block: Block) -> bool:
    return block.name in (AIR, EMPTY_CHANNEL) or (block.type.part == "rack" and not holds_fuel(block))


def _handle(call: Call, routes: Mapping[Position | None, Position | None]) -> str:
    """Send the assembly at each source to its target. All are lifted before any is set down."""
    world = call.world
    if any(source == target for source, target in routes.items()):
        raise BadInput(f"{' '.join(call.words[:2])} needs two different places")
    places = list(dict.fromkeys(place for route in routes.items() for place in route if place is not _HANDS))
    # Picking an assembly up leaves its place as it was, so that place is not made free for another.
    lying = [place for place in places if place in routes and not has_standing_fuel(world, place)]
    picked_up = [place for place in lying if fuel_id_at(world, place) and place not in routes.values()]
    stations = admit_handling(call, places, picked_up)
    for source, target in routes.items():
        _require_fuel(call, source)
        if target not in routes or (target in lying and fuel_id_at(world, target)):
            _require_room(call, target)

    lifted = [_lift(call, source, stations) for source in routes]
    # Only now is an assembly from a core an item. A refusal takes the lifting back.
    for stowed, (source, target) in zip(lifted, routes.items(), strict=True):
        _admit_transport(call, stowed.id, source, target)
    require_loaded(world, [chunk_of(place) for place in places], call.player)
    for stowed, target in zip(lifted, routes.values(), strict=True):
        _set_down(call, stowed, target)
    for place in places:
        review_water(world, Box(place, place))
        note_changes(world, Box(place, place), call.actor)
    detail = ", and ".join(
        f"assembly {stowed.id} from {_spell(call, source)} to {_spell(call, target)}"
        for stowed, (source, target) in zip(lifted, routes.items(), strict=True)
    )
    report_handling(call, stations, detail)
    rebuild_stale(world)
    for stowed in lifted:
        note_move(world, stowed.id, call.actor)
    reactive = [station for station in stations if not world.plants.find(station.id)[1].safety.shut_down]
    is_loading = any(place is not _HANDS and world.block(place).type.part == "fuel" for place in routes.values())
    warnings = [f" {station.name} is no longer shut down with its margin." for station in reactive if is_loading]
    return f"Moved {detail}.{''.join(warnings)}"


def _admit_transport(call: Call, fuel_id: int, source: Position | None, target: Position | None) -> None:
    """A move within the team's own land is a machine's work. For any other, the player carries the assembly."""
    if source:
        require_taking(call, fuel_id, source)
    if target:
        require_site(call, fuel_id, target)
    if source and not (target and all(is_land_of(call.world, call.team, place) for place in (source, target))):
        require_cask(call, fuel_id)


def _spell(call: Call, place: Position | None) -> str:
    return f"the hands of {call.actor}" if place is None else spell(place)


def _require_fuel(call: Call, place: Position | None) -> None:
    if place is None:
        if call.world.entities.lookup(Carried, call.actor) is None:
            raise Refused("HANDS_EMPTY", f"{call.actor} carries no fuel")
    elif not (has_standing_fuel(call.world, place) or fuel_id_at(call.world, place)):
        name = "wrecked " * is_wrecked(call.world, place) + call.world.block(place).name
        raise Refused("NO_FUEL", f"there is no fuel in the {name} at {spell(place)}")


def _require_room(call: Call, place: Position | None) -> None:
    if place is None:
        if carried := call.world.entities.lookup(Carried, call.actor):
            raise Refused("HANDS_FULL", f"{call.actor} already carries assembly {carried.id}; put it down first")
    elif is_wrecked(call.world, place):
        raise Refused("OCCUPIED", f"the channel at {spell(place)} is wrecked; break it or replace it first")
    elif not has_room(block := call.world.block(place)):
        held = "fuel already" if holds_fuel(block) else block.name
        raise Refused("OCCUPIED", f"{spell(place)} holds {held}; fuel goes into an empty channel, an empty rack or air")


def _lift(call: Call, place: Position | None, stations: list[Station]) -> Stowed:
    world, entities = call.world, call.world.entities
    if place is None:
        carried = entities.lookup(Carried, call.actor)
        assert carried is not None
        entities.remove(Carried, carried.id)
        return entities.get(Stowed, carried.id)
    if not has_standing_fuel(world, place):
        entities.remove(Dropped, fuel_id := fuel_id_at(world, place))
        return entities.get(Stowed, fuel_id)
    machine = entities.get(Machine, world.entity_at(place))
    stowed = entities.put(stow(world, [machine], [station.id for station in stations])[machine.id])
    entities.remove(Machine, machine.id)
    rewrite_block(world, place, _emptied(world, place))
    return stowed


def _set_down(call: Call, stowed: Stowed, place: Position | None) -> None:
    world, entities = call.world, call.world.entities
    if place is None:
        entities.put(Carried(stowed.id, call.actor))
        return
    block = world.block(place)
    if empty_rack := entities.lookup(Machine, place):
        entities.remove(Machine, empty_rack.id)
    entities.put(Machine(stowed.id, place))
    is_rack = block.type.part == "rack"
    rewrite_block(world, place, world.catalogue.changed(block, "loaded", "true").text if is_rack else stowed.block)


def _emptied(world: World, place: Position) -> str:
    """Return what fuel leaves behind. In a core, air would part the blocks and hide the fuel beneath from its rod."""
    block, catalogue = world.block(place), world.catalogue
    if block.type.part == "rack":
        return catalogue.changed(block, "loaded", "false").text
    if station_at(world, place) is None:
        return AIR
    coolant = block_geometry(catalogue.library, design_of(block)).coolant
    return catalogue.parse(f"{EMPTY_CHANNEL}[coolant={_STANDS_IN_A_CHANNEL[str(coolant.package)]}]").text
