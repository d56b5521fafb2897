"""The Python API: a world that takes commands, runs, and saves itself."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from blocks.values import Value
from components.clock import TICKS_PER_SECOND
from components.errors import BadInput
from saves.blame import Blame
from saves.disk import PathName, located
from saves.lifetime import close_with
from saves.recorder import HASH_TICKS, Recorder
from saves.recovery import recover
from saves.user_files import UserFiles
from saves.world_file import WorldFile
from scrambox.heavy import Twin
from scrambox.open_world import OpenWorld
from systems.gate import Outcome
from systems.readings import Watch
from systems.simulation import Simulation


class Sandbox(OpenWorld):
    """One open world. Get one from `new` or `open`. Several may be open at once, on one thread."""

    def __init__(self, file: WorldFile, simulation: Simulation | None, heavy: bool) -> None:
        self._file = file
        self._heavy = heavy
        self._blame = Blame(None if simulation else file.name)
        self._notice: str | None = None
        self._closed = False
        self._busy = False
        """Set while the world changes, and so left set if that is interrupted."""
        self._opening_place: tuple[int, int] | None = None
        self._copied_place: tuple[int, int] | None = None
        self._running = ExitStack()
        resources = ExitStack()
        resources.callback(file.close)
        resources.callback(self._running.close)
        self._release = close_with(self, resources)
        with ExitStack() as on_failure:
            on_failure.callback(self._release)
            self._start(simulation)
            on_failure.pop_all()

    @classmethod
    def new(
        cls,
        seed: int = 0,
        settings: Mapping[str, Value] | None = None,
        *,
        path: PathName | None = None,
        heavy: bool = False,
    ) -> Self:
        """Make a world. It autosaves into `path`, which must not exist yet, or else into a temporary file."""
        with ExitStack() as on_leaving:
            file = on_leaving.enter_context(closing(WorldFile.temporary()))
            simulation = on_leaving.enter_context(
                closing(Simulation.new(file, seed, settings or {}, UserFiles(Path())))
            )
            if path is not None:  # Put in place whole, so that a kill cannot leave half a world.
                Recorder(file, simulation).copy_to(path, overwrite=False)
                return cls.open(path, heavy=heavy)
            on_leaving.pop_all()
        return cls(file, simulation, heavy)

    @classmethod
    def open(cls, path: PathName, readonly: bool = False, *, heavy: bool = False) -> Self:
        """Open a saved world, and autosave into it. With `readonly`, play on a private copy instead."""
        return cls(WorldFile.private_copy(path) if readonly else WorldFile.for_writing(path), None, heavy)

    def do(self, line: str, *, folder: PathName | None = None) -> str:
        """Give one command, and return its message. Raises `BadInput` or `Refused`.

        File names in it are relative to `folder`, which is the current one by default.
        """
        files = UserFiles(Path(folder or ""))
        with self._blame:
            return self._give(line, files)

    def repeat(self, line: str) -> str:
        """Give a command from a world's log. That may be a stranger's, so it can read and write no file."""
        with self._blame:
            return self._give(line, None)

    @property
    def notice(self) -> str | None:
        """What was lost or migrated when the world was last opened, in words for the user."""
        return self._notice

    def save(self, path: PathName | None = None) -> None:
        """Snapshot the world into its own file, or write a whole copy to another, which later play does not touch."""
        self._mend()
        if path is None or located(path) == self._file.own_path:
            self._recorder.note_snapshot()
            self._recorder.commit()
        else:
            self._recorder.copy_to(path, overwrite=True)
            self._copied_place = self._recorder.place

    def autosave(self) -> None:
        """Note in the file that play has reached this tick, as a run that crosses a whole second does."""
        self._mend()
        self._recorder.autosave()

    def copy_file(self) -> WorldFile:
        """Return a temporary copy of the world's file, as it would be after a crash that lost nothing."""
        self._mend()
        return self._file.duplicate(self._tick)

    def reload(self) -> None:
        """Save, and go on from what the file holds."""
        self.save()
        self._start(None)

    def crash(self) -> None:
        """Go on from what the file holds without saving, as if the process had been killed."""
        self._open_simulation()
        self._file.forget_uncommitted()
        self._start(None)

    def close(self) -> None:
        """Save the world if it has a file of its own, and let go of it. If it cannot be saved, it stays open."""
        if not self._closed and self._file.own_path:
            self._mend()
            place = self._recorder.place
            try:
                if place != self._opening_place:
                    self.save()
            except BadInput:
                if place != self._copied_place:
                    raise
        self._closed = True
        self._release()

    def _start(self, new: Simulation | None) -> None:
        """Begin with a new simulation, or else with the one in the file."""
        simulation, self._notice = (new, None) if new else recover(self._file)
        self._running.close()
        self._simulation = self._running.enter_context(closing(simulation))
        self._recorder = Recorder(self._file, self._simulation)
        self._twin = self._running.enter_context(closing(Twin(self._simulation, self._file))) if self._heavy else None
        self._tick = self._simulation.tick
        self._busy = False
        if new or self._notice:
            self._recorder.note_snapshot()
        else:
            self._recorder.continue_log()
        if new:
            self._recorder.commit()
        self._opening_place, self._copied_place = self._recorder.place, None

    def _advance(self, ticks: int, watches: Sequence[Watch]) -> int:
        if self._busy or self._closed or self._recorder.behind:
            self._prepare()
        for watch in watches:
            self._simulation.read(watch.tag)  # Refuses a wrong tag before anything has changed.
        start = tick = self._tick
        end = start + ticks
        self._busy = True
        while tick < end:
            script_tick = tick + self._simulation.scripts.ticks_to_next(tick)
            if self._twin:
                digests = self._twin.tick()
                self._tick = tick = tick + 1
                self._recorder.note_tick(tick, digests)
            else:
                stride = min(end - tick, HASH_TICKS - tick % HASH_TICKS, script_tick - tick)
                tick += self._simulation.advance(stride, watches)
                self._tick = tick
                if tick % HASH_TICKS == 0:
                    self._recorder.note_tick(tick, self._simulation.digests())
            if tick == script_tick:
                self._simulation.run_scripts(lambda line: self._apply(line, None).refusal)
            if watches:
                break
        if tick // TICKS_PER_SECOND != start // TICKS_PER_SECOND:
            self._recorder.autosave()
        self._busy = False
        return tick - start

    def _give(self, line: str, files: UserFiles | None) -> str:
        self._prepare()
        self._busy = True
        try:
            outcome = self._apply(line, files)
        except BadInput:
            self._busy = False
            raise
        self._busy = False
        if outcome.refusal:
            raise outcome.refusal
        return outcome.message

    def _apply(self, line: str, files: UserFiles | None) -> Outcome:
        with self._file.tentatively():
            outcome = self._simulation.apply(line, files)
        if outcome.logged is not None:
            refusal = outcome.refusal.reason if outcome.refusal else None
            # A script's orders are committed with the second of play that they belong to.
            self._recorder.note_command(outcome.logged, refusal, commit=files is not None)
            if self._twin:
                self._twin.repeat(outcome.logged, refusal)
        return outcome

    def _open_simulation(self) -> Simulation:
        if self._closed:
            raise BadInput("this sandbox is closed; open its world again with Sandbox.open")
        return self._simulation

    def _mend(self) -> None:
        """An interruption such as Ctrl-C may have left half a tick or half a command. Go back to the last whole one."""
        self._open_simulation()
        if self._busy:
            self._file.commit(self._tick)
            self._start(None)
            self._opening_place = None

    def _prepare(self) -> None:
        """Refuse to change the world while the changes so far cannot be written."""
        self._mend()
        if self._recorder.behind:
            self._recorder.commit()
