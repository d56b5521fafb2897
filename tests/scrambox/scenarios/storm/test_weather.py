import os
import subprocess
import sys
from itertools import takewhile
from random import Random

import pytest

from scrambox.scenarios.runner import Runner
from scrambox.scenarios.scenario import load_scenario
from scrambox.scenarios.storm.moves import MOVES
from scrambox.scenarios.storm.origin import Origin
from scrambox.scenarios.storm.reproduction import scenario_text
from scrambox.scenarios.storm.server import join_line
from scrambox.scenarios.storm.stage import CAST, Stage
from scrambox.scenarios.storm.trial import play
from scrambox.scenarios.storm.turn import Outcome
from scrambox.scenarios.storm.weather import storm
from systems.console import COMMANDS
from world.commands import find_command


@pytest.mark.parametrize(("seed", "mode"), [(1, "contained"), (2, "realistic"), (3, "creative_safe")])
def test_a_storm_holds_and_runs_as_a_scenario_to_the_same_state(seed, mode, write):
    trial = storm(seed, 80, {"server.mode": mode})
    assert trial.breach is None
    assert (len(trial.played), trial.scene.settings["server.mode"]) == (80, mode)
    assert trial.outcomes.keys() == set(Outcome)
    scenario = load_scenario(write("storm.scn", scenario_text(trial)))
    with scenario.open_world() as box:
        list(Runner(scenario, box).run())
        assert box._simulation.digests() == trial.scene.digests


def test_a_seed_gives_the_same_storm_in_another_process():
    code = "from scrambox.scenarios.storm.weather import storm; t = storm(4, 40); print(t.played, t.scene.digests)"
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    other = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    trial = storm(4, 40)
    assert other.stdout == f"{trial.played} {trial.scene.digests}\n"


def test_a_longer_storm_begins_the_same_and_another_seed_does_not():
    lines = storm(5, 15).lines
    assert storm(5, 25).lines[:15] == lines
    assert storm(-5, 15).lines != lines


def test_the_moves_use_every_command_that_changes_a_world():
    unused = {verb for verb, command in COMMANDS.items() if command.logged}

    def script(trial, box):
        yield from map(join_line, CAST)
        yield from ("as north_1 paste t0_pile 0 64 0 name=alpha", "leave loner")
        stage = Stage(Random(0), trial.scene, box.view, trial.oracle)
        for move in takewhile(lambda _: unused, MOVES * 150):
            for words in map(str.split, move.lines(stage)):
                if words[0] not in ("wait", "reload", "crash"):
                    unused.discard(find_command(COMMANDS, words[2:] if words[0] == "as" else words).verb)

    assert play(Origin(), script).breach is None
    assert unused == set()
