"""Running a world's log again, and checking that the same things happen."""

import weakref
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from typing import Self

from components.errors import BadInput
from saves.disk import PathName
from saves.divergence import Diverged, differing, first_difference, name_components
from saves.format import Hashes, Logged, Snapshot, shortened
from saves.lifetime import close_with
from saves.snapshots import distrusting, load_snapshot, pack_state
from saves.world_file import WorldFile
from systems import simulation as physics
from systems.readings import Watch
from world.log import SCRIPT_VERB
from world.store import content_digest

_NO_RECORD = "; no later snapshot shows in which record"


class Playback:
    """Follows the log from one snapshot to its end. It cannot go on after raising."""

    def __init__(self, file: WorldFile, start: Snapshot) -> None:
        self.file = file
        self.end_tick = file.committed_tick
        self.commands_applied = 0
        self.hashes_checked = 0
        self.simulation: physics.Simulation
        """A new object after a jump, and once the log passes into another physics revision."""
        self._running, self._reading = ExitStack(), ExitStack()
        self._jump(start)

    @property
    def sequence(self) -> int:
        """The place in the log of what comes next."""
        return self._next.sequence if self._next else self.file.next_sequence

    def seek(self, tick: int) -> None:
        """Go to a tick and past its commands, by way of the nearest snapshot. This works after raising too."""
        nearest = [each for each in self.file.snapshots() if each.tick <= tick][-1]
        if self._failed or tick < self.simulation.tick or nearest.sequence >= self.sequence:
            self._jump(nearest)
        self.advance(tick - self.simulation.tick)

    def _jump(self, start: Snapshot) -> None:
        self._take_up(start)
        self._reading.close()
        self._entries = self._reading.enter_context(closing(self.file.entries_after(start.sequence)))
        self._next = next(self._entries, None)
        self._failed = False

    def _take_up(self, snapshot: Snapshot) -> None:
        simulation = load_snapshot(self.file, snapshot)
        self._running.close()
        self.simulation = self._running.enter_context(closing(simulation))
        self._revision = snapshot.revision
        playback = weakref.proxy(self)  # Or a replay that is dropped would never be closed.
        simulation.world.read_log = lambda: playback.file.given(playback.sequence)

    @property
    def finished(self) -> bool:
        return self._next is None and self.simulation.tick >= self.end_tick

    def advance(self, ticks: int, watches: Sequence[Watch] = ()) -> int:
        """Go on by at most some ticks, applying commands and checking every hash, and return the ticks run.

        With watches it returns as soon as a watched tag may have left its range: both before and after a tick's
        commands. Call it until `finished`.
        """
        for watch in watches:
            self.simulation.read(watch.tag)  # A wrong tag is the caller's fault, not the file's.
        self._failed = True
        ran = self._follow(ticks, watches)
        self._failed = False
        return ran

    def _follow(self, ticks: int, watches: Sequence[Watch]) -> int:
        ran = 0
        while True:
            applied = self.commands_applied
            self._take_entries(commands=not (watches and ran))
            if self.finished or ran >= ticks or (watches and (ran or self.commands_applied > applied)):
                return ran
            goal = self._next.tick if self._next else self.end_tick
            with distrusting(self.file, f"it cannot be run on from tick {self.simulation.tick}"):
                if not self.simulation.tick < goal <= self.end_tick:
                    raise BadInput(f"its log jumps to tick {goal}")
                ran += self.simulation.advance(min(ticks - ran, goal - self.simulation.tick), watches)

    def _take_entries(self, commands: bool) -> None:
        while (entry := self._next) and entry.tick == self.simulation.tick:
            if isinstance(entry, Logged) and not commands:
                return
            self._next = next(self._entries, None)
            match entry:
                case Logged():
                    self._apply(entry)
                case Hashes():
                    self._check_hashes(entry)
                case Snapshot():
                    self._check_snapshot(entry)

    def _apply(self, entry: Logged) -> None:
        command = f"the logged command {entry.line[:120]!r}"
        try:
            with distrusting(self.file, f"{command} at tick {entry.tick} cannot be applied"):
                outcome = self.simulation.apply(entry.line, None)
                if outcome.logged is None:
                    raise BadInput("it is of a kind that is never logged")
        except BadInput as error:
            if self._revision == physics.PHYSICS_REVISION:
                raise
            raise self._diverged(entry.tick, None, f"{command} no longer applies") from error
        self.commands_applied += 1
        if (refusal := outcome.refusal.reason if outcome.refusal else None) != entry.refusal:
            was, now = (f"refused ({reason[:40]!r})" if reason else "accepted" for reason in (entry.refusal, refusal))
            raise self._diverged(entry.tick, None, f"{command} was {was}, but in replay it is {now}")

    def _check_hashes(self, entry: Hashes) -> None:
        if components := differing(self._hashes(), entry.by_component):
            raise self._diverged(entry.tick, components[0], name_components(components) + self._look_ahead(components))
        self.hashes_checked += 1

    def _hashes(self) -> dict[str, bytes]:
        with distrusting(self.file, f"its state at tick {self.simulation.tick} is malformed"):
            return shortened(self.simulation.digests())

    def _check_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.revision != self._revision:  # A new stretch of log, which starts afresh from here.
            self._take_up(snapshot)
        elif content_digest(pack_state(self.simulation)) != snapshot.state:
            components, difference = self._compare(snapshot, [])
            if components:
                detail = f"{name_components(components)} from the snapshot{f'; {difference}' if difference else ''}"
                raise self._diverged(snapshot.tick, components[0], detail)

    def _compare(self, snapshot: Snapshot, suspects: list[str]) -> tuple[list[str], str | None]:
        """Return the components that differ from a snapshot's, and the first difference, looking at suspects first."""
        with (
            closing(load_snapshot(self.file, snapshot)) as recorded,
            distrusting(self.file, f"its snapshot of tick {snapshot.tick} is malformed"),
        ):
            components = differing(self.simulation.digests(), recorded.digests())
            in_order = sorted(components, key=lambda component: component not in suspects)
            return components, first_difference(in_order, {"in replay": self.simulation, "in the file": recorded})

    def _look_ahead(self, suspects: list[str]) -> str:
        """Hashes name only a component. Run on to the next snapshot, whose records can be compared."""
        with suppress(BadInput), distrusting(self.file, "it cannot be run on"):
            while (entry := self._next) and self.simulation.tick <= entry.tick <= self.end_tick:
                while self.simulation.tick < entry.tick:
                    self.simulation.advance(entry.tick - self.simulation.tick)
                if isinstance(entry, Snapshot):
                    _, difference = self._compare(entry, suspects)
                    return f"; at the next snapshot (tick {entry.tick}), {difference}" if difference else _NO_RECORD
                if isinstance(entry, Logged):
                    with suppress(BadInput):
                        self.simulation.apply(entry.line, None)
                self._next = next(self._entries, None)
        return _NO_RECORD

    def _diverged(self, tick: int, component: str | None, detail: str) -> Diverged:
        if self._revision != physics.PHYSICS_REVISION:
            detail += (
                f". This part was recorded under physics revision {self._revision} and is replayed under revision "
                f"{physics.PHYSICS_REVISION}, so a difference is to be expected and does not mean that the file is bad"
            )
        return Diverged(tick, component, detail)


def place_of_cut(file: WorldFile, tick: int, *, with_commands: bool) -> int:
    """Return the place in a log at which a tick has run with its scripts, before or after the commands given then."""
    first, *later = file.snapshots()
    start = max([first, *(each for each in later if each.tick < tick)], key=lambda each: each.sequence)
    with closing(file.entries_after(start.sequence)) as entries:
        for entry in entries:
            is_command = isinstance(entry, Logged) and not entry.line.startswith(f"{SCRIPT_VERB} ")
            if entry.tick > tick or (entry.tick == tick and is_command and not with_commands):
                return entry.sequence
    return file.next_sequence


class Replay(Playback):
    """A whole world from its first snapshot. It works on a private copy, so the world may be open elsewhere."""

    def __init__(self, source: PathName | WorldFile) -> None:
        with ExitStack() as resources:
            file = source if isinstance(source, WorldFile) else WorldFile.private_copy(source)
            resources.callback(file.close)
            super().__init__(file, file.snapshots()[0])
            resources.callback(self._running.close)
            resources.callback(self._reading.close)
            self.close = close_with(self, resources.pop_all())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
