"""A recording played again with something changed."""

import shlex
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from blocks.values import show
from components.errors import BadInput, Refused
from saves.disk import PathName
from scrambox.open_world import OpenWorld
from scrambox.recording import Recording
from scrambox.sandbox import Sandbox
from scrambox.scenarios.scenario import parse_world_key
from systems.readings import Watch
from systems.simulation import SETTINGS, Simulation
from world.log import Given
from world.words import spell_time

_FIXED = frozenset({"seed", *(each.key for each in SETTINGS if each.fixed)})


@dataclass(frozen=True)
class WhatIf:
    settings: Mapping[str, str] = field(default_factory=dict)
    """They hold to the end: a later `config` of one is left out."""
    without: Collection[int] = ()
    """The numbers of commands to leave out."""
    commands: Sequence[str] = ()
    """Commands to give where the fork begins."""
    from_tick: int | None = None
    """By default the start, or where only commands are left out, the first of those."""


class Departure(NamedTuple):
    """A command that did not go as it did in the recording."""

    given: Given
    outcome: str


class Fork(OpenWorld):
    """Time brings the recording's later commands. Scripts run live, in place of their logged orders."""

    def __init__(self, recording: Recording, what_if: WhatIf, until_tick: int = 0) -> None:
        log = recording.log()
        self._settings = {key: parse_world_key(key, text) for key, text in what_if.settings.items()}
        self._without = frozenset(what_if.without)
        self.from_tick = _first_tick(recording, what_if, log)
        self.end_tick = max(recording.end_tick, until_tick)
        self.departures: list[Departure] = []
        self._coming = deque(each for each in log if each.tick >= self.from_tick and not each.is_script_order)
        self.box = self._begin(recording)
        try:
            for key in sorted(self._settings.keys() - _FIXED):
                self.box.do(f"config {key} {shlex.quote(show(self._settings[key]))}")
            # One of the fork's own may need what the recording builds in that very tick.
            self._give_due()
            for line in what_if.commands:
                self.box.do(line)
        except (BadInput, Refused) as error:
            self.close()
            raise BadInput(f"at {spell_time(self.from_tick)}: {error}") from None

    @property
    def finished(self) -> bool:
        return not self._coming and self.box.tick >= self.end_tick

    def do(self, line: str, *, folder: PathName | None = None) -> str:
        return self.box.do(line, folder=folder)

    def close(self) -> None:
        self.box.close()

    def _begin(self, recording: Recording) -> Sandbox:
        if not (fixed := {key: value for key, value in self._settings.items() if key in _FIXED}):
            return recording.before_commands(self.from_tick)
        if self.from_tick:
            raise BadInput(f"{min(fixed)} is chosen when a world is made, so it can be changed only from the start")
        seed = fixed.pop("seed", None)
        return recording.begin_again(None if seed is None else int(seed), fixed)

    def _advance(self, ticks: int, watches: Sequence[Watch]) -> int:
        ran = 0
        while not (watches and ran):
            gave = self._give_due()
            if self.finished or ran >= ticks or (watches and gave):
                break
            goal = self._coming[0].tick if self._coming else self.end_tick
            ran += self.box.run_watching(min(ticks - ran, goal - self.box.tick), watches)
        return ran

    def _give_due(self) -> bool:
        count = len(self._coming)
        while self._coming and self._coming[0].tick == self.box.tick:
            given = self._coming.popleft()
            if outcome := self._give(given):
                self.departures.append(Departure(given, outcome))
        return count > len(self._coming)

    def _give(self, given: Given) -> str | None:
        """Say how a command has gone, if that is otherwise than before."""
        if given.number in self._without:
            return "left out"
        if given.words[0] == "config" and any(word.casefold() in self._settings for word in given.words[1:2]):
            return "left out, since the fork holds that setting"
        try:
            self.box.repeat(given.line)
        except Refused as refusal:
            return None if refusal.reason == given.refusal else f"now refused: {refusal}"
        except BadInput as error:
            return f"no longer applies: {error}"
        return "now allowed" if given.refusal else None

    def _open_simulation(self) -> Simulation:
        return self.box._open_simulation()


def _first_tick(recording: Recording, what_if: WhatIf, log: Sequence[Given]) -> int:
    if strays := [number for number in what_if.without if not 1 <= number <= len(log)]:
        raise BadInput(f"{recording.name} has no command {min(strays)}; its last is {len(log)}")
    left_out = [log[number - 1] for number in sorted(what_if.without)]
    if order := next((each for each in left_out if each.is_script_order), None):
        raise BadInput(f"command {order.number} is a script's order; leave out the one that loaded the script")
    if what_if.from_tick is None:
        if what_if.commands:
            raise BadInput("say from when the new commands are to be given")
        return left_out[0].tick if left_out and not what_if.settings else 0
    if left_out and left_out[0].tick < what_if.from_tick:
        raise BadInput(f"command {left_out[0].number} came at {spell_time(left_out[0].tick)}, before the fork begins")
    return what_if.from_tick
