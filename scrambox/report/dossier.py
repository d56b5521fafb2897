"""What is put by while runs go on. A report plays their worlds again afterwards, and so cannot disturb them."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from components.errors import BadInput
from saves.user_files import UserFiles
from scrambox.inquiry.fork import Departure
from scrambox.sandbox import Sandbox
from scrambox.scenarios.conditions import Check
from scrambox.scenarios.expectations import Expectation, Verdict
from scrambox.scenarios.lines import Line
from scrambox.scenarios.runner import Runner
from scrambox.scenarios.tags import Tags
from scrambox.text import opening_comments

MOST_CHAPTERS = 12


class Outcome(StrEnum):
    PASSED = "passed"
    MATCHED = "matched"
    WHAT_IF = "what-if"
    FAILED = "failed"
    DIVERGED = "diverged"
    ERROR = "bad input"

    @property
    def is_bad(self) -> bool:
        return self in (Outcome.FAILED, Outcome.DIVERGED, Outcome.ERROR)


@dataclass(eq=False)
class Run:
    name: str
    outcome: Outcome
    message: str = ""
    description: str = ""
    world: Path | None = None
    first_tick: int = 0
    last_tick: int = 0
    state_hash: str = ""
    expectations: Sequence[Expectation] = ()
    printed: Sequence[str] = ()
    watched: dict[str, int] = field(default_factory=dict)
    """Each tag, and the tick from which it was watched."""
    tags: Tags | None = None
    """A scenario's, for the sake of its regions."""
    fork_tick: int | None = None
    departures: Sequence[Departure] = ()

    def add_goal(self, text: str, check: Check, *, held: bool) -> None:
        """Count the condition that a replay ran to as its one expectation."""
        verdict, seen = (Verdict.PASSED, check.describe("so")) if held else (Verdict.FAILED, check.describe())
        self.expectations = [Expectation(Line(Path(), 0, text), verdict, self.last_tick, seen)]
        if not held:
            self.outcome, self.message = Outcome.FAILED, f"{self.message}\nthe condition never held: {seen}"


class Dossier:
    """Runs, with copies of their worlds that last until it is closed."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self._folders = ExitStack()

    def add_scenario(self, run: Run, runner: Runner | None) -> None:
        """Add a scenario that has ended, or that never began."""
        self.runs.append(run)
        if runner is None:
            return
        run.first_tick, run.expectations = runner.first_tick, runner.expectations()
        try:
            if sum(each.outcome.is_bad == run.outcome.is_bad for each in self.runs) <= MOST_CHAPTERS:
                run.watched, run.tags = runner.watched, runner.tags
                run.description = _opening_comment(runner.scenario.file)
                self.keep_world(run, runner.box)
        except BadInput as error:
            run.message += f"\nIts world could not be kept for this report: {error}"
        run.last_tick, run.state_hash = runner.box.tick, runner.box.state_hash()

    def keep_world(self, run: Run, box: Sandbox) -> None:
        path = Path(self._folders.enter_context(TemporaryDirectory(prefix="scrambox-")), "run.world")
        box.save(path)
        run.world = path

    def close(self) -> None:
        self._folders.close()


def _opening_comment(file: Path) -> str:
    return " ".join(opening_comments(UserFiles(Path()).read_text(str(file)))) if file.is_file() else ""
