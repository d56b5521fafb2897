"""The page of the core: its columns from above, and a profile up one of them."""

import math

import numpy as np
from imgui_bundle import imgui, implot

from components.declare import Vector
from render.control_room.columns import Column, CoreMap, Figure, map_core
from render.overlays.scales import HEAT_COLOURS, Ramp
from render.panels.room.parts import FIXED_AXIS, PLOT_FLAGS, bay, offer_truth
from render.panels.theme import (
    AMBER,
    BACKGROUND,
    BLUE,
    DIM,
    RAISED,
    RED,
    SMALL_SIZE,
    TEXT,
    VIOLET,
    WELL,
    Colour,
    font,
    packed,
)
from render.panels.widgets import choice, paragraph, write
from render.play.axes import limits, round_marks
from render.play.desk import Desk
from render.play.figures import figure
from render.play.game import Game
from render.play.meters import Meter
from systems.view.core import RodOnMap

_RAMP = Ramp({0.0: "", 1.0: ""}, HEAT_COLOURS[:-1], str)
_LARGEST_CELL = 130.0
_LEAST_LABELLED_CELL = 54.0
_KEY_HEIGHT = 58.0
_KEY_STEPS = 24
_LEAST_SPAN_K = 10.0


class CorePage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._figure = Figure.POWER
        self._column: Column | None = None

    def draw(self, desk: Desk) -> None:
        room = self._game.room
        if (seen := room.recent(self._look, desk, self._figure, room.show_truth)) is None:
            paragraph(f"{desk.station.name} has no fuel.", DIM)
            return
        core, values, rods = seen
        with bay("From above, with north at the top", (0.6 * imgui.get_content_region_avail().x, 0)):
            width = (imgui.get_content_region_avail().x + 2) // len(Figure) - 2
            for index, each in enumerate(Figure):
                if index:
                    imgui.same_line(0, 2)
                if choice(each.name.capitalize(), each is self._figure, width):
                    self._figure = each
            self._draw_map(core, values, rods)
        imgui.same_line()
        with bay("From bottom to top"):
            paragraph(core.figure.meaning, DIM)
            if np.isnan(values).any():
                is_heat = core.figure is Figure.TEMPERATURE
                offer_truth(self._game, "Grey has no thermocouple." if is_heat else "This needs a flux sensor.")
            self._draw_profile(core, values, rods)

    def _look(self, desk: Desk, chosen: Figure, truth: bool) -> tuple[CoreMap, Vector, dict[Column, RodOnMap]] | None:
        if (slices := self._game.box.view.core_slices(desk.station.name)) is None:
            return None
        core = map_core(desk, slices, chosen, truth)
        return core, core.by_column(), {(rod.x, rod.z): rod for rod in slices.rods}

    def _draw_map(self, core: CoreMap, values: Vector, rods: dict[Column, RodOnMap]) -> None:
        low, high = _scale(core, values)
        colours = dict(zip(core.columns, _paint((values - low) / (high - low)), strict=True))
        readings, places = dict(zip(core.columns, values.tolist(), strict=True)), np.array([*core.columns, *rods])
        (west, north), counts = places.min(axis=0).tolist(), (np.ptp(places, axis=0) + 1).tolist()
        (left, top), (width, height) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        height = max(height - _KEY_HEIGHT, 40)
        cell = min(width / counts[0], height / counts[1], _LARGEST_CELL)
        left, top = left + (width - cell * counts[0]) // 2, top + (height - cell * counts[1]) // 2
        clicked, canvas = imgui.invisible_button("core map", (max(width, 1), height)), imgui.get_window_draw_list()
        pointer = imgui.get_mouse_pos()
        hovered = west + int((pointer.x - left) // cell), north + int((pointer.y - top) // cell)
        for column in colours.keys() | rods.keys():
            x, y, colour = left + (column[0] - west) * cell, top + (column[1] - north) * cell, colours.get(column, WELL)
            canvas.add_rect_filled((x + 1, y + 1), (x + cell - 1, y + cell - 1), packed(colour))
            labelled = cell >= _LEAST_LABELLED_CELL and math.isfinite(readings.get(column, math.nan))
            if rod := rods.get(column):
                _draw_rod(
                    rod, (x + cell / 2, y + cell * (0.36 if labelled else 0.5)), cell * (0.22 if labelled else 0.33)
                )
            if labelled:
                with font("bold", SMALL_SIZE + 2 if cell > 1.8 * _LEAST_LABELLED_CELL else SMALL_SIZE - 2):
                    text, ink = figure(readings[column], core.figure.unit), BACKGROUND if colour[1] > 0.45 else TEXT
                    write((x + cell / 2, y + cell * (0.78 if rod else 0.5)), text, ink)
            if column == self._column:
                canvas.add_rect((x + 1, y + 1), (x + cell - 1, y + cell - 1), packed(TEXT), thickness=3)
        is_on_core = imgui.is_item_hovered() and (hovered in colours or hovered in rods)
        if is_on_core:
            imgui.set_tooltip(_describe(hovered, readings.get(hovered), core.figure.unit, rods.get(hovered)))
        if clicked:
            self._column = hovered if is_on_core and hovered != self._column else None
        _draw_key(low, high, core.figure.unit, bool(np.isfinite(values).any()))

    def _draw_profile(self, core: CoreMap, values: Vector, rods: dict[Column, RodOnMap]) -> None:
        column, unit = self._column if self._column in core.columns else None, core.figure.unit
        if column:
            paragraph(_describe(column, float(values[core.columns.index(column)]), unit, rods.get(column)))
        else:
            paragraph("Click a column to compare it with the mean.")
        curves = {"Mean": (core.profile(None), VIOLET if self._game.room.show_truth else BLUE)}
        curves |= {"This column": (core.profile(column), TEXT)} if column else {}
        if not len(known := np.concatenate([figures for (_, figures), _ in curves.values()])):
            return
        low, high = _scale(core, known) if core.figure is Figure.TEMPERATURE else (0.0, float(known.max()) or 1.0)
        marks, top_m = round_marks(low, high, unit), float((core.heights_m + core.thicknesses_m / 2).max())
        with font(size=SMALL_SIZE - 2):
            if implot.begin_plot("##profile", (-1, -1), PLOT_FLAGS & ~implot.Flags_.no_legend):
                title = core.figure.name.lower() + " in a metre of one column" * core.figure.adds_up
                implot.setup_axes(title, "height, m", FIXED_AXIS, FIXED_AXIS)
                implot.setup_axes_limits(low, high + 0.1 * (high - low), 0, top_m, implot.Cond_.always)
                implot.setup_axis_ticks(implot.ImAxis_.x1, marks, [figure(mark, unit) for mark in marks])
                implot.setup_legend(
                    implot.Location_.south, implot.LegendFlags_.outside | implot.LegendFlags_.horizontal
                )
                for label, ((heights_m, figures), colour) in curves.items():
                    spec = implot.Spec(line_color=colour, line_weight=2, marker=implot.Marker_.circle, marker_size=2.5)
                    implot.plot_line(label, figures, heights_m, spec)
                implot.end_plot()


def _scale(core: CoreMap, values: Vector) -> tuple[float, float]:
    """All but temperature count from zero, so that an even core looks even."""
    known = values[np.isfinite(values)]
    if core.figure is Figure.TEMPERATURE:
        return limits(Meter("", "", "K", _LEAST_SPAN_K), known)
    return 0.0, float(known.max(initial=0.0)) or 1.0


def _paint(shares: Vector) -> list[Colour]:
    return [
        (red, green, blue, 1.0) if known else WELL for red, green, blue, known in (_RAMP.paint(shares) / 255).tolist()
    ]


def _draw_rod(rod: RodOnMap, centre: tuple[float, float], radius: float) -> None:
    """The ring fills clockwise as the rod goes in."""
    canvas, thickness = imgui.get_window_draw_list(), max(0.24 * radius, 2.0)
    canvas.add_circle_filled(centre, radius + 2, packed(BACKGROUND))
    for share, colour in ((1.0, RAISED if rod.driven else RED), (rod.insertion, TEXT if rod.driven else AMBER)):
        canvas.path_arc_to(centre, radius - thickness / 2, -math.pi / 2, math.tau * (share - 0.25))
        canvas.path_stroke(packed(colour), thickness=thickness)
    if radius >= 9:
        write(centre, str(rod.bank), TEXT)


def _draw_key(low: float, high: float, unit: str, is_known: bool) -> None:
    (x, y), width, canvas = (
        imgui.get_cursor_screen_pos(),
        imgui.get_content_region_avail().x,
        imgui.get_window_draw_list(),
    )
    imgui.dummy((1, 26))
    with font(size=SMALL_SIZE - 2):
        if is_known:
            for step, colour in enumerate(_paint(np.linspace(0, 1, _KEY_STEPS))):
                ends = (x + width * step // _KEY_STEPS, y + 2), (x + width * (step + 1) // _KEY_STEPS, y + 10)
                canvas.add_rect_filled(*ends, packed(colour))
            for share in (0.0, 0.5, 1.0):
                write((x + share * width, y + 13), figure(low + share * (high - low), unit), DIM, (share, 0))
        imgui.text_colored(DIM, "A ring is a rod, with the number of its bank. It fills as the rod goes in.")


def _describe(column: Column, value: float | None, unit: str, rod: RodOnMap | None) -> str:
    reading = "no fuel" if value is None else figure(value if math.isfinite(value) else None, unit)
    text = f"x {column[0]}, z {column[1]}: {reading}"
    if rod:
        text += f"\nRod of bank {rod.bank}, {100 * (1 - rod.insertion):.1f} % withdrawn" + ", with no drive" * (
            not rod.driven
        )
    return text
