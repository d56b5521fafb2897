import pytest

from render.play.meters import POWER
from render.play.trend import TREND_S


def test_following_the_tips_finds_criticality(game):
    """The forecast comes from counts alone, and is checked against the hidden reactivity."""
    desk, box = game.desk, game.box
    desk.take_count()
    out = 0.0
    for _ in range(8):
        out += min(10, ((desk.approach.critical_at() or 100) - out) / 2)
        desk.drive(None, 1 - out / 100)
        box.run(seconds=400)
        desk.take_count()
    assert box["pile.model.reactivity"] < 0
    desk.drive(None, 1 - desk.approach.critical_at() / 100)
    box.run(seconds=30)
    assert desk.first_out is None
    assert box["pile.model.reactivity"] == pytest.approx(0, abs=30)


def test_steps_add_up_while_rods_travel_and_stop_holds_them(game):
    desk = game.desk
    for _ in range(2):
        desk.nudge(desk.banks()[:1], -0.1)
    assert [bank.target for bank in desk.banks()] == pytest.approx([0.8, 1])
    game.box.run(seconds=5)
    desk.nudge(desk.banks()[:1], 0)
    game.box.run(seconds=5)
    # 5 s at 0.02 m/s, of a 5 m stroke.
    assert desk.banks()[0].insertion == pytest.approx(0.98, abs=1e-3)


def test_the_panels_trend_has_each_second_of_ten_minutes(game):
    for _ in range(2 * TREND_S + 100):
        game.box.run(seconds=0.5)
        game.desk.sample()
    assert len(game.desk.trend.series(POWER, game.box.tick)[0]) == TREND_S + 1


def test_a_design_check_is_kept_as_it_was_made_and_only_for_whoever_asked(game):
    desk = game.desk
    desk.check_design()
    checked = desk.checked
    game.box.run(seconds=2)
    assert desk.checked is checked
    assert checked.design.figures.margin_pcm == pytest.approx(-game.box["pile.model.reactivity"], abs=1)
    game.actor.become("eve")
    desk.check_design()
    assert desk.checked is None
    assert "eve may not check pile" in game.messages.all[-1].text
