import math
from itertools import count
from types import SimpleNamespace

import pytest

from scrambox import BadInput, Sandbox, Watch
from systems import ticker
from systems.schedule import SCHEDULE
from tests.saves.worlds import query, replay_to_end, start_transient

SCRIPTED = (
    "as owner setblock 1 65 6 control_room_core",
    "as owner setblock 2 64 6 computer",
    "as owner card issue pile owner",
    "as owner card insert pile 2 64 6",
    "as owner mode pile/controller REMOTE",
    "as owner script load 2 64 6 power_regulator level=0.6",
    "paste pr300 40 64 0 name=unit",
    "commission unit power",
)


def drive(path, timed_ticks):
    """Take in a script's orders, a recorded hash, a rebuild, a watch and an isolation, each while ticks are timed."""
    timings = []
    with Sandbox.new(seed=6, path=path) as box:
        start_transient(box)
        for line in SCRIPTED:
            box.do(line)
        for line in ("rods unit 0.2", "inject break unit/cold_leg_a area=0.01", "inject nan unit", "scram pile"):
            box.run(ticks=45)
            box.do(line)
            timings.append(box.time_ticks(timed_ticks))
            box.run_watching(1, [Watch("pile.model.fission", -math.inf, math.inf)])
            box.run(ticks=44)
        assert box["unit.state"] == "ISOLATED"
        return box.state_hash(), timings


def test_timing_changes_no_bit_of_the_state_or_the_log(tmp_path):
    paths = tmp_path / "timed.world", tmp_path / "plain.world"
    (timed_hash, timings), (plain_hash, _) = drive(paths[0], 30), drive(paths[1], 0)
    assert timed_hash == plain_hash == replay_to_end(paths[0])[1]
    for table in ("commands", "hashes", "snapshots"):
        assert query(paths[0], f"SELECT * FROM {table}") == query(paths[1], f"SELECT * FROM {table}")
    assert "computer rods" in str(query(paths[0], "SELECT * FROM commands")), "the script gave orders"
    assert [(timing.ticks, timing.ticks_left) for timing in timings] == [(30, 0)] * 4
    assert list(timings[0].seconds) == [*(system.name for system in SCHEDULE), "scripts"]
    assert timings[0].seconds["scripts"] > 0


@pytest.mark.parametrize("heavy", [False, True])
def test_each_system_is_charged_its_time_less_an_empty_call(monkeypatch, heavy):
    readings = (10 * turn + step for turn in count() for step in (0, 1, 5))
    with Sandbox.new(heavy=heavy) as box:
        box.run(ticks=1)
        timing = box.time_ticks(2)
        monkeypatch.setattr(ticker, "time", SimpleNamespace(perf_counter=lambda: next(readings)))
        box.run(ticks=0)
        assert timing.ticks == 0
        box.run(ticks=5)
        assert timing.seconds == {system.name: 2 * (4 - 1) for system in SCHEDULE} | {"scripts": 0}
        assert (box.tick, next(readings)) == (6, 10 * 2 * len(SCHEDULE)), "later ticks read no clock"


def test_a_count_that_is_not_whole_is_refused():
    with Sandbox.new() as box, pytest.raises(BadInput, match="whole number"):
        box.time_ticks(-1)
