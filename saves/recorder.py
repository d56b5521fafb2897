"""Autosave: what goes into the world file as play goes on, and when. Nothing here depends on wall time."""

from components.errors import BadInput
from saves.disk import PathName
from saves.format import Hashes, Logged, Snapshot, shortened
from saves.snapshots import pack_state
from saves.world_file import WorldFile
from systems import simulation as physics
from systems.simulation import Simulation

HASH_TICKS = 200
SNAPSHOT_TICKS = 6000
SNAPSHOT_COMMANDS = 1000
"""Building takes no ticks, and would otherwise all have to be done again after a crash."""


class Recorder:
    """Writes one simulation's log."""

    def __init__(self, file: WorldFile, simulation: Simulation) -> None:
        self._file = file
        self._simulation = simulation
        simulation.world.read_log = file.given
        self._commands_since_snapshot = 0
        self._snapshot_place: tuple[int, int] | None = None
        self.behind = False
        """Whether the last autosave failed."""

    @property
    def place(self) -> tuple[int, int]:
        """A value that changes whenever there is more to save."""
        return self._simulation.tick, self._file.next_sequence

    def continue_log(self) -> None:
        """Take up a log that has brought the simulation to where it is."""
        last = self._file.snapshots()[-1]
        self._commands_since_snapshot = sum(1 for _ in self._file.commands_after(last.sequence))
        if last.tick == self._simulation.tick and not self._commands_since_snapshot:
            self._snapshot_place = self.place

    def note_command(self, line: str, refusal: str | None, *, commit: bool = True) -> None:
        self._file.append(Logged(self._file.next_sequence, self._simulation.tick, line, refusal))
        self._commands_since_snapshot += 1
        if self._commands_since_snapshot >= SNAPSHOT_COMMANDS:
            self.note_snapshot()
        if commit:
            self.autosave()

    def note_tick(self, tick: int, digests: dict[str, bytes]) -> None:
        """Record the state after a tick. It must be called at least for each multiple of `HASH_TICKS`."""
        if tick % SNAPSHOT_TICKS:
            self._file.append(Hashes(self._file.next_sequence, tick, shortened(digests)))
        else:
            self.note_snapshot()
            self.autosave()

    def note_snapshot(self) -> None:
        """Record the whole state and then its hashes, unless the log ends with just that."""
        if self._snapshot_place == self.place:
            return
        file, tick = self._file, self._simulation.tick
        state, hashes = file.put(pack_state(self._simulation)), shortened(self._simulation.digests())
        file.append(Snapshot(file.next_sequence, tick, physics.PHYSICS_REVISION, state))
        file.append(Hashes(file.next_sequence, tick, hashes))
        self._snapshot_place, self._commands_since_snapshot = self.place, 0

    def commit(self) -> None:
        self._file.commit(self._simulation.tick)
        self.behind = False

    def autosave(self) -> None:
        """Commit if the disk allows. What was just done has happened either way, so it is for the next act to fail."""
        try:
            self.commit()
        except BadInput:
            self.behind = True

    def copy_to(self, path: PathName, *, overwrite: bool) -> None:
        self.note_snapshot()
        self._file.copy_to(path, self._simulation.tick, overwrite=overwrite)
