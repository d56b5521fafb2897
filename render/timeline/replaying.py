"""A recording on show. Where it cannot be followed, it stops at the last moment that could."""

from bisect import bisect_right
from contextlib import ExitStack, suppress
from pathlib import Path

from components.clock import TICKS_PER_SECOND
from components.errors import BadInput
from render.timeline.marks import Mark, marks_of
from render.timeline.show import Show
from saves.divergence import Diverged
from saves.replay import Replay
from scrambox.recording import Recording
from systems.inquiry.events import Event, list_events
from systems.inquiry.evidence import Evidence
from world.words import spell_time

_RUN_ON_TICKS = 60 * TICKS_PER_SECOND
"""So short a way is run even past a snapshot, which keeps the trends whole."""


class Replaying(Show):
    def __init__(self, recording: Recording, name: str, source: Path | None = None, tick: int | None = None) -> None:
        """It takes charge of the recording, and is to begin paused at a tick, or else to play from the start."""
        super().__init__(recording, name, source)
        self.recording = recording
        self._is_lost = False
        """Set while its state is one that the recorded world never had."""
        with ExitStack() as on_failure:
            on_failure.callback(recording.close)
            self._snapshot_ticks = [each.tick for each in recording.replay.file.snapshots()]
            self.first_tick, self.end_tick = self._snapshot_ticks[0], recording.end_tick
            self.opening_tick = self.first_tick if tick is None else recording.require_moment(tick)
            self.marks: list[Mark] = marks_of(self._events())
            on_failure.pop_all()
        self.starts_paused = tick is not None
        self.jump_before(self.opening_tick)

    @property
    def finished(self) -> bool:
        return self.recording.finished and not self.problem

    def start_for(self, tick: int) -> int:
        """Return the tick from which the way to another is run: the present one, or a snapshot's."""
        snapshot_tick = self._snapshot_ticks[bisect_right(self._snapshot_ticks, tick) - 1]
        earliest_tick = snapshot_tick if self.problem else min(snapshot_tick, tick - _RUN_ON_TICKS)
        return self.box.tick if earliest_tick <= self.box.tick <= tick and not self._is_lost else snapshot_tick

    def jump_before(self, tick: int) -> None:
        """Go to where the way to a tick starts."""
        start_tick, self.problem = self.start_for(tick), ""
        try:
            self.recording.seek(ticks=start_tick)
            self._is_lost = False
        except (Diverged, BadInput) as error:
            self.problem, self._is_lost = _explained(error), True

    def run(self, *, ticks: int) -> None:
        if not self.problem:
            good_tick = self.box.tick
            try:
                self.recording.run(ticks=ticks)
            except (Diverged, BadInput) as error:
                self.problem, self._is_lost = _explained(error), True
                # To find the fault, the replay may have run far ahead.
                with suppress(Diverged, BadInput):
                    self.recording.seek(ticks=good_tick)
                    self._is_lost = False
        if self.problem:
            raise BadInput(self.problem)

    def record(self) -> Recording:
        return Recording(Replay(self.recording.replay.file.duplicate(self.end_tick)))

    def fork(self, path: Path) -> None:
        with self.recording.take_over() as box:
            box.save(path)

    def _events(self) -> list[Event]:
        try:
            return self.recording.events()
        except (Diverged, BadInput):  # Its end cannot be reached, but its last snapshot knows most of what happened.
            snapshots = self.recording.snapshots_back()
            return list_events(Evidence(next(snapshots).world), self.recording.log())


def _explained(error: Diverged | BadInput) -> str:
    if isinstance(error, Diverged):
        return f"The replay has diverged from the recording at {spell_time(error.tick)}: {error.detail}"
    return f"The replay cannot go on: {error}"
