"""What the debug screen measures: the pace of frames and ticks, and each system's cost."""

from collections import deque
from typing import NamedTuple

from components.clock import TICKS_PER_SECOND
from scrambox.open_world import OpenWorld
from systems.ticker import Timing

SAMPLE_TICKS = TICKS_PER_SECOND
"""Slow physics runs once in a second of play, so a sample takes in a whole one."""
_EVERY_S = 1.0
_SAMPLES_KEPT = 5


class Cost(NamedTuple):
    system: str
    tick_s: float
    share: float


class Rates(NamedTuple):
    frame_s: float
    longest_frame_s: float
    speed: float
    """Game time over real time."""


def dearest(costs: list[Cost], most: int) -> list[Cost]:
    """Shorten a list to some lines, in the same order. The last then sums all that are left out."""
    if len(costs) <= most:
        return costs
    rest = sorted(costs, key=lambda cost: -cost.share)[most - 1 :]
    others = Cost(f"{len(rest)} others", sum(cost.tick_s for cost in rest), sum(cost.share for cost in rest))
    return [*(cost for cost in costs if cost not in rest), others]


class Profiler:
    """Exists only while the debug screen is open. It runs no tick, and only times those that run anyway."""

    def __init__(self, box: OpenWorld, now_s: float) -> None:
        self.rates: Rates | None = None
        self.costs: list[Cost] = []
        self.sampled_ticks = 0
        self.census = box.view.census()
        self._box = box
        self._samples: deque[Timing] = deque(maxlen=_SAMPLES_KEPT)
        self._timing = box.time_ticks(SAMPLE_TICKS)
        self._asked_tick = self._period_tick = box.tick
        self._asked_s = self._period_s = self._frame_s = now_s
        self._frames_s: list[float] = []

    def close(self) -> None:
        self._box.time_ticks(0)

    def follow_frame(self, now_s: float) -> None:
        tick = self._box.tick
        self._frames_s.append(now_s - self._frame_s)
        self._frame_s = now_s
        if (passed_s := now_s - self._period_s) >= _EVERY_S:
            speed = (tick - self._period_tick) / TICKS_PER_SECOND / passed_s
            self.rates = Rates(passed_s / len(self._frames_s), max(self._frames_s), speed)
            self._period_s, self._period_tick, self._frames_s = now_s, tick, []
            self.census = self._box.view.census()
        if tick - self._asked_tick >= SAMPLE_TICKS and now_s - self._asked_s >= _EVERY_S:
            self._samples.append(self._timing)
            self._timing, self._asked_tick, self._asked_s = self._box.time_ticks(SAMPLE_TICKS), tick, now_s
            self._add_up(list(self._samples))
        elif not self._samples:  # Part of a sample is better than nothing to one who steps tick by tick.
            self._add_up([self._timing])

    def _add_up(self, samples: list[Timing]) -> None:
        self.sampled_ticks = ticks = sum(each.ticks for each in samples)
        sums_s = {system: sum(each.seconds[system] for each in samples) for system in self._timing.seconds}
        total_s = sum(sums_s.values())
        self.costs = [Cost(name, each / ticks, each / total_s) for name, each in sums_s.items()] if total_s else []
