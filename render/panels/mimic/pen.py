"""Shapes in a diagram's own units, recorded once as ImGui's calls and then played in every frame."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from imgui_bundle import imgui

from render.control_room.mimic.geometry import Point, Rect
from render.panels.theme import Colour, font, packed

_LIST = imgui.ImDrawList
_LEAST_TEXT = 7.0
"""Smaller text is only a smudge, and is left out."""
_ink = lru_cache(maxsize=256)(packed)


def blend(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, _ = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, 1.0


@lru_cache(maxsize=2048)
def _text_width(text: str, face: str, pixels: float) -> float:
    with font(face, pixels):
        return imgui.calc_text_size(text).x


class Pen:
    def __init__(self, origin: Point = (0.0, 0.0), scale: float = 1.0) -> None:
        self.origin, self.scale = origin, scale
        self._calls: list[tuple[Callable[..., None], tuple[Any, ...]]] = []
        self._fonts = {}
        for face in ("plain", "bold"):
            with font(face):
                self._fonts[face] = imgui.get_font()

    def play(self) -> None:
        canvas = imgui.get_window_draw_list()
        for call, arguments in self._calls:
            call(canvas, *arguments)

    def at(self, x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(self.origin[0] + x * self.scale, self.origin[1] + y * self.scale)

    def pixel(self, x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(round(self.origin[0] + x * self.scale), round(self.origin[1] + y * self.scale))

    def box(self, rect: Rect, colour: Colour, rounding: float = 0.0, corners: int = 0) -> None:
        low, high = self.pixel(*rect[:2]), self.pixel(*rect[2:])
        self._calls.append((_LIST.add_rect_filled, (low, high, _ink(colour), rounding * self.scale, corners)))

    def frame(self, rect: Rect, colour: Colour, rounding: float = 0.0, thickness: float = 1.5) -> None:
        low, high = self.pixel(*rect[:2]), self.pixel(*rect[2:])
        self._calls.append((_LIST.add_rect, (low, high, _ink(colour), rounding * self.scale, self._width(thickness))))

    def bar(self, span: Rect, colour: Colour, thickness: float) -> None:
        """Draw a level or upright line of two triangles, on whole pixels so that all are equally thick."""
        half = max(round(thickness * self.scale / 2), 1)
        low, high = self.pixel(*span[:2]), self.pixel(*span[2:])
        corners = imgui.ImVec2(low.x - half, low.y - half), imgui.ImVec2(high.x + half, high.y + half)
        self._calls.append((_LIST.add_rect_filled, (*corners, _ink(colour))))

    def line(self, points: Iterable[Point], colour: Colour, thickness: float = 1.5, flags: int = 0) -> None:
        places = [self.at(*point) for point in points]
        self._calls.append((_LIST.add_polyline, (places, _ink(colour), self._width(thickness), flags)))

    def shape(self, points: list[Point], fill: Colour, edge: Colour | None = None) -> None:
        """The points go round a convex shape, either way."""
        (ax, ay), (bx, by), (cx, cy) = points[:3]
        # ImGui smooths the edge only of what runs clockwise.
        points = points if (bx - ax) * (cy - by) > (by - ay) * (cx - bx) else points[::-1]
        self._calls.append((_LIST.add_convex_poly_filled, ([self.at(*point) for point in points], _ink(fill))))
        if edge:
            self.line(points, edge, 1.2, imgui.ImDrawFlags_.closed.value)

    def disc(self, middle: Point, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        place, radius = self.at(*middle), radius * self.scale
        self._calls.append((_LIST.add_circle_filled, (place, radius, _ink(fill))))
        if edge:
            self._calls.append((_LIST.add_circle, (place, radius, _ink(edge), 0, self._width(1.5))))

    def text(self, rect: Rect, text: str, colour: Colour, size: float, face: str = "plain", align: float = 0.5) -> None:
        """Write one line in the middle of a box, or at an end of it. What is too wide for it is made smaller."""
        typeface, pixels = self._fonts[face], float(round(size * self.scale + 0.25))
        room = (rect.width + 4) * self.scale
        while pixels >= _LEAST_TEXT:
            if (width := _text_width(text, face, pixels)) <= room:
                anchor = self.at(rect.left + align * rect.width, rect.middle[1])
                place = imgui.ImVec2(round(anchor.x - align * width), round(anchor.y - pixels / 2))
                self._calls.append((_LIST.add_text, (typeface, pixels, place, _ink(colour), text)))
                return
            pixels -= 1

    def _width(self, thickness: float) -> float:
        return max(thickness * self.scale, 1.0)
