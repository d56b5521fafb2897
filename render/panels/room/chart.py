"""One pen's strip chart."""

import math
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui, implot

from components.clock import TICKS_PER_SECOND
from components.declare import Vector
from render.control_room.pens import Pen
from render.panels.room.parts import FIXED_AXIS, PLOT_FLAGS
from render.panels.theme import DIM, SMALL_SIZE, TEXT, Colour, font, packed
from render.panels.widgets import write
from render.play.axes import limits, round_marks
from render.play.trend import envelope

SPANS = {60: "1 min", 600: "10 min", 3600: "1 h", 8 * 3600: "8 h"}
_BUCKETS = 150
"""Each segment is several triangles, which software GL feels."""
_LABEL_WIDTH = 74.0
_TIME_MARKS = 4


class Curve(NamedTuple):
    ticks: Vector
    values: Vector
    heights: Vector
    """The values, or their logarithms."""
    low: float
    high: float
    marks: dict[float, str]


def trace_curve(pen: Pen, tick: int, span_s: int) -> Curve:
    span_ticks = span_s * TICKS_PER_SECOND
    ticks, values = envelope(*pen.trace.since(tick - span_ticks), span_ticks / _BUCKETS)
    heights = np.log10(np.where(values > 0, values, np.nan)) if pen.logarithmic else values
    known = heights[np.isfinite(heights)]
    if pen.trace.words:
        low, high = min(known, default=0) - 0.5, max(known, default=0) + 0.5
        marks = {float(mark): pen.show(mark) for mark in known}
    elif pen.logarithmic:
        low, high = (math.floor(known.min() - 0.1), math.ceil(known.max() + 0.1)) if len(known) else (0, 2)
        decades = range(low, high + 1, math.ceil((high - low) / 2))
        marks = {float(decade): pen.show(10.0**decade) for decade in decades}
    else:
        low, high = limits(pen.meter, known)
        if known.min(initial=0.0) >= 0.0:
            low = max(low, -(high - low) / 12)
        marks = {mark: pen.show(mark) for mark in round_marks(low, high, pen.meter.unit)}
    return Curve(ticks, values, heights, float(low), float(high), marks)


def draw_chart(
    curve: Curve, tick: int, span_s: int, height: float, colour: Colour, cursor_s: float | None
) -> float | None:
    """Draw it with a line at an age in seconds, and return the age that the pointer is on."""
    ages_s, hovered_s = (tick - curve.ticks) / TICKS_PER_SECOND, None
    left = imgui.get_cursor_screen_pos().x + _LABEL_WIDTH
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + _LABEL_WIDTH)
    implot.push_style_var(implot.StyleVar_.plot_padding, imgui.ImVec2(0, 0))
    implot.push_style_var(implot.StyleVar_.plot_min_size, imgui.ImVec2(8, 8))
    places = []
    if implot.begin_plot("##chart", (-1, height), PLOT_FLAGS):
        bare = FIXED_AXIS | implot.AxisFlags_.no_tick_labels | implot.AxisFlags_.no_tick_marks
        implot.setup_axes("", "", bare, bare)
        implot.setup_axes_limits(-span_s, 0, curve.low, curve.high, implot.Cond_.always)
        implot.setup_axis_ticks(implot.ImAxis_.x1, -span_s, 0, _TIME_MARKS + 1)
        if curve.marks:
            implot.setup_axis_ticks(implot.ImAxis_.y1, list(curve.marks), list(curve.marks.values()))
        implot.plot_line("pen", -ages_s, curve.heights, implot.Spec(line_color=colour, line_weight=2))
        implot.plot_scatter("now", -ages_s[-1:], curve.heights[-1:], implot.Spec(line_color=colour, marker_size=3))
        if cursor_s is not None:
            x, top = implot.plot_to_pixels(-cursor_s, curve.high)
            implot.get_plot_draw_list().add_line((x, top), (x, top + height), packed(TEXT))
        if implot.is_plot_hovered():
            hovered_s = -implot.get_plot_mouse_pos().x
        top = implot.get_plot_pos().y
        places = [
            (min(max(implot.plot_to_pixels(0, mark).y, top + 6), top + height - 6), text)
            for mark, text in curve.marks.items()
        ]
        implot.end_plot()
    implot.pop_style_var(2)
    with font(size=SMALL_SIZE - 2):
        last_y = math.inf
        for y, text in sorted(places, reverse=True):
            if last_y - y > imgui.get_font_size():
                write((left - 5, last_y := y), text, DIM, (1, 0.5))
    return hovered_s


def draw_time_axis(span_s: int) -> None:
    (x, y), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x - _LABEL_WIDTH
    with font(size=SMALL_SIZE - 2):
        for mark in range(_TIME_MARKS + 1):
            share = mark / _TIME_MARKS
            write((x + _LABEL_WIDTH + share * width, y - 2), spell_age((1 - share) * span_s), DIM, (share, 0))
    imgui.dummy((1, 9))


def spell_age(age_s: float) -> str:
    size_s, unit = next((each for each in ((3600, "h"), (60, "min")) if age_s >= each[0]), (1, "s"))
    return f"-{age_s / size_s:.3g} {unit}" if age_s else "now"
