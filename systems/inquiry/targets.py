"""What one can ask `why` about. Each can be looked for in any world, so a what-if can tell if it still happens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from components.contamination import Deposit
from components.damage import Loss
from components.declare import ChunkKey, Position
from components.journal import Action
from components.players import SERVER
from components.stations import Station
from systems.contamination.listing import contamination_map
from systems.inquiry.events import MISHAPS, Event
from systems.rollback.trail import trail_at
from world.space import spell
from world.volume import AIR
from world.words import spell_time
from world.world import World

_GRAVEST_FIRST = (
    *(Action.CONTAINMENT_BREACH, Action.STEAM_EXPLOSION, Action.HYDROGEN_BURN, Action.FUEL_MELT, Action.FIRE),
    *(Action.RELEASE, Action.CLAD_FAILURE, Action.RUPTURE, Action.DAMAGE_APPLIED, Action.PROMPT_CRITICAL),
    *(Action.SOURCE_LOST, Action.OVERPRESSURE, Action.ISOLATED, Action.TRIP, Action.EQUIPMENT_FAILURE),
)


@dataclass(frozen=True)
class Finding:
    target: "Target"
    """One that names only this."""
    headline: str
    tick: int
    station: str | None
    """Whose accident it was."""
    author: str | None = None
    """Who did it directly, by hand or with a device."""
    request: int | None = None
    event: Event | None = None


@dataclass(frozen=True)
class LostBlock:
    position: Position
    taker: str | None = None
    """A player, or the server for an accident."""

    @property
    def absence(self) -> str:
        return f"No block is remembered to have been lost at {spell(self.position)}."

    def find(self, world: World, events: Sequence[Event]) -> Finding | None:
        for record, old, _ in trail_at(world, self.position):
            taker = (record.author or SERVER) if isinstance(record, Loss) else record.actor
            if old == AIR or self.taker not in (None, taker):
                continue
            block, when = f"The {old.partition('[')[0]} at {spell(self.position)}", spell_time(record.tick)
            target = LostBlock(self.position, taker)
            if not isinstance(record, Loss):
                return Finding(target, f"{block} was removed at {when} by {taker}.", record.tick, None, taker)
            station = None if record.author else world.entities.get(Station, record.station_id).name
            headline = f"{block} was lost at {when} to {station or taker}'s {record.damage} ({record.cause})."
            return Finding(target, headline, record.tick, station, record.author or None, record.request_id)
        return None


@dataclass(frozen=True)
class Fallout:
    chunk: ChunkKey

    @property
    def absence(self) -> str:
        return f"Chunk {self.chunk[0]} {self.chunk[1]} has no fallout."

    def find(self, world: World, events: Sequence[Event]) -> Finding | None:
        if (deposit := world.entities.lookup(Deposit, self.chunk)) is None:
            return None
        station = world.entities.find(Station, deposit.station_id)
        amount = f"{contamination_map(world)[self.chunk]:.3g} Bq/m² of fallout"
        headline = (
            f"Chunk {self.chunk[0]} {self.chunk[1]} has {amount}{f', last from {station.name}' if station else ''}."
        )
        return Finding(self, headline, deposit.tick, station.name if station else None)


@dataclass(frozen=True)
class Mishap:
    """The latest of the gravest kind of event, of a station or of the whole world."""

    station: str | None = None
    action: str | None = None
    reason: str = ""
    """A trip's first out."""

    @property
    def absence(self) -> str:
        if self.action == Action.TRIP:
            return f"{self.station} is not remembered to have tripped."
        return f"Nothing is remembered to have gone wrong{f' at {self.station}' if self.station else ''}."

    def find(self, world: World, events: Sequence[Event]) -> Finding | None:
        own = (each for each in events if each.kind in MISHAPS and (not self.station or self.station in each.stations))
        latest = {each.action: each for each in own if each.text.startswith(self.reason)}
        actions = (self.action,) if self.action else _GRAVEST_FIRST
        if (event := next((latest[each] for each in actions if each in latest), None)) is None:
            return None
        station = next(iter(event.stations), None)
        target = Mishap(station, event.action, event.text.partition(",")[0] * (event.action == Action.TRIP))
        headline = f"{spell_time(event.tick)}{f', at {station}' if station else ''}: {event.summary}."
        author = None if event.actor == SERVER else event.actor
        return Finding(target, headline, event.tick, station, author, event.request, event)


Target: TypeAlias = LostBlock | Fallout | Mishap
