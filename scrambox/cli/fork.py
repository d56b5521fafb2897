"""The options of `scrambox replay` that change something, and what they led to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from components.errors import BadInput, unknown
from scrambox.cli.options import blamed, read_assignments, read_time
from scrambox.cli.terminal import say, show_table
from scrambox.inquiry.fork import Fork, WhatIf
from world.log import Given
from world.words import counted, spell_time

_NUMBERS = re.compile(r"#?(\d{1,9})(?:-#?(\d{1,9}))?", re.ASCII)
_SHOWN_DEPARTURES = 100


@dataclass(frozen=True)
class Changes:
    new: Path | None = None
    assignments: Sequence[str] = ()
    without: Sequence[str] = ()
    commands: Sequence[str] = ()
    start: str | None = None

    @property
    def wanted(self) -> bool:
        return bool(self.new or self.assignments or self.without or self.commands)

    def what_if(self, log: Sequence[Given]) -> WhatIf:
        from_tick = read_time("--from", self.start)
        if self.commands and from_tick is None:
            raise BadInput("--do needs --from, the time at which to give the command")
        with blamed("--without"):
            numbers = {number for each in self.without for number in _read_numbers(each, log, from_tick or 0)}
        return WhatIf(read_assignments(self.assignments), numbers, self.commands, from_tick)


def _read_numbers(text: str, log: Sequence[Given], from_tick: int) -> list[int]:
    """Read numbers and ranges, with commas between them, or a player's name."""
    pieces = [_NUMBERS.fullmatch(piece.strip()) for piece in text.split(",")]
    if ranges := [(int(each[1]), int(each[2] or each[1])) for each in pieces if each and all(pieces)]:
        if any(not 1 <= first <= last <= len(log) for first, last in ranges):
            raise BadInput(f"{text[:40]!r} is not among the commands, which run from 1 to {len(log)}")
        spans = (log[first - 1 : last] for first, last in ranges)
        return [each.number for span in spans for each in span if len(span) == 1 or not each.is_script_order]
    deeds = [each for each in log if not each.is_script_order]
    if not (own := [each for each in deeds if each.actor.casefold() == text.casefold()]):
        raise unknown("player with a command", text, {each.actor for each in deeds})
    return [each.number for each in own if each.tick >= from_tick]


def show_departures(fork: Fork) -> None:
    if not (departures := fork.departures):
        say("Every later command went as it did before.")
        return
    cut = f", of which these are the first {_SHOWN_DEPARTURES}" * (len(departures) > _SHOWN_DEPARTURES)
    rows = (
        [spell_time(given.tick), str(given.number), given.line, outcome]
        for given, outcome in departures[:_SHOWN_DEPARTURES]
    )
    show_table(f"{counted(len(departures), 'command')} went otherwise{cut}", ["time", "number", "command", "now"], rows)
