"""The part of an overlay that shows through walls."""

import numpy as np

from components.declare import Integers, Vector
from render.overlays.overlay import Dots, Reading
from render.overlays.scales import Classes, Ramp
from render.panels.sketch import Sketch
from render.panels.theme import CARD, TEXT, packed

MOST_DOTS = 600
MOST_LINES = 600
_NEAREST_M = 0.5
_RADIUS_LIMITS = (2.5, 9.0)
_FAINT = (*TEXT[:3], 0.35)


class Tracing(Sketch):
    def reading(self, reading: Reading, scale: Ramp | Classes) -> None:
        for lines in reading.lines:
            if len(lines.ends):
                shown = lines.ends[self._nearest(lines.ends[:, 0], MOST_LINES)]
                self.lines(shown, _FAINT if lines.is_faint else TEXT, 1.0)
        for dots in reading.dots:
            self.dots(dots, scale)

    def dots(self, dots: Dots, scale: Ramp | Classes) -> None:
        clip = (dots.places - self._eye) @ self._matrix
        seen = np.flatnonzero((clip[:, 3] > _NEAREST_M) & (abs(clip[:, :2]) < clip[:, 3:]).all(axis=1))
        seen = seen[self._nearest(dots.places[seen], MOST_DOTS)]
        clip, inks = clip[seen], scale.paint(dots.values[seen]).view("<u4").ravel()
        points = (0.5 + clip[:, :2] / clip[:, 3:] * (0.5, -0.5)) * self._area
        per_m = 0.5 * self._area[1] * np.linalg.norm(self._matrix[:, 1])
        radii, rim = np.clip(dots.radius_m * per_m / clip[:, 3], *_RADIUS_LIMITS), packed(CARD)
        discs = list(zip(points.tolist(), radii.tolist(), inks.tolist(), strict=True))
        # All rims lie beneath, so that dots which overlap run together.
        for point, radius, _ in discs:
            self._canvas.add_circle_filled(point, radius + 1, rim)
        for point, radius, ink in discs:
            self._canvas.add_circle_filled(point, radius, ink)

    def _nearest(self, places: Vector, most: int) -> Integers:
        """Choose the nearest few, and keep their order."""
        return np.sort(np.argsort(np.square(places - self._eye).sum(axis=1))[:most])
