"""A sweep as CSV: one row for each run, with nothing in it that depends on where or when it was made."""

import csv
import io

from scrambox.sweeps.results import Results
from scrambox.sweeps.values import as_number
from scrambox.text import csv_cell

_OWN_COLUMNS = ("seed", "outcome", "time_s", "failed_line", "detail", "again")


def csv_bytes(results: Results) -> bytes:
    sweep, text = results.sweep, io.StringIO()
    keys = [f"param.{key}" if key in _OWN_COLUMNS else key for key in sweep.varied]
    names = [f"let.{name}" if name in (*_OWN_COLUMNS, *keys) else name for name in results.measures]
    writer = csv.writer(text)
    writer.writerow(map(csv_cell, [*keys, *_OWN_COLUMNS[:3], *names, *_OWN_COLUMNS[3:]]))
    for case, run in zip(sweep.cases, results.runs, strict=True):
        values = [csv_cell(value) if as_number(value) is None else value for value in case.point]
        own_seed = None if case.scenario.saved_world else case.scenario.seed or 0
        figures = [own_seed if case.seed is None else case.seed, run.outcome, run.time_s]
        rest = [*figures, *map(run.measures.get, results.measures), run.line, run.detail, sweep.command_for(case)]
        writer.writerow([*values, *map(csv_cell, rest)])
    return text.getvalue().encode(errors="backslashreplace")
