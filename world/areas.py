"""What a player's move must pass: the access lists of controlled areas, and the portal monitors."""

from components.declare import Position
from components.errors import Refused
from components.journal import Action, Severity
from components.players import Player
from components.sources import Area, Custody
from components.stations import Role, Station
from world import journal
from world.alarms import raise_alarm
from world.authority import OUTSIDERS_MAY_BUILD, role_at
from world.custody import note_passage
from world.items import load_of
from world.space import Box, chunk_of
from world.territory import is_territory
from world.world import World


def admit_move(world: World, player: Player, position: Position) -> None:
    """Call this before a player moves of their own will. It refuses, or notes where their load goes."""
    require_access(world, player, position, leaving=player.position)
    for item_id in load_of(world, player):
        if custody := world.entities.find(Custody, item_id):
            note_passage(world, custody, position, player.name)


def require_access(world: World, player: Player | None, position: Position, leaving: Position | None = None) -> None:
    """Refuse a player who is not on the list of an area at a place. One who is inside already can still walk out."""
    for area in world.entities.all(Area):
        box, (station_id, name) = Box(area.low, area.high), area.place
        if player is None or position not in box or (leaving and leaving in box) or player.name in area.admitted:
            continue
        station = world.entities.find(Station, station_id)
        if station is None or not is_territory(world, station, chunk_of(position)):
            continue
        if (role := role_at(station, player)) in (Role.OWNER, Role.HEALTH_PHYSICIST):
            continue
        if role or not world.settings[OUTSIDERS_MAY_BUILD]:
            message = f"{player.name} is not on the list of the area {name} of {station.name}"
            raise Refused("ROLE_FORBIDS" if role else "NOT_A_MEMBER", message, station.id)
        detail, action = f"{player.name} has intruded into the area {name}", Action.UNAUTHORIZED_ACCESS
        journal.record(
            world, station.id, player.name, action, Severity.WARNING, detail, fold_ticks=journal.MINUTE_TICKS
        )
        raise_alarm(world, station.id, "AREA_INTRUSION", 2, f"{detail} of {station.name}.")
