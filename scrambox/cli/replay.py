"""`scrambox replay`."""

import shlex
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from blocks.values import show
from components.clock import NEVER, TICKS_PER_SECOND
from components.errors import BadInput
from saves.world_file import require_room_for_world
from scrambox import Diverged
from scrambox.cli.fork import Changes, show_departures
from scrambox.cli.options import blamed
from scrambox.cli.outputs import require_writable, spare_users_work
from scrambox.cli.progress import Bar, progress_bar
from scrambox.cli.reports import write_csv, write_page
from scrambox.cli.terminal import Status, say, show_table
from scrambox.inquiry.fork import Fork
from scrambox.recording import Recording
from scrambox.report.dossier import Dossier, Outcome, Run
from scrambox.scenarios.conditions import Check, Condition, parse_condition
from scrambox.scenarios.runner import STRIDE_TICKS, spell_tick
from scrambox.scenarios.samples import Samples
from scrambox.scenarios.tags import ANY_WORK, Tags
from systems.readings import Watch
from world.words import counted, parse_time, spell_time, split_words

_SHOWN_ROWS = 20


class _Goal:
    """A condition whose tags may come into being, or go, partway through a recording."""

    def __init__(self, condition: Condition, tags: Tags) -> None:
        self._condition, self._tags = condition, tags
        self.watches: list[Watch] = [ANY_WORK]
        self.check: Check | None = None
        self.error: BadInput | None = None

    def holds(self) -> bool:
        try:
            self.check = self.check or Check(self._condition, self._tags)
            held = self.check.holds()
            self.watches = self.check.watches()
        except BadInput as error:
            held, self.watches, self.error = False, [ANY_WORK], error
        return held


def replay_world(
    world: Path, until: str | None, watched: Sequence[str], csv: Path | None, report: Path | None, changes: Changes
) -> Status:
    last_tick, condition = _parse_until(until)
    _check_request(world, watched, csv, report, changes)
    samples = Samples()
    for tag in watched:
        samples.add(tag)
    told = Run(str(world), Outcome.MATCHED, world=world, watched=dict.fromkeys(watched, 0))
    with closing(Dossier()) as dossier:
        try:
            with Recording.open(world) as recording, _chosen_run(recording, changes, last_tick) as run:
                tags = Tags(run)
                goal = _Goal(condition, tags) if condition else None
                with progress_bar(str(world), min(last_tick, run.end_tick) - run.tick) as bar:
                    _advance(run, last_tick, goal, samples, tags, bar)
                _require_seen(samples, goal, tags)
                _show_samples(samples)
                told.message = _show_run(world, run, changes)
                status = _conclude(run, last_tick, goal)
                if report:
                    _tell(told, run, changes, dossier)
                    if goal and goal.check:
                        told.add_goal(f"--until {until}", goal.check, held=status == Status.HELD)
        except Diverged as divergence:
            say(f"{world} {divergence}", "FAIL  ", "red")
            status = Status.FAILED
            told.outcome, told.message, told.last_tick = Outcome.DIVERGED, f"{world} {divergence}", divergence.tick - 1
        if csv:
            write_csv(csv, {str(world): samples})
        if report:
            dossier.runs.append(told)
            write_page(report, dossier)
    return status


def _tell(told: Run, run: Recording | Fork, changes: Changes, dossier: Dossier) -> None:
    told.last_tick, told.state_hash = run.tick, run.state_hash()
    if isinstance(run, Fork):
        told.outcome, told.fork_tick, told.departures = Outcome.WHAT_IF, run.from_tick, run.departures
        options = {"--set": changes.assignments, "--without": changes.without, "--do": changes.commands}
        told.description = shlex.join(word for name, own in options.items() for each in own for word in (name, each))
        dossier.keep_world(told, run.box)


