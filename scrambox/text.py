"""Users' text, made fit to show."""

from collections.abc import Iterator
from itertools import count, takewhile

from blocks.values import Value, show
from world.csv_text import as_text


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey or XML cannot hold, keeping line breaks."""
    spaced = text.replace("\t", " ")
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in spaced)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def first_line(text: str) -> str:
    first, more, _ = text.partition("\n")
    return first + " …" * bool(more)


def opening_comments(text: str) -> list[str]:
    """List the lines of the comment that a scenario or a blueprint begins with."""
    return [line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), text.splitlines())]


def numbered(stem: str, separator: str) -> Iterator[str]:
    """Yield a name, and then the same with 2, 3 and so on after it, for finding one that is free."""
    yield stem
    yield from (f"{stem}{separator}{number}" for number in count(2))


def csv_cell(value: Value | None) -> str:
    return "" if value is None else as_text(printable(value)) if isinstance(value, str) else show(value)
