"""A world of each format opens whole. `python -m tests.saves.kept` makes that of a new one."""

import json
import shutil
from pathlib import Path

import pytest

from saves.format import FORMAT
from scrambox import Sandbox
from systems.simulation import PHYSICS_REVISION
from tests.saves.worlds import replay_to_end


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_kept_world_opens_whole_and_plays_on(version, tmp_path):
    kept = Path(__file__).with_name(f"format-{version}.world")
    known = json.loads(kept.with_suffix(".json").read_text(encoding="utf-8"))
    path = shutil.copy(kept, tmp_path)
    if known["revision"] == PHYSICS_REVISION:
        assert replay_to_end(path)[1] == known["hash"], "the same commands give other bits: raise PHYSICS_REVISION"
    with Sandbox.open(path) as box:
        assert {tag: box[tag] for tag in known["tags"]} == known["tags"]
        box.run(seconds=5)
        assert (box["unit.model.rods"], box["unit.fault"], box["script.state@0,64,4"]) == (1.0, "NONE", "RUNNING")
        assert max(box["world.balance.mass"], box["world.balance.energy"]) < 1e-9
