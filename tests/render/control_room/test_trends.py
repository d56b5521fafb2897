import math

import numpy as np
import pytest

from components.errors import BadInput
from render.control_room.pens import MOST_PENS, Pens, matching
from render.play.axes import round_marks
from render.play.meters import POWER
from render.play.trend import KEPT_S, TREND_S, WHOLE_S, Trace, Trend, envelope
from tests.render.sites import PILE, site


@pytest.fixture
def game():
    with site(*PILE) as game:
        yield game


@pytest.fixture
def pens(game):
    return Pens(game.box, game.desk)


def test_a_long_record_is_bounded_and_keeps_its_spikes():
    trace, end_s = Trace(), KEPT_S + WHOLE_S
    for second in range(end_s):
        trace.add(20 * second, {100: 8.0, 5000: 9.0, 9000: -9.0}.get(second, math.sin(second)))
    ticks, values = trace.since(0)
    assert len(trace) < WHOLE_S + TREND_S + 2 * KEPT_S / 60
    assert list(ticks[abs(values) > 1] / 20) == [5000, 9000]
    assert len(trace.since(20 * (end_s - WHOLE_S))[0]) == WHOLE_S


def test_an_envelope_keeps_extremes_and_gaps_in_order():
    ticks, values = envelope(np.arange(8.0), np.array([3, 9, 1, 2, 5, np.nan, 4, 6]), 4)
    assert ticks.tolist() == [1, 2, 5, 6]
    np.testing.assert_array_equal(values, [9, 1, np.nan, 4])


def test_marks_are_round_in_celsius_and_hit_zero_exactly():
    assert [mark - 273.15 for mark in round_marks(560.0, 592.0, "K")] == pytest.approx([290, 300, 310])
    assert round_marks(-0.1, 1.1, "%") == [0, 0.5, 1]
    assert all(2 <= len(round_marks(0.37, 0.37 + span, "")) <= 5 for span in np.geomspace(1e-6, 1e9, 500))


def test_the_usual_instruments_have_a_history_before_they_are_asked_for(game):
    game.pace.paused, game.pace.speed = False, 100
    while game.box.tick < 2000:
        game.pace.pass_time(0.1)
    pen = Pens(game.box, game.desk).shown(truth=False)[0]
    ticks, watts = pen.trace.since(0)
    assert (pen.meter, set(np.diff(ticks))) == (POWER, {20})
    assert len(watts) > 100
    assert watts == pytest.approx(2e6, rel=0.02)


@pytest.mark.parametrize(("read_s", "samples"), [(1e-6, 41), (0.1, 9)])
def test_a_tag_that_is_slow_to_read_is_read_less_often(game, read_s, samples):
    trend = Trend(game.box, "pile", lambda: next(moments))
    trace = trend.follow("pile.core.xenon.pit")
    for second in range(40):
        game.box.run(seconds=1)
        moments = iter((second, second + read_s))
        trend.sample()
    assert len(trace) == pytest.approx(samples, abs=1)


def test_words_flags_and_places_are_recorded_and_a_lost_tag_leaves_a_gap(game, pens):
    for tag in ("TRIP.state", "shut_down", "output@pile/fan"):
        pens.toggle(tag, truth=False)
    game.actor.do("scram", "pile")
    game.actor.do("break", "pile/fan")
    game.run_ticks(200)
    state, down, fan = pens.shown(truth=False)[-3:]
    assert [state.show(value) for value in state.trace.since(0)[1]] == ["NORMAL", "TRIPPED"]
    assert down.trace.since(0)[1].tolist() == [0, 1]
    assert fan.trace.since(0)[1][0] == 1
    assert math.isnan(fan.trace.latest)


def test_the_truth_is_offered_and_shown_only_on_request(game, pens):
    before = game.box.state_hash()
    assert matching(pens.choices(truth=False), "multiplication") == []
    assert matching(pens.choices(truth=True), "FACTOR multiplication") == ["pile.model.k_eff", "pile.model.k_inf"]
    with pytest.raises(BadInput, match="Show truth"):
        pens.toggle("model.k_eff", truth=False)
    pens.toggle("model.k_eff", truth=True)
    assert [pen.tag for pen in pens.shown(truth=True) if pen not in pens.shown(truth=False)] == ["pile.model.k_eff"]
    assert game.box.state_hash() == before


def test_what_cannot_be_drawn_is_refused_with_its_cause(game, pens):
    game.actor.do("commission", "pile", "cold")
    assert {"pile.owner", "pile.design.beta"} <= set(game.box.tags()) - set(pens.choices(truth=True))
    for tag, cause in (("owner", "it is text"), ("design.beta", "design"), ("pile.core.powr", "core.power")):
        with pytest.raises(BadInput, match=cause):
            pens.toggle(tag, truth=True)
    spare = ["world.tick", "tier", "tickets", "cards"]
    while len(pens.shown(truth=True)) < MOST_PENS:
        pens.toggle(spare.pop(), truth=True)
    with pytest.raises(BadInput, match="remove one first"):
        pens.toggle(spare[0], truth=True)
    pens.toggle("core.power", truth=True)
    pens.toggle(spare[0], truth=True)
    assert pens.shown(truth=True)[-1].tag == spare[0]
