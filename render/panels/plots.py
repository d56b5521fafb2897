"""The reactor panel's two plots."""

import math

import numpy as np
from imgui_bundle import imgui, implot

from render.panels.theme import AMBER, BLUE, DIM, GREEN, SMALL_SIZE, font
from render.panels.widgets import choice
from render.play.approach import Against
from render.play.axes import limits
from render.play.desk import Desk
from render.play.meters import POWER
from render.play.trend import TREND_S

_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs
_ALWAYS = implot.Cond_.always
_MOST_LABELS = 5


def draw_trend(desk: Desk, tick: int, height: float) -> None:
    """Plot the chosen instrument. Power is on a logarithmic scale, on which a steady period is a straight line."""
    meter = desk.plotted
    ages_min, values = desk.trend.series(meter, tick)
    if meter == POWER:
        ages_min, values = ages_min[values > 0], np.log10(values[values > 0])
        least, most = (math.floor(values.min() - 0.1), math.ceil(values.max() + 0.1)) if len(values) else (0, 3)
        low, high = float(least), float(most)
        marks = [*map(float, range(least, most + 1, math.ceil((most - least + 1) / _MOST_LABELS)))]
        names = [meter.show(10.0**mark) for mark in marks]
    else:
        low, high = limits(meter, values)
        marks = [low + share * (high - low) for share in (1 / 12, 1 / 2, 11 / 12)]
        names = [meter.show(mark) for mark in marks]
    colour = GREEN if meter == POWER else BLUE
    with font(size=SMALL_SIZE - 2):
        if implot.begin_plot("trend", (-1, height), _FLAGS):
            implot.setup_axes_limits(-TREND_S / 60, 0.25, low, high, _ALWAYS)
            minutes = range(-TREND_S // 60 + 2, 1, 2)
            labels = [f"{minute} min" if minute else "now" for minute in minutes]
            implot.setup_axis_ticks(implot.ImAxis_.x1, [float(minute) for minute in minutes], labels)
            implot.setup_axis_ticks(implot.ImAxis_.y1, marks, names)
            implot.plot_line("trend", ages_min, values, implot.Spec(line_color=colour, line_weight=2))
            implot.plot_scatter("now", ages_min[-1:], values[-1:], implot.Spec(line_color=colour, marker_size=2.5))
            if meter != POWER:
                implot.plot_text(meter.name, -TREND_S / 60, high, (imgui.calc_text_size(meter.name).x / 2 + 6, 10))
            elif desk.station.rated_power_w > 0:
                rated = np.array([math.log10(desk.station.rated_power_w)])
                spec = implot.Spec(line_color=AMBER, flags=implot.InfLinesFlags_.horizontal)
                implot.plot_inf_lines("rated", rated, spec)
            implot.end_plot()


def draw_approach(desk: Desk, count_key: str) -> None:
    approach = desk.approach
    if imgui.button(f"Take a count ({count_key})"):
        desk.take_count()
    imgui.same_line()
    if imgui.button("Clear"):
        approach.counts.clear()
    for against in Against:
        imgui.same_line(0, 6 if against is Against.FUEL else 24)
        if choice(f"by {against.name.lower()}", approach.against is against):
            approach.against = against
    critical_at = approach.critical_at()
    imgui.text_colored(DIM if critical_at is None else AMBER, approach.verdict())
    xs, ys = np.array(approach.points(), np.float64).reshape(-1, 2).T.copy()
    with font(size=SMALL_SIZE - 2):
        if implot.begin_plot("approach", (-1, -1), _FLAGS):
            right = approach.extent()
            implot.setup_axes(approach.against.value, "1/M")
            implot.setup_axes_limits(-0.02 * right, 1.04 * right, 0, 1.08 * ys.max(initial=1), _ALWAYS)
            if critical_at is not None:
                ahead = np.array([xs[-1], critical_at]), np.array([ys[-1], 0.0])
                implot.plot_line("ahead", *ahead, implot.Spec(line_color=AMBER, line_weight=1.5))
            implot.plot_line("curve", xs, ys, implot.Spec(line_color=BLUE, line_weight=2))
            implot.plot_scatter("counts", xs, ys, implot.Spec(line_color=BLUE, marker=implot.Marker_.circle))
            implot.end_plot()
