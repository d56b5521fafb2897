"""Lines, boxes and labels at places in the world, drawn over whatever stands before them."""

import itertools
from collections.abc import Iterable

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike

from render.overlays.overlay import Mark
from render.panels.theme import AMBER, CARD, MARGIN, RED, SMALL_SIZE, Colour, Pair, faded, font, packed
from render.scene.camera import Camera, Point
from world.space import Box

_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = np.array([pair for pair in itertools.combinations(range(8), 2) if (pair[0] ^ pair[1]).bit_count() == 1])
_NEAREST_M = 0.2
_STEM = 26.0


class Sketch:
    def __init__(self, camera: Camera, area: Pair) -> None:
        self._eye, self._matrix, self._area = camera.eye, camera.matrix(area[0] / area[1])[:, :3].T, area
        self._canvas = imgui.get_background_draw_list()

    def point(self, point: Point) -> Pair | None:
        """Return where a point lies in the picture, if it does."""
        right, up, _, ahead_m = np.subtract(point, self._eye) @ self._matrix
        if ahead_m < _NEAREST_M or max(abs(right), abs(up)) > ahead_m:
            return None
        return float(0.5 + right / ahead_m / 2) * self._area[0], float(0.5 - up / ahead_m / 2) * self._area[1]

    def lines(self, ends: ArrayLike, colour: Colour, thickness: float = 2.0) -> None:
        """Draw lines, each given by two points. A dark rim keeps them clear against anything."""
        clip = (np.reshape(ends, (-1, 2, 3)) - self._eye) @ self._matrix
        clip = clip[clip[:, :, 3].max(axis=1, initial=0) > _NEAREST_M]
        behind_m, length_m = np.maximum(_NEAREST_M - clip[:, :, 3:], 0), abs(clip[:, :1, 3:] - clip[:, 1:, 3:])
        clip += (clip[:, ::-1] - clip) * behind_m / np.maximum(length_m, 1e-9)
        points = ((0.5 + clip[:, :, :2] / clip[:, :, 3:] * (0.5, -0.5)) * self._area).tolist()
        self._stroke(points, colour, thickness)

    def box(self, box: Box, colour: Colour, thickness: float = 2.0) -> None:
        self.lines((_CORNERS * box.shape + box.low)[_EDGES], colour, thickness)

    def label(self, point: Point, text: str, colour: Colour) -> None:
        """Write on a stem that stands on a point."""
        if (foot := self.point(point)) is None:
            return
        x, bottom = foot
        self._stroke([(foot, (x, bottom - _STEM))], colour, 2.0)
        with font("bold", SMALL_SIZE):
            width, height = imgui.calc_text_size(text)
            left, y = min(max(x - width / 2, MARGIN), self._area[0] - width - MARGIN), bottom - _STEM - height - 3
            self._canvas.add_rect_filled((left - 7, y - 3), (left + width + 7, y + height + 3), packed(CARD), 4)
            self._canvas.add_text((left, y), packed(colour), text)

    def marks(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            (x, y, z), colour = mark.position, RED if mark.is_alarm else AMBER
            self.box(Box(mark.position, mark.position), colour)
            self.label((x + 0.5, y + 1, z + 0.5), mark.text, colour)

    def _stroke(self, lines: list[tuple[Pair, Pair]], colour: Colour, thickness: float) -> None:
        self._canvas.push_clip_rect((0, 0), self._area)
        for ink, width in ((packed(faded(CARD, CARD[3] * colour[3])), thickness + 2), (packed(colour), thickness)):
            for start, end in lines:
                self._canvas.add_line(start, end, ink, width)
        self._canvas.pop_clip_rect()
