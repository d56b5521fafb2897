"""The annunciators' tiles, and their button."""

import math

from imgui_bundle import imgui

from render.control_room.mimic.annunciators import Lamp, Tile
from render.control_room.mimic.geometry import Rect
from render.control_room.mimic.sizes import in_two_lines
from render.control_room.wording import TRIPS, spell_name
from render.panels.mimic.pen import Pen, blend
from render.panels.theme import AMBER, BACKGROUND, DIM, RAISED, SCRAM, SMALL_SIZE, TEXT, WELL, font
from render.panels.widgets import paragraph

_TILE = (76.0, 30.0)
_GAP = 2.0
_BUTTON_WIDTH = 88.0
_MOST_ROWS = 4
_TEXT_SIZE = 12.0
_TITLES = {
    "TRIP": "REACTOR TRIP",
    "MANUAL": "MANUAL SCRAM",
    "LOW_SG_LEVEL": "LOW BOILER LEVEL",
    "HIGH_PRIMARY_PRESSURE": "HIGH PRESSURE",
    "LOW_PRIMARY_PRESSURE": "LOW PRESSURE",
    "LOW_COOLANT_FLOW": "LOW FLOW",
    "HIGH_COOLANT_TEMP": "COOLANT TOO HOT",
    "HIGH_FUEL_TEMP": "FUEL TOO HOT",
    "HIGH_CONTAINMENT_PRESSURE": "CONTAINMENT PRESSURE",
    "LOSS_OF_DRIVE_POWER": "DRIVE OR PUMP LOST",
    "UNAUTHORIZED_INTERFERENCE": "INTERFERENCE",
}
"""For the names that would not fit, or that say little."""


def title_of(tile: Tile) -> str:
    return _TITLES.get(tile.name) or tile.name.replace("_", " ")


class TilePanel:
    def __init__(self) -> None:
        self._shown: object = None
        self._pen: Pen | None = None

    def draw(self, tiles: list[Tile]) -> bool:
        """Say whether Acknowledge was pressed."""
        left, top = imgui.get_cursor_screen_pos()
        width = imgui.get_content_region_avail().x - _BUTTON_WIDTH
        columns = max(int(width // _TILE[0]), 1)
        rows = min(math.ceil(len(tiles) / columns), _MOST_ROWS)
        if len(tiles) > rows * columns:  # The dark give up their places first.
            kept = sorted(tiles, key=lambda tile: (not tile.first_out, tile.lamp is Lamp.DARK, tile.lamp is Lamp.LIT))
            tiles = [tile for tile in tiles if tile in kept[: rows * columns]]
        pitch = width / columns
        cell = Rect(0, 0, pitch - _GAP, _TILE[1] - _GAP)
        places = [
            cell.moved(left + at % columns * pitch, top + at // columns * _TILE[1]) for at in range(rows * columns)
        ]
        waiting = any(tile.lamp is Lamp.FLASHING for tile in tiles)
        is_bright = waiting and imgui.get_time() % 1.0 < 0.6
        if self._pen is None or self._shown != (tiles, places, is_bright):
            self._shown, self._pen = (tiles, places, is_bright), Pen()
            for place in places[len(tiles) :]:
                self._pen.box(place, blend(BACKGROUND, WELL, 0.5))
            for tile, place in zip(tiles, places, strict=False):
                _draw_tile(self._pen, tile, place, is_bright)
        self._pen.play()
        if imgui.is_window_hovered():
            pointer = imgui.get_mouse_pos()
            for tile, place in zip(tiles, places, strict=False):
                if place.holds((pointer.x, pointer.y)):
                    _explain(tile)
        imgui.set_cursor_screen_pos((left + width, top))
        imgui.push_style_color(imgui.Col_.button, blend(WELL, AMBER, 0.4) if waiting else WELL)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
        with font("bold", SMALL_SIZE - 1):
            is_pressed = imgui.button("Acknowledge", (_BUTTON_WIDTH, rows * _TILE[1] - _GAP))
        imgui.pop_style_var()
        imgui.pop_style_color()
        return is_pressed


def _draw_tile(pen: Pen, tile: Tile, place: Rect, is_bright: bool) -> None:
    """The first out is white in a red frame."""
    fill, ink = (TEXT, SCRAM) if tile.first_out else (SCRAM, TEXT) if tile.urgent else (AMBER, BACKGROUND)
    if tile.lamp is Lamp.DARK:
        fill, ink = WELL, blend(RAISED, DIM, 0.6)
    elif tile.lamp is Lamp.FLASHING and not is_bright:
        fill, ink = blend(WELL, fill, 0.3), TEXT
    pen.box(place, fill)
    if tile.first_out:
        pen.frame(place, SCRAM, 0, 2)
    lines = in_two_lines(title_of(tile).split())
    for row, line in enumerate(lines):
        middle = place.middle[1] + (row - (len(lines) - 1) / 2) * (_TEXT_SIZE - 1)
        pen.text(Rect(place.left + 3, middle, place.right - 3, middle), line[:16], ink, _TEXT_SIZE, "bold")


def _explain(tile: Tile) -> None:
    state = "Its cause stands." if tile.standing else "Normal." if tile.lamp is Lamp.DARK else "It has come in."
    if imgui.begin_tooltip():
        with font("bold"):
            imgui.text(TRIPS.get(tile.name) or spell_name(tile.name))
        with font(size=SMALL_SIZE):
            paragraph("First out: this is what tripped the reactor." if tile.first_out else state, TEXT, 320)
            if tile.detail:
                paragraph(tile.detail, DIM, 320)
        imgui.end_tooltip()
