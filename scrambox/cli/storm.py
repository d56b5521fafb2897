"""`scrambox storm`."""

import os
import shlex
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from blocks.values import Whole, show
from components.errors import BadInput
from saves.disk import replacing
from scrambox.cli.options import read_assignments
from scrambox.cli.outputs import require_folder
from scrambox.cli.progress import progress_bar
from scrambox.cli.terminal import Status, note, say
from scrambox.cli.workers import check_workers, results_in_order
from scrambox.scenarios.parcel import Copies, Parcel, names_a_file
from scrambox.scenarios.runner import spell_tick
from scrambox.scenarios.scenario import parse_world_key
from scrambox.scenarios.storm.reproduction import reproduces, scenario_text
from scrambox.scenarios.storm.shrink import shrink
from scrambox.scenarios.storm.trial import Breach, Trial
from scrambox.scenarios.storm.turn import Outcome
from scrambox.scenarios.storm.weather import storm
from scrambox.text import numbered
from world.settings import SEED
from world.words import counted

RUNS = Whole(1, 1_000_000)
STEPS = Whole(1, 100_000)


@dataclass(frozen=True)
class Options:
    steps: int
    artifacts: Path
    shrinking: bool
    saved_world: Path | None
    jobs: int | None
    scheduler: str | None


@dataclass(frozen=True)
class _Weather:
    """All that a worker needs. Its paths are absolute, as a failure's scenario gives them."""

    steps: int
    pinned: Mapping[str, str]
    saved_world: Path | None
    parcel: Parcel

    def play(self, seed: int, copies: Copies) -> Trial:
        pinned = {key: str(copies.setting(key, value)) for key, value in self.pinned.items()}
        return storm(seed, self.steps, pinned, self.saved_world and copies.path_of(str(self.saved_world)))

    def scenario_at_home(self, trial: Trial) -> str:
        settings = {key: self.pinned.get(key, value) for key, value in trial.origin.settings.items()}
        moved = copy(trial)
        moved.origin = replace(trial.origin, settings=settings, saved_world=self.saved_world)
        return scenario_text(moved)


class Report(NamedTuple):
    text: str
    scenario: str | None = None
    """Of a failure."""
    steps: int = 0
    trace: str = ""
    reproduces: bool = False


def run_storms(first_seed: int, runs: int, assignments: Sequence[str], options: Options) -> Status:
    RUNS.parse(str(runs), "--runs")
    SEED.parse(str(first_seed), "--seed")
    SEED.parse(str(first_seed + runs - 1), "the last run's seed")
    check_workers(options.jobs, options.scheduler)
    weather = _read_weather(assignments, options)
    require_folder(options.artifacts)
    seeds, files = range(first_seed, first_seed + runs), {}
    with progress_bar("storms", runs) as bar:
        reports = results_in_order(partial(_run, weather), seeds, options.jobs, options.scheduler)
        for seed, report in zip(seeds, reports, strict=True):
            bar.advance()
            if report.scenario is None:
                say(report.text, "PASS  ", "green")
                continue
            # Written whole at once, so that an interruption before it is shrunk loses nothing.
            options.artifacts.mkdir(parents=True, exist_ok=True)
            files[seed] = file = _unused_name(options.artifacts, seed)
            file.write_text(report.scenario, encoding="utf-8")
            say(f"{report.text}\n  {_command_again(seed, report.steps, weather)}\n  kept in {file}", "FAIL  ", "red")
            if report.trace:
                note(report.trace.rstrip())
    if files:
        _finish_failures(files, weather, options)
    named = f" (seed{'s' * (len(files) > 1)} {', '.join(map(str, files))})" if files else ""
    say(f"{runs - len(files)} passed, {len(files)} failed{named}")
    return Status.FAILED if files else Status.HELD


def _read_weather(assignments: Sequence[str], options: Options) -> _Weather:
    STEPS.parse(str(options.steps), "--steps")
    if "seed" in (given := read_assignments(assignments)):
        raise BadInput("give the seed with --seed")
    pinned, parcel = {key: show(parse_world_key(key, text)) for key, text in given.items()}, Parcel()
    for key, value in pinned.items():
        if names_a_file(key, value):
            parcel.add_file(file := Path(value).absolute())
            pinned[key] = str(file)
    if saved_world := options.saved_world and options.saved_world.absolute():
        parcel.add_world(saved_world)
    return _Weather(options.steps, pinned, saved_world, parcel)


def _run(weather: _Weather, seed: int) -> Report:
    with weather.parcel.unpacked() as copies:
        trial = weather.play(seed, copies)
    if breach := trial.breach:
        return Report(
            _describe_failure(trial, breach), weather.scenario_at_home(trial), len(trial.played), breach.trace
        )
    counts = (f"{trial.outcomes[each]} {each}" for each in Outcome if each is not Outcome.PASSED)
    return Report(f"seed {seed}: {', '.join(counts)}, to {spell_tick(trial.scene.tick)}")


def _finish_failures(files: Mapping[int, Path], weather: _Weather, options: Options) -> None:
    work = partial(_shrink_and_try, weather, options.shrinking)
    with progress_bar("failures", len(files)) as bar:
        reports = results_in_order(work, list(files), options.jobs, options.scheduler)
        for (seed, file), report in zip(files.items(), reports, strict=True):
            bar.advance()
            if report.scenario is None:
                say(f"seed {seed} held when it was played again, so its fault is not the same each time")
                continue
            if options.shrinking:
                with replacing(file) as partial_file:
                    partial_file.write_text(report.scenario, encoding="utf-8")
            size = counted(report.steps, "step")
            if report.reproduces:
                say(f"seed {seed} in {size}: {shlex.join(['scrambox', 'run', str(file)])}")
            else:
                say(f"seed {seed}: {file} has the {size} that lead to it, but no scenario line can see this fault")


def _shrink_and_try(weather: _Weather, shrinking: bool, seed: int) -> Report:
    with weather.parcel.unpacked() as copies:
        if not (trial := weather.play(seed, copies)).breach:
            return Report("")
        trial = shrink(trial) if shrinking else trial
        (file := copies.root / "storm.scn").write_text(scenario_text(trial), encoding="utf-8")
        return Report("", weather.scenario_at_home(trial), len(trial.played), reproduces=reproduces(file, trial))


def _describe_failure(trial: Trial, breach: Breach) -> str:
    where = f"seed {trial.origin.seed}, step {len(trial.played)}, at {spell_tick(trial.scene.tick)}"
    return f"{where}: {trial.lines[-1]}\n  {breach.invariant}: {breach.violation.detail}"


def _command_again(seed: int, steps: int, weather: _Weather) -> str:
    words = ["scrambox", "storm", f"--seed={seed}", "--runs=1", f"--steps={steps}"]
    words += [f"--from={weather.saved_world}"] * bool(weather.saved_world)
    return f"again: {shlex.join([*words, *(f'--set={key}={value}' for key, value in weather.pinned.items())])}"


def _unused_name(folder: Path, seed: int) -> Path:
    """An earlier failure's file may have been edited since, so it is never written over."""
    paths = (folder / f"{name}.scn" for name in numbered(f"storm-{seed}", "-"))
    return next(path for path in paths if not os.path.lexists(path))
