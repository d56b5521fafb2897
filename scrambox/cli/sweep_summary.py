"""A sweep's answers, in the terminal."""

import math
from collections import Counter
from collections.abc import Sequence

from blocks.values import show
from scrambox.cli.terminal import Status, complain, say, show_table
from scrambox.sweeps.measuring import ERROR, FAILED
from scrambox.sweeps.question import Threshold
from scrambox.sweeps.results import CONFIDENCE, Crossing, Point, Results, crossings, wilson_interval
from world.words import counted

_MAX_ROWS = 40
_MAX_MEASURES = 3
_MAX_CAUSES = 5


def summarize(results: Results) -> Status:
    sweep, question = results.sweep, results.question
    outcomes = Counter(run.outcome for run in results.runs)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(outcomes.items(), reverse=True))
    say(f"{sweep.target}: {counted(len(results.runs), 'run')}, {counts}\n")
    if sweep.varied:
        _show_points(results)
    elif results.measures:
        rows = ([results.label(name), *_spread(results.points[0], name)] for name in results.measures)
        show_table("", ["measure", "mean", "least", "greatest"], rows)
    _show_causes(results)
    status = Status.HELD
    if question.threshold and question.axis:
        say("")
        curves = results.curves(question.axis).items()
        found = [_answer(results, name, curve, question.axis, question.threshold) for name, curve in curves]
        status = Status.HELD if any(found) else Status.FAILED
    elif not sweep.varied and (point := results.points[0]).runs:
        say(f"\nIt fails in {point.failures:,} of {counted(len(point.runs), 'seed')}: {_share(point)}")
    for tag in question.tags:
        if (reasons := [run.unread.get(tag) for run in results.runs if run.outcome != ERROR]) and all(reasons):
            complain(f"no run could measure {tag}: {reasons[0]}")
            status = Status.BAD_INPUT
    return Status.BAD_INPUT if outcomes[ERROR] else status


def _show_points(results: Results) -> None:
    has_seeds = len(results.sweep.seeds) > 1
    measures = results.headline(_MAX_MEASURES - has_seeds)  # The share takes one's room.
    rows = []
    for point in results.points[:_MAX_ROWS]:
        if not point.runs:
            outcome = [ERROR, *[""] * has_seeds]
        elif has_seeds:
            outcome = [f"{point.failures:,} of {len(point.runs):,}", _share(point, "")]
        else:
            outcome = [point.runs[0].outcome]
        rows.append([*point.values.values(), *outcome, *(_figure(point.mean(name)) for name in measures)])
    outcome = [FAILED, f"share ({CONFIDENCE:.0%} interval)"] if has_seeds else ["outcome"]
    labels = ["mean " * has_seeds + results.label(name) for name in measures]
    show_table("", [*results.sweep.varied, *outcome, *labels], rows)
    if len(results.points) > _MAX_ROWS:
        say(f"and {len(results.points) - _MAX_ROWS:,} more; --csv has them all")


def _show_causes(results: Results) -> None:
    """Count the runs that ended at each line or error, and say how to see the first of them."""
    causes: dict[tuple[str, str], list[int]] = {}
    for number, run in enumerate(results.runs):
        if run.line or run.detail:
            causes.setdefault((run.outcome, run.line or run.detail), []).append(number)
    ranked = sorted(causes.items(), key=lambda cause: (cause[0][0], -len(cause[1])))
    for (outcome, text), numbers in ranked[:_MAX_CAUSES]:
        verb = "failed at" if outcome == FAILED else "ended in an error:"
        say(f"\n{counted(len(numbers), 'run')} {verb} {text}")
        say(f"  the first: {results.sweep.command_for(results.sweep.cases[numbers[0]])}")
    if len(ranked) > _MAX_CAUSES:
        say(f"and {counted(len(ranked) - _MAX_CAUSES, 'other cause')}; --csv has them all")


def _answer(results: Results, name: str, curve: Sequence[Point], axis: str, threshold: Threshold) -> bool:
    measure = threshold.measure
    subject = "the share that failed" if measure == FAILED else "mean " * (len(results.sweep.seeds) > 1) + measure
    subject, goal = f"with {name}, " * bool(name) + subject, _amount(results, measure, threshold.value)
    found = list(crossings(curve, threshold))
    for crossing in found:
        say(f"{subject} reaches {goal} at {_where(results, crossing, axis)}")
        if measure != FAILED and (crossing.before.failures or crossing.after.failures):
            say("  Runs beside it failed, and were measured only up to the line that failed.")
    if not found:
        means = [mean for point in curve if math.isfinite(mean := point.mean(measure))]
        ends = [_amount(results, measure, end(means)) for end in (min, max) if means]
        say(f"{subject} does not cross {goal}: {'it runs from ' + ' to '.join(ends) if means else 'it is no number'}")
    return bool(found)


def _where(results: Results, crossing: Crossing, axis: str) -> str:
    before, after = crossing.before.values[axis], crossing.after.values[axis]
    unit = before[-1] * before[-1].isalpha()
    place = before if before == after else f"{_figure(crossing.place(axis))}{unit} (between {before} and {after})"
    if not (against := results.question.against):
        return f"{axis} = {place}"
    return f"{against} = {_amount(results, against, crossing.mean(against))}, with {axis} = {place}"


def _spread(point: Point, measure: str) -> list[str]:
    if numbers := point.numbers(measure):
        return [_figure(each) for each in (point.mean(measure), min(numbers), max(numbers))]
    words = Counter(show(run.measures[measure]) for run in point.runs if measure in run.measures)
    return [", ".join(f"{count:,} {word}" for word, count in words.most_common(_MAX_CAUSES)), "", ""]


def _share(point: Point, name: str = f"{CONFIDENCE:.0%} confidence interval ") -> str:
    low, high = wilson_interval(point.failures, len(point.runs))
    digits = max(len(str(len(point.runs) - 1)) - 2, 1)  # Enough to tell one failure from none.
    return f"{point.mean(FAILED):.{digits}%} ({name}{low:.{digits}%} to {high:.{digits}%})"


def _amount(results: Results, measure: str, value: float) -> str:
    return (
        f"{_figure(100 * value)}%"
        if measure == FAILED
        else f"{_figure(value)} {results.units.get(measure, '')}".strip()
    )


def _figure(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.0f}" if 1e3 <= abs(value) < 1e7 else f"{value:.4g}"
