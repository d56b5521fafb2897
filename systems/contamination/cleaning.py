"""The commands that turn activity into waste. None destroys any."""

from typing import Annotated, get_args

from components.clock import TICKS_PER_SECOND
from components.contamination import Cleaner, Deposit, Smear, Waste
from components.declare import ChunkKey
from components.dose import Exposure, Health
from components.errors import Refused
from components.journal import Action, Severity
from components.places import Claim
from components.players import Player
from components.stations import Role, Station
from systems.contamination.decay import left_bq, total
from systems.contamination.deposits import is_clean, lay, lift, surface_bq_m2
from systems.contamination.settings import CLEANING_SHARE, CLEANING_WAIT
from systems.contamination.smears import smeared_bq, store_waste, wash
from world import journal
from world.arguments import AnyPlayer, ChunkCoordinate
from world.authority import require_loaded, require_unclaimed, role_at
from world.commands import Call, command
from world.items import inventory_of, name_of
from world.space import spell
from world.territory import is_territory
from world.words import nearest_tick

CLEANERS = (Role.OWNER, Role.SHIFT_SUPERVISOR, Role.HEALTH_PHYSICIST, Role.MAINTENANCE)


@command("clean land", sees_structure=True)
def clean_land(call: Call, cx: ChunkCoordinate, cz: ChunkCoordinate) -> str:
    """Strip most of a chunk's fallout into your team's waste."""
    world, chunk = call.world, (cx, cz)
    stations = _admit_to_land(call, chunk)
    if (deposit := world.entities.lookup(Deposit, chunk)) is None:
        raise Refused("ALREADY_CLEAN", f"chunk {spell(chunk)} is clean")
    _begin_pass(call)
    require_loaded(world, [chunk], call.player)
    products_bq = lift(world, deposit)
    rest_bq = products_bq * (1.0 - world.settings.number(CLEANING_SHARE))
    rest_bq *= not is_clean(world, rest_bq)
    lay(world, deposit, rest_bq)
    moved_bq = store_waste(world, call.team, products_bq - rest_bq)
    for station in stations:
        detail = f"chunk {spell(chunk)}"
        journal.record(
            world, station.id, call.actor, Action.CLEANING, Severity.INFO, detail, fold_ticks=journal.MINUTE_TICKS
        )
    return f"Moved {moved_bq:.3g} Bq into waste. Chunk {spell(chunk)} has {surface_bq_m2(world, chunk):.3g} Bq/m² left."


@command("clean player")
def clean_player(call: Call, player: Annotated[Player | None, get_args(AnyPlayer)[1]] = None) -> str:
    """Wash yourself or a team-mate, into your team's waste."""
    player = player or call.require_player()
    if call.player and player.team != call.team:
        raise Refused("NOT_A_MEMBER", f"{player.name} is not of {call.team}")
    if call.player and not player.online:
        raise Refused("OFFLINE", f"{player.name} is offline")
    return _wash(call, player.id, player.name)


@command("clean item")
def clean_item(call: Call) -> str:
    """Wash the outside of the dirtiest item that you hold, into your team's waste."""
    world = call.world
    if not (held := inventory_of(world, call.actor)):
        raise Refused("HANDS_EMPTY", f"{call.actor} holds nothing")
    item_id = max(held, key=lambda each: smeared_bq(world, each))
    return _wash(call, item_id, name_of(world, item_id))


@command("waste", logged=False)
def list_waste(call: Call) -> str:
    """Show your team's waste. The admin sees every team's."""
    stores = [waste for waste in call.world.entities.all(Waste) if call.player is None or waste.team == call.team]
    lines = [f"{waste.team}: {total(left_bq(call.world, waste)):.3g} Bq" for waste in stores]
    return "\n".join(lines) or "There is no waste."


def _wash(call: Call, entity_id: int, name: str) -> str:
    world = call.world
    if world.entities.find(Smear, entity_id) is None:
        raise Refused("ALREADY_CLEAN", f"{name} is clean")
    _begin_pass(call)
    moved_bq = wash(world, entity_id, call.team, world.settings.number(CLEANING_SHARE))
    return f"Moved {moved_bq:.3g} Bq into waste, which leaves {smeared_bq(world, entity_id):.3g} Bq on {name}."


def _admit_to_land(call: Call, chunk: ChunkKey) -> list[Station]:
    """List the stations whose territory a chunk is. Unless it is claimed, cleaning it takes a role at one of them."""
    world, player = call.world, call.player
    require_unclaimed(world, [chunk], player)
    stations = [station for station in world.entities.all(Station) if is_territory(world, station, chunk)]
    if player is None or not stations or world.entities.lookup(Claim, chunk):
        return stations
    if not (own := [station for station in stations if station.team == player.team]):
        raise Refused("FOREIGN_TERRITORY", f"chunk {spell(chunk)} is territory of {stations[0].name}", stations[0].id)
    if not any(role_at(station, player) in CLEANERS for station in own):
        message = f"{player.name} may not clean the land of {own[0].name}; that takes {' or '.join(CLEANERS)}"
        raise Refused("ROLE_FORBIDS", message, own[0].id)
    return own


def _begin_pass(call: Call) -> None:
    world = call.world
    if (player := call.player) is None:
        return
    if (exposure := world.entities.find(Exposure, player.id)) and exposure.health is Health.GRAVELY_SICK:
        raise Refused("TOO_SICK", f"{player.name} is too sick to clean")
    wait_ticks = nearest_tick(world.settings.number(CLEANING_WAIT) * TICKS_PER_SECOND)
    if (last := world.entities.find(Cleaner, player.id)) and (left_ticks := last.tick + wait_ticks - world.tick) > 0:
        raise Refused("RATE_LIMIT", f"{player.name} can clean again in {left_ticks / TICKS_PER_SECOND:g} s")
    world.entities.put(Cleaner(player.id, world.tick))
