"""One run of a sweep, wherever it is made."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from blocks.values import Value
from components.clock import TICKS_PER_SECOND
from components.errors import BadInput
from saves.disk import PathName
from scrambox.sandbox import Sandbox
from scrambox.scenarios.lines import Line, Remembered
from scrambox.scenarios.parcel import Copies, Parcel
from scrambox.scenarios.runner import Failure, Runner, spell_tick
from scrambox.scenarios.scenario import Scenario
from scrambox.scenarios.steps import Let, Sample, Step, Wait
from systems.readings import Watch

HELD, FAILED, ERROR = "held", "failed", "error"
STATISTICS = ("last", "min", "max")


@dataclass
class Run:
    outcome: str
    line: str = ""
    """The one that failed."""
    detail: str = ""
    time_s: float | None = None
    measures: dict[str, Value] = field(default_factory=dict)
    """By name in lower case: a `let`, or a tag with one of the statistics."""
    units: dict[str, str] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)
    """Why each tag that was asked for could never be read."""


def measure(parcel: Parcel, tags: Sequence[str], scenario: Scenario) -> Run:
    try:
        with parcel.unpacked() as copies:
            settings = {key: copies.setting(key, value) for key, value in scenario.settings.items()}
            world = scenario.saved_world and copies.path_of(str(scenario.saved_world))
            with replace(scenario, settings=settings, saved_world=world).open_world(kind=_Visit) as box:
                assert isinstance(box, _Visit)
                box.copies = copies
                return _Measurer(scenario, box, tags).finish()
    except BadInput as error:
        return Run(ERROR, detail=str(error))
    except Exception as error:  # One run's crash must not cost the others.
        return Run(ERROR, detail=f"{type(error).__name__}: {error}")


class _Visit(Sandbox):
    """A world that reads only a parcel's files, and that also stops for the watches that it is given."""

    copies: Copies | None = None
    watches: Sequence[Watch] = ()

    def do(self, line: str, *, folder: PathName | None = None) -> str:
        if self.copies is None:
            return super().do(line, folder=folder)
        return self._give(line, replace(self.copies, folder=Path(folder or "")))

    def run_watching(self, ticks: int, watches: Sequence[Watch]) -> int:
        return super().run_watching(ticks, [*watches, *self.watches])


class _Measurer(Runner):
    """The simulation hands back whenever a tag passes its extremes so far, so no peak falls between two samples."""

    def __init__(self, scenario: Scenario, box: _Visit, tags: Sequence[str]) -> None:
        super().__init__(scenario, box)
        self._visit = box
        self._result = Run(HELD, unread=dict.fromkeys(tags, ""))
        self._followed: dict[str, str] = {}

    def finish(self) -> Run:
        result = self._result
        try:
            for _ in self.run():
                self._read_followed()
        except Failure as failure:
            line = failure.line
            result.outcome, result.line = FAILED, f"{line.file.name}:{line.number}: {line.text}"
            result.detail = f"at {spell_tick(failure.tick)}: {failure.detail}"
        self._follow_unread()
        self._read_followed()
        result.time_s = self._visit.tick / TICKS_PER_SECOND
        return result

    def _act(self, line: Line, step: Step) -> str | None:
        output = super()._act(line, step)
        match step:
            case Let(name, tag) if isinstance(word := self._values[name], Remembered):
                self._result.measures[name] = word.value
                self._result.units[name] = "" if isinstance(tag, Remembered) else self.tags.unit(tag)
            case Sample(tag):
                self._follow(tag)
            case Wait():
                self._follow_unread()
                self._read_followed()
        return output

    def _follow(self, tag: str) -> None:
        self._followed.setdefault(tag.casefold(), tag)
        self._result.units |= {f"{tag.casefold()}.{each}": self.tags.unit(tag) for each in STATISTICS}

    def _follow_unread(self) -> None:
        unread = self._result.unread
        for tag in list(unread):
            try:
                self.tags.read(tag)
            except BadInput as error:
                unread[tag] = str(error)
            else:
                del unread[tag]
                self._follow(tag)

    def _read_followed(self) -> None:
        measures, watches = self._result.measures, []
        for key, tag in self._followed.items():
            with suppress(BadInput):  # Its station may be gone, and then its values so far stand.
                measures[f"{key}.last"] = value = self.tags.read(tag)
                if isinstance(value, str):
                    continue
                low, high = (float(measures.get(f"{key}.{each}", value)) for each in ("min", "max"))
                low, high = (value, value) if math.isnan(value) else (min(low, value), max(high, value))
                measures[f"{key}.min"], measures[f"{key}.max"] = _like(value, low), _like(value, high)
                if not math.isnan(low):
                    quiet = Watch(tag, math.nextafter(low, -math.inf), math.nextafter(high, math.inf))
                    watches += self.tags.watches(quiet)
        self._visit.watches = watches


def _like(value: Value, number: float) -> Value:
    return type(value)(number) if isinstance(value, bool) else number
