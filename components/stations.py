"""Stations: who owns one, what it is built of, and whether it runs."""

from dataclasses import dataclass
from enum import StrEnum

from components.declare import ChunkKey, Position, Record


class Role(StrEnum):
    OWNER = "OWNER"
    SHIFT_SUPERVISOR = "SHIFT_SUPERVISOR"
    OPERATOR = "OPERATOR"
    ENGINEER = "ENGINEER"
    CHEMIST = "CHEMIST"
    HEALTH_PHYSICIST = "HEALTH_PHYSICIST"
    MAINTENANCE = "MAINTENANCE"
    VISITOR = "VISITOR"


class Permission(StrEnum):
    """Each value finishes the sentence "... may not"."""

    OPERATE = "operate"
    RESET = "reset"
    BYPASS = "bypass the channels of"
    BUILD = "build on"
    SET_UP = "set up the devices of"
    APPOINT = "give roles at"
    COMMISSION = "commission"
    RENAME = "rename"
    ACKNOWLEDGE = "acknowledge the alarms of"
    SHELVE = "shelve the alarms of"
    TEST = "test"
    CHEMISTRY = "dose the water of"
    MONITOR = "set the radiation limits and zones of"
    MAINTAIN = "repair or calibrate at"
    MOVE_CONTROL = "choose the panel of"
    LOCK_OUT = "lock out the machines of"
    CUT_LOCK = "cut the locks of"


@dataclass(frozen=True)
class Station(Record, kind="station", key="name"):
    name: str
    owner: str
    team: str
    roles: tuple[tuple[str, str], ...] = ()
    """Player and role, for team-mates who are more than visitors."""
    outsider_scrams: tuple[tuple[str, int], ...] = ()
    """Player and tick, for the last scram by each player of another team."""
    trip_requests: tuple[tuple[str, int], ...] = ()
    """Likewise, for the last by a computer of theirs that has no card."""


@dataclass(frozen=True)
class Structure(Record, kind="structure"):
    """What the last assembly found."""

    controller: Position
    formed: bool = False
    tier: int = 0
    blocks: bytes = b""
    """The sorted positions of its blocks and of the places that it is wired to, as little-endian 32-bit x, y and z."""
    chunks: tuple[ChunkKey, ...] = ()
    """The chunks with its blocks. With none it is a ruin, which keeps only its name and journal."""
    core_digest: str = ""
    """A hash of all that the flux solution depends on, so that other edits need not repeat it."""
    bound: tuple[tuple[Position, str], ...] = ()
    """The place and block of each sensor and cabinet that protection counts on, present or lost."""
    findings: tuple[tuple[bool, Position, str, str], ...] = ()
    """Whether it stops the station forming, where, the rule and the remedy."""
    control_rooms: int = 0
    """Those that work."""
    disbanded: bool = False
    """It has let go of its blocks, and takes up none until it is assembled anew."""
    overgrowth: tuple[ChunkKey, ...] = ()
    """Where it has grown past a limit. The blocks there are not its own, but an edit among them may be the cure."""


@dataclass(frozen=True)
class Stale(Record, kind="stale"):
    """The station has been edited, and is assembled again before the next tick."""

    actor: str
    only_shell: bool = False
    """Whether the edits were all away from it, and matter only if they bear on a containment."""


class ChunkState(StrEnum):
    ACTIVE = "ACTIVE"
    HELD = "HELD"
    HELD_DEGRADED = "HELD_DEGRADED"
    FROZEN = "FROZEN"
    THAWING = "THAWING"
    ISOLATED = "ISOLATED"


@dataclass(frozen=True)
class Residency(Record, kind="residency"):
    """How a station stands with the chunks that it needs."""

    state: ChunkState = ChunkState.ACTIVE
    tickets: tuple[ChunkKey, ...] = ()
    chunks_in_view: int = 0
    """How many of its chunks were in view when last checked. A frozen station thaws when that rises."""
    deserted_tick: int | None = None
    """When its last member left the server."""
    thaw_ends_tick: int = 0
    """Until then, a thaw holds the chunks that have yet to come into view."""
    borated_ppm: float = 0.0
    """What the server has added to its water since its policy last took hold."""
    boration_tick: int | None = None
    """When it next looks whether more is needed."""


@dataclass(frozen=True)
class Shelved(Record, kind="shelved"):
    """A station whose rows have left the live pools, with the content hash of those rows."""

    content: str
    tick: int
    """When it left."""
    fault: str = "NONE"
    """Why it was isolated, or NONE if it is only frozen."""
