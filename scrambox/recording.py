"""A saved world as a recording, to be played, sought in and taken over. Its file is never changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self

from blocks.values import Value
from components.errors import BadInput
from components.players import Override
from saves.blame import Blame
from saves.disk import PathName
from saves.replay import Playback, Replay, place_of_cut
from saves.snapshots import load_snapshot
from saves.user_files import UserFiles
from scrambox.open_world import OpenWorld, ticks_in
from scrambox.sandbox import Sandbox
from systems import gate
from systems.inquiry.events import Event, list_events
from systems.inquiry.evidence import Evidence
from systems.readings import Watch
from systems.simulation import Simulation
from world.log import Given
from world.words import spell_time


class Recording(OpenWorld):
    """Time follows the log, up to its end. Running and seeking check every hash, and may raise `Diverged`."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._blame = Blame(replay.file.name)
        self._closed = False
        self._events: list[Event] | None = None

    @classmethod
    def open(cls, path: PathName) -> Self:
        """Open a world at its very start, before even the commands of its first tick."""
        return cls(Replay(path))

    @classmethod
    def of(cls, box: Sandbox) -> Self:
        """Open what a sandbox has played so far. Its later play does not show."""
        return cls(Replay(box.copy_file()))

    @property
    def name(self) -> str:
        return self.replay.file.name

    @property
    def end_tick(self) -> int:
        return self.replay.end_tick

    @property
    def finished(self) -> bool:
        return self.replay.finished

    def seek(self, seconds: float | None = None, *, ticks: int | None = None) -> None:
        """Go to a moment, just after its commands, starting from the nearest snapshot."""
        self._open_simulation()
        self.replay.seek(self.require_moment(ticks_in(seconds, ticks)))

    def require_moment(self, tick: int) -> int:
        if not (first_tick := self.replay.file.snapshots()[0].tick) <= tick <= self.end_tick:
            span = f"{spell_time(first_tick)} to {spell_time(self.end_tick)}"
            raise BadInput(f"{self.name} runs from {span}, so it has no {spell_time(tick)}")
        return tick

    def do(self, line: str, *, folder: PathName | None = None) -> str:
        """Give a command that changes nothing, such as `status` or `why`. Any other is `BadInput`."""
        simulation, files = self._open_simulation(), UserFiles(Path(folder or ""))
        with self._blame:
            outcome = gate.apply(simulation.world, line, files, only_reading=True)
        if outcome.refusal:
            raise outcome.refusal
        return outcome.message

    def log(self) -> list[Given]:
        """List every command, to the end."""
        self._open_simulation()
        return list(self.replay.file.given())

    def events(self) -> list[Event]:
        """List every command and event, to the end. Where it stands does not change."""
        if self._events is None:
            with self._blame:
                self._events = list_events(self._evidence(), self.log())
        return self._events

    def _evidence(self) -> Evidence:
        self._open_simulation()
        tail = Playback(self.replay.file, self.replay.file.snapshots()[-1])
        with closing(tail.simulation):
            tail.advance(self.end_tick - tail.simulation.tick)
            evidence = Evidence(tail.simulation.world)
        for earlier in () if evidence.is_whole else self.snapshots_back():
            evidence.add_earlier(earlier.world)
            if evidence.is_whole:
                break
        return evidence

    def snapshots_back(self, from_tick: int | None = None) -> Iterator[Simulation]:
        """Yield the world at each snapshot, newest first. Each lasts until the next is asked for."""
        for snapshot in reversed(self.replay.file.snapshots()):
            if from_tick is None or snapshot.tick <= from_tick:
                with closing(load_snapshot(self.replay.file, snapshot)) as simulation:
                    yield simulation

    def take_over(self) -> Sandbox:
        """Return an unsaved world with this one's past up to where it stands, and no future."""
        return self.after_commands(self.tick)

    def before_commands(self, tick: int) -> Sandbox:
        """The same, at any tick and before the commands that were given then."""
        return self._cut(self.require_moment(tick), place_of_cut(self.replay.file, tick, with_commands=False))

    def after_commands(self, tick: int) -> Sandbox:
        return self._cut(self.require_moment(tick), place_of_cut(self.replay.file, tick, with_commands=True))

    def beginning(self) -> tuple[int, dict[str, Value]]:
        """Return the seed and the settings that the world was made with."""
        with closing(load_snapshot(self.replay.file, self.replay.file.snapshots()[0])) as first:
            return first.world.seed, {each.name: each.value for each in first.world.entities.all(Override)}

    def begin_again(self, seed: int | None, settings: Mapping[str, Value]) -> Sandbox:
        """Return a new world as this one began, but for some settings, which holds all that its commands have read."""
        first_seed, chosen = self.beginning()
        seed, file = first_seed if seed is None else seed, self.replay.file.duplicate(self.end_tick)
        file.end_at(0, 0)
        return Sandbox(file, Simulation.new(file, seed, {**chosen, **settings}, UserFiles(Path())), heavy=False)

    def _cut(self, tick: int, sequence: int) -> Sandbox:
        self._open_simulation()
        file = self.replay.file.duplicate(self.end_tick)
        file.end_at(tick, sequence)
        box = Sandbox(file, None, heavy=False)
        if box.tick != tick:
            box.close()
            raise BadInput(f"{self.name} cannot be taken up at {spell_time(tick)}: {box.notice}")
        return box

    def close(self) -> None:
        self._closed = True
        self.replay.close()

    def _advance(self, ticks: int, watches: Sequence[Watch]) -> int:
        self._open_simulation()
        return self.replay.advance(ticks, watches)

    def _open_simulation(self) -> Simulation:
        if self._closed:
            raise BadInput("this recording is closed; open its world again with Recording.open")
        return self.replay.simulation


def open_at(path: PathName, tick: int | None) -> Sandbox:
    """Open a private copy of a world as it was just after a tick's commands, or else at its end."""
    if tick is None:
        return Sandbox.open(path, readonly=True)
    with Recording.open(path) as recording:
        return recording.after_commands(tick)
