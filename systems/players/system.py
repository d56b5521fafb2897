"""Claims and roles, and what can be read about a player."""

from typing import Annotated

from blocks.values import Choice
from components.errors import Refused
from components.journal import Action
from components.places import Claim
from components.stations import Permission, Role, Station, Structure
from world.arguments import AnyPlayer, AnyStation, ChunkCoordinate
from world.authority import OUTSIDERS_MAY_BUILD, OUTSIDERS_MAY_SWITCH, require_unclaimed, role_at
from world.commands import Call, command
from world.space import spell
from world.system import Feature
from world.tags import Tag
from world.territory import STATION_RADIUS, in_reach


@command("claim")
def claim(call: Call, cx: ChunkCoordinate, cz: ChunkCoordinate) -> str:
    """Claim a chunk for your team. Nobody else can then build in it."""
    world, player, chunk = call.world, call.require_player(), (cx, cz)
    require_unclaimed(world, [chunk], player)
    if world.entities.lookup(Claim, chunk) is None:
        for station in world.entities.all(Station):
            structure = world.entities.get(Structure, station.id)
            if station.team != player.team and structure.chunks and in_reach(world, structure, chunk):
                raise Refused("FOREIGN_TERRITORY", f"chunk {spell(chunk)} is territory of {station.name}", station.id)
        world.entities.put(Claim(world.entities.new_id(), chunk, player.team))
    return f"Chunk {spell(chunk)} belongs to {player.team}."


@command("unclaim")
def unclaim(call: Call, cx: ChunkCoordinate, cz: ChunkCoordinate) -> str:
    """Give up your team's claim on a chunk."""
    require_unclaimed(call.world, [(cx, cz)], call.player)
    if (held := call.world.entities.lookup(Claim, (cx, cz))) is None:
        raise Refused("NOT_CLAIMED", f"chunk {cx} {cz} is not claimed")
    call.world.entities.remove(Claim, held.id)
    return f"Chunk {cx} {cz} is free."


@command("role", needs=Permission.APPOINT, action=Action.COMMAND)
def give_role(call: Call, station: AnyStation, player: AnyPlayer, role: Annotated[str, Choice.of(Role)]) -> str:
    """Give a team-mate a role at a station."""
    if (present := role_at(station, player)) is None:
        raise Refused("NOT_A_MEMBER", f"{player.name} is not of {station.team}", station.id)
    if player.name == station.owner:
        raise Refused("ROLE_FORBIDS", f"{player.name} stays OWNER of {station.name} until they transfer it", station.id)
    if Role.OWNER in (role, present) and call.player and role_at(station, call.player) is not Role.OWNER:
        raise Refused("ROLE_FORBIDS", "only an OWNER can make or unmake another", station.id)
    call.world.entities.update(
        Station, station.id, roles=tuple(sorted({**dict(station.roles), player.name: role}.items()))
    )
    return f"{player.name} is {role} at {station.name}."


PLAYERS = Feature(
    commands=[claim, unclaim, give_role],
    settings=[OUTSIDERS_MAY_BUILD, OUTSIDERS_MAY_SWITCH, STATION_RADIUS],
    tags=[
        Tag("player", "online", "", "Whether they are on the server.", lambda _, player: player.online, steady=True),
        Tag("player", "team", "", "Their team.", lambda _, player: player.team, steady=True),
        Tag(
            "player",
            "last_message",
            "",
            "The last notice sent to them.",
            lambda _, player: player.last_message,
            steady=True,
        ),
        Tag(
            "station",
            "owner",
            "",
            "Who assembled it, or has taken it over.",
            lambda _, station: station.owner,
            steady=True,
        ),
        Tag("station", "team", "", "Its owner's team.", lambda _, station: station.team, steady=True),
    ],
)
