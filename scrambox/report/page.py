"""Putting a report together."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scrambox.report.dossier import MOST_CHAPTERS, Run
from scrambox.report.excerpt import Excerpt, excerpt
from scrambox.report.maps import Atlas, draw_atlas
from scrambox.report.pictures import Pair, plan_pair, take_pictures
from scrambox.report.plots import Mark, Plot, marks_of, plot, quantity
from scrambox.report.study import StationStudy, Study, study_run
from scrambox.scenarios.expectations import Expectation, Verdict
from scrambox.text import printable, shortened
from systems.inquiry.events import Kind
from world.words import counted, spell_time

MOST_RUNS, MOST_ROWS, MOST_CHARACTERS = 500, 100, 1000
_STUDY_SHARE = 0.8
"""Of the progress that is shown. The rest is for the pictures."""


@dataclass(frozen=True)
class Sheet:
    """The plots of the watched tags, or of one station."""

    station: StationStudy | None
    plots: list[Plot]
    marks: Excerpt[Mark]


@dataclass(frozen=True)
class Chapter:
    run: Run
    study: Study
    expectations: Excerpt[Expectation]
    sheets: list[Sheet]
    atlas: Atlas | None
    pair: Pair | None


def write_report(path: Path, runs: Sequence[Run], on_progress: Callable[[float], None] = lambda share: None) -> None:
    """Write one page. Runs that went badly come first, and are the last to be cut."""
    runs = sorted(runs, key=lambda run: not run.outcome.is_bad)
    told = runs[:MOST_CHAPTERS]

    def show_share(index: int, share: float) -> None:
        on_progress(_STUDY_SHARE * (index + share) / len(told))

    chapters = [_chapter(run, study_run(run, partial(show_share, index))) for index, run in enumerate(told)]
    take_pictures([each.pair for each in chapters if each.pair])
    outcomes = Counter(run.outcome for run in runs)
    listed = Excerpt(runs[:MOST_RUNS], len(runs))
    page = _templates().get_template("page.html").render(runs=listed, chapters=chapters, outcomes=outcomes)
    path.write_text(page, encoding="utf-8")


def _chapter(run: Run, study: Study) -> Chapter:
    ticks, sheets = (study.first_tick, study.last_tick), []
    if blank := [each.tag for each in study.watched if math.isinf(each.low)]:
        study.notes.append(f"These never had a finite value to plot: {', '.join(blank)}.")
    marks = marks_of(study.events, None, run.fork_tick, ticks[1] - ticks[0])
    if plots := [plot(each.tag, {"": each}, marks.items, ticks) for each in study.watched if each.tag not in blank]:
        sheets.append(Sheet(None, plots, marks))
    for station in study.stations:
        marks = marks_of(study.events, station.info.name, run.fork_tick, ticks[1] - ticks[0])
        plots = [plot(title, traces, marks.items, ticks) for title, traces in station.filled_plots().items()]
        sheets.append(Sheet(station, plots, marks))
    expectations = excerpt(run.expectations, MOST_ROWS, lambda each: each.verdict is not Verdict.FAILED)
    atlas = draw_atlas(study.land) if study.land else None
    return Chapter(run, study, expectations, sheets, atlas, plan_pair(run.world, study) if run.world else None)


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("scrambox.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_fit_to_show,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"time": spell_time, "counted": counted, "quantity": quantity, "thousands": "{:,}".format}
    environment.globals |= {"Kind": Kind, "excerpt": partial(excerpt, most=MOST_ROWS)}
    return environment


def _fit_to_show(value: object) -> object:
    return value if isinstance(value, Markup) else printable(shortened(str(value), MOST_CHARACTERS))
