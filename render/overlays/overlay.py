"""What an overlay is: a scale, and a function that reads figures for blocks or for chunks."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from components.declare import ChunkKey, Integers, Position, Vector
from render.overlays.scales import Classes, Ramp
from render.scene.camera import Point
from systems.view import StationInfo, View
from world.space import SECTION_SIZE, Box, chunk_of, positions_in, section_of

MOST_DOTS = 300
"""In one reading. Each is many triangles."""
_LEAST_DOTS = 25
_AIM_RAD = 0.008
"""A far dot can still be aimed at."""


class Vantage(NamedTuple):
    """Who is looking, and at what."""

    view: View
    chunks: frozenset[ChunkKey]
    team: str | None
    stations: list[StationInfo]
    """The nearest few of those in these chunks."""
    position: Position
    tick: int


class Mark(NamedTuple):
    """A block that is pointed out, even through walls."""

    position: Position
    text: str
    is_alarm: bool = False


class Detail(NamedTuple):
    """What there is to say about one place: a heading, and rows of name and figure."""

    heading: str
    rows: list[tuple[str, str]]
    extent: Box | None = None
    """Round the blocks that it is about, if that is worth outlining."""


class Dots(NamedTuple):
    """Points that show through walls, in the colours of the scale. The later lie over the earlier."""

    places: Vector
    values: Vector
    radius_m: float
    describe: Callable[[int], Detail]

    def highest_on_top(self) -> "Dots":
        return self._take(np.argsort(self.values))

    def thinned_to(self, most: int) -> "Dots":
        """Keep a fair sample, and always the uppermost."""
        count = len(self.values)
        return self._take(np.linspace(count - 1, 0, min(count, most)).round().astype(np.int64)[::-1])

    def _take(self, kept: Integers) -> "Dots":
        return Dots(self.places[kept], self.values[kept], self.radius_m, lambda dot: self.describe(int(kept[dot])))

    def aimed_at(self, eye: Point, forward: Point) -> int | None:
        """Find the uppermost dot on a line of sight."""
        offsets = self.places - eye
        ahead_m = offsets @ forward
        aside_m = np.linalg.norm(np.cross(offsets, forward), axis=1)
        hit = np.flatnonzero((ahead_m > self.radius_m) & (aside_m < np.maximum(self.radius_m, _AIM_RAD * ahead_m)))
        return int(hit[-1]) if len(hit) else None


class Lines(NamedTuple):
    """Lines that show through walls, each given by two points."""

    ends: Vector
    is_faint: bool = False


class Chart(NamedTuple):
    """A small map for the legend, in the colours of the scale."""

    caption: str
    values: Vector
    """By row from the top, and by column."""


@dataclass(eq=False)
class Reading:
    sections: dict[Position, Vector] = field(default_factory=dict)
    """A figure for each block, by x, y and z."""
    chunks: dict[ChunkKey, float] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """For the legend."""
    dots: list[Dots] = field(default_factory=list)
    lines: list[Lines] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    scale: Ramp | None = None
    """With `unit`, it stands in for the overlay's own, where that depends on what is in sight."""
    unit: str | None = None
    detail_at: Callable[[Position], Detail | None] | None = None
    """Says more about a place than its figure does."""

    @property
    def is_empty(self) -> bool:
        return not (self.sections or self.chunks)

    def at(self, position: Position) -> float | None:
        value = self.chunks.get(chunk_of(position), math.nan)
        if (values := self.sections.get(section_of(position))) is not None:
            value = float(values[tuple(at % SECTION_SIZE for at in position)])
        return None if math.isnan(value) else value

    def add_dots(self, sets: list[Dots]) -> None:
        """Add a set for each station. The nearest come first, and take most of what may be drawn."""
        left = MOST_DOTS - _LEAST_DOTS * len(sets)
        for dots in sets:
            self.dots.append(dots.thinned_to(left + _LEAST_DOTS))
            left += _LEAST_DOTS - len(self.dots[-1].values)

    def add_blocks(self, cells: Integers, values: Vector) -> None:
        """Give figures to a table of x, y and z."""
        for place, own, within in _by_section(cells):
            self.sections.setdefault(place, np.full((SECTION_SIZE,) * 3, np.nan))[within] = values[own]

    def of_blocks(self, cells: Integers) -> Vector:
        """Look up a table of x, y and z."""
        values = np.full(len(cells), np.nan)
        for place, own, within in _by_section(cells):
            if place in self.sections:
                values[own] = self.sections[place][within]
        return values


@dataclass(frozen=True)
class Overlay:
    name: str
    title: str
    summary: str
    """What it shows, for someone who knows no reactor physics."""
    unit: str
    scale: Ramp | Classes
    read: Callable[[Vantage], Reading]

    def scale_for(self, reading: Reading) -> Ramp | Classes:
        return reading.scale or self.scale


def _by_section(cells: Integers) -> Iterator[tuple[Position, Integers, tuple[Integers, ...]]]:
    """Yield each section that has some of a table's rows, with those rows and their places in it."""
    places, within = np.divmod(cells, SECTION_SIZE)
    left = np.ones(len(cells), np.bool_)
    while left.any():
        [place] = positions_in(places[left.argmax(), None])
        own = np.flatnonzero((places == place).all(axis=1))
        yield place, own, tuple(within[own].T)
        left[own] = False


def row_of(cells: Integers, position: Position) -> int | None:
    """Find a position in a table of x, y and z."""
    rows = np.flatnonzero((cells == position).all(axis=1))
    return int(rows[0]) if len(rows) else None
