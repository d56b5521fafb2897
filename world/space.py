"""Positions, chunks and boxes."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from components.declare import ChunkKey, Integers, Position
from components.errors import BadInput

SECTION_SIZE = 16
WORLD_HEIGHT = 256
WORLD_RADIUS = 30_000_000

FACES: tuple[Position, ...] = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))
AROUND: list[Position] = [(x, y, z) for x, y, z in itertools.product((-1, 0, 1), repeat=3)]
"""The steps to every cell that touches one, by a corner too, and to itself."""


def add(position: Position, step: Position) -> Position:
    return position[0] + step[0], position[1] + step[1], position[2] + step[2]


def subtract(position: Position, origin: Position) -> Position:
    return position[0] - origin[0], position[1] - origin[1], position[2] - origin[2]


def neighbours(position: Position) -> list[Position]:
    """List the six cells that share a face with one, in the order of `FACES`."""
    x, y, z = position
    return [(x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z), (x, y, z + 1), (x, y, z - 1)]


def chunk_of(position: Position) -> ChunkKey:
    return position[0] // SECTION_SIZE, position[2] // SECTION_SIZE


def section_of(position: Position) -> Position:
    return position[0] // SECTION_SIZE, position[1] // SECTION_SIZE, position[2] // SECTION_SIZE


def spell(position: Position | ChunkKey) -> str:
    """Write coordinates as a command takes them."""
    return " ".join(map(str, position))


def require_in_world(position: Position) -> Position:
    x, y, z = position
    if not (0 <= y < WORLD_HEIGHT and max(abs(x), abs(z)) <= WORLD_RADIUS):
        limits = f"y runs from 0 to {WORLD_HEIGHT - 1}, and x and z to ±{WORLD_RADIUS:,}"
        raise BadInput(f"{spell(position)} is outside the world: {limits}")
    return position


def positions_in(table: Integers) -> list[Position]:
    """Turn a table of x, y and z into positions."""
    return [(x, y, z) for x, y, z in table.tolist()]


@dataclass(frozen=True)
class Box:
    """The cells from `low` to `high`, both included."""

    low: Position
    high: Position

    @classmethod
    def around(cls, positions: Iterable[Position]) -> "Box":
        xs, ys, zs = zip(*positions, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @classmethod
    def of_section(cls, section: Position) -> "Box":
        low = section[0] * SECTION_SIZE, section[1] * SECTION_SIZE, section[2] * SECTION_SIZE
        return cls(low, add(low, (SECTION_SIZE - 1,) * 3))

    @property
    def shape(self) -> Position:
        return add(subtract(self.high, self.low), (1, 1, 1))

    @property
    def cell_count(self) -> int:
        return self.shape[0] * self.shape[1] * self.shape[2]

    def __contains__(self, position: Position) -> bool:
        (x, y, z), low, high = position, self.low, self.high
        return low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]

    def grown(self, margin: int) -> "Box":
        return Box(subtract(self.low, (margin,) * 3), add(self.high, (margin,) * 3))

    def overlap(self, other: "Box") -> "Box | None":
        low, high = Box.around([self.low, other.low]).high, Box.around([self.high, other.high]).low
        return Box(low, high) if min(subtract(high, low)) >= 0 else None

    def slices_in(self, outer: "Box") -> tuple[slice, ...]:
        """Index this box's cells in an array that covers `outer`."""
        starts = subtract(self.low, outer.low)
        return tuple(slice(start, start + size) for start, size in zip(starts, self.shape, strict=True))

    def holds(self, positions: Integers) -> np.typing.NDArray[np.bool_]:
        """Say which rows of a table of x, y and z are inside."""
        return np.asarray(((positions >= self.low) & (positions <= self.high)).all(axis=1))

    def sections(self) -> Iterator[Position]:
        (x0, y0, z0), (x1, y1, z1) = section_of(self.low), section_of(self.high)
        return itertools.product(range(x0, x1 + 1), range(y0, y1 + 1), range(z0, z1 + 1))
