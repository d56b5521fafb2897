"""The part of an overlay that shows through walls."""

import numpy as np

from render.overlays.overlay import Dots, Lines, Reading
from render.overlays.scales import Classes, Ramp
from render.panels.sketch import Sketch
from render.panels.theme import CARD, TEXT, faded, packed

_MOST_LINES = 300
_NEAREST_M = 0.5
_RADIUS_LIMITS = (3.0, 9.0)
_SIDES = 10
_FAINT = faded(TEXT, 0.45)


class Tracing(Sketch):
    def reading(self, reading: Reading, scale: Ramp | Classes) -> None:
        for lines in reading.lines:
            self._nearest_lines(lines)
        for dots in reading.dots:
            self._dots(dots, scale)

    def _nearest_lines(self, lines: Lines) -> None:
        if len(lines.ends):
            nearest = np.argsort(np.square(lines.ends[:, 0] - self._eye).sum(axis=1))[:_MOST_LINES]
            self.lines(lines.ends[nearest], _FAINT if lines.is_faint else TEXT, 1.0)

    def _dots(self, dots: Dots, scale: Ramp | Classes) -> None:
        clip = (dots.places - self._eye) @ self._matrix
        seen = (clip[:, 3] > _NEAREST_M) & (abs(clip[:, :2]) < clip[:, 3:]).all(axis=1)
        clip, inks = clip[seen], scale.paint(dots.values[seen]).view("<u4").ravel()
        points = (0.5 + clip[:, :2] / clip[:, 3:] * (0.5, -0.5)) * self._area
        per_m = 0.5 * self._area[1] * np.linalg.norm(self._matrix[:, 1])
        radii, rim = np.clip(dots.radius_m * per_m / clip[:, 3], *_RADIUS_LIMITS), packed(CARD)
        discs = list(zip(points.tolist(), radii.tolist(), inks.tolist(), strict=True))
        # All rims lie beneath, so that dots which overlap run together.
        for point, radius, _ in discs:
            self._canvas.add_circle_filled(point, radius + 1, rim, _SIDES)
        for point, radius, ink in discs:
            self._canvas.add_circle_filled(point, radius, ink, _SIDES)
