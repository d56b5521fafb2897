"""Following tags through a recording, in bounded room and without losing a spike.

Time is cut into columns, and each keeps its lowest and its highest reading. The compiled loop stops in any tick in
which a tag goes beyond those by more than a plot could show.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from blocks.values import Value, show
from components.errors import BadInput
from scrambox.recording import Recording
from scrambox.scenarios.tags import ANY_WORK, Tags
from systems.readings import Watch

COLUMNS = 400
MOST_POLLS = 20_000
"""How often a watched tag is read, at most, if the compiled loop cannot watch it."""
_SLACK = 0.005
"""Of the range so far."""
_LEAST_SLACK = 1e-6
"""Of the value, so that rounding does not stop a steady run."""


class Trace:
    def __init__(self, tag: str, first_tick: int = 0, *, watched: bool = False, needs: "Trace | None" = None) -> None:
        """It has a gap wherever a trace that it `needs`, and that is read before it, has one."""
        self._needs = needs
        self.tag, self.first_tick, self.watched = tag, first_tick, watched
        self.unit = ""
        self.words: list[str] = []
        """If it is no number, its values, each of which is recorded as its place here."""
        self.low, self.high, self.last = math.inf, -math.inf, math.nan
        self.guarded = False
        """Whether the loop stops when it changes."""
        self._columns: dict[int, list[tuple[int, float]]] = {}
        """The first, lowest, highest and last reading of each, with their ticks."""

    def add(self, column: int, tick: int, reading: Value) -> None:
        if isinstance(reading, str | bool):
            if (word := show(reading)) not in self.words:
                self.words.append(word)
            reading = self.words.index(word)
        # The temperature of what is not there reads 0 K.
        is_gone = (self.unit == "K" and not reading) or (self._needs and math.isnan(self._needs.last))
        self.last = value = math.nan if is_gone or not math.isfinite(reading) else reading
        point = tick, value
        kept = self._columns.setdefault(column, [point] * 4)
        kept[3] = point
        if not math.isnan(value):
            self.low, self.high = min(self.low, value), max(self.high, value)
            kept[1] = kept[1] if kept[1][1] <= value else point
            kept[2] = kept[2] if kept[2][1] >= value else point

    def watch(self, column: int) -> Watch:
        if self.words or math.isnan(self.last):
            return Watch(self.tag)
        _, (_, low), (_, high), _ = self._columns[column]
        slack = max(_SLACK * (self.high - self.low), _LEAST_SLACK * abs(self.last))
        return Watch(self.tag, low - slack, high + slack) if slack else Watch(self.tag)

    def points(self) -> list[tuple[int, float]]:
        """List ticks and values in order. A gap is nan."""
        columns = (sorted(dict.fromkeys(kept), key=lambda point: point[0]) for kept in self._columns.values())
        return [point for column in columns for point in column]


class Follower:
    """Plays a recording from where it stands. The traces keep what they have if it diverges."""

    def __init__(self, recording: Recording, tags: Tags, traces: Sequence[Trace], last_tick: int) -> None:
        self._recording, self._tags, self._last_tick = recording, tags, last_tick
        self._first_tick = recording.tick
        self.column_ticks = max(math.ceil((last_tick - recording.tick) / COLUMNS), 1)
        self.poll_ticks = max(math.ceil((last_tick - recording.tick) / MOST_POLLS), 1)
        self._present: list[Trace] = []
        self._absent = list(traces)

    def follow(self, on_progress: Callable[[float], None]) -> None:
        recording, looked_at = self._recording, None
        while True:
            tick = recording.tick
            column, into = divmod(tick - self._first_tick, self.column_ticks)
            self._read(column, tick)
            before = recording.replay.commands_applied, len(self._absent)
            recording.run(ticks=0)  # The tick's commands.
            if self._absent and looked_at != (now := (column, recording.view.edits_version, tick == self._last_tick)):
                looked_at = now
                self._look_for_absent()
            if before != (recording.replay.commands_applied, len(self._absent)):
                self._read(column, tick)
            if tick >= self._last_tick:
                return
            on_progress((tick - self._first_tick) / (self._last_tick - self._first_tick))
            ticks = min(self.column_ticks - into, self._last_tick - tick)
            if any(each.watched and not each.guarded for each in self._present):
                ticks = min(ticks, self.poll_ticks)
            recording.run_watching(ticks, [ANY_WORK, *(each.watch(column) for each in self._present if each.guarded)])

    def _look_for_absent(self) -> None:
        """Reading a tag that is not there is slow, because the error looks for the nearest name."""
        names = {name.casefold() for name in self._tags.names()}
        for trace in list(self._absent):
            if self._recording.tick >= trace.first_tick and ("@" in trace.tag or trace.tag.casefold() in names):
                with suppress(BadInput):
                    trace.unit = self._tags.unit(trace.tag)
                    if not self._tags.is_regional(trace.tag):
                        declared = self._recording.declared(trace.tag)
                        trace.guarded = declared.steady or declared.cell is not None
                    self._absent.remove(trace)
                    self._present.append(trace)

    def _read(self, column: int, tick: int) -> None:
        for trace in list(self._present):
            try:
                trace.add(column, tick, self._tags.read(trace.tag))
            except BadInput:
                trace.add(column, tick, math.nan)
                self._present.remove(trace)
                self._absent.append(trace)
