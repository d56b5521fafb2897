"""`scrambox why`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from scrambox.cli.options import read_time
from scrambox.cli.terminal import Status, say
from scrambox.cli.workers import results_in_order
from scrambox.inquiry.cause import explain, plan_trials, run_trial
from scrambox.recording import Recording
from systems.inquiry.chains import Chain
from world.words import spell_time, split_words


def explain_target(world: Path, words: Sequence[str], at: str | None, prove: bool, jobs: int | None) -> Status:
    tick = read_time("--at", at)
    with Recording.open(world) as recording:
        recording.seek(ticks=recording.end_tick if tick is None else tick)
        # One quoted argument may hold a whole position, but may also be a name with a space or a quote in it.
        is_name = len(words) != 1 or any(words[0].startswith(each.name) for each in recording.view.stations())
        target = recording.view.read_target(list(words) if is_name else split_words(words[0]))
        chain = explain(recording, target)
    say(str(chain or target.absence))
    if chain and prove:
        _prove(world, chain, jobs)
    return Status.HELD if chain else Status.FAILED


def _prove(world: Path, chain: Chain, jobs: int | None) -> None:
    if not (trials := plan_trials(chain)):
        say("There is no command to leave out.")
        return
    say("Played again without each:")
    needed = []
    for trial, tick in zip(trials, results_in_order(partial(run_trial, world), trials, jobs), strict=True):
        if tick is None:
            say(f"{trial.name}: without it, nothing by {spell_time(trial.until_tick)}", "  NEEDED  ", "red")
            needed.append(trial.name)
        else:
            say(f"{trial.name}: it still happens, at {spell_time(tick)}", "  no      ")
    say(f"The last that it needed: {needed[0]}." if needed else "It needed none of them.")
