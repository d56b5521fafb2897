"""Hundreds of tests commission the same few plants, so each search for a steady state is made once in a process.

The key is all that the search can read. Child processes search afresh, so the replays on another processor would show
a remembered answer to be wrong.
"""

import hashlib

from components.declare import Row
from components.stations import Structure
from systems.design import states
from systems.structure.commission import command
from systems.structure.commission.circuits import blocks_of
from systems.structure.commission.refusal import NoSteadyState
from world.rows import words_of

MOST_ANSWERS = 100


def remember_steady_states(patch):
    reach, answers = command.reach, {}

    def remembering(world, station, rig, state, level):
        words = {kind: words_of(rig.pools[kind]) for kind in Row.pooled.values() if len(rig.pools[kind])}
        before = digests(words)
        controller = world.entities.get(Structure, station.id).controller
        key = *before.items(), *blocks_of(world, rig.pools).items(), controller, state, level
        if (answer := answers.pop(key, None)) is None:
            try:
                outcome = True, reach(world, station, rig, state, level)
            except NoSteadyState as reason:
                outcome = False, str(reason)
            answer = *outcome, {kind: words[kind].copy() for kind, _ in digests(words).items() - before.items()}
        reached, message, changes = answers[key] = answer
        if len(answers) > MOST_ANSWERS:
            del answers[next(iter(answers))]
        for kind, after in changes.items():
            words[kind][:] = after
        if not reached:
            raise NoSteadyState(message)
        return message

    for module in (command, states):
        patch.setattr(module, "reach", remembering)


def digests(words):
    return {kind: hashlib.sha256(each).digest() for kind, each in words.items()}
