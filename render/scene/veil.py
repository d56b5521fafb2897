"""What the cutaway and the x-ray leave out of the picture. The blocks are still there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from blocks.catalogue import Block
from components.declare import Integers, Position
from world.space import SECTION_SIZE, Box, section_of
from world.volume import Mask


class Density(Enum):
    """How a block shows in the x-ray."""

    SOLID = auto()
    FAINT = auto()
    """A haze of its own colour."""
    OUTLINE = auto()
    """Ground and walls are all one, so that only their surface shows."""


def density_of(block: Block) -> Density:
    """An empty channel stays, since fuel is put there."""
    kind = block.type
    if kind.part == "vessel" or (kind.part == "moderator" and "coolant" not in block.values):
        return Density.FAINT
    return Density.OUTLINE if kind.part is None and not kind.is_hatch else Density.SOLID


@dataclass(frozen=True, eq=False)
class Veil:
    cut: Box | None = None
    """All that the slice takes away. It reaches to the top of the world."""
    xray: bool = False
    shells: Mapping[Position, Mask] = field(default_factory=dict)
    """The blocks of containments that are left out of each section."""

    def cuts(self, position: Position) -> bool:
        if (mask := self.shells.get(section_of(position))) is not None and mask[
            tuple(at % SECTION_SIZE for at in position)
        ]:
            return True
        return self.cut is not None and position in self.cut

    def cuts_each(self, positions: Integers) -> Mask:
        """Say which rows of a table of x, y and z the slice takes away."""
        return self.cut.holds(positions) if self.cut else np.zeros(len(positions), np.bool_)

    def hides(self, position: Position, block: Block) -> bool:
        """What is faint counts as hidden, so that what lies behind it can be aimed at."""
        return self.cuts(position) or (self.xray and density_of(block) is not Density.SOLID)

    def cut_within(self, corners: Integers, side: int) -> Integers:
        """Return where the cut starts and stops in each of some cubes, from their lowest corners. A miss is all 0."""
        if self.cut is None:
            return np.zeros((len(corners), 2, 3), np.int64)
        ends = (np.array([self.cut.low, np.add(self.cut.high, 1)]) - corners[:, None]).clip(0, side)
        return np.asarray(ends * (ends[:, 0] < ends[:, 1]).all(axis=1)[:, None, None])


NO_VEIL = Veil()
