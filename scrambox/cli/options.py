"""Reading the options that several commands share."""

import fnmatch
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from components.errors import BadInput
from world.words import parse_time


@contextmanager
def blamed(option: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None


def read_time(option: str, text: str | None) -> int | None:
    with blamed(option):
        return None if text is None else parse_time(text.strip())


def read_assignments(assignments: Sequence[str]) -> dict[str, str]:
    overrides = {}
    for assignment in assignments:
        key, sign, value = unicodedata.normalize("NFC", assignment).partition("=")
        if not sign or not key.strip():
            raise BadInput(f"--set takes KEY=VALUE, not {assignment[:80]!r}")
        overrides[key.strip().casefold()] = value.strip()
    return overrides


def matching_tags(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    chosen = []
    for pattern in patterns:
        matches = [name for name in names if fnmatch.fnmatchcase(name.casefold(), pattern.casefold())]
        if not matches and set(pattern) & set("*?"):
            raise BadInput(f"no tag matches {pattern[:80]!r}; '*' lists them all")
        # A tag at a place, such as block@0,64,0, is in no list.
        chosen += matches or [pattern]
    return chosen
