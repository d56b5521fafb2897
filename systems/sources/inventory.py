"""The commands that move items between hands, containers and the ground."""

from typing import Annotated, get_args

from components.declare import Position
from components.errors import Refused
from components.places import Machine
from components.sources import Cask, Custody, Fate, Holding
from components.stations import Station
from systems.handling.listing import MAX_LISTED
from systems.handling.rules import report_handling, require_reach
from systems.handling.transport import (
    activity_of,
    is_source,
    require_site,
    require_taking,
)
from systems.sources.hands import AnyItem, chosen, held, note_moves, pick_up
from systems.sources.harm import break_by_fall, destroy, may_destroy
from world.arguments import OptionalPlace, Place
from world.authority import require_loaded
from world.commands import Call, command
from world.custody import require_custody
from world.items import (
    describe,
    held_by,
    inventory_of,
    items_at,
    locate,
    name_of,
    packed_in,
    relocate,
)
from world.space import chunk_of, spell
from world.world import World

FORBIDDEN_TAG = "forbidden_containers"


@command("item take", sees_structure=True)
def take_item(call: Call, position: Place, item: Annotated[str | int | None, get_args(AnyItem)[1]] = None) -> str:
    """Take an item from a container or the ground, by default the oldest there. A cask comes with its load."""
    world, player = call.world, call.require_player()
    stations = [contact.station for contact in require_reach(call, position)]
    found = {each: where for each in items_at(world, position) if (where := locate(world, each))}
    loose = [each for each, where in found.items() if where.holding is not Holding.BLOCK]
    if (item_id := chosen(world, sorted(loose, key=lambda each: bool(found[each].cask_id)), item)) is None:
        raise Refused("NO_ITEM", f"there is no such item at {spell(position)}; 'item list' shows what there is")
    for each in (item_id, *packed_in(world, item_id)):
        require_taking(call, each, position)
    pick_up(call, player, item_id)
    require_loaded(world, [chunk_of(position)], player)
    report_handling(call, stations, f"{name_of(world, item_id)} from {spell(position)} to the hands of {player.name}")
    return f"{player.name} has {name_of(world, item_id)}."


@command("item put", sees_structure=True)
def put_item(call: Call, item: AnyItem, position: Place) -> str:
    """Put an item that you hold into a container. A cask goes with its load."""
    world, item_id, block = call.world, held(call, item), call.world.block(position)
    stations = [contact.station for contact in require_reach(call, position)]
    if block.type.part != "container":
        raise Refused("NO_CONTAINER", f"the {block.name} at {spell(position)} holds no items")
    load = (item_id, *packed_in(world, item_id))
    if block.name in world.catalogue.tagged(FORBIDDEN_TAG) and any(is_source(world, each) for each in load):
        raise Refused("FORBIDDEN_CONTAINER", f"no source goes into the {block.name} at {spell(position)}")
    container_id = world.entities.id_of(Machine, position) or world.entity_at(position)
    if len(held_by(world, container_id)) >= block.type.figures.get("slots", 1):
        raise Refused("OCCUPIED", f"the {block.name} at {spell(position)} is full")
    _set_down(call, item_id, container_id, position, stations)
    return f"Put {name_of(world, item_id)} into the {block.name} at {spell(position)}."


@command("item drop", sees_structure=True)
def drop_item(call: Call, item: AnyItem, position: OptionalPlace = None) -> str:
    """Let an item fall from where you are, or from a place. It lies where it lands until it is taken."""
    world, item_id, start = call.world, held(call, item), position or call.origin
    if world.block(start).type.solid and not _is_lava(world, start):
        raise Refused("OCCUPIED", f"{spell(start)} holds {world.block(start).name}")
    name, (end, fate) = name_of(world, item_id), _fall(world, start)
    stations = [contact.station for contact in require_reach(call, end)]
    team = call.team if call.player else ""
    if fate is not Fate.EXISTS:
        if not may_destroy(world, item_id, team):
            raise Refused("NOT_A_MEMBER", f"{name} is another team's, or holds what is, and would be destroyed there")
        for each in (item_id, *packed_in(world, item_id)):
            if (page := world.entities.find(Custody, each)) and is_source(world, each):
                require_custody(world, call.player, page)
    _set_down(call, item_id, 0, end, stations)
    if fate is not Fate.EXISTS:
        destroy(world, item_id, fate, call.actor)
        return f"Dropped {name} into {'lava' if fate is Fate.LAVA else 'the void'} at {spell(end)}."
    break_by_fall(world, item_id, end, team)
    return f"Dropped {name} at {spell(end)}."


@command("item list", logged=False)
def list_items(call: Call, position: OptionalPlace = None) -> str:
    """List what you hold, or the items at a place."""
    world, lines = call.world, []
    ids = items_at(world, position) if position else inventory_of(world, call.actor)
    for item_id in ids[:MAX_LISTED]:
        if where := locate(world, item_id):
            activity = "" if world.entities.find(Cask, item_id) else f"{activity_of(world, item_id):.3g} Bq, "
            lines.append(f"{name_of(world, item_id)}: {activity}{describe(world, where)}")
    lines += [f"and {len(ids) - MAX_LISTED:,} more"] * (len(ids) > MAX_LISTED)
    return "\n".join(lines) or (f"There are no items at {spell(position)}." if position else "You hold nothing.")


def _set_down(call: Call, item_id: int, holder_id: int, position: Position, stations: list[Station]) -> None:
    world = call.world
    require_site(call, item_id, position)
    require_loaded(world, [chunk_of(position)], call.player)
    note_moves(call, relocate(world, item_id, holder_id, position))
    report_handling(call, stations, f"{name_of(world, item_id)} from the hands of {call.actor} to {spell(position)}")


def _is_lava(world: World, position: Position) -> bool:
    return "pour_k" in world.block(position).type.figures


def _fall(world: World, start: Position) -> tuple[Position, Fate]:
    x, top, z = start
    for y in range(top, -1, -1):
        if _is_lava(world, (x, y, z)):
            return (x, y, z), Fate.LAVA
        if world.block((x, y, z)).type.solid:
            return (x, y + 1, z), Fate.EXISTS
    return (x, 0, z), Fate.VOID
