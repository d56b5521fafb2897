"""What an overlay is: a scale, and a function that reads figures for blocks or for chunks."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from components.declare import ChunkKey, Integers, Position, Vector
from render.overlays.scales import Classes, Ramp
from render.scene.camera import Point
from systems.view import StationInfo, View
from world.space import SECTION_SIZE, Box, chunk_of, positions_in, section_of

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

    def add_blocks(self, cells: Integers, values: Vector) -> None:
        """Give figures to a table of x, y and z."""
        places, within = np.divmod(cells, SECTION_SIZE)
        left = np.ones(len(cells), np.bool_)
        while left.any():
            [place] = positions_in(places[left.argmax(), None])
            own = (places == place).all(axis=1)
            section = self.sections.setdefault(place, np.full((SECTION_SIZE,) * 3, np.nan))
            section[tuple(within[own].T)] = values[own]
            left &= ~own


@dataclass(frozen=True)
class Overlay:
    name: str
    title: str
    unit: str
    scale: Ramp | Classes
    read: Callable[[Vantage], Reading]
    lies_within: bool = False
    """What it paints is mostly hidden by other blocks."""

    def scale_for(self, reading: Reading) -> Ramp | Classes:
        return reading.scale or self.scale


def row_of(cells: Integers, position: Position) -> int | None:
    """Find a position in a table of x, y and z."""
    rows = np.flatnonzero((cells == position).all(axis=1))
    return int(rows[0]) if len(rows) else None
