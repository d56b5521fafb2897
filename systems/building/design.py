"""Blocks, wires and marks that are yet to be placed."""

from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

import numpy as np

from blocks.catalogue import Catalogue
from components.declare import Integers, Position
from components.errors import BadInput
from systems.building.shapes import Shape
from world.space import SECTION_SIZE, Box, add, section_of, subtract
from world.volume import Mask, Volume

MAX_EDIT_SECTIONS = 16_384

Wire: TypeAlias = tuple[Position, Position]

_CUBE = (SECTION_SIZE,) * 3


@dataclass
class Design:
    patches: dict[Position, tuple[Volume, Mask]] = field(default_factory=dict)
    """For each section, its new blocks and the cells in which they count."""
    wires: dict[Wire, bool] = field(default_factory=dict)
    """Whether each is to be laid or cut."""
    marks: dict[str, Position] = field(default_factory=dict)

    @property
    def block_count(self) -> int:
        return sum(int(mask.sum()) for _, mask in self.patches.values())

    def paint(self, shape: Shape, blocks: Volume | str) -> None:
        volume = Volume.filled(shape.box.shape, blocks) if isinstance(blocks, str) else blocks
        for section in shape.box.sections():
            cube = Box.of_section(section)
            if (shared := shape.box.overlap(cube)) and (wanted := shape.mask[shared.slices_in(shape.box)]).any():
                if section not in self.patches:
                    if len(self.patches) == MAX_EDIT_SECTIONS:
                        raise BadInput(f"that reaches into more than {MAX_EDIT_SECTIONS:,} sections of 16³ blocks")
                    self.patches[section] = Volume.filled(_CUBE), np.zeros(_CUBE, np.bool_)
                patch, mask = self.patches[section]
                part = volume.crop(shared.slices_in(shape.box))
                # A big build's whole palette, in every patch, would be parsed again for each.
                patch.paste(shared.slices_in(cube), part.compacted() if len(part.palette) > 1 else part, wanted)
                mask[shared.slices_in(cube)] |= wanted

    def wire(self, one: Position, other: Position, laid: bool) -> None:
        self.wires[min(one, other), max(one, other)] = laid

    def block(self, position: Position) -> str | None:
        section = section_of(position)
        cell = subtract(position, Box.of_section(section).low)
        return self.patches[section][0][cell] if section in self.patches and self.patches[section][1][cell] else None

    def bounds(self) -> Box | None:
        corners = []
        for section, (_, mask) in self.patches.items():
            if len(cells := cells_in(section, mask)):
                corners += [cells.min(axis=0).tolist(), cells.max(axis=0).tolist()]
        return Box.around(corners) if corners else None

    def moved(self, catalogue: Catalogue, frame: Box, quarter_turns: int, corner: Position) -> "Design":
        """Turn the design clockwise, seen from above, and shift it so that a frame's lowest corner is at `corner`."""
        shift = subtract(corner, _turned_box(frame, quarter_turns).low)

        def move(position: Position) -> Position:
            return add(_turned(position, quarter_turns), shift)

        @cache
        def turn(block: str) -> str:
            return catalogue.turned(catalogue.parse(block), quarter_turns).text

        moved = Design(marks={name: move(position) for name, position in self.marks.items()})
        for (one, other), laid in self.wires.items():
            moved.wire(move(one), move(other), laid)
        for section, (patch, mask) in self.patches.items():
            cube = Box.of_section(section)
            shape = Shape(Box.around([move(cube.low), move(cube.high)]), np.rot90(mask, quarter_turns, (0, 2)))
            palette = list(map(turn, patch.palette))
            moved.paint(shape, Volume(palette, np.rot90(patch.cells, quarter_turns, (0, 2))))
        return moved


def cells_in(section: Position, mask: Mask) -> Integers:
    """Return a table of the x, y and z of a section's masked cells."""
    return np.asarray(np.argwhere(mask) + Box.of_section(section).low)


def _turned(position: Position, quarter_turns: int) -> Position:
    x, y, z = position
    for _ in range(quarter_turns):
        x, z = -z, x
    return x, y, z


def _turned_box(box: Box, quarter_turns: int) -> Box:
    return Box.around([_turned(box.low, quarter_turns), _turned(box.high, quarter_turns)])
