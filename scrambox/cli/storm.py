"""`scrambox storm`."""

import itertools
import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from blocks.values import Whole, show
from components.errors import BadInput
from scrambox.cli.options import read_assignments
from scrambox.cli.outputs import require_folder
from scrambox.cli.terminal import Status, note, say
from scrambox.cli.workers import results_in_order
from scrambox.scenarios.runner import spell_tick
from scrambox.scenarios.scenario import parse_world_key
from scrambox.scenarios.storm.reproduction import reproduces, scenario_text
from scrambox.scenarios.storm.shrink import shrink
from scrambox.scenarios.storm.trial import Breach, Trial
from scrambox.scenarios.storm.turn import Outcome
from scrambox.scenarios.storm.weather import storm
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


class Report(NamedTuple):
    held: bool
    text: str
    trace: str = ""


def run_storms(first_seed: int, runs: int, assignments: Sequence[str], options: Options) -> Status:
    RUNS.parse(str(runs), "--runs")
    STEPS.parse(str(options.steps), "--steps")
    SEED.parse(str(first_seed), "--seed")
    SEED.parse(str(first_seed + runs - 1), "the last run's seed")
    if "seed" in (given := read_assignments(assignments)):
        raise BadInput("give the seed with --seed")
    pinned = {key: show(parse_world_key(key, text)) for key, text in given.items()}
    require_folder(options.artifacts)
    seeds, failed = range(first_seed, first_seed + runs), []
    for seed, report in zip(seeds, results_in_order(partial(_run, pinned, options), seeds, options.jobs), strict=True):
        say(report.text, *(("PASS  ", "green") if report.held else ("FAIL  ", "red")))
        if report.trace:
            note(report.trace.rstrip())
        if not report.held:
            failed.append(seed)
    named = f" (seed{'s' * (len(failed) > 1)} {', '.join(map(str, failed))})" if failed else ""
    say(f"{runs - len(failed)} passed, {len(failed)} failed{named}")
    return Status.FAILED if failed else Status.HELD


def _run(pinned: Mapping[str, str], options: Options, seed: int) -> Report:
    trial = storm(seed, options.steps, pinned, options.saved_world)
    if breach := trial.breach:
        lines = _describe_failure(trial, breach), _command_again(trial, pinned), _write_scenario(trial, options)
        return Report(False, "\n  ".join(lines), breach.trace)
    counts = (f"{trial.outcomes[each]} {each}" for each in Outcome if each is not Outcome.PASSED)
    return Report(True, f"seed {seed}: {', '.join(counts)}, to {spell_tick(trial.scene.tick)}")


def _describe_failure(trial: Trial, breach: Breach) -> str:
    where = f"seed {trial.origin.seed}, step {len(trial.played)}, at {spell_tick(trial.scene.tick)}"
    return f"{where}: {trial.lines[-1]}\n  {breach.invariant}: {breach.violation.detail}"


def _command_again(trial: Trial, pinned: Mapping[str, str]) -> str:
    origin = trial.origin
    words = ["scrambox", "storm", f"--seed={origin.seed}", "--runs=1", f"--steps={len(trial.played)}"]
    words += [f"--from={origin.saved_world}"] * bool(origin.saved_world)
    return f"again: {shlex.join([*words, *(f'--set={key}={value}' for key, value in pinned.items())])}"


def _write_scenario(trial: Trial, options: Options) -> str:
    options.artifacts.mkdir(parents=True, exist_ok=True)
    file = _unused_name(options.artifacts, trial.origin.seed)
    # Written whole first, so that an interruption while shrinking loses nothing.
    file.write_text(scenario_text(trial), encoding="utf-8")
    if options.shrinking:
        trial = shrink(trial)
        file.write_text(scenario_text(trial), encoding="utf-8")
    size = counted(len(trial.played), "step")
    if reproduces(file, trial):
        return f"in {size}: {shlex.join(['scrambox', 'run', str(file)])}"
    return f"{file} has the {size} that lead to it, but no scenario line can see this fault"


def _unused_name(folder: Path, seed: int) -> Path:
    """An earlier failure's file may have been edited since, so it is never written over."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    return next(path for ending in endings if not os.path.lexists(path := folder / f"storm-{seed}{ending}.scn"))
