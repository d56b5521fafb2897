"""Running a scenario, a little at a time."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from blocks.values import show
from components.clock import NEVER, TICKS_PER_SECOND
from components.errors import Refused
from scrambox.sandbox import Sandbox
from scrambox.scenarios.conditions import Check, read_operand
from scrambox.scenarios.expectations import Expectation, Verdict, is_expectation
from scrambox.scenarios.grammar import read_corners
from scrambox.scenarios.lines import Line, Remembered, fill_in
from scrambox.scenarios.samples import Samples
from scrambox.scenarios.scenario import GRAMMAR, Scenario
from scrambox.scenarios.steps import (
    Always,
    Deny,
    Do,
    Expect,
    Let,
    NameRegion,
    Print,
    Reopen,
    Sample,
    Step,
    Wait,
    parse_step,
)
from scrambox.scenarios.tags import Tags
from world.words import spell_time

STRIDE_TICKS = 10_000


def spell_tick(tick: int) -> str:
    return f"tick {tick} ({show(tick / TICKS_PER_SECOND)} s)"


class Failure(Exception):
    """The world did not do what a line expected."""

    def __init__(self, line: Line, tick: int, detail: str) -> None:
        super().__init__(f"{line.place}: {line.text}\n  at {spell_tick(tick)}: {detail}")
        self.line = line
        self.tick = tick
        self.detail = detail


@dataclass(frozen=True)
class Progress:
    """A line has run, or a part of its wait."""

    line: Line
    output: str | None = None
    """What the line asked to have shown."""


@dataclass(frozen=True)
class _Invariant:
    place: int
    line: Line
    check: Check
    first_tick: int
    last_tick: int


def _held_since(invariant: _Invariant) -> str:
    return f"held from {spell_time(invariant.first_tick)}"


class Runner:
    """One run of a scenario in a world. Watched tags are recorded only if `samples` is given."""

    def __init__(self, scenario: Scenario, box: Sandbox, samples: Samples | None = None) -> None:
        self.stride_ticks = STRIDE_TICKS
        """The most ticks that run between two yields."""
        self.checks = 0
        """How many `expect`, `always`, `wait until` and `deny` lines have been reached."""
        self.first_tick = box.tick
        self.lines_run = 0
        self.watched: dict[str, int] = {}
        """Each tag that a `watch` line has named, and the tick at which one first did."""
        self.tags = Tags(box)
        self.scenario = scenario
        self.box = box
        self._samples = samples
        self._values = dict(scenario.parameters)
        self._invariants: list[_Invariant] = []
        self._settled: dict[int, Expectation] = {}
        """By the line's place in the script, since a file may be included twice."""

    def run(self) -> Iterator[Progress]:
        """Yield after each line and each stride of a wait. Raise `Failure`, or `BadInput` that names its line."""
        try:
            for line, words in self.scenario.script:
                with line.blamed():
                    step = parse_step(fill_in(words, self._values))
                    output = self._act(line, step)
                    if isinstance(step, Wait):
                        yield from self._wait(line, step)
                self.lines_run += 1
                self._enforce()
                yield Progress(line, output)
            # An `always ... for` that outlasts the last line would otherwise pass unseen.
            for invariant in [each for each in self._invariants if each.last_tick != NEVER]:
                yield from self._advance(invariant.line, invariant.last_tick, None)
        except Failure as failure:
            broken = (each.place for each in self._invariants if each.line is failure.line)
            failed = Expectation(failure.line, Verdict.FAILED, failure.tick, failure.detail)
            self._settled[next(broken, self.lines_run)] = failed
            self._sample()
            raise
        self._retire(NEVER)
        self._sample()

    def expectations(self) -> list[Expectation]:
        """List how each expectation has fared so far, and any command whose refusal ended the run."""
        unfinished = {
            each.place: Expectation(each.line, Verdict.NOT_REACHED, None, f"{_held_since(each)} until the run stopped")
            for each in self._invariants
        }
        known = unfinished | self._settled
        return [
            known.get(place) or Expectation(line, Verdict.NOT_REACHED)
            for place, (line, words) in enumerate(self.scenario.script)
            if place in known or is_expectation(words)
        ]

    def _pass(self, line: Line, seen: str) -> None:
        self._settled[self.lines_run] = Expectation(line, Verdict.PASSED, self.box.tick, seen)

    def _retire(self, tick: int) -> None:
        """Pass the invariants whose time is up."""
        for each in [each for each in self._invariants if each.last_tick <= tick]:
            self._invariants.remove(each)
            seen = f"{_held_since(each)}; at the last, {each.check.describe('so')}"
            self._settled[each.place] = Expectation(each.line, Verdict.PASSED, self.box.tick, seen)

    def _act(self, line: Line, step: Step) -> str | None:
        box = self.box
        self.checks += isinstance(step, Expect | Always | Deny)
        match step:
            case Do(words):
                return self._do(line, words)
            case Deny(words, reason):
                self._deny(line, words, reason)
            case Expect(condition):
                if not (check := Check(condition, self.tags)).holds():
                    raise Failure(line, box.tick, check.describe())
                self._pass(line, check.describe("so"))
            case Always(condition, ticks):
                last_tick = NEVER if ticks is None else box.tick + ticks
                check = Check(condition, self.tags)
                self._invariants.append(_Invariant(self.lines_run, line, check, box.tick, last_tick))
            case Let(name, tag):
                self._values[name] = Remembered(read_operand(self.tags, tag))
            case NameRegion(name, corners):
                self.tags.add_region(name, read_corners(corners, box.view.markers()))
            case Reopen(saving):
                (box.reload if saving else box.crash)()
                return box.notice
            case Print(Remembered() as value):
                return value
            case Print(tag):
                return f"{tag} = {show(self.tags.read(tag))} {self.tags.unit(tag)}".rstrip()
            case Sample(tag):
                self.tags.read(tag)
                self.watched.setdefault(tag, box.tick)
                if self._samples:
                    self._samples.add(tag)
                    self._sample()
        return None

    def _do(self, line: Line, words: list[str]) -> str | None:
        try:
            message = self.box.do(shlex.join(words), folder=line.file.parent)
        except Refused as refusal:
            raise Failure(line, self.box.tick, f"refused: {refusal}") from None
        return None if GRAMMAR.find(words)[0].logged else message

    def _deny(self, line: Line, words: list[str], reason: str | None) -> None:
        try:
            self.box.do(shlex.join(words), folder=line.file.parent)
            detail = "the command was allowed, expected a refusal"
        except Refused as refusal:
            if refusal.reason == "CHUNK_UNLOADED":
                detail = f"no rule refused the command; only an unloaded chunk stopped it: {refusal}"
            elif reason in (None, refusal.reason):
                self._pass(line, f"refused: {refusal}")
                return
            else:
                detail = f"expected the reason {reason}, but was refused with: {refusal}"
        raise Failure(line, self.box.tick, detail)

    def _wait(self, line: Line, step: Wait) -> Iterator[Progress]:
        start = self.box.tick
        goal = Check(step.until, self.tags) if step.until else None
        self.checks += goal is not None
        yield from self._advance(line, start + step.ticks, goal)
        # As if the wait were one run, or what a `crash` keeps would depend on what is being sampled and watched.
        if self.box.tick // TICKS_PER_SECOND != start // TICKS_PER_SECOND:
            self.box.autosave()
        if goal:
            if not goal.holds():
                raise Failure(line, self.box.tick, f"time ran out: {goal.describe()}")
            self.tags.waited_s = (self.box.tick - start) / TICKS_PER_SECOND
            self._pass(line, f"after {show(self.tags.waited_s)} s, {goal.describe('so')}")

    def _advance(self, line: Line, last_tick: int, goal: Check | None) -> Iterator[Progress]:
        """Run to a tick or until a goal holds, coming back from the compiled loop only when an answer could change."""
        box, samples = self.box, self._samples
        while (tick := box.tick) < last_tick and not (goal and goal.holds()):
            ticks = min(last_tick - tick, self.stride_ticks)
            if samples and samples.tags:
                ticks = min(ticks, samples.ticks_to_next(tick))
                if samples.is_due(tick):
                    self._sample()
            self._retire(tick)
            watches = goal.watches() if goal else []
            for invariant in self._invariants:
                ticks = min(ticks, invariant.last_tick - tick)
                watches += invariant.check.watches()
            box.run_watching(ticks, watches)
            self._enforce()
            yield Progress(line)

    def _enforce(self) -> None:
        for invariant in self._invariants:
            with invariant.line.blamed():
                if not invariant.check.holds():
                    raise Failure(invariant.line, self.box.tick, invariant.check.describe())

    def _sample(self) -> None:
        if self._samples:
            self._samples.take(self.box.tick, self.tags)
