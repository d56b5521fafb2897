"""`scrambox sweep`."""

import unicodedata
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from components.errors import BadInput
from saves.disk import explained, located, replacing
from scrambox.cli.cluster import Lost
from scrambox.cli.options import blamed, read_assignments
from scrambox.cli.outputs import require_writable, spare_users_work
from scrambox.cli.progress import progress_bar
from scrambox.cli.sweep_summary import summarize
from scrambox.cli.terminal import Status, note, say
from scrambox.cli.workers import check_workers, results_as_done
from scrambox.sweeps.measuring import ERROR, HELD, Run, measure
from scrambox.sweeps.plan import Sweep
from scrambox.sweeps.question import Question
from scrambox.sweeps.record import Record
from scrambox.sweeps.results import Results
from scrambox.sweeps.table import csv_bytes
from scrambox.sweeps.values import read_seeds, read_values
from world.words import counted

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_SAME_ERRORS = 8
"""If this many runs end in one error before any gives a result, the scenario itself is at fault."""


@dataclass(frozen=True)
class Options:
    csv: Path | None
    plot: Path | None
    overwrite: bool
    fresh: bool
    jobs: int | None
    scheduler: str | None


def plan_sweep(target: Path, seeds: str | None, variations: Sequence[str], assignments: Sequence[str]) -> Sweep:
    varied: dict[str, list[str]] = {}
    for variation in variations:
        key, sign, text = unicodedata.normalize("NFC", variation).partition("=")
        if not sign or not (key := key.strip().casefold()):
            raise BadInput(f"--vary takes KEY=VALUES, such as speed=0.5..1:0.1, not {variation[:80]!r}")
        with blamed(f"--vary {key}"):
            if key in varied:
                raise BadInput("it is given twice; put all its values in one list")
            varied[key] = read_values(text)
    with blamed("--seeds"):
        chosen = [] if seeds is None else read_seeds(seeds)
    return Sweep(target, chosen, varied, read_assignments(assignments))


def run_sweep(sweep: Sweep, question: Question, options: Options) -> Status:
    check_workers(options.jobs, options.scheduler)
    if options.plot and options.plot.suffix.casefold() not in _PLOT_SUFFIXES:
        raise BadInput(f"--plot: {options.plot} must end in one of {', '.join(_PLOT_SUFFIXES)}")
    outputs = [path for path in (options.csv, options.plot) if path]
    require_writable(outputs, sweep.inputs)
    spare_users_work(outputs)
    with closing(Record(sweep.fingerprint(question.tags))) as record:
        for path in outputs:
            _require_replaceable(path, record, options)
        if options.fresh:
            record.forget_runs()
        results = Results(sweep, question, _gather(sweep, question, record, options))
        status = summarize(results)
        if options.csv:
            _write(options.csv, csv_bytes(results), record, options)
        if options.plot:
            from scrambox.sweeps.plot import plot_bytes  # Matplotlib is slow to import.

            _write(options.plot, plot_bytes(results, options.plot.suffix.casefold()[1:]), record, options)
    return status


def _gather(sweep: Sweep, question: Question, record: Record, options: Options) -> list[Run]:
    runs, total = record.runs(), len(sweep.cases)
    if runs:
        note(f"Kept from an earlier start: {len(runs):,} of {counted(total, 'run')}.")
    if due := [number for number in range(total) if number not in runs]:
        work = partial(measure, sweep.parcel, question.tags)
        arrivals = results_as_done(work, [sweep.cases[each].seeded() for each in due], options.jobs, options.scheduler)
        try:
            with progress_bar(sweep.target.name, total) as bar, closing(arrivals):
                bar.update(len(runs))
                for index, run in arrivals:
                    run = Run(ERROR, detail=str(run)) if isinstance(run, Lost) else run
                    _stop_if_hopeless(run, runs, total)
                    if run.outcome != ERROR:  # An error may be the machine's, so that run is tried again.
                        record.keep(due[index], run)
                    runs[due[index]] = run
                    bar.update(len(runs), f"{sweep.target.name}: {len(runs):,} of {total:,}")
        except KeyboardInterrupt:
            note(f"Stopped after {len(runs):,} of {counted(total, 'run')}. The same command goes on from there.")
            raise
    return [runs[number] for number in range(total)]


def _stop_if_hopeless(run: Run, earlier: dict[int, Run], total: int) -> None:
    if run.outcome == HELD and run.unread and not any(each.outcome == HELD for each in earlier.values()):
        tag, reason = next(iter(run.unread.items()))
        raise BadInput(f"cannot measure {tag}: {reason}")
    is_due = run.outcome == ERROR and len(earlier) + 1 == min(_SAME_ERRORS, total)
    if is_due and all(each == run for each in earlier.values()):
        raise BadInput(run.detail)


def _require_replaceable(path: Path, record: Record, options: Options) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"cannot write {path}: it is not a regular file")
    if path.exists() and not options.overwrite and not record.wrote(path):
        raise BadInput(f"{path} exists, and is not as this sweep wrote it; give another name, or --overwrite")


def _write(path: Path, content: bytes, record: Record, options: Options) -> None:
    _require_replaceable(path, record, options)  # It may have been made or edited during the runs.
    record.note_output(content)
    with explained(f"write {path}"), replacing(located(path)) as partial_file:
        partial_file.write_bytes(content)
    say(f"wrote {path}")
