"""A plan as it shows in the world: what would change, and the outer faces of that."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blocks.catalogue import Catalogue
from components.declare import Integers, Position
from systems.building.plans import Difference, Plan
from systems.view import View
from world.space import subtract

Vertices: TypeAlias = NDArray[np.float32]
"""Rows of x, y and z from the plan's lowest corner, two coordinates along the face, and red, green and blue."""

MAX_RECTANGLES = 30_000
"""Past this only the outline is drawn."""
MISSING, WRONG, SURPLUS = (0.05, 0.4, 1.0), (1.0, 0.2, 0.16), (1.0, 0.7, 0.15)

_FIRST_MISSING = 3
"""A cell's kind is 0 if it is right, 1 if wrong, 2 if surplus, or else this plus its place in the palette."""
_OWN_COLOUR_SHARE = 0.22
"""Of a missing block, so that the parts of a plant can be told apart."""
_LIGHT = ((0.78, 0.78), (0.5, 1.0), (0.92, 0.62))
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
_NO_FACES: tuple[Vertices, int] = np.zeros((0, 8), np.float32), 0


@dataclass(frozen=True, eq=False)
class Ghost:
    plan: Plan
    difference: Difference | None
    """None if the plan is huge."""
    obstacle: str
    vertices: Vertices
    fault_count: int
    """So many of the first vertices are of blocks that are wrong or surplus."""

    @classmethod
    def of(cls, view: View, plan: Plan, player: str | None, layer: int | None = None) -> "Ghost":
        if (difference := view.difference(plan)) and layer is not None:
            difference = difference.layer(layer)
        faces = _outer_faces(view.catalogue, difference) if difference else _NO_FACES
        return cls(plan, difference, view.obstacle(plan, player), *faces)

    def moved_to(self, corner: Position) -> "Ghost":
        """Carry it as it is, without comparing again."""
        return replace(self, plan=self.plan.shifted(subtract(corner, self.plan.box.low)))


def _outer_faces(catalogue: Catalogue, difference: Difference) -> tuple[Vertices, int]:
    own = np.array([_colour_of(catalogue, block) for block in difference.blocks.palette])
    colours = np.vstack([WRONG, WRONG, SURPLUS, _OWN_COLOUR_SHARE * own + (1 - _OWN_COLOUR_SHARE) * np.array(MISSING)])
    kinds = np.where(
        difference.missing, difference.blocks.cells + _FIRST_MISSING, difference.wrong + 2 * difference.surplus
    )
    sides = [(axis, side, _strips(kinds, axis, side)) for axis in range(3) for side in (0, 1)]
    if sum(len(strips) for _, _, strips in sides) > MAX_RECTANGLES:
        return _NO_FACES
    tables = []
    for axis, side, strips in sides:
        plane, row, start, length, kind = strips.T[:, :, None]
        across, along = _SQUARE[:: 1 if side else -1].T  # Anticlockwise from outside.
        table = np.empty((len(strips), len(_SQUARE), 8), np.float32)
        table[..., axis] = plane + side
        table[..., (axis + 1) % 3] = table[..., 3] = row + across
        table[..., (axis + 2) % 3] = table[..., 4] = start + length * along
        table[..., 5:] = colours[kind] * _LIGHT[axis][side]
        tables.append(table)
    rectangles = np.concatenate(tables)
    is_fault = np.concatenate([strips[:, -1] for _, _, strips in sides]) < _FIRST_MISSING
    return np.concatenate([rectangles[is_fault], rectangles[~is_fault]]).reshape(-1, 8), len(_SQUARE) * int(
        is_fault.sum()
    )


def _strips(kinds: Integers, axis: int, side: int) -> Integers:
    """Join like faces that lie in a line, and give each strip's plane, row, start, length and kind."""
    padded = np.pad(kinds.transpose(axis, (axis + 1) % 3, (axis + 2) % 3), ((1, 1), (0, 0), (1, 1)))
    own, beyond = padded[1:-1], padded[2:] if side else padded[:-2]
    # A fault shows through the missing blocks that lie against it.
    exposed = own * ((beyond == 0) | ((own < _FIRST_MISSING) & (beyond >= _FIRST_MISSING)))
    here = exposed[..., 1:-1]
    plane, row, start = np.nonzero((here != exposed[..., :-2]) & (here > 0))
    last = np.nonzero((here != exposed[..., 2:]) & (here > 0))[2]
    return np.column_stack([plane, row, start, last + 1 - start, here[plane, row, start]])


def _colour_of(catalogue: Catalogue, block: str) -> tuple[float, ...]:
    """Take the accent, since channels have the colour of the moderator round them."""
    if (look := catalogue.parse(block).type.look if block else None) is None:
        return MISSING
    return tuple(byte / 255 for byte in bytes.fromhex(look.accent.removeprefix("#")))
