"""Reading lists and ranges of values, as they are typed or pasted."""

import re
from decimal import Decimal

from components.errors import BadInput
from world.settings import SEED

MAX_RUNS = 100_000

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
_RANGE = re.compile(rf"({_NUMBER})([tsmh]?) *\.\. *({_NUMBER})([tsmh]?)(?: *: *({_NUMBER})([tsmh]?))?")
_ITEM = re.compile(r'\s*(?:"([^"]*)"|([^,"]*?))\s*(?:,|\Z)')
_NUMBERS_RUN_TOGETHER = re.compile(rf"{_NUMBER}[tsmh]?(?:\s*(?:\.\.|[-–…:;'’\s]|to)\s*[-+.\d].*|\.\..*)")
_HOW = "write a,b,c or FROM..TO:STEP, with decimal points and no thousands marks"


def as_number(text: str) -> float | None:
    return float(text) if re.fullmatch(_NUMBER, text) else None


def as_quantity(text: str) -> tuple[float, str] | None:
    """Read a number, or a duration with its unit."""
    match = re.fullmatch(f"({_NUMBER})([tsmh]?)", text)
    return (float(match[1]), match[2]) if match else None


def read_values(text: str) -> list[str]:
    """Read values and ranges between commas, or one on each line. A value in double quotes is taken as it stands."""
    values: list[str] = []
    for item, quoted in _items(text.replace("\ufeff", "").replace("−", "-")):
        values += [item] if quoted else _expand(item)
        if len(values) > MAX_RUNS:
            raise BadInput(f"that is too many values; the limit is {MAX_RUNS:,} runs")
    seen: set[object] = set()
    for value in values:
        if (same := Decimal(value) if as_number(value) is not None else value) in seen:
            raise BadInput(f"{value[:80]} is there twice; {_HOW}")
        seen.add(same)
    return values


def read_seeds(text: str) -> list[int]:
    """Read a count of seeds from 0, or a list of seeds and ranges."""
    if as_number(text := text.strip()) is not None:
        if not 1 <= (count := SEED.parse(text, "a count")) <= MAX_RUNS:
            raise BadInput(f"a count must be from 1 to {MAX_RUNS:,}, not {text}; for one seed, write --set seed=N")
        return list(range(count))
    return [SEED.parse(each, "a seed") for each in read_values(re.sub(r"(?<=[0-9])[-–](?=[0-9])", "..", text))]


def _items(text: str) -> list[tuple[str, bool]]:
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    if not rows:
        raise BadInput(f"there is no value; {_HOW}")
    items = []
    for row in rows:
        at = 0
        while at < len(row):
            if not (match := _ITEM.match(row, at)) or match[2] == "":
                raise BadInput(f"{row[:80]!r} has an empty value or a stray quote; {_HOW}")
            if at and len(rows) > 1:
                raise BadInput(f"the line {row[:80]!r} has a comma; give one value a line, with a decimal point")
            items.append((match[2], False) if match[1] is None else (match[1], True))
            at = match.end()
    words = [item for item, _ in items if not as_quantity(item) and not _RANGE.fullmatch(item)]
    if len(rows) > 1 and 0 < len(words) < len(items):  # A heading, or a cell that a spreadsheet has spelt its own way.
        raise BadInput(f"{words[0][:80]!r} is in a column of numbers; give only plain numbers, with decimal points")
    return items


def _expand(item: str) -> list[str]:
    if not (match := _RANGE.fullmatch(item)):
        # The 05 of 0,05, the 000 of 1,000, and a list in brackets.
        if _NUMBERS_RUN_TOGETHER.fullmatch(item) or re.fullmatch(r"0[0-9]+|[\[({][-+.0-9].*", item):
            raise BadInput(f"cannot read {item[:80]!r}; {_HOW}")
        return [item]
    first, last, unit = Decimal(match[1]), Decimal(match[3]), match[4]
    if {match[2], match[6] or ""} - {"", unit}:
        raise BadInput(f"{item} mixes units; write it like 10s..60s:10s")
    if match[5] is None and not (match[1] + match[3]).replace("-", "").isdecimal():
        raise BadInput(f"{item} needs a step, as in {item}:{abs(last - first) / 10:f}")
    if not (step := abs(Decimal(match[5] or 1))):
        raise BadInput(f"{item} has a step of zero")
    if (steps := abs(last - first) / step) >= MAX_RUNS:
        raise BadInput(f"{item} is too many values; the limit is {MAX_RUNS:,} runs")
    if 0 < steps < 1:
        raise BadInput(f"{item} has a step longer than the range; write FROM..TO:STEP")
    step = step.copy_sign(last - first)
    return [f"{(first + count * step).normalize():f}{unit}" for count in range(int(steps) + 1)]
