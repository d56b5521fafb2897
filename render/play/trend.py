"""The record of a station's instruments, and of any other tag that the player has asked for."""

import math
import time
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from blocks.values import Value
from components.clock import TICKS_PER_SECOND
from components.declare import Vector
from render.play.meters import RECORDED, Meter
from scrambox.open_world import OpenWorld
from scrambox.scenarios.tags import read_if_present

Series: TypeAlias = tuple[Vector, Vector]

TREND_S = 600
"""What the reactor panel shows."""
WHOLE_S = 3600
KEPT_S = 8 * 3600
"""Beyond `WHOLE_S`, only the least and the greatest reading of each minute are kept."""

_MINUTE_TICKS = 60 * TICKS_PER_SECOND
_LONGEST_GAP_TICKS = 5 * TICKS_PER_SECOND
_REST_PER_READ = 50.0
"""A tag that takes a solve to read then rests this many times as long, so that it cannot slow a fast-forward."""


class Trace:
    """One tag's readings, by tick. NaN stands for no reading."""

    def __init__(self, words: tuple[str, ...] = ()) -> None:
        self.words = words
        """A tag that is one of some words is recorded as its place among them."""
        self.rests_until_s = -math.inf
        self._ticks, self._values = array("d"), array("d")
        self._thinned_tick = 0

    def __len__(self) -> int:
        return len(self._ticks)

    @property
    def latest(self) -> float:
        return self._values[-1] if self._values else math.nan

    def add(self, tick: int, value: Value | None) -> None:
        if isinstance(value, str):
            value = self.words.index(value) if value in self.words else None
        self._ticks.append(tick)
        self._values.append(value if value is not None and math.isfinite(value) else math.nan)
        if tick - self._thinned_tick >= TREND_S * TICKS_PER_SECOND:
            self._thin(tick)

    def since(self, tick: float) -> Series:
        first = bisect_left(self._ticks, tick)
        return np.array(self._ticks[first:]), np.array(self._values[first:])

    def end_at(self, tick: int) -> None:
        """Forget what comes after a tick. If the rest stops well short of it, a line from there would be made up."""
        kept = bisect_right(self._ticks, tick)
        if kept == len(self._ticks) and kept and tick - self._ticks[-1] > _LONGEST_GAP_TICKS:
            kept = 0
        del self._ticks[kept:], self._values[kept:]
        self._thinned_tick = min(self._thinned_tick, tick)

    def _thin(self, tick: int) -> None:
        first, end = (bisect_left(self._ticks, tick - age_s * TICKS_PER_SECOND) for age_s in (KEPT_S, WHOLE_S))
        ticks, values = envelope(np.array(self._ticks[first:end]), np.array(self._values[first:end]), _MINUTE_TICKS)
        self._ticks[:end], self._values[:end], self._thinned_tick = array("d", ticks), array("d", values), tick


class Trend:
    def __init__(self, box: OpenWorld, station: str, clock: Callable[[], float] = time.thread_time) -> None:
        self._box = box
        self._station = station
        self._clock = clock
        self._instruments = {f"{station}.{meter.tag}": Trace() for meter in RECORDED}
        self._others: dict[str, Trace] = {}
        self._sampled_tick = -math.inf

    def follow(self, tag: str) -> Trace:
        """Return a tag's record, which begins now unless it is one of the usual instruments."""
        if (trace := self._instruments.get(tag, self._others.get(tag))) is None:
            trace = self._others[tag] = Trace(self._box.declared(tag).words)
            trace.add(self._box.tick, self.read(tag))
        return trace

    def drop(self, tag: str) -> None:
        self._others.pop(tag, None)

    def read(self, tag: str) -> Value | None:
        return read_if_present(self._box.__getitem__, tag)

    def sample(self) -> None:
        """Take the readings, at most once in a second of play."""
        if (tick := self._box.tick) - self._sampled_tick < TICKS_PER_SECOND:
            return
        self._sampled_tick = tick
        for tag, trace in self._instruments.items():
            trace.add(tick, self.read(tag))
        for tag, trace in self._others.items():
            if (began_s := self._clock()) >= trace.rests_until_s:
                trace.add(tick, self.read(tag))
                trace.rests_until_s = began_s + _REST_PER_READ * (self._clock() - began_s)

    def follow_jump(self) -> None:
        tick = self._box.tick
        for trace in (*self._instruments.values(), *self._others.values()):
            trace.end_at(tick)
        if self._sampled_tick > tick:
            self._sampled_tick = tick

    def series(self, meter: Meter, tick: int) -> Series:
        """Return the minutes from now, which are negative, and an instrument's readings then."""
        ticks, values = self._instruments[f"{self._station}.{meter.tag}"].since(tick - TREND_S * TICKS_PER_SECOND)
        known = np.isfinite(values)
        return (ticks[known] - tick) / _MINUTE_TICKS, values[known]


def envelope(ticks: Vector, values: Vector, bucket_ticks: float) -> Series:
    """Keep the least and the greatest reading of each stretch of time, so that no spike or gap is lost."""
    if len(ticks) < 2:
        return ticks, values
    buckets = ticks // bucket_ticks
    order, edges = np.lexsort((values, buckets)), buckets[1:] != buckets[:-1]
    kept = np.sort(order[np.append(edges, True) | np.append(True, edges)])
    return ticks[kept], values[kept]
