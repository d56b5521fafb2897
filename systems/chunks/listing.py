"""How each station stands with its chunks, and why. Nothing here changes the world."""

from itertools import islice
from typing import NamedTuple

from components.declare import ChunkKey, Position
from components.journal import Action
from components.plant import Plant
from components.stations import ChunkState, Residency, Shelved, Station, Structure
from world import journal
from world.stations import own_row
from world.world import World

_ENTRIES_SEARCHED = 200


class ChunkHold(NamedTuple):
    station: str
    controller: Position
    state: ChunkState
    chunks: tuple[ChunkKey, ...]
    """Those that it needs in order to run."""
    tickets: tuple[ChunkKey, ...]
    """Those that it keeps loaded."""
    reason: str
    """Why it is in that state."""
    since_tick: int | None
    """When its state or its tickets last changed, if that is known."""
    until_tick: int | None
    """When its tickets lapse, if that is a matter of time alone."""


def list_holds(world: World) -> list[ChunkHold]:
    """Leave out ruins, which need no chunk."""
    entities, holds = world.entities, []
    for station in entities.all(Station):
        structure, residency = entities.get(Structure, station.id), entities.get(Residency, station.id)
        if structure.chunks:
            is_waiting = residency.state is ChunkState.THAWING and residency.tickets
            holds.append(
                ChunkHold(
                    station.name,
                    structure.controller,
                    residency.state,
                    structure.chunks,
                    residency.tickets,
                    _reason(world, residency),
                    _since_tick(world, residency),
                    residency.thaw_ends_tick if is_waiting else None,
                )
            )
    return holds


def _reason(world: World, residency: Residency) -> str:
    match residency.state:
        case ChunkState.ACTIVE:
            return "all its chunks are in view"
        case ChunkState.HELD:
            is_shut_down = own_row(world, residency.id, Plant).safety.shut_down
            return "it is shut down, but not yet safe to freeze" if is_shut_down else "it is not shut down"
        case ChunkState.HELD_DEGRADED:
            return "it is not safe to freeze, and cannot have all its tickets"
        case ChunkState.FROZEN:
            return "it is safe, and not all in view"
        case ChunkState.THAWING:
            return "it has just been woken"
        case ChunkState.ISOLATED:
            return f"the physics cannot follow it: {world.entities.get(Shelved, residency.id).fault}"


def _since_tick(world: World, residency: Residency) -> int | None:
    if shelved := world.entities.find(Shelved, residency.id):
        return shelved.tick
    recent = islice(journal.newest_first(world, residency.id), _ENTRIES_SEARCHED if residency.tickets else 0)
    return next((entry.tick for entry in recent if entry.action is Action.CHUNK_TICKET), None)
