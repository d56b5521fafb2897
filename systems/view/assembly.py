"""A build on its way to being a station: its wires, faults and multiplication."""

from components.declare import Position
from components.places import Section, Terminal
from components.stations import Station, Structure
from systems.building.change_log import newest_changes
from systems.design.appraisal import Appraisal, Steps, appraise, why_withheld
from systems.view.base import Viewpoint
from world.space import Box
from world.wires import wired_to


class AssemblyView(Viewpoint):
    @property
    def wires_version(self) -> int:
        """A number that changes whenever a wire is laid or cut."""
        return self._world.entities.checksum(Terminal)

    @property
    def builds_version(self) -> tuple[int, ...]:
        """Numbers that change with any block or wire, and whenever a station is assembled."""
        return tuple(self._world.entities.checksum(kind) for kind in (Section, Terminal, Station, Structure))

    @property
    def awaits_assembly(self) -> bool:
        """Whether the next tick begins by assembling a station that has been edited."""
        return bool(self._world.agenda.structure_stale)

    def wires(self) -> list[tuple[Position, Position]]:
        """List every wire once, by its ends."""
        terminals = self._world.entities.all(Terminal)
        return [(each.position, end) for each in terminals for end in each.ends if each.position < end]

    def wired_to(self, position: Position) -> tuple[Position, ...]:
        return wired_to(self._world, position)

    def last_edit(self) -> tuple[int, str, Box] | None:
        """Return the number of the newest edit, who made it, and where."""
        change = next(newest_changes(self._world), None)
        return (change.sequence, change.actor, Box(change.low, change.high)) if change else None

    def appraise(self, near: Box, player: str | None = None, *, at_any_size: bool = False) -> Steps[Appraisal | None]:
        """Find the faults and the cold k_eff of whatever is being built in or against a box, in short steps."""
        return appraise(self._world, near, self._actor(player), at_any_size)

    def why_withheld(self, station: str, player: str | None = None) -> str:
        """Return the reason for which `check` would refuse just now, which keeps a station's k_eff back too."""
        return why_withheld(self._world, self._station(station), self._actor(player))
