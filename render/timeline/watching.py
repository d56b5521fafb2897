"""A scenario on show, run a little in each frame."""

from bisect import bisect_left
from pathlib import Path

from components.errors import BadInput
from render.timeline.show import Show
from saves.user_files import UserFiles
from scrambox.recording import Recording
from scrambox.scenarios.lines import Line
from scrambox.scenarios.runner import Failure, Runner
from scrambox.scenarios.scenario import load_scenario
from world.words import counted

MOST_OUTPUTS = 3


class Watching(Show):
    def __init__(self, file: Path) -> None:
        self.file = file
        scenario = load_scenario(file)
        self._rows = {each: _rows_of(each) for each in {line.file for line, _ in scenario.script}}
        self._lines = [line for line, _ in scenario.script]
        self._sandbox = scenario.open_world()
        super().__init__(self._sandbox, file.stem, None)
        self.line: Line | None = self._lines[0] if self._lines else None
        """The one that is running, has just run or has failed."""
        self.outputs: list[str] = []
        """What the last few lines that show anything have shown."""
        self._runner = Runner(scenario, self._sandbox)
        self._steps = self._runner.run()
        self._checks: list[Line] = []
        self._place = 0
        self._finished = self._is_waiting = False

    @property
    def finished(self) -> bool:
        return self._finished

    @property
    def share_done(self) -> float:
        return 1.0 if self._finished and not self.problem else self._place / max(len(self._lines), 1)

    @property
    def checks_passed(self) -> int:
        """A `wait until` counts once it is over, and an `always` for as long as it holds."""
        failed, awaited = self.line if self.problem else None, self._lines[self._place] if self._is_waiting else None
        return sum(line is not failed and line is not awaited for line in self._checks)

    @property
    def verdict(self) -> str:
        checks = counted(self.checks_passed, "check")
        return f"Failed, after {checks}" if self.problem else f"Passed {checks}" + " so far" * (not self._finished)

    def neighbours(self, before: int, after: int) -> list[Line]:
        """List the present line among those around it in its file, with the comments but no blank ones."""
        if (line := self.line) is None:
            return []
        rows = self._rows[line.file]
        at = bisect_left(rows, line.number, key=lambda row: row.number)
        first = max(min(at - before, len(rows) - before - after - 1), 0)
        return rows[first : first + before + after + 1]

    def run(self, *, ticks: int) -> None:
        """A line that takes no time counts as a tick, so that it can be seen and stepped through."""
        while ticks > 0 and not self._finished:
            self._runner.stride_ticks, tick = ticks, self.box.tick
            self._step()
            self._is_waiting = self.box.tick > tick
            ticks -= max(self.box.tick - tick, 1)

    def record(self) -> Recording:
        return Recording.of(self._sandbox)

    def fork(self, path: Path) -> None:
        self._sandbox.save(path)

    def _step(self) -> None:
        try:
            if progress := next(self._steps, None):
                self._reach(progress.line)
                self.outputs = [*self.outputs, progress.output][-MOST_OUTPUTS:] if progress.output else self.outputs
            self._finished = progress is None
        except (Failure, BadInput) as error:
            self._finished, self.problem = True, str(error)
            self._blame(error)
            raise BadInput(f"{self.name} has failed: {error}") from None

    def _blame(self, error: Exception) -> None:
        """The fault is that of the line that was running, of the next, or of an `always` from before."""
        suspects = (*self._lines[self._place : self._place + 2], *self._checks)
        if line := next((each for each in suspects if str(error).startswith(f"{each.place}:")), None):
            self._reach(line)

    def _reach(self, line: Line) -> None:
        if any(each is line for each in self._lines[self._place + 1 : self._place + 2]):
            self._place += 1
        if self._lines[self._place] is line:
            self._checks += [line] * (self._runner.checks - len(self._checks))
        self.line = line


def _rows_of(file: Path) -> list[Line]:
    rows = enumerate(UserFiles(Path()).read_text(str(file)).split("\n"), 1)
    return [Line(file, number, text.strip()) for number, text in rows if text.strip()]
