"""A diagram as shapes, in units that are pixels at its natural size. `y` runs down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

GRID = 8
"""Pipes run on lines this far apart."""


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def moved(self, x: float, y: float, side: int = 1) -> "Rect":
        """A side of −1 mirrors it first."""
        left, right = (self.left, self.right) if side > 0 else (-self.right, -self.left)
        return Rect(left + x, self.top + y, right + x, self.bottom + y)

    def meets(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Symbol:
    unit: int
    at: Point
    """The middle of its body, at the height of the pipe that it sits in."""
    body: Rect
    words: tuple[str, ...]
    """The lines of its caption."""
    caption: Rect
    notes: Rect
    """Room for its readings: beneath it, or inside a vessel."""
    facing: int = 1
    coils: tuple[tuple[Point, ...], ...] = ()
    """Where pipes meet each bundle of tubes in it."""

    @property
    def rects(self) -> list[Rect]:
        """List the space that it takes."""
        texts = (each for each in (self.caption, self.notes) if each.height and not each.meets(self.body))
        return [self.body, *texts]

    def moved(self, x: float, y: float, side: int = 1) -> "Symbol":
        body, caption, notes = (each.moved(x, y, side) for each in (self.body, self.caption, self.notes))
        coils = tuple(moved(coil, x, y, side) for coil in self.coils)
        (at,) = moved([self.at], x, y, side)
        return replace(self, at=at, body=body, caption=caption, notes=notes, facing=self.facing * side, coils=coils)


class Pipe(NamedTuple):
    """The part of a line that leads up to one of its items, or to its end."""

    line: int
    part: int
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Drawing:
    symbols: tuple[Symbol, ...]
    pipes: tuple[Pipe, ...] = ()
    crossings: tuple[Point, ...] = ()
    """Where one pipe passes over another without joining it."""

    def rects(self) -> Iterator[Rect]:
        yield from (rect for symbol in self.symbols for rect in symbol.rects)
        for pipe in self.pipes:
            yield from (span(*pair).grown(2) for pair in zip(pipe.points, pipe.points[1:], strict=False))

    @property
    def bounds(self) -> Rect:
        return around(self.rects())

    def moved(self, x: float, y: float) -> "Drawing":
        pipes = tuple(pipe._replace(points=moved(pipe.points, x, y)) for pipe in self.pipes)
        return Drawing(tuple(each.moved(x, y) for each in self.symbols), pipes, moved(self.crossings, x, y))

    def __add__(self, other: "Drawing") -> "Drawing":
        return Drawing(self.symbols + other.symbols, self.pipes + other.pipes, self.crossings + other.crossings)


def moved(points: Sequence[Point], x: float, y: float, side: int = 1) -> tuple[Point, ...]:
    return tuple((side * across + x, down + y) for across, down in points)


def span(one: Point, other: Point) -> Rect:
    return Rect(min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1]))


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def snap_up(length: float) -> int:
    return GRID * math.ceil(length / GRID)


def snap(length: float) -> int:
    return GRID * math.floor(length / GRID + 0.5)


def spaced(wanted: Sequence[float], pitches: Sequence[int]) -> list[int]:
    """Put things on the grid in order, each a pitch or more from the last, and near to where they are wanted."""
    offsets = [sum(pitches[:index]) for index in range(len(wanted))]
    pools: list[tuple[float, int]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        total, count = place - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            total, count = total + pools[-1][0], count + pools.pop()[1]
        pools.append((total, count))
    starts = [snap(total / count) for total, count in pools for _ in range(count)]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]
