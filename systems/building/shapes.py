"""Boxes, cylinders, domes and spheres, as the cells that they cover."""

from typing import NamedTuple

import numpy as np

from components.declare import Position
from components.errors import BadInput
from world.space import Box, add
from world.volume import Mask

MAX_EDIT_BLOCKS = 2_000_000
LEVEL_AXES = (0, 2)


class Shape(NamedTuple):
    box: Box
    mask: Mask

    def hollowed(self, axes: tuple[int, ...] = (0, 1, 2)) -> "Shape":
        """Keep the cells that have a face to the outside, along any of some axes."""
        padded, inner = np.pad(self.mask, 1), self.mask.copy()
        for axis in axes:
            for step in (-1, 1):
                inner &= np.roll(padded, step, axis)[1:-1, 1:-1, 1:-1]
        return Shape(self.box, self.mask & ~inner)


def cuboid(corner: Position, opposite: Position) -> Shape:
    box = require_editable(Box.around([corner, opposite]))
    return Shape(box, np.ones(box.shape, np.bool_))


def cylinder(base: Position, radius: float, height: int) -> Shape:
    return _round(base, radius, range(height), domed=False)


def dome(base: Position, radius: float) -> Shape:
    return _round(base, radius, range(int(radius) + 1), domed=True)


def sphere(centre: Position, radius: float) -> Shape:
    return _round(centre, radius, range(-int(radius), int(radius) + 1), domed=True)


def require_editable(box: Box) -> Box:
    if box.cell_count > MAX_EDIT_BLOCKS:
        raise BadInput(f"that spans {box.cell_count:,} blocks; the limit is {MAX_EDIT_BLOCKS:,}")
    return box


def _round(base: Position, radius: float, layers: range, domed: bool) -> Shape:
    reach = int(radius)
    box = require_editable(Box(add(base, (-reach, layers[0], -reach)), add(base, (reach, layers[-1], reach))))
    x, y, z = np.ogrid[-reach : reach + 1, layers.start : layers.stop, -reach : reach + 1]
    return Shape(box, x * x + domed * y * y + z * z <= radius * radius)
