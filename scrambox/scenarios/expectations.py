"""How the lines that check something have fared."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scrambox.scenarios.lines import Line
from scrambox.scenarios.steps import keyword_of


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_REACHED = "not reached"


@dataclass(frozen=True)
class Expectation:
    line: Line
    verdict: Verdict
    tick: int | None = None
    """When it was settled."""
    seen: str = ""


def is_expectation(words: Sequence[str]) -> bool:
    keyword = keyword_of(words[0])
    return keyword in ("expect", "always", "deny") or (keyword == "wait" and len(words) > 2)
