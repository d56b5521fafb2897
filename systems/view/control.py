"""What a station's control room shows of its protection, its crew, its journal and its computers."""

from collections.abc import Iterator
from typing import NamedTuple

from components.clock import TICK_S
from components.computers import Program
from components.declare import Position
from components.journal import Entry
from components.places import Machine
from components.players import Player
from components.protection import Permissive, Voter
from components.stations import Role, Station, Structure
from systems.computers.programs import program_at
from systems.journal.reading import visible_entries
from systems.protection.ballots import Ballot, list_ballots, list_cabinets
from systems.view.core import CoreView
from world.authority import role_at
from world.cards import card_in, cards_of
from world.kernel import rows_in
from world.space import positions_in
from world.stations import places_of


class Member(NamedTuple):
    player: Player
    role: Role | None
    """None for one of another team."""
    has_card: bool


class ComputerInfo(NamedTuple):
    position: Position
    card: str | None
    """Whose key card is in it."""
    program: Program | None
    source: str | None
    """The text of that program, unless it is another team's."""
    station: str
    """The one that the program serves, or else the one that was asked about."""

    @property
    def period_s(self) -> float:
        return self.program.period_ticks * TICK_S if self.program else 1.0


class ControlView(CoreView):
    def ballots(self, station: str) -> list[Ballot]:
        return list_ballots(self._world, self._station(station))

    def cabinets(self, station: str) -> list[Position]:
        return list_cabinets(self._world, self._station(station))

    def permit(self, station: str) -> str:
        """Return the word of `permit` that is holding a trip off: power, cooldown or nothing."""
        pools, plant = self._plant(station)
        if (rows_in(pools[Voter], plant.protection.voters)["permissive"] == Permissive.HELD).any():
            return "cooldown"
        return "power" if plant.protection.low_flux_blocked else "nothing"

    def crew(self, station: str) -> list[Member]:
        """List every player, with those of the station's team first."""
        found = self._station(station)
        holders = {card.issue[1] for card in cards_of(self._world, found.id)}
        crew = (Member(each, role_at(found, each), each.name in holders) for each in self._world.entities.all(Player))
        return sorted(crew, key=lambda member: member.role is None)

    @property
    def journal_version(self) -> int:
        """A number that changes whenever any journal does."""
        return self._world.entities.checksum(Entry)

    def journal_for(self, station: str, player: str | None) -> Iterator[Entry]:
        """Yield the entries that `journal show` lets a player or the admin read, newest first."""
        return visible_entries(self._world, self._station(station), self._actor(player))

    def computers(self, station: str, player: str | None) -> list[ComputerInfo]:
        """List a station's own computers, and those elsewhere whose scripts serve it."""
        world, entities, found = self._world, self._world.entities, self._station(station)
        places = positions_in(places_of(entities.get(Structure, found.id)))
        own = {place for place in places if world.block(place).type.part == "computer"}
        serving = {
            entities.get(Machine, each.id).position for each in entities.all(Program) if each.station_id == found.id
        }
        return [self._describe_computer(place, found, self._actor(player)) for place in sorted(own | serving)]

    def _describe_computer(self, position: Position, station: Station, reader: Player | None) -> ComputerInfo:
        world, source = self._world, None
        card, program = card_in(world, position), program_at(world, position)
        if program:
            author = world.entities.lookup(Player, program.programmer)
            if reader is None or reader.team == (author.team if author else station.team):
                source = world.store.get(program.source).decode(errors="replace")
            station = world.entities.get(Station, program.station_id)
        return ComputerInfo(position, card.issue[1] if card else None, program, source, station.name)
