import pytest

from render.play.body import WALK_M_S, Intent
from render.play.dosimeter import read_dosimeter
from render.play.integrity import Concern
from tests.render.sites import PILE, look, site


@pytest.fixture
def carrier():
    """A player who holds hot fuel with no cask."""
    with site(*PILE, "fill -1 64 -1 1 66 1 brick", server__mode="realistic") as game:
        assert read_dosimeter(game.box.view.exposure("owner")) is None
        game.actor.do("scram", "pile")
        game.box.run(seconds=10)
        game.actor.do("fuel", "take", 516, 67, 516)
        game.actor.do("tp", 480, 64, 480)
        yield game


def run_until(game, tag, value):
    for _ in range(600):
        if game.box[tag] != value:
            game.box.run(seconds=0.5)
    assert game.box[tag] == value


def test_sickness_shows_on_the_dosimeter_and_slows_the_walk(carrier):
    run_until(carrier, "player.owner.health", "SICK")
    text, concern = read_dosimeter(carrier.box.view.exposure("owner"))
    assert (text.endswith("Sv, sick"), "Sv/h" in text, concern) == (True, True, Concern.BAD)
    carrier.actor.camera.yaw_rad = 0.0
    carrier.update(Intent(forward=1), 0.2)
    assert carrier.actor.body.feet[0] == pytest.approx(480.5 + 0.7 * WALK_M_S * 0.2)


def test_the_dead_stand_safe_on_top_of_spawn_until_they_choose_to_move(carrier):
    actor, box = carrier.actor, carrier.box
    run_until(carrier, "player.owner.deaths", 1)
    for intent in [Intent(forward=1)] * 5 + [Intent()] * 30:
        carrier.update(intent, 0.1)
    assert actor.body.feet == pytest.approx([0.5, 67, 0.5], abs=1e-3)
    assert actor.titles.showing.text.startswith("You died of 6")
    assert actor.find("owner").position == (0, 64, 0), "no teleport has ended their safety"
    carrier.update(Intent(forward=1), 0.1)
    assert actor.find("owner").position[1] == 67

    actor.do("tp", 477, 64, 480)
    assert [mark.position for mark in look(carrier).scenery.marks(None)] == [(480, 64, 480)]
    actor.camera.look_at((480.5, 64.2, 480.5))
    carrier.hotbar.toggle_bare()
    assert carrier.hands.use()
    assert (box["player.owner.carrying"] > 0, box.view.dropped_fuel()) == (True, [])


@pytest.mark.parametrize(
    ("activity_bq", "least_level", "heading"),
    [
        (1e11, 3, None),
        (1e12, 3, "Level 4: Accident with local consequences"),
        (1e15, 3, "Level 7: Major accident"),
        (1e15, 8, None),
    ],
)
def test_a_stranger_gets_a_title_for_an_accident_that_they_are_told_of(activity_bq, least_level, heading):
    with site(*PILE, "join stranger team=south", journal__announce_min_level=least_level) as game:
        game.actor.become("stranger")
        game.box.do(f"inject release pile bq={activity_bq}")
        game.box.run(seconds=1)
        game.look()
        assert (title.heading if (title := game.actor.titles.showing) else None) == heading
