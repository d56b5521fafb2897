"""Tags against time, with trips and accidents marked."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from components.clock import TICKS_PER_SECOND
from scrambox.report.excerpt import Excerpt, excerpt
from scrambox.report.svg import COLOURS, drawing, inline
from scrambox.report.traces import Trace
from scrambox.text import printable, shortened
from systems.inquiry.events import Event, Kind

MOST_MARKS, MOST_WORDS = 12, 8
_PREFIXED = ("W", "Pa", "J", "Bq", "Bq/m²", "Sv", "Sv/h")
_PREFIXES = dict(zip(range(-4, 7), ("p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"), strict=True))
_TIME_UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60))
_LOG_RATIO = 1000
"""A tag that spans this ratio, and mostly lies flat on the floor of a linear plot, gets a logarithmic one."""
_LOG_DECADES = 12
_CROWDED = 0.045
"""Marks within this share of the axis have one label."""
_ALIKE = 0.01
"""Events of one sort within this share have one mark."""
_LEAST_SPAN = 0.01
"""Of a plot's values, so that a steady tag looks steady."""


@dataclass
class Mark:
    tick: int
    colour: str
    text: str
    count: int = 1


@dataclass(frozen=True)
class Plot:
    title: str
    unit: str
    svg: Markup
    legend: list[tuple[str, str, str]]
    """Each line's name, its tag, and its figures."""


def marks_of(events: Sequence[Event], station: str | None, fork_tick: int | None, span_ticks: int) -> Excerpt[Mark]:
    """Mark a station's trips and accidents, or all. If there are too many, the first of each sort comes first."""
    own = [each for each in events if each.kind in (Kind.TRIP, Kind.ACCIDENT) and station in (None, *each.stations)]
    marks = [Mark(fork_tick, "note", "the what-if begins")] if fork_tick is not None else []
    latest: dict[str, Mark] = {}
    for each in own:
        is_trip, place = each.kind is Kind.TRIP, f" at {', '.join(each.stations)}" * (station is None)
        text = f"trip: {each.text.partition(',')[0]}" if is_trip else each.action.replace("_", " ").lower()
        mark = Mark(each.tick, "warn" if is_trip else "bad", text + place)
        if (earlier := latest.get(mark.text)) and mark.tick - earlier.tick <= _ALIKE * span_ticks:
            earlier.count += 1
        else:
            marks.append(mark)
            latest[mark.text] = mark
    marks.sort(key=lambda mark: mark.tick)
    firsts = {mark.text: mark for mark in reversed(marks)}
    return excerpt(marks, MOST_MARKS, lambda mark: firsts[mark.text] is not mark)


def plot(title: str, traces: Mapping[str, Trace], marks: Sequence[Mark], ticks: tuple[int, int]) -> Plot:
    """Draw traces of one unit, each of which has a value."""
    first = next(iter(traces.values()))
    low, high = min(each.low for each in traces.values()), max(each.high for each in traces.values())
    scale, unit = _prefixed(max(abs(low), abs(high)), first.unit)
    span_s = (ticks[1] - ticks[0]) / TICKS_PER_SECOND
    time_unit, unit_s = next((each for each in _TIME_UNITS if span_s >= 5 * each[1]), ("seconds", 1))
    unit_ticks = unit_s * TICKS_PER_SECOND
    with drawing():
        figure = Figure((5.2, 2.3))
        left = 0.22 if first.words else 0.11
        axes = figure.add_axes((left, 0.18, 0.97 - left, 0.73))
        for index, trace in enumerate(traces.values()):
            when, values = np.array(trace.points()).T
            steps, dot = "steps-post" if trace.words else "default", "o" if when[0] == when[-1] else ""
            colour = COLOURS[f"series{index}"]
            axes.plot(when / unit_ticks, values / scale, color=colour, linewidth=1.4, drawstyle=steps, marker=dot)
        axes.set_xlim(ticks[0] / unit_ticks, max(ticks[1], ticks[0] + 1) / unit_ticks)
        axes.set_xlabel(time_unit, labelpad=2)
        axes.grid(axis="y")
        axes.spines[["top", "left", "right"]].set_visible(False)
        if first.words:
            shown = range(0, len(first.words), math.ceil(len(first.words) / MOST_WORDS))
            axes.set_yticks(shown, [printable(shortened(first.words[index], 14)) for index in shown])
            axes.set_ylim(-0.5, len(first.words) - 0.5)
        elif len(traces) == 1 and _wants_log(first):
            unit += ", logarithmic" if unit else "logarithmic"
            axes.set_yscale("log")
            axes.set_ylim(max(low, high / 10**_LOG_DECADES) / scale / 2, high / scale * 2)
            axes.yaxis.set_minor_formatter(NullFormatter())
        else:
            middle, span = low / 2 + high / 2, max(high - low, _LEAST_SPAN * abs(high)) or 1
            axes.set_ylim((middle - 0.55 * span) / scale, (middle + 0.55 * span) / scale)
            axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        if not first.words:
            axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.5g}"))
        _draw_marks(axes, marks, unit_ticks)
        svg = inline(figure, printable(f"{title} against time"))
    return Plot(title, unit, svg, [(name, each.tag, _figures(each)) for name, each in traces.items()])


def quantity(value: float, unit: str) -> str:
    scale, prefixed = _prefixed(abs(value), unit)
    return f"{value / scale:.4g} {prefixed}".strip()


def _prefixed(size: float, unit: str) -> tuple[float, str]:
    power = math.floor(math.log10(size) / 3) if unit in _PREFIXED and 0 < size < math.inf else 0
    return (1000.0**power, _PREFIXES[power] + unit) if power in _PREFIXES else (1.0, unit)


def _wants_log(trace: Trace) -> bool:
    typical = np.nanmedian([value for _, value in trace.points()])
    return bool(trace.low > 0 and trace.high > _LOG_RATIO * trace.low and typical < 0.02 * trace.high)


def _figures(trace: Trace) -> str:
    def spell(value: float) -> str:
        return trace.words[int(value)] if trace.words else quantity(value, trace.unit)

    if spell(trace.low) == spell(trace.high):
        return f"steady at {spell(trace.high)}"
    ending = [] if math.isnan(trace.last) else [f"ends at {spell(trace.last)}"]
    return ", ".join([f"{spell(trace.low)} to {spell(trace.high)}"] * (not trace.words) + ending)


def _draw_marks(axes: Axes, marks: Sequence[Mark], unit_ticks: int) -> None:
    left, right = axes.get_xlim()
    crowds: list[tuple[float, list[int]]] = []
    for number, mark in enumerate(marks, 1):
        time, style = mark.tick / unit_ticks, "-" if mark.colour == "bad" else "--"
        axes.axvline(time, color=COLOURS[mark.colour], linewidth=0.8, linestyle=style, zorder=1.8, clip_on=False)
        if crowds and time - crowds[-1][0] < _CROWDED * (right - left) * min(len(crowds[-1][1]), 1.5):
            crowds[-1][1].append(number)
        else:
            crowds.append((time, [number]))
    for time, (first, *later) in crowds:
        label = f"{first}–{later[-1]}" if later else str(first)
        axes.text(time, 1.03, label, transform=axes.get_xaxis_transform(), ha="center", fontsize=8)
