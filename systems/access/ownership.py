"""Handing a station over, and giving one up."""

from components.access import BypassKey, Offer, OnBackup
from components.alarms import AlarmRule
from components.errors import Refused
from components.journal import Action, Severity
from components.places import Claim, Machine, Marker
from components.players import Player
from components.stations import Role, Station, Structure
from systems.access.teams import strip_rights
from systems.building.stowage import stow
from systems.structure.founding import require_room_for_station
from systems.structure.rebuild import rebuild, resurvey
from world import journal
from world.alarms import clear_alarm
from world.arguments import AnyPlayer, AnyStation
from world.authority import require_member
from world.commands import Call, command
from world.controls import controls_of
from world.notices import tell, tell_team
from world.space import positions_in
from world.stations import places_of, running_plant
from world.world import World


@command("station transfer")
def transfer(call: Call, station: AnyStation, player: AnyPlayer) -> str:
    """Offer your station to a player, or to yourself to take an offer back. The admin hands it over at once."""
    _require_owner(call, station)
    if player.name == station.owner:
        call.world.entities.remove(Offer, station.id)
        return f"{station.name} stays with {player.name}."
    if call.player is None:
        return _hand_over(call, station, player)
    call.world.entities.put(Offer(station.id, player.name))
    journal.record(call.world, station.id, call.actor, Action.OWNERSHIP, Severity.NOTICE, f"offered to {player.name}")
    tell(call.world, player, f"{call.actor} offers you {station.name}; 'station accept {station.name}' takes it.")
    return f"{station.name} is on offer to {player.name}."


@command("station accept")
def accept(call: Call, station: AnyStation) -> str:
    """Become the owner of a station that is on offer to you."""
    player = call.require_player()
    if call.world.entities.find(Offer, station.id) != Offer(station.id, player.name):
        raise Refused("NOT_OFFERED", f"{station.name} is not on offer to {player.name}", station.id)
    return _hand_over(call, station, player)


@command("station disband")
def disband(call: Call, station: AnyStation) -> str:
    """Give up a safe station. Its water is drained, and its blocks and fuel stay where they are."""
    world, entities = call.world, call.world.entities
    _require_owner(call, station)
    if not (structure := entities.get(Structure, station.id)).chunks:
        raise Refused("NOT_FORMED", f"{station.name} is a ruin already", station.id)
    if not running_plant(world, station).safety.safe:
        raise Refused("NOT_SAFE", f"{station.name} is not safe; scram it, and wait until it is", station.id)
    machines = [machine for place in positions_in(places_of(structure)) if (machine := entities.lookup(Machine, place))]
    for fuel in stow(world, machines, [station.id]).values():
        entities.put(fuel)
    _forget_crew(call, station)
    for record in (
        *controls_of(world, station.id),
        *(each for each in entities.all(AlarmRule) if each.place[0] == station.id),
    ):
        entities.remove(type(record), record.id)
    entities.remove(OnBackup, station.id)
    entities.update(Structure, station.id, disbanded=True, bound=())
    rebuild(world, station, resurvey(world, station))
    journal.record(world, station.id, call.actor, Action.OWNERSHIP, Severity.WARNING, "disbanded")
    tell_team(world, station, message := f"{call.actor} has disbanded {station.name}.")
    return message


def _require_owner(call: Call, station: Station) -> None:
    require_member(station, call.player)
    if call.player and call.actor != station.owner:
        raise Refused("ROLE_FORBIDS", f"only {station.owner} can part with {station.name}", station.id)


def _hand_over(call: Call, station: Station, player: Player) -> str:
    world, entities = call.world, call.world.entities
    roles = {**dict(station.roles), station.owner: Role.SHIFT_SUPERVISOR.value}
    if player.team != station.team:
        require_room_for_station(world, player)
        _move_land(world, station, player.team)
        _forget_crew(call, station)
        roles = {}
    roles.pop(player.name, None)
    entities.remove(Offer, station.id)
    entities.update(Station, station.id, owner=player.name, team=player.team, roles=tuple(sorted(roles.items())))
    detail = f"{station.name} goes from {station.owner} of {station.team} to {player.name} of {player.team}"
    journal.record(world, station.id, call.actor, Action.OWNERSHIP, Severity.WARNING, detail)
    tell_team(world, station, f"{detail}.")
    world.review_chunks()
    return f"{detail}."


def _forget_crew(call: Call, station: Station) -> None:
    world = call.world
    strip_rights(
        world, station, {each.name for each in world.entities.all(Player) if each.team == station.team}, call.actor
    )
    for kind in (Offer, BypassKey):
        world.entities.remove(kind, station.id)
    clear_alarm(world, station.id, "BYPASS_KEY")


def _move_land(world: World, station: Station, team: str) -> None:
    """The claims that it stands on and its markers go with it."""
    entities = world.entities
    chunks = entities.get(Structure, station.id).chunks
    for chunk in chunks:
        if (claim := entities.lookup(Claim, chunk)) is None or claim.team == team:
            continue
        for other in entities.all(Station):
            if other.id != station.id and other.team != team and chunk in entities.get(Structure, other.id).chunks:
                message = f"{station.name} shares a claimed chunk with {other.name}; unclaim it first"
                raise Refused("SHARED_LAND", message, station.id)
        if claim.team == station.team:
            entities.update(Claim, claim.id, team=team)
    for marker in entities.all(Marker):
        if marker.name.casefold().startswith(f"{station.name.casefold()}/"):
            entities.update(Marker, marker.id, team=team)