def _check_request(
    world: Path, watched: Sequence[str], csv: Path | None, report: Path | None, changes: Changes
) -> None:
    if csv and not watched:
        raise BadInput("--csv records the tags that --watch names; give at least one")
    if changes.start is not None and not changes.wanted:
        raise BadInput("--from is the time of a change; give --set, --without, --do or --fork with it")
    require_writable([csv, report, changes.new], inputs=[world])
    spare_users_work([csv, report])
    if changes.new:
        require_room_for_world(changes.new)


def _chosen_run(recording: Recording, changes: Changes, last_tick: int) -> Recording | Fork:
    if not changes.wanted:
        return recording
    what_if = changes.what_if(recording.log())
    fork = Fork(recording, what_if, 0 if last_tick == NEVER else last_tick)
    if last_tick < fork.from_tick:
        fork.close()
        raise BadInput(f"--until comes before the fork begins, at {spell_time(fork.from_tick)}")
    return fork


def _parse_until(until: str | None) -> tuple[int, Condition | None]:
    if until is None:
        return NEVER, None
    with blamed("--until"):
        words = split_words(until)
        if len(words) == 1 and not set(words[0]) & set("<>=~"):
            return parse_time(words[0]), None
        return NEVER, parse_condition(words)


def _advance(run: Recording | Fork, last_tick: int, goal: _Goal | None, samples: Samples, tags: Tags, bar: Bar) -> None:
    name, first_tick = bar.text, run.tick
    run.run(ticks=0)
    while not (goal and goal.holds()) and not run.finished and (tick := run.tick) < last_tick:
        bar.update(tick - first_tick, f"{name} {spell_time(tick)}")
        ticks = min(last_tick - tick, STRIDE_TICKS)
        if samples.tags:
            ticks = min(ticks, samples.ticks_to_next(tick))
            if samples.is_due(tick):
                samples.take(tick, tags)
        run.run_watching(ticks, goal.watches if goal else ())
    samples.take(run.tick, tags)


def _require_seen(samples: Samples, goal: _Goal | None, tags: Tags) -> None:
    """A tag that never existed is a slip, and reading it now names the nearest one."""
    for index, tag in enumerate(samples.tags):
        if all(row[index] is None for row in samples.rows.values()):
            tags.read(tag)
    if goal and not goal.check:
        raise BadInput(f"--until: {goal.error}")


def _show_samples(samples: Samples) -> None:
    if not samples.tags:
        return
    ticks = sorted(samples.rows)
    shown = sorted({*ticks[:: len(ticks) // _SHOWN_ROWS + 1], ticks[-1]})
    rows = ([tick, tick / TICKS_PER_SECOND, *samples.rows[tick]] for tick in shown)
    cells = (["" if value is None else show(value) for value in row] for row in rows)
    show_table("", ["tick", "time_s", *samples.tags], cells)


def _show_run(world: Path, run: Recording | Fork, changes: Changes) -> str:
    """Return the line that sums it up."""
    if isinstance(run, Fork):
        say(summary := f"{world} forked at {spell_time(run.from_tick)}, and played to {spell_tick(run.tick)}")
        show_departures(run)
        if changes.new:
            run.box.save(changes.new)
            say(f"saved {changes.new}")
    else:
        commands, points = counted(run.replay.commands_applied, "command"), counted(run.replay.hashes_checked, "point")
        say(summary := f"{world} replayed to {spell_tick(run.tick)}: {commands} applied, hashes matched at {points}")
    say(f"state hash {run.state_hash()}")
    return summary


def _conclude(run: Recording | Fork, last_tick: int, goal: _Goal | None) -> Status:
    tick = run.tick
    if tick < last_tick < NEVER:
        say(f"the recording ends before {spell_tick(last_tick)}")
    if not goal or not goal.check:
        return Status.HELD
    if goal.holds():
        say(f"the condition holds at {spell_tick(tick)}: {goal.check.describe('so')}")
        return Status.HELD
    say(f"the condition never held: {goal.check.describe()}", "FAIL  ", "red")
    return Status.FAILED
