"""Which of a journal's entries the player wants to see."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from components.journal import Entry, Severity

MOST_ENTRIES = 1000

_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


class Sieve(NamedTuple):
    text: str = ""
    """Words that must all be in the entry's actor, action or detail."""
    least_severity: Severity = Severity.INFO
    action: str = ""

    def sift(self, entries: Iterable[Entry]) -> list[Entry]:
        words, least = self.text.casefold().replace("_", " ").split(), _RANKS[self.least_severity]
        passed = (
            entry
            for entry in entries
            if _RANKS[entry.severity] >= least
            and self.action in ("", entry.action)
            and all(word in _searched(entry) for word in words)
        )
        return list(islice(passed, MOST_ENTRIES))


def _searched(entry: Entry) -> str:
    return f"{entry.actor} {entry.device} {entry.action} {entry.detail}".casefold().replace("_", " ")
