"""Finding what led to something in a recording, and proving by what-ifs which commands it needed."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from components.clock import TICKS_PER_SECOND
from scrambox.inquiry.fork import Fork, WhatIf
from scrambox.recording import Recording
from systems.inquiry.chains import Chain
from systems.inquiry.events import Event
from systems.inquiry.targets import Target

LEAST_GRACE_TICKS = 60 * TICKS_PER_SECOND
_LOOK_TICKS = 60 * TICKS_PER_SECOND


def explain(recording: Recording, target: Target) -> Chain | None:
    """Trace a target as the recording now stands. If the world has forgotten it, an earlier snapshot may not have."""
    applied, tick = len(recording.view.log()), recording.tick
    events = [each for each in recording.events() if each.tick <= tick and (each.number or 0) <= applied]
    if finding := recording.view.find(target, events):
        return recording.view.trace_back(finding, events)
    for earlier in recording.snapshots_back(tick):
        if finding := earlier.view.find(target, events):
            return earlier.view.trace_back(finding, events)
    return None


@dataclass(frozen=True)
class Trial:
    """One what-if: would it have happened without these commands?"""

    name: str
    numbers: tuple[int, ...]
    target: Target
    until_tick: int


def plan_trials(chain: Chain) -> list[Trial]:
    """Try each command of a chain, and all of each actor's at once, since two may each have been enough."""
    by_actor: dict[str, list[Event]] = defaultdict(list)
    for command in chain.commands:
        by_actor[command.actor].append(command)
    groups = [(f"{each.actor}'s command {each.number}, {each.text}", [each]) for each in chain.commands]
    groups += [(f"{actor}'s {len(own)} commands together", own) for actor, own in by_actor.items() if len(own) > 1]
    trials = []
    for name, commands in groups:
        # It may only be put off, so each runs on for half as long again.
        grace_ticks = max((chain.finding.tick - min(each.tick for each in commands)) // 2, LEAST_GRACE_TICKS)
        numbers = tuple(each.number for each in commands if each.number)
        trials.append(Trial(name, numbers, chain.finding.target, chain.finding.tick + grace_ticks))
    return trials


def run_trial(world: Path, trial: Trial) -> int | None:
    """Return the tick at which it still happens, if it does."""
    with Recording.open(world) as recording, Fork(recording, WhatIf(without=trial.numbers), trial.until_tick) as fork:
        while True:
            fork.run(ticks=min(_LOOK_TICKS, trial.until_tick - fork.tick))
            finding = fork.view.find(trial.target, fork.view.events())
            if finding and finding.tick >= fork.from_tick:
                return finding.tick
            if fork.tick >= trial.until_tick:
                return None
