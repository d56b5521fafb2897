import pytest

from render.play.controls import Controls
from render.play.slicing import SIDES, Slice
from tests.render.sites import PILE, PLANT, site
from world.space import Box


def press(game, *keys):
    controls = Controls(game)
    for key in keys:
        controls.press_key(key)
        controls.update(0.0)
    game.look()


@pytest.fixture
def game():
    """West of a pile, looking at the middle of its fuel past the sensors."""
    with site(*PILE, "as owner tp 508 67 516") as game:
        game.actor.camera.look_at((516.5, 68.6, 516.5))
        yield game


def aimed(game):
    return game.actor.aim().position


@pytest.mark.parametrize("side", SIDES)
def test_a_slice_takes_as_many_layers_as_it_says_off_its_own_side(side):
    subject = Box((10, 20, 30), (14, 24, 34))
    cut = Slice(subject, side).at(2).cut
    assert cut.overlap(subject).cell_count == 2 * 25
    assert tuple(middle + 2 * step for middle, step in zip((12, 22, 32), SIDES[side], strict=True)) in cut
    assert (12, 19, 32) not in cut
    assert Slice(subject, side).at(-1).cut is None
    assert Slice(subject, side).at(99).cut.overlap(subject).cell_count == 4 * 25


def test_the_keys_move_a_cut_through_a_pile_and_the_crosshair_follows(game):
    before = game.box.state_hash()
    assert aimed(game) == (513, 68, 516)
    for keys, x in (
        (["X"], 516),
        (["BRACKETRIGHT"], 517),
        (["LSHIFT", "BRACKETLEFT"], 513),
        (["X"], 513),
        (["V"], 514),
    ):
        press(game, *keys)
        assert aimed(game) == (x, 68, 516)
    assert game.box.state_hash() == before


def test_nothing_is_placed_over_a_block_that_is_out_of_the_picture(game):
    press(game, "V")
    game.hands.place()
    assert game.box.view.block((513, 68, 516)).name == "graphite"
    assert "left out of the picture" in game.messages.all[-1].text


def test_the_cut_stays_on_its_side_until_it_is_made_afresh(game):
    press(game, "X")
    game.actor.stand_at((516, 80, 518))
    game.actor.camera.look_at((516.5, 68, 516.5))
    press(game)
    assert game.scenery.slice.side == "west"
    press(game, "LSHIFT", "X")
    assert game.scenery.slice.side == "top"
    assert game.actor.veil.cuts((519, 70, 516))


def test_a_containment_is_opened_first_and_keeps_its_floor_when_sliced():
    with site(*PLANT, "as owner tp 525 70 548") as game:
        press(game, "X")
        assert (game.actor.veil.cut, game.actor.veil.cuts((525, 71, 542))) == (None, True)
        for _ in range(15):
            press(game, "BRACKETRIGHT")
        assert [game.actor.veil.cuts(each) for each in ((525, 67, 528), (525, 67, 527), (525, 64, 535))] == [
            True,
            False,
            False,
        ]


@pytest.mark.parametrize("height", [64, 255])
def test_a_build_with_no_controller_is_cut_too(height):
    with site(f"fill 512 {height} 504 518 {height} 512 brick", f"as owner tp 508 {height} 508") as game:
        press(game, "X")
        assert [game.actor.veil.cuts((x, height, 508)) for x in (514, 515)] == [True, False]


def test_motion_stops_with_the_game_and_ignores_its_speed(game):
    controls = Controls(game)
    controls.update(0.1)
    assert game.scenery.motion_s == 0
    game.pace.next_speed()
    controls.update(0.1)
    assert game.scenery.motion_s == 0.1


def test_a_station_that_is_renamed_is_never_asked_for_by_its_old_name(game):
    press(game)
    game.box.do("assemble pile/controller name=stack")
    game.review_stations()
    game.look()
    assert game.scenery.workings.stations == ["stack"]
