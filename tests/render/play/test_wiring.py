import pytest

REGULATOR, SENSOR, GROUND = (2, 64, 0), (0, 64, 2), (0, 63, 0)


@pytest.fixture
def click_on(game, controls, face, enter):
    enter("setblock 2 64 0 regulator")
    enter("setblock 0 64 2 pressure_sensor")
    controls.press_key("L")

    def click_on(*places, button="LEFT"):
        for place in places:
            face(place)
            controls.press_button(button)
            controls.release_button()

    return click_on


def test_two_clicks_lay_a_wire_and_the_same_two_cut_it(game, click_on):
    click_on(REGULATOR, GROUND, SENSOR)
    assert (game.box.view.wires(), game.box.view.block(GROUND).name) == ([(SENSOR, REGULATOR)], "concrete")
    click_on(SENSOR, button="RIGHT")
    assert "cut the wire" in game.inspector.wiring.advice(REGULATOR)
    click_on(REGULATOR, button="RIGHT")
    assert (game.box.view.wires(), game.box.view.block(REGULATOR).text) == ([], "regulator")


def test_escape_drops_the_wire_and_then_the_reel_and_so_does_taking_a_block(game, controls, click_on):
    wiring = game.inspector.wiring
    click_on(REGULATOR)
    for held in (True, False):
        controls.press_key("ESCAPE")
        assert (wiring.source, wiring.held, game.in_world) == (None, held, True)
    for key in ("L", "_1"):
        controls.press_key(key)
    controls.update(0.01)
    assert not wiring.held


def test_the_sheet_cuts_a_wire_whose_other_end_has_gone(game, enter, click_on):
    click_on(REGULATOR, SENSOR)
    enter("break 0 64 2")
    game.inspector.open_properties(REGULATOR)
    game.inspector.properties.cut(*game.box.view.wired_to(REGULATOR))
    assert game.box.view.wires() == []
