"""From a core's blocks to the media that neutrons meet."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from blocks.catalogue import Block
from blocks.materials import MaterialLibrary
from components.declare import Position
from systems.physics.core_layout import REFLECTOR_REACH, Bulk, CoreLayout, FuelDesign
from systems.physics.fuel_design import design_of
from systems.physics.lattice.design import lattice_of
from world.space import Box, subtract

_EMPTY = Bulk("air")


def lay_out(library: MaterialLibrary, blocks: Mapping[Position, Block], fuel: list[Position]) -> CoreLayout:
    """Lay out a core and its sources. A rod channel or a source is mostly the moderator of the nearest fuel."""
    return _laid_out(library, tuple(blocks.items()), tuple(fuel))


@lru_cache(maxsize=8)  # Most edits leave the core as it was.
def _laid_out(
    library: MaterialLibrary, placed: tuple[tuple[Position, Block], ...], fuel: tuple[Position, ...]
) -> CoreLayout:
    blocks = dict(placed)
    box = Box.around(fuel).grown(REFLECTOR_REACH).overlap(Box.around(blocks))
    assert box is not None
    table = np.array(fuel)
    media: dict[FuelDesign | Bulk, int] = {_EMPTY: 0}
    cells, sources = np.zeros(box.shape, np.int64), []
    for position, block in blocks.items():
        if position not in box:
            continue
        cell = subtract(position, box.low)
        medium: FuelDesign | Bulk
        if block.type.part == "fuel":
            medium = design_of(block)
        elif block.material:
            medium = Bulk(block.material)
        else:
            nearest = fuel[int(np.square(table - position).sum(axis=1).argmin())]
            lattice = lattice_of(library, design_of(blocks[nearest]))
            medium = Bulk(lattice.moderator or lattice.coolant)
        cells[cell] = media.setdefault(medium, len(media))
        if block.type.part == "source":
            sources.append((cell, block.number("strength") * block.type.figures["neutrons_per_s_ci"]))
    return CoreLayout(tuple(media), cells, tuple(subtract(position, box.low) for position in fuel), tuple(sources))
