"""Stations, their fuel and their containments."""

from dataclasses import dataclass

from components.containment import Containment
from components.declare import Integers, Position, Vector
from components.journal import Entry
from components.stations import Residency, Station, Structure
from systems.atmosphere.listing import AtmosphereInfo, describe_atmosphere
from systems.containment.listing import ContainmentReading, read_containment, shell_stresses
from systems.design.check import DesignCheck, check_station
from systems.handling.listing import FuelInfo, carried_by, fuel_at
from systems.physics.site import Finding
from systems.protection.listing import TripInfo, list_trips
from systems.rods.listing import BankInfo, list_banks
from systems.structure.inspection import PartReading, findings_of, fuel_block_count, read_part
from systems.view.base import Viewpoint
from world import journal
from world.shells import ShellMap, shell_map
from world.stations import own_row, station_at


@dataclass(frozen=True)
class StationInfo:
    name: str
    owner: str
    team: str
    formed: bool
    state: str
    controller: Position
    fuel_blocks: int
    rated_power_w: float
    findings: list[Finding]


@dataclass(frozen=True)
class ContainmentInfo:
    shell: ContainmentReading
    cells: ShellMap | None
    """As it last was closed. The same object is returned until it changes."""
    air: AtmosphereInfo | None
    required: bool
    """The station may not start without one."""


class StationsView(Viewpoint):
    def stations(self) -> list[StationInfo]:
        return [self._describe(station) for station in self._world.entities.all(Station)]

    def station_at(self, position: Position) -> StationInfo | None:
        """Return the station that a block is part of."""
        station = station_at(self._world, position)
        return self._describe(station) if station else None

    def readings_at(self, position: Position) -> list[PartReading]:
        """List what the block at a position is doing now: a sensor's reading, a fan's flow, a fuel block's heat."""
        return read_part(self._world, position)

    def fuel_at(self, position: Position) -> FuelInfo | None:
        """Return the assembly in a fuel block or a rack."""
        return fuel_at(self._world, position)

    def carried_by(self, actor: str) -> FuelInfo | None:
        return carried_by(self._world, actor)

    def trips(self, station: str) -> list[TripInfo]:
        return list_trips(self._world, self._station(station))

    def banks(self, station: str) -> list[BankInfo]:
        return list_banks(self._world, self._station(station))

    def design(self, station: str, player: str | None = None) -> DesignCheck:
        """Check a station's design as `check` does, with the same refusals."""
        return check_station(self._world, self._station(station), self._actor(player))

    def journal(self, station: str) -> list[Entry]:
        """List a station's journal, oldest first."""
        return list(journal.newest_first(self._world, self._station(station).id))[::-1]

    def containment(self, station: str) -> ContainmentInfo:
        world, found = self._world, self._station(station)
        return ContainmentInfo(
            read_containment(world, found),
            shell_map(world, found.id),
            describe_atmosphere(world, found.id),
            bool(own_row(world, found.id, Containment).required),
        )

    def shell_stresses(self, station: str, overpressure_pa: float) -> tuple[Integers, Vector]:
        """Return a table of a containment's blocks, and the load on each over its median strength."""
        return shell_stresses(self._world, self._station(station), overpressure_pa)

    def _describe(self, station: Station) -> StationInfo:
        world = self._world
        structure = world.entities.get(Structure, station.id)
        return StationInfo(
            station.name,
            station.owner,
            station.team,
            structure.formed,
            world.entities.get(Residency, station.id).state.value,
            structure.controller,
            fuel_block_count(world, station),
            float(world.plants.find(station.id)[1].rated_power_w),
            findings_of(structure),
        )
