"""A finished sweep's runs, grouped by their values, with shares and crossings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import NormalDist

from scrambox.sweeps.measuring import ERROR, FAILED, STATISTICS, Run
from scrambox.sweeps.plan import Sweep
from scrambox.sweeps.question import Question, Threshold
from scrambox.sweeps.values import as_quantity

CONFIDENCE = 0.95


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Return the score interval of a share. Unlike the usual one, it keeps its width when none or all fail."""
    z_squared = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
    middle = count + z_squared / 2
    reach = math.sqrt(z_squared * (count * (total - count) / total + z_squared / 4))
    return max((middle - reach) / (total + z_squared), 0.0), min((middle + reach) / (total + z_squared), 1.0)


@dataclass
class Point:
    """The runs that differ only in their seed. Those that ended in an error count for nothing."""

    values: dict[str, str]
    runs: list[Run] = field(default_factory=list)

    @property
    def failures(self) -> int:
        return sum(run.outcome == FAILED for run in self.runs)

    def numbers(self, measure: str) -> list[float]:
        if measure == FAILED:
            return [float(run.outcome == FAILED) for run in self.runs]
        values = (run.measures.get(measure) for run in self.runs)
        return [float(value) for value in values if isinstance(value, int | float)]

    def mean(self, measure: str) -> float:
        numbers = self.numbers(measure)
        return sum(numbers) / len(numbers) if numbers else math.nan

    def place(self, key: str) -> float:
        return quantity[0] if (quantity := as_quantity(self.values[key])) else math.nan


@dataclass(frozen=True)
class Crossing:
    """Where a straight line between two neighbouring points meets a threshold."""

    before: Point
    after: Point
    share: float

    def place(self, key: str) -> float:
        return self._between(self.before.place(key), self.after.place(key))

    def mean(self, measure: str) -> float:
        return self._between(self.before.mean(measure), self.after.mean(measure))

    def _between(self, first: float, second: float) -> float:
        return first + self.share * (second - first)


def crossings(curve: Sequence[Point], threshold: Threshold) -> Iterator[Crossing]:
    """Yield each place where the mean passes the threshold, and both ends of each stretch that lies on it."""
    gaps = [(point, gap) for point in curve if math.isfinite(gap := point.mean(threshold.measure) - threshold.value)]
    found = None
    for (before, first), (after, second) in pairwise(gaps):
        if min(first, second) < 0 < max(first, second):
            yield Crossing(before, after, first / (first - second))
        elif (first == 0) != (second == 0) and (exact := after if first else before) is not found:
            yield Crossing(found := exact, exact, 0.0)


class Results:
    def __init__(self, sweep: Sweep, question: Question, runs: Sequence[Run]) -> None:
        self.sweep, self.question, self.runs = sweep, question, runs
        points: dict[tuple[str, ...], Point] = {}
        for case, run in zip(sweep.cases, runs, strict=True):
            point = points.setdefault(case.point, Point(dict(zip(sweep.varied, case.point, strict=True))))
            point.runs += [run] * (run.outcome != ERROR)
        self.points = list(points.values())
        self.units = {name: unit for run in runs for name, unit in run.units.items()}
        present = {name for run in runs for name in run.measures}
        self.measures = [name for name in self.units if name in present]
        self.numeric = [name for name in self.measures if any(point.numbers(name) for point in self.points)]

    def curves(self, axis: str) -> dict[str, list[Point]]:
        """Return the points along one key, for each combination of the others, which names it."""
        curves: dict[str, list[Point]] = {}
        for point in self.points:
            name = ", ".join(f"{key}={value}" for key, value in point.values.items() if key != axis)
            curves.setdefault(name, []).append(point)
        if axis == self.question.axis:
            for curve in curves.values():
                curve.sort(key=lambda point: point.place(axis))
        return curves

    def headline(self, limit: int) -> list[str]:
        """Choose measures to show: those that were asked for, and then those that differ between runs."""
        question = self.question
        asked = [question.threshold and question.threshold.measure, question.against]
        added = [f"{tag}.{each}" for tag in question.tags for each in STATISTICS]
        columns = {
            name: tuple(f"{each:.4g}" for point in self.points for each in point.numbers(name)) for name in self.numeric
        }
        chosen = [name for name in dict.fromkeys(asked) if name and name in columns]
        for name in [*added, *self.numeric]:
            # A tag that only rises has the same last and greatest values.
            if len(set(columns.get(name, ()))) > 1 and columns[name] not in map(columns.get, chosen):
                chosen.append(name)
        return (chosen or self.numeric)[:limit]

    def label(self, measure: str) -> str:
        return f"{measure} ({unit})" if (unit := self.units.get(measure)) else measure
