"""The values of watched tags over time."""

from blocks.values import Value
from components.clock import TICKS_PER_SECOND
from scrambox.scenarios.tags import Tags, read_if_present

MAX_SAMPLES = 200_000


class Samples:
    """A row each second of game time. Past the limit, every other row goes and the interval doubles."""

    def __init__(self) -> None:
        self.tags: list[str] = []
        self.rows: dict[int, list[Value | None]] = {}
        """By tick. A row is short if it was taken before later tags were watched, and None marks an absent tag."""
        self._interval_ticks = TICKS_PER_SECOND

    def add(self, tag: str) -> None:
        if tag.casefold() not in map(str.casefold, self.tags):
            self.tags.append(tag)

    def ticks_to_next(self, tick: int) -> int:
        return self._interval_ticks - tick % self._interval_ticks

    def is_due(self, tick: int) -> bool:
        return tick % self._interval_ticks == 0

    def take(self, tick: int, tags: Tags) -> None:
        """Record the watched tags, in place of any earlier row for this tick."""
        if not self.tags:
            return
        if len(self.rows) >= MAX_SAMPLES:
            self._interval_ticks *= 2
            self.rows = {when: row for when, row in self.rows.items() if self.is_due(when)}
        self.rows[tick] = [read_if_present(tags.read, tag) for tag in self.tags]
