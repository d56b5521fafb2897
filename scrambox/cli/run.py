"""`scrambox run`."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from components.errors import BadInput, unknown
from saves.world_file import require_room_for_world
from scrambox import Diverged, Sandbox
from scrambox.cli.options import read_assignments
from scrambox.cli.outputs import require_folder, require_writable, spare_users_work
from scrambox.cli.progress import Bar, progress_bar
from scrambox.cli.reports import Result, write_csv, write_junit, write_page
from scrambox.cli.terminal import Status, complain, note, say
from scrambox.report.dossier import Dossier, Outcome, Run
from scrambox.scenarios.library import CASES, find_scenarios
from scrambox.scenarios.runner import Failure, Runner, spell_tick
from scrambox.scenarios.scenario import WORLD_KEYS, Scenario, load_scenario
from scrambox.text import numbered
from world.words import spell_time

_LABELS = {Status.HELD: ("PASS  ", "green"), Status.FAILED: ("FAIL  ", "red"), Status.BAD_INPUT: ("ERROR ", "yellow")}
_OUTCOMES = {Status.HELD: Outcome.PASSED, Status.FAILED: Outcome.FAILED, Status.BAD_INPUT: Outcome.ERROR}


@dataclass(frozen=True)
class Options:
    save: Path | None
    artifacts: Path | None
    csv: Path | None
    junit: Path | None
    heavy: bool
    report: Path | None = None


def run_all(targets: Sequence[Path], assignments: Sequence[str], options: Options) -> Status:
    overrides = read_assignments(assignments)
    loaded = _load_all(targets, overrides)
    _check_request(loaded, overrides, options)
    with closing(Dossier()) as dossier:
        with progress_bar("", len(loaded)) as bar:
            results = _run_each(loaded, options, dossier, bar)
        _report(results, options)
        if options.report:
            write_page(options.report, dossier)
    return max(result.status for result in results)


def _run_each(loaded: Mapping[Path, Scenario | BadInput], options: Options, dossier: Dossier, bar: Bar) -> list[Result]:
    results: list[Result] = []
    kept: set[Path] = set()
    for file, scenario in loaded.items():
        result = Result(file, file.relative_to(CASES).as_posix() if file.is_relative_to(CASES) else str(file))
        bar.update(len(results), result.name)
        results.append(result)
        began_s = time.perf_counter()
        with ExitStack() as stack:
            played = None
            try:
                if isinstance(scenario, BadInput):
                    raise scenario
                box = stack.enter_context(scenario.open_world(options.heavy))
                played = Runner(scenario, box, result.samples if options.csv else None)
                _run_one(played, result, bar)
                _keep_as_asked(played, result, options, kept)
            except BadInput as error:
                result.status, result.message = Status.BAD_INPUT, str(error)
                if len(loaded) > 1:
                    say(result.name, *_LABELS[result.status])
                complain(result.message)
            result.seconds = time.perf_counter() - began_s
            if options.report:
                run = Run(result.name, _OUTCOMES[result.status], result.message, printed=result.output)
                dossier.add_scenario(run, played)
    return results


def _load_all(targets: Sequence[Path], overrides: Mapping[str, str]) -> dict[Path, Scenario | BadInput]:
    loaded: dict[Path, Scenario | BadInput] = {}
    for target in targets:
        try:
            files = find_scenarios(target)
        except BadInput as error:
            loaded[target], files = error, []
        for file in files:
            try:
                loaded[file] = load_scenario(file, overrides)
            except BadInput as error:
                loaded[file] = error
    return loaded


def _check_request(loaded: Mapping[Path, Scenario | BadInput], overrides: Mapping[str, str], options: Options) -> None:
    scenarios = [each for each in loaded.values() if isinstance(each, Scenario)]
    known = {*WORLD_KEYS, *(name for scenario in scenarios for name in scenario.parameters)}
    # A scenario that could not be read may be the one that declares the key.
    if len(scenarios) == len(loaded) and (strays := sorted(overrides.keys() - known)):
        raise BadInput(f"--set: {unknown('setting or param', strays[0], known)}")
    if options.save and len(loaded) > 1:
        raise BadInput(f"--save keeps one world, but there are {len(loaded)} scenarios; --artifacts keeps each failure")
    inputs = [*loaded, *(file for scenario in scenarios for file in (*scenario.files, scenario.saved_world) if file)]
    require_writable([options.save, options.csv, options.junit, options.report], inputs)
    spare_users_work([options.csv, options.junit, options.report])
    if options.save:
        require_room_for_world(options.save)
    if options.artifacts:
        require_folder(options.artifacts)


def _run_one(runner: Runner, result: Result, bar: Bar) -> None:
    scenario, box, finished = runner.scenario, runner.box, bar.done
    if box.notice:
        note(box.notice)
    try:
        for progress in runner.run():
            bar.update(finished + runner.lines_run / len(scenario.script), f"{result.name} {spell_time(box.tick)}")
            if progress.output:
                result.output.append(progress.output)
                say(progress.output)
    except Failure as failure:
        result.status, result.message = Status.FAILED, str(failure)
    except Diverged as divergence:
        result.status, result.message = Status.FAILED, f"{scenario.file}: {divergence}"
    if result.status == Status.HELD:
        say(f"{result.name}: {runner.checks} checked, to {spell_tick(box.tick)}", *_LABELS[result.status])
    else:
        say(f"{result.name}\n{result.message}", *_LABELS[result.status])


def _keep_as_asked(runner: Runner, result: Result, options: Options, kept: set[Path]) -> None:
    if options.save:
        _keep(runner.box, options.save)
    if options.artifacts and result.status == Status.FAILED:
        options.artifacts.mkdir(parents=True, exist_ok=True)
        _keep(runner.box, _unused_name(options.artifacts, runner.scenario, kept))


def _unused_name(folder: Path, scenario: Scenario, kept: set[Path]) -> Path:
    """Name a failure's world after its scenario, sparing the worlds of this run and the one it started from."""
    if scenario.saved_world:
        kept.add(scenario.saved_world.resolve())
    paths = (folder / f"{name}.world" for name in numbered(scenario.file.stem, "-"))
    path = next(path for path in paths if path.resolve() not in kept)
    kept.add(path.resolve())
    return path


def _keep(box: Sandbox, path: Path) -> None:
    box.save(path)
    say(f"saved {path}")


def _report(results: Sequence[Result], options: Options) -> None:
    passed, failed, bad = ([result.status for result in results].count(status) for status in Status)
    if options.junit:
        write_junit(options.junit, results)
    if not passed and not failed:
        return
    if options.csv:
        write_csv(options.csv, {result.name: result.samples for result in results})
        if not any(result.samples.tags for result in results):
            note(f"{options.csv} has no rows, because no scenario has a watch line")
    say(f"{passed} passed, {failed} failed" + f", {bad} with bad input" * bool(bad))
