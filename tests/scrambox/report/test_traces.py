import math

import pytest

from scrambox import Sandbox
from scrambox.recording import Recording
from scrambox.report import traces
from scrambox.report.excerpt import excerpt
from scrambox.report.traces import Follower, Trace
from scrambox.scenarios.tags import Tags


def follow(box, *chosen):
    with Recording.of(box) as recording:
        recording.seek(ticks=0)
        Follower(recording, Tags(recording), chosen, box.tick).follow(lambda share: None)


def test_a_burst_between_two_columns_keeps_its_height_and_its_tick(monkeypatch):
    monkeypatch.setattr(traces, "COLUMNS", 4)
    with Sandbox.new(settings={"protection.disabled": "HIGH_FLUX,SHORT_PERIOD"}) as box:
        box.do("paste t0_pile 8 64 8 name=pile")
        box.do("commission pile power level=0.001")
        box.run(ticks=207)
        box.do("inject reactivity pile 1050")
        truth = {}
        while box.tick < 1600:
            box.run(ticks=1)
            truth[box.tick] = box["pile.model.power"]
        follow(box, trace := Trace("pile.model.power"))
    peak_tick = max(truth, key=truth.get)
    assert max(truth[tick] for tick in range(400, 1601, 400)) < truth[peak_tick] / 10
    assert max(trace.points(), key=lambda point: point[1]) == (pytest.approx(peak_tick, abs=1), trace.high)
    assert trace.high == pytest.approx(truth[peak_tick], rel=0.005)
    assert len(trace.points()) <= 4 * 5


def test_tags_may_come_and_go():
    with Sandbox.new() as box:
        box.run(ticks=10)
        box.do("paste t0_pile 8 64 8 name=pile")
        box.run(ticks=10)
        box.do("join ada")
        follow(box, power := Trace("pile.model.power"), dose := Trace("player.ada.dose"), never := Trace("no.tag"))
    assert (power.points()[0][0], power.unit, dose.points()[0][0], never.points()) == (10, "W", 20, [])


def test_what_is_not_there_is_a_gap_and_not_a_zero():
    core = Trace("fuel")
    core.unit, rods = "K", Trace("rods", needs=core)
    for tick, (kelvin, insertion) in enumerate([(600.0, 1.0), (math.inf, 1.0), (0.0, 0.0)]):
        core.add(tick, tick, kelvin)
        rods.add(tick, tick, insertion)
    assert (core.low, core.high, rods.low) == (600, 600, 1)
    assert math.isnan(rods.points()[-1][1])


def test_an_excerpt_keeps_what_matters_and_both_ends_in_order():
    part = excerpt(range(100), 5, lambda number: number != 50)
    assert (part.items, part.left_out) == ([0, 1, 50, 98, 99], 95)
