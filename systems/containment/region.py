"""Reading the part of the world in which a controller's shell must lie, if it has one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blocks.block_types import ShellMaterial
from blocks.catalogue import Block
from components.declare import Position, Vector
from world.shells import reach_of
from world.space import AROUND, FACES, Box, add, section_of
from world.volume import Mask
from world.world import World

_LEAST_SIDES = 4
"""With shell on fewer sides of a controller, nobody can have meant it for a containment."""


@dataclass(frozen=True, eq=False)
class Region:
    """`cells` indexes `blocks`, and `materials` too."""

    box: Box
    cells: NDArray[np.uint32]
    blocks: list[Block]
    materials: list[ShellMaterial | None]

    @classmethod
    def read(cls, world: World, box: Box) -> "Region":
        volume = world.sections.read(box)
        blocks = list(map(world.catalogue.parse, volume.palette))
        return cls(box, volume.cells, blocks, list(map(world.catalogue.shell_of, blocks)))

    @property
    def shell(self) -> Mask:
        return np.array([material is not None for material in self.materials]).take(self.cells)

    def where(self, test: Callable[[Block], bool]) -> Mask:
        return np.array(list(map(test, self.blocks)), np.bool_).take(self.cells)

    def table(self, figure: Callable[[ShellMaterial], float]) -> Vector:
        """Return a figure of each of `blocks`, with zero for those that are not shell."""
        return np.array([figure(material) if material else 0.0 for material in self.materials])

    def air_m3(self, inside: Mask) -> int:
        return int(np.count_nonzero(inside & self.where(lambda block: not block.type.solid)))

    def crop(self, box: Box) -> "Region":
        return Region(box, self.cells[box.slices_in(self.box)].copy(), self.blocks, self.materials)

    def position(self, cell: NDArray[np.int64] | tuple[int, ...]) -> Position:
        return add(self.box.low, (int(cell[0]), int(cell[1]), int(cell[2])))


def bounds_of(mask: Mask, low: Position) -> Box:
    """Return the box round the cells of a mask, which must have some, given the place of its first cell."""
    xs, ys, zs = (np.flatnonzero(mask.any(axis=others)).tolist() for others in ((1, 2), (0, 2), (0, 1)))
    return Box(add(low, (xs[0], ys[0], zs[0])), add(low, (xs[-1], ys[-1], zs[-1])))


def find_region(world: World, controller: Position) -> Region | None:
    """Return the bounding box of the shell blocks round a controller, with one more layer on each side."""
    catalogue, reach = world.catalogue, reach_of(controller)

    @cache
    def is_shell(text: str) -> bool:
        return catalogue.shell_of(catalogue.parse(text)) is not None

    @cache
    def shell_in(section: Position) -> Mask | None:
        if not (world.sections.version(section) and reach.overlap(Box.of_section(section))):
            return None
        volume = world.sections.section(section)
        return volume.where(is_shell) if any(map(is_shell, volume.palette)) else None

    def first_met(face: Position) -> Position | None:
        section, axis = section_of(controller), face.index(sum(face))
        ray = Box.around([controller, _moved(controller, axis, (reach.high if sum(face) > 0 else reach.low)[axis])])
        while stretch := ray.overlap(cube := Box.of_section(section)):
            if (mask := shell_in(section)) is not None and mask[stretch.slices_in(cube)].any():
                return section
            section = add(section, face)
        return None

    if len(met := list(filter(None, map(first_met, FACES)))) < _LEAST_SIDES:
        return None
    pending, seen, corners = list(dict.fromkeys(met)), set(met), []
    for section in pending:
        if (mask := shell_in(section)) is not None:
            box = bounds_of(mask, Box.of_section(section).low)
            corners += [box.low, box.high]
            pending += (fresh := [other for step in AROUND if (other := add(section, step)) not in seen])
            seen.update(fresh)
    return Region.read(world, (Box.around([controller, *corners]).overlap(reach) or reach).grown(1))


def _moved(position: Position, axis: int, to: int) -> Position:
    x, y, z = (to if index == axis else value for index, value in enumerate(position))
    return x, y, z
