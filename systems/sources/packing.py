"""The commands that make casks and drums, and do away with them."""

from typing import Annotated

from blocks.values import Number, Whole
from components.contamination import Waste
from components.errors import BadInput, Refused
from components.journal import Action
from components.players import Player
from components.sources import Cask, Custody, Drum, Fate, Kept
from components.stations import Station
from systems.contamination.cleaning import CLEANERS
from systems.contamination.decay import draw_bq, total
from systems.contamination.smears import store_waste, wash
from systems.handling.transport import (
    is_land_of,
    report_transfer,
    require_cask,
)
from systems.sources.hands import AnyItem, held, note_moves, pick_up
from systems.sources.registry import close_pages
from world.arguments import AnyStation
from world.authority import require_member, role_at
from world.commands import Call, command
from world.items import (
    cask_of,
    load_of,
    name_of,
    packed_in,
)
from world.settings import Setting
from world.world import World

MAX_ITEMS = Setting("limits.max_items_per_team", Whole(0, 4096), 256, "The casks and drums that a team can have made.")


@command("cask new")
def new_cask(call: Call) -> str:
    """Get a transport cask. It shields all the fuel and waste that you carry, and slows you."""
    world, player = call.world, call.require_player()
    if cask := cask_of(world, player):
        raise Refused("HANDS_FULL", f"{player.name} has {name_of(world, cask.id)} already; drop it or scrap it first")
    _require_allowance(world, player.team)
    cask = world.entities.put(Cask(world.entities.new_id(), player.team))
    world.entities.put(Kept(cask.id, player.id, player.position))
    note_moves(call, load_of(world, player))
    return f"{player.name} has {name_of(world, cask.id)}."


@command("cask scrap")
def scrap_cask(call: Call) -> str:
    """Do away with the cask that you hold. You keep what was in it."""
    world, player = call.world, call.require_player()
    cask_id = held(call, "cask")
    name, load = name_of(world, cask_id), packed_in(world, cask_id)
    wash(world, cask_id, player.team, 1.0)
    world.entities.remove(Cask, cask_id)
    world.entities.remove(Kept, cask_id)
    for item_id in load:
        require_cask(call, item_id)
    note_moves(call, load)
    return f"Scrapped {name}."


@command("drum fill", action=Action.CLEANING)
def pack_waste(call: Call, station: AnyStation, *, bq: Annotated[float | None, Number(1, 1e24, "Bq")] = None) -> str:
    """Seal your team's waste, or some of it, into a drum in your hands. The station is its legal owner."""
    world, player = call.world, call.require_player()
    _require_waste_handler(world, station, player)
    waste = world.entities.lookup(Waste, player.team)
    if waste is None or not total(products_bq := draw_bq(world, waste)):
        raise Refused("NO_WASTE", f"{player.team} has no waste; cleaning makes it")
    _require_allowance(world, player.team)
    packed_bq = products_bq * min((bq or total(products_bq)) / total(products_bq), 1.0)
    world.entities.update(Waste, waste.id, products_bq=tuple((products_bq - packed_bq).tolist()), tick=world.tick)
    if (packed_bq == products_bq).all():
        world.entities.remove(Waste, waste.id)
    drum = world.entities.put(Drum(world.entities.new_id(), tuple(packed_bq.tolist()), world.tick))
    world.entities.put(Custody(drum.id, station.id, station.team, player.position, total(packed_bq)))
    pick_up(call, player, drum.id)
    return f"{player.name} has drum {drum.id}, with {total(packed_bq):.3g} Bq."


@command("drum empty", action=Action.CLEANING)
def store_drum(call: Call, station: AnyStation, item: AnyItem = "drum") -> str:
    """Empty a drum that you hold back into your team's waste. You must be on the team's land."""
    world, player = call.world, call.require_player()
    _require_waste_handler(world, station, player)
    if (drum := world.entities.find(Drum, held(call, item))) is None:
        raise BadInput("only a drum goes into waste")
    if not is_land_of(world, player.team, player.position):
        raise Refused("OFF_SITE", f"waste is stored only on the land of {player.team}")
    page = world.entities.get(Custody, drum.id)
    report_transfer(world, page, station, player.name, "emptied into its waste")
    wash(world, drum.id, player.team, 1.0)
    stored_bq = store_waste(world, player.team, draw_bq(world, drum))
    world.entities.remove(Drum, drum.id)
    world.entities.remove(Kept, drum.id)
    close_pages(world, [page], Fate.EMPTIED, player.name)
    return f"Moved {stored_bq:.3g} Bq into waste."


def _require_waste_handler(world: World, station: Station, player: Player) -> None:
    require_member(station, player)
    if role_at(station, player) not in CLEANERS:
        message = f"{player.name} may not handle the waste of {station.name}; that takes {' or '.join(CLEANERS)}"
        raise Refused("ROLE_FORBIDS", message, station.id)


def _require_allowance(world: World, team: str) -> None:
    entities, limit = world.entities, world.settings.whole(MAX_ITEMS)
    drums = sum(entities.get(Custody, drum.id).team == team for drum in entities.all(Drum))
    if drums + sum(cask.team == team for cask in entities.all(Cask)) >= limit:
        raise Refused("ITEM_LIMIT", f"{team} has {limit:,} casks and drums; scrap or empty some first")
