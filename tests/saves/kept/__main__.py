"""Writes the kept world of the present format, and what it must read as. Never do that for a released format."""

import json
from pathlib import Path

from saves.format import FORMAT
from scrambox import Sandbox
from scrambox.scenarios.runner import Runner
from scrambox.scenarios.scenario import load_scenario
from systems.simulation import PHYSICS_REVISION

TAGS = [
    *(f"{name}.model.{tag}" for name in ("pile", "unit") for tag in ("power", "rods", "heavy_metal", "burnup")),
    *("world.tick", "unit.model.coolant_mass", "unit.model.pressure", "unit.trip.first_out", "unit.journal.last_actor"),
    *("script.state@0,64,4", "card@0,64,4", "temperature@20,63,20", "block@unit/pump_a", "player.stranger.online"),
]

path = Path(__file__).with_name(f"format-{FORMAT}.world")
scenario = load_scenario(path.with_name("site.scn"))
with scenario.open_world() as box:
    list(Runner(scenario, box).run())
    box.save(path)
with Sandbox.open(path, readonly=True) as box:
    known = {"revision": PHYSICS_REVISION, "hash": box.state_hash(), "tags": {tag: box[tag] for tag in TAGS}}
path.with_suffix(".json").write_text(json.dumps(known, indent=1) + "\n", encoding="utf-8")
