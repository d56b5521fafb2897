"""Writing to the terminal. Text is never read as markup, and its control characters are spelt out."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from enum import IntEnum

from rich.console import Console
from rich.table import Table
from rich.text import Text

from scrambox.text import printable

_UNWRAPPED_COLUMNS = 10_000


class Status(IntEnum):
    """The exit status. Of several, the highest counts."""

    HELD = 0
    FAILED = 1
    BAD_INPUT = 2


def say(text: str, label: str = "", style: str = "") -> None:
    """Print a line, after a label in colour if there is one."""
    Console(soft_wrap=True).print(Text.assemble((label, style), printable(text)))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    note(f"error: {text}")


def show_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(Text(heading), overflow="fold", no_wrap=index == 0)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # In a pipe a row stays on one line, for grep.
    console = Console(width=None if sys.stdout.isatty() else _UNWRAPPED_COLUMNS)
    if title:
        console.print(Text(f"\n{printable(title)}", "bold underline"))
    console.print(table if table.row_count else "none")


def show_json(data: object) -> None:
    print(json.dumps(_finite(data), indent=2, allow_nan=False))


def _finite(data: object) -> object:
    """JSON has no inf or nan, so they become strings."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_finite(value) for value in data]
    return str(data) if isinstance(data, float) and not math.isfinite(data) else data
