"""A sweep as a picture: measures against the varied value, or their spread over the seeds."""

import io
import math
import warnings
from collections.abc import Sequence
from itertools import islice
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from scrambox.sweeps.measuring import FAILED, HELD
from scrambox.sweeps.results import CONFIDENCE, Point, Results, crossings, wilson_interval
from scrambox.sweeps.values import as_quantity
from scrambox.text import printable, shortened

MAX_PANELS = 3
MAX_CURVES = 10
"""As many as there are colours."""

_RED, _BLUE = "#c0392b", "#1f77b4"
# Labels hold users' text, in which a dollar sign is only a dollar sign.
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.formatter.useoffset": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.25,
    "font.size": 9,
    "svg.hashsalt": "scrambox",
}
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot_bytes(results: Results, file_format: str) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(results).savefig(stream := io.BytesIO(), format=file_format, dpi=100, metadata=_UNDATED[file_format])
    return stream.getvalue()


def draw(results: Results) -> Figure:
    sweep, question = results.sweep, results.question
    measures = [name for name in results.headline(MAX_PANELS + 1) if name != question.against]
    asked = question.threshold and question.threshold.measure
    if asked == FAILED or not measures or not sweep.varied or any(point.failures for point in results.points):
        measures.insert(1 if asked in measures else 0, FAILED)
    measures = measures[:MAX_PANELS]
    figure = Figure((7, 1.2 + 1.9 * len(measures)), layout="constrained")
    panels = figure.subplots(len(measures), sharex=bool(sweep.varied), squeeze=False)[:, 0]
    fixed = [f"{key}={value}" for key, value in sweep.fixed.items()]
    seeds = [f"{len(sweep.seeds):,} seeds"] * (len(sweep.seeds) > 1)
    figure.suptitle(_fit(", ".join([sweep.target.name, *fixed, *seeds]), 80), fontweight="bold")
    for panel, measure in zip(panels, measures, strict=True):
        if sweep.varied:
            _draw_curves(panel, results, measure, is_first=panel is panels[0])
            panel.label_outer()
        elif measure == FAILED:
            _draw_running_share(panel, results.points[0])
        else:
            _draw_spread(panel, results, measure)
    return figure


def _draw_curves(panel: Axes, results: Results, measure: str, is_first: bool) -> None:
    question, varied = results.question, results.sweep.varied
    axis, against, threshold = question.axis or next(iter(varied)), question.against, question.threshold
    curves = results.curves(axis)
    lines: list[Line2D] = []
    for curve in islice(curves.values(), MAX_CURVES):
        places = [each.mean(against) if against else each.place(axis) for each in curve]
        if not question.axis:
            places = [number + 0.04 * len(lines) for number in range(len(curve))]
        style = "o-" if question.axis else "o"
        lines += panel.plot(places, [each.mean(measure) for each in curve], style, markersize=3.5, linewidth=1.3)
        if len(results.sweep.seeds) > 1:
            lows, highs = zip(*(_band(each, measure) for each in curve), strict=True)
            panel.vlines(places, lows, highs, color=lines[-1].get_color(), alpha=0.4, linewidth=2.5)
        if threshold and threshold.measure == measure:
            panel.axhline(threshold.value, color=_RED, linewidth=0.9, linestyle="--")
            for crossing in crossings(curve, threshold):
                spot = crossing.mean(against) if against else crossing.place(axis), threshold.value
                panel.plot(*spot, "D", color=_RED, markersize=5)
                if len(curves) == 1:  # Several would overlap.
                    panel.annotate(f"{spot[0]:.4g}", spot, (7, -12), textcoords="offset points", color=_RED)
    if not question.axis:
        panel.set_xticks(range(len(varied[axis])), [_fit(value, 20) for value in varied[axis]])
        panel.margins(x=0.15)
    unit = quantity[1] if question.axis and (quantity := as_quantity(varied[axis][0])) else ""
    panel.set_xlabel(_fit(results.label(against) if against else axis + f" ({unit})" * bool(unit), 80))
    if measure == FAILED:
        _as_share(panel, len(results.sweep.seeds) > 1)
    else:
        spread = ": mean, and least to greatest" * (len(results.sweep.seeds) > 1)
        panel.set_title(_fit(results.label(measure), 60) + spread, loc="left")
    if is_first and len(curves) > 1:
        title = f"the first {MAX_CURVES} of {len(curves):,}" if len(curves) > MAX_CURVES else None
        names = [_fit(name, 36) for name in islice(curves, MAX_CURVES)]
        panel.figure.legend(lines, names, title=title, loc="outside right center", frameon=False, fontsize=8)


def _draw_running_share(panel: Axes, point: Point) -> None:
    """Show how the estimate settles as seeds are added."""
    failures, shares, bands = 0, [], []
    for count, run in enumerate(point.runs, 1):
        failures += run.outcome == FAILED
        shares.append(failures / count)
        bands.append(wilson_interval(failures, count))
    counts = range(1, len(shares) + 1)
    panel.plot(counts, shares, color=_RED)
    panel.fill_between(counts, [low for low, _ in bands], [high for _, high in bands], color=_RED, alpha=0.15, lw=0)
    panel.set_xlabel("seeds so far")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    _as_share(panel, True)
    if bands:
        panel.set_title(f"{shares[-1]:.1%} ({bands[-1][0]:.1%} to {bands[-1][1]:.1%})", loc="right", color=_RED)


def _draw_spread(panel: Axes, results: Results, measure: str) -> None:
    runs = results.points[0].runs
    groups = [Point({}, [run for run in runs if run.outcome == outcome]).numbers(measure) for outcome in (HELD, FAILED)]
    finite = [list(filter(math.isfinite, group)) for group in groups]
    panel.hist(finite, _bin_edges([*finite[0], *finite[1]]), stacked=True, color=[_BLUE, _RED], label=[HELD, FAILED])
    panel.set_xlabel(_fit(results.label(measure), 80))
    panel.set_ylabel("runs")
    panel.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    panel.legend(frameon=False)


def _bin_edges(numbers: Sequence[float], bins: int = 24) -> list[float]:
    low, high = min(numbers, default=0.0), max(numbers, default=0.0)
    margin = max((high - low) * 0.01, abs(high) * 1e-6) or 1.0  # Values may differ only in their last bits.
    return [low - margin + (high - low + 2 * margin) * count / bins for count in range(bins + 1)]


def _band(point: Point, measure: str) -> tuple[float, float]:
    if not (numbers := point.numbers(measure)):
        return math.nan, math.nan
    return wilson_interval(point.failures, len(numbers)) if measure == FAILED else (min(numbers), max(numbers))


def _as_share(panel: Axes, has_interval: bool) -> None:
    panel.set_title("share that failed" + f", with its {CONFIDENCE:.0%} interval" * has_interval, loc="left")
    panel.set_ylim(-0.04, 1.04)
    panel.yaxis.set_major_formatter(PercentFormatter(1))


def _fit(text: str, characters: int) -> str:
    return shortened(printable(text).replace("\n", "\\n"), characters)
