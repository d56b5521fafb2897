"""Arrowheads that slide along pipes with the fluid in them."""

import numpy as np

from components.declare import Vector
from render.scene.appearances import Appearances
from render.scene.camera import Point
from render.scene.fittings import THINNEST_M
from render.scene.solids import FITTING_FLOATS, OCTAGON_END_VERTICES, OCTAGON_WALL_VERTICES, Solid, prism
from render.scene.veil import Veil
from systems.hydraulics.currents import Currents
from world.space import FACES

MOST_ARROWS = 300
LEAST_KG_S = 0.01
SLOWEST_M_S = 0.02
WATER, STEAM = "#1e7bff", "#ff9a1f"

_SEEN_M = 60.0
_FLARE_M, _HALF_LENGTH_M = 0.06, 0.12
_HEAD_VERTICES = OCTAGON_WALL_VERTICES + OCTAGON_END_VERTICES
_STEPS = np.array(FACES, np.float64)


def _heads(radius_m: float) -> Solid:
    """Make one towards each face: a cone that narrows onto the pipe, closed at the back."""
    radii_m = (radius_m + _FLARE_M, radius_m + 0.002)
    return np.array([prism(face, (-_HALF_LENGTH_M, _HALF_LENGTH_M), radii_m)[:_HEAD_VERTICES] for face in range(6)])


_BARE_HEADS = _heads(0.0)
_WIDENING = _heads(1.0) - _BARE_HEADS
_WIDENING[..., 3:] = 0


def shown_speeds(real: Vector, usual: float, fastest: float) -> Vector:
    """Slow speeds down to what an eye can follow, in steps, so that parts which move nearly alike keep in step."""
    steps = np.rint(np.log2(np.maximum(abs(real), 1e-9)))
    return np.asarray(np.sign(real) * np.minimum(usual * 2 ** (steps / 2), fastest))


class Arrows:
    """Each crosses half of a block, between its middle and a face, and the next takes over from it.

    Odd and even blocks alternate along any line, and take turns to have one.
    """

    def __init__(self, appearances: Appearances, currents: list[Currents], veil: Veil, eye: Point) -> None:
        none = Currents(np.zeros((0, 3), np.int64), np.zeros(0, np.int64), *np.zeros((4, 0)))
        every = Currents(*(np.concatenate(columns) for columns in zip(none, *currents, strict=True)))
        distances_m = np.linalg.norm(every.positions - eye, axis=1)
        shows = (
            (abs(every.outflows_kg_s) > LEAST_KG_S) & (abs(every.outward_m_s) > SLOWEST_M_S) & (distances_m < _SEEN_M)
        )
        rows = np.flatnonzero(shows & ~veil.cuts_each(every.positions))
        rows = rows[np.argsort(distances_m[rows], kind="stable")[: 4 * MOST_ARROWS]]
        positions, faces, bores_m, _, outward_m_s, voids = Currents._make(column[rows] for column in every)
        self._middles, self._is_inward = positions + 0.5, outward_m_s < 0
        self._is_odd = positions.sum(axis=1) % 2
        self._ways = _STEPS[headings := faces ^ self._is_inward]
        self._speeds_m_s = shown_speeds(abs(outward_m_s), 0.45, 4.0)
        radii_m = np.maximum(bores_m / 2, THINNEST_M).astype(np.float32)
        self._heads = _BARE_HEADS[headings] + _WIDENING[headings] * radii_m[:, None, None]
        self._heads[..., 3:5] = 0.5
        self._heads[..., 6] = np.where(voids > 0.5, appearances.plain_tile(STEAM), appearances.plain_tile(WATER))[
            :, None
        ]

    def solid(self, eye: Point, time_s: float) -> Solid:
        """Return them as offsets from the eye."""
        past_middle_m = (self._speeds_m_s * time_s + self._is_odd) % 2 - 0.5
        rows = np.flatnonzero(((past_middle_m < 0) == self._is_inward) & (past_middle_m < 0.5))
        heads = self._heads[rows]
        heads[..., :3] += (self._middles[rows] - eye + self._ways[rows] * past_middle_m[rows, None])[:, None]
        return np.asarray(heads.reshape(-1, FITTING_FLOATS))
