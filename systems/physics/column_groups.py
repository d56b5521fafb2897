"""Sorting the columns of a large core into a few compact groups, by seeded k-means."""

from collections.abc import Collection
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from components.declare import Integers, Vector
from world.chance import Purpose, uniform

Column: TypeAlias = tuple[int, int]
"""Its x and z."""

GROUP_COUNT = 9
"""The fewest that tell a core's middle from each of its sides and corners."""
_SEED = 0
"""Not the world's, so that a design behaves alike wherever it is built."""
_STARTS = 12
_MOST_ROUNDS = 100


def group_columns(columns: Collection[Column]) -> dict[Column, int]:
    """Number each column by its group. The numbers count from 0, in the order of the groups' first columns."""
    ordered = sorted(columns)
    first_x, first_z = ordered[0]
    return dict(zip(ordered, _labels(tuple((x - first_x, z - first_z) for x, z in ordered)), strict=True))


@lru_cache(maxsize=16)
def _labels(columns: tuple[Column, ...]) -> tuple[int, ...]:
    points = np.array(columns, np.float64)
    trials = (_settle(points, _first_centres(points, start)) for start in range(_STARTS))
    _, best = min(trials, key=lambda trial: trial[0])
    numbers: dict[int, int] = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in best.tolist())


def _squared_distances(points: Vector, centres: Vector) -> Vector:
    across, along = (points[:, axis, None] - centres[:, axis] for axis in (0, 1))
    squares: Vector = across * across + along * along
    return squares


def _first_centres(points: Vector, start: int) -> Vector:
    """Draw each with odds that go as its squared distance from the others: Arthur and Vassilvitskii's k-means++."""
    chosen, odds = list[int](), np.ones(len(points))
    for draw in range(min(GROUP_COUNT, len(points))):
        running = np.cumsum(odds)
        chance = uniform(_SEED, start, draw, Purpose.COLUMN_GROUPS.value)
        chosen.append(int(np.searchsorted(running, chance * running[-1], side="right")))
        odds = _squared_distances(points, points[chosen]).min(axis=1)
    return points[chosen]


def _settle(points: Vector, centres: Vector) -> tuple[float, Integers]:
    """Run Lloyd's iteration. Return the sum of the squared distances, and each point's centre."""
    for _ in range(_MOST_ROUNDS):
        squares = _squared_distances(points, centres)
        labels = squares.argmin(axis=1)
        counts = np.bincount(labels, minlength=len(centres))
        sums = np.column_stack([np.bincount(labels, points[:, axis], len(centres)) for axis in (0, 1)])
        moved = sums[counts > 0] / counts[counts > 0, None]
        if np.array_equal(moved, centres):
            break
        centres = moved
    return float(np.cumsum(squares.min(axis=1))[-1]), labels
