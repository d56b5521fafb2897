"""From a seed to a storm."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from random import Random

from scrambox.scenarios.storm import building, operating, server
from scrambox.scenarios.storm.moves import MOVES
from scrambox.scenarios.storm.origin import Origin
from scrambox.scenarios.storm.probe import Probe
from scrambox.scenarios.storm.stage import CAST, DISTRICTS, Stage
from scrambox.scenarios.storm.trial import Trial, play
from scrambox.scenarios.storm.turn import Step

OPENING = (building.paste, building.paste, operating.appoint, operating.appoint)
GARBLED_SHARE = 0.04


def storm(seed: int, steps: int, pinned: Mapping[str, str] | None = None, saved_world: Path | None = None) -> Trial:
    """Play one storm. A longer one with the same seed begins the same way.

    Pinned settings never change. Nor does any of a saved world, since its own rules are what is on trial.
    """
    pinned = pinned or {}
    dice = Random(str(seed))  # As a number, its sign would be dropped.
    varied = {} if saved_world else {"terrain": ("flat", "hills"), **server.SETTINGS}
    settings = {key: dice.choice(values) for key, values in varied.items() if dice.random() < 0.35}

    def script(trial: Trial, box: Probe) -> Iterator[str]:
        found = tuple(station.controller for station in trial.scene.stations.values())
        yield from (server.join_line(name) for name in CAST if name not in trial.scene.players)
        # Each storm favours some moves, which reaches states that an even mix seldom does.
        weights = [move.weight * dice.choice((0.3, 1, 1, 2)) for move in MOVES]
        opening = iter((server.join,) if found else OPENING)
        while True:
            stage = Stage(dice, trial.scene, box.view, trial.oracle, found or DISTRICTS)
            for line in list((next(opening, None) or dice.choices(MOVES, weights)[0].lines)(stage)):
                verb = Step.read(line).verb
                if verb == "config" and (saved_world or not pinned.keys().isdisjoint(line.split())):
                    continue
                spoilt = verb not in ("wait", "reload", "crash", "join", "config") and stage.chance(GARBLED_SHARE)
                yield server.garble(stage, line) if spoilt else line.strip()

    origin = Origin(seed, {**settings, **pinned}, saved_world)
    return play(origin, lambda trial, box: islice(script(trial, box), steps))
