"""Boxes and prisms, as triangles about the middle of a block."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from world.space import FACES

Solid: TypeAlias = NDArray[np.float32]
Span: TypeAlias = tuple[float, float]

FITTING_FLOATS = 7
"""A vertex is x, y, z, the place in its tile, the light and the tile."""
EAST, WEST, UP, DOWN, SOUTH, NORTH = range(6)
OCTAGON_WALL_VERTICES, OCTAGON_END_VERTICES = 8 * 6, 6 * 3
"""A prism has its wall first, then its back, and then its front."""
NO_SOLID: Solid = np.zeros((0, FITTING_FLOATS), np.float32)

_STEPS = np.array(FACES, np.float64)
_SHADES = np.array([0.70, 0.90, 1.0, 0.55, 0.76, 0.72])
"""The light on each face of a cube, as in its shader."""
_RIGHTS = _STEPS[[NORTH, SOUTH, EAST, EAST, EAST, WEST]]
_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])


class Ink(Enum):
    """The plain colours of a block, by their places in its swatch."""

    OWN = (0.25, 0.25)
    ACCENT = (0.75, 0.25)
    STEEL = (0.25, 0.75)
    DARK = (0.75, 0.75)


@dataclass(frozen=True)
class Skin:
    """The tiles of a block."""

    side: int
    top: int
    plain: int
    swatch: int = 0

    def inked(self, ink: Ink, *solids: Solid) -> Solid:
        """Join solids, and give them one colour."""
        solid = np.concatenate(solids)
        solid[:, 3:5], solid[:, 6] = ink.value, self.swatch
        return solid


class Rotor(NamedTuple):
    """A solid that turns about the axis through a face."""

    solid: Solid
    face: int


def placed(solids: Sequence[Solid], places: ArrayLike) -> Solid:
    """Join solids, each moved to a place."""
    if not solids:
        return NO_SOLID
    joined = np.concatenate(solids)
    joined[:, :3] += np.repeat(np.asarray(places, np.float32), [len(each) for each in solids], axis=0)
    return joined


def turned(solid: Solid, face: int, angle_rad: float) -> Solid:
    """Turn a solid anticlockwise, as seen from the positive end of a face's axis."""
    first, second, result = (face // 2 + 1) % 3, (face // 2 + 2) % 3, solid.copy()
    cosine, sine = math.cos(angle_rad), math.sin(angle_rad)
    result[:, first] = cosine * solid[:, first] - sine * solid[:, second]
    result[:, second] = sine * solid[:, first] + cosine * solid[:, second]
    return result


def blades(face: int, span_m: Span, reach_m: float, half_width_m: float, bars: int) -> Solid:
    """Cross some bars evenly on the axis through a face."""
    along = _STEPS[face]
    halves_m = np.roll([(span_m[1] - span_m[0]) / 2, reach_m, half_width_m], face // 2)
    bar = box(along * sum(span_m) / 2, halves_m)
    return np.concatenate([turned(bar, face, math.pi * each / bars) for each in range(bars)])


def box(middle: ArrayLike, half_m: ArrayLike, tiles: Sequence[int | None] = (0,) * 6) -> Solid:
    """Make a box with a whole tile upright on each face. A face with no tile is left out."""
    faces = [face for face, tile in enumerate(tiles) if tile is not None]
    normals, rights = _STEPS[faces, None], _RIGHTS[faces, None]
    corners = normals + rights * (2 * _QUAD[:, :1] - 1) + np.cross(normals, rights) * (2 * _QUAD[:, 1:] - 1)
    places = np.column_stack([_QUAD[:, 0], 1 - _QUAD[:, 1]])
    return _solid(corners * half_m + middle, places, normals, np.array([tiles[face] for face in faces])[:, None])


def slab(face: int, span_m: Span, half_m: float, tiles: Sequence[int | None] = (0,) * 6) -> Solid:
    """Make a square box that spans some of the way towards a face."""
    along = _STEPS[face]
    return box(along * sum(span_m) / 2, np.where(along, (span_m[1] - span_m[0]) / 2, half_m), tiles)


def prism(
    face: int, span_m: Span, radii_m: Span, wall_tile: int = 0, end_tile: int | None = 0, sides: int = 8
) -> Solid:
    """Make a tube towards a face, with radii to its flats. Each flat has the whole tile, with its top foremost."""
    along = _STEPS[face]
    across = np.roll(abs(along), 1)
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) / np.cos(np.pi / sides)
    spokes = ring @ np.array([across, np.cross(along, across)])
    corners = np.array([along * at_m + spokes * radius_m for at_m, radius_m in zip(span_m, radii_m, strict=True)])
    # A round tube shows only its own stretch of the tile, so that its collars fall where blocks meet.
    heights = np.array((1.0, 0.0) if sides == 4 else (0.5 - span_m[0], 0.5 - span_m[1]))
    (turns, ends), flats = _QUAD.T, np.arange(sides)[:, None]
    normals = spokes[flats] + spokes[flats + 1] if sides == 4 else spokes[flats + turns]
    pieces = [_solid(corners[ends, flats + turns], np.column_stack([turns, heights[ends]]), normals, wall_tile)]
    if end_tile is not None:
        fan = _fan(sides)
        for end, (order, outward) in enumerate(((fan[:, ::-1], -along), (fan, along))):
            pieces.append(_solid(corners[end, order], 0.5 + ring[order] / 2, outward, end_tile))
    return np.concatenate(pieces)


def disc(face: int, at_m: float, radius_m: float, tile: int) -> Solid:
    """Make the front of an octagonal prism."""
    return prism(face, (0.0, at_m), (radius_m, radius_m), tile, tile)[-OCTAGON_END_VERTICES:]


def inside_out(solid: Solid) -> Solid:
    return solid[::-1].copy()


def column(outline: Sequence[Span], walls: Sequence[bool], ends: Sequence[int], skin: Skin) -> Solid:
    """Raise an outline of x and z, clockwise from above, through the block. Each wall follows a corner."""
    points = np.array(outline)
    corners = np.array([np.insert(points, 1, y, axis=1) for y in (-0.5, 0.5)])
    starts = np.flatnonzero(walls)[:, None]
    edges = corners[0, (starts + 1) % len(points)] - corners[0, starts]
    places = np.stack(np.broadcast_arrays(_QUAD[:, 0] * np.linalg.norm(edges, axis=2), 1 - _QUAD[:, 1]), axis=2)
    wall = corners[_QUAD[:, 1], (starts + 1 - _QUAD[:, 0]) % len(points)]
    pieces = [_solid(wall, places, np.cross(_STEPS[UP], edges), skin.side)]
    for face in ends:
        order = _fan(len(points))[:, :: -1 if face == UP else 1]
        pieces.append(_solid(corners[int(face == UP), order], points[order] + 0.5, _STEPS[face], skin.top))
    return np.concatenate(pieces)


def _fan(corners: int) -> NDArray[np.int64]:
    return np.array([(0, each, each + 1) for each in range(1, corners - 1)])


def _solid(corners: NDArray[np.float64], places: ArrayLike, normals: ArrayLike, tiles: ArrayLike) -> Solid:
    shares = np.maximum(np.dot(normals, _STEPS.T), 0.0) ** 2
    solid = np.empty((*corners.shape[:2], FITTING_FLOATS), np.float32)
    solid[..., :3], solid[..., 3:5], solid[..., 6] = corners, places, tiles
    solid[..., 5] = shares @ _SHADES / shares.sum(axis=-1)
    return solid.reshape(-1, FITTING_FLOATS)
