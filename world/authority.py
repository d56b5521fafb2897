"""Who may do what at a station, and on whose land."""

from blocks.values import Flag
from components.declare import ChunkKey
from components.errors import Refused
from components.places import Claim
from components.players import Player
from components.stations import Permission, Role, Station
from world.settings import Setting
from world.space import spell
from world.world import World

OUTSIDERS_MAY_BUILD = Setting(
    "server.outsiders_may_build",
    Flag(),
    False,
    "Whether other teams can break and place blocks at a station. That raises an alarm.",
    by_mode={"realistic": True},
)
OUTSIDERS_MAY_SWITCH = Setting(
    "server.outsiders_may_switch",
    Flag(),
    False,
    "Whether other teams can work a station's machines and valves by hand. That raises an alarm.",
    by_mode={"realistic": True},
)

_IN_CHARGE = (Role.OWNER, Role.SHIFT_SUPERVISOR)
ROLES_WITH = {
    Permission.OPERATE: (*_IN_CHARGE, Role.OPERATOR),
    Permission.RESET: _IN_CHARGE,
    Permission.BYPASS: _IN_CHARGE,
    Permission.SET_UP: (*_IN_CHARGE, Role.ENGINEER),
    Permission.BUILD: (*_IN_CHARGE, Role.ENGINEER, Role.MAINTENANCE),
    Permission.APPOINT: _IN_CHARGE,
    Permission.COMMISSION: (Role.OWNER,),
    Permission.RENAME: (Role.OWNER,),
    Permission.ACKNOWLEDGE: (*_IN_CHARGE, Role.OPERATOR, Role.ENGINEER, Role.CHEMIST, Role.HEALTH_PHYSICIST),
    Permission.SHELVE: _IN_CHARGE,
    Permission.TEST: (*_IN_CHARGE, Role.ENGINEER),
    Permission.CHEMISTRY: (*_IN_CHARGE, Role.CHEMIST),
    Permission.MONITOR: (Role.OWNER, Role.HEALTH_PHYSICIST),
    Permission.MAINTAIN: (Role.OWNER, Role.MAINTENANCE),
    Permission.MOVE_CONTROL: _IN_CHARGE,
    # Those who could stop or break the machine anyway: a lock on a standby pump is a hazard too.
    Permission.LOCK_OUT: (*_IN_CHARGE, Role.OPERATOR, Role.ENGINEER, Role.MAINTENANCE),
    Permission.CUT_LOCK: (Role.OWNER,),
}
LACK_OF_RIGHTS = frozenset({"NOT_A_MEMBER", "ROLE_FORBIDS", "ADMIN_ONLY", "RATE_LIMIT", "NOT_YOUR_LOCK", "NEEDS_CARD"})
"""The refusals that the journal enters as unauthorised access."""


def role_at(station: Station, player: Player) -> Role | None:
    """Return a player's role, or None for one of another team."""
    if player.team != station.team:
        return None
    return Role.OWNER if player.name == station.owner else Role(dict(station.roles).get(player.name, Role.VISITOR))


def is_outsider(station: Station, player: Player | None) -> bool:
    return player is not None and player.team != station.team


def may(station: Station, player: Player | None, permission: Permission) -> bool:
    """Say whether a player's role has a permission. Another team has none, whatever the mode lets it get away with."""
    return player is None or role_at(station, player) in ROLES_WITH[permission]


def require_member(station: Station, player: Player | None) -> None:
    if player and is_outsider(station, player):
        raise Refused(
            "NOT_A_MEMBER", f"{station.name} belongs to {station.team}, and {player.name} does not", station.id
        )


def require_switching(world: World, station: Station, player: Player | None, chunks: list[ChunkKey]) -> None:
    """Refuse unless a player may work a machine where it stands, which unlike the panel asks nobody for a role."""
    if is_outsider(station, player) and world.settings[OUTSIDERS_MAY_SWITCH]:
        require_unclaimed(world, chunks, player)
        require_loaded(world, chunks, player)
    else:
        require(world, station, player, Permission.OPERATE)


def require(world: World, station: Station, player: Player | None, permission: Permission) -> None:
    """Refuse unless a player has a permission. The admin, who is None, has all."""
    if player is None:
        return
    role = role_at(station, player)
    if role is None and not (permission is Permission.BUILD and world.settings[OUTSIDERS_MAY_BUILD]):
        message = f"{player.name} may not {permission} {station.name}, which belongs to {station.team}"
        raise Refused("NOT_A_MEMBER", message, station.id)
    if role is not None and role not in ROLES_WITH[permission]:
        needed = " or ".join(ROLES_WITH[permission])
        message = f"{player.name} is {role} and may not {permission} {station.name}; that takes {needed}"
        raise Refused("ROLE_FORBIDS", message, station.id)


def foreign_claim(world: World, chunk: ChunkKey, team: str) -> Claim | None:
    claim = world.entities.lookup(Claim, chunk)
    return claim if claim and claim.team != team else None


def require_unclaimed(world: World, chunks: list[ChunkKey], player: Player | None) -> None:
    for chunk in chunks:
        if player and (claim := foreign_claim(world, chunk, player.team)):
            raise Refused("CLAIMED_LAND", f"chunk {spell(chunk)} is claimed by {claim.team}")


def require_loaded(world: World, chunks: list[ChunkKey], player: Player | None) -> None:
    """Refuse a player's edit in an unloaded chunk. Check this last, so that it never hides a rule."""
    loaded = world.chunks.loaded
    for chunk in chunks:
        if player and chunk not in loaded:
            raise Refused("CHUNK_UNLOADED", f"chunk {spell(chunk)} is not loaded; go there first")
