import pytest

from render.panels.theme import SCRAM
from tests.render.desktop import find_colour

pytestmark = pytest.mark.graphics


def test_every_card_opens_and_the_keys_move_the_player(fly):
    pilot = fly()
    pilot.press("p")
    for opening, closing in (("e", "Escape"), ("slash", "Escape"), ("Escape", "Escape"), ("F1", "F1"), ("r", "r")):
        before = pilot.picture()
        pilot.press(opening)
        assert (pilot.picture() != before).any(axis=2).mean() > 0.05, opening
        pilot.press(closing)
    start = pilot.box.view.players()[0].position
    pilot.press("p")
    pilot.hold("w", 25)
    assert pilot.box.view.players()[0].position[0] >= start[0] + 2


def test_the_panel_draws_a_station_in_every_state(fly):
    pilot = fly()
    for lines, heading in (
        (["commission pile power", "break pile/rod_shaft"], "TRIPPED"),
        (["chunk unload 0 0 force"], "HELD"),
        (["chunk load 0 0", "break pile/controller"], "NOT FORMED"),
        (["player admin", "fill 9 64 2 18 72 11 air", "paste t0_pile 0 64 -12 name='a##%s'"], "a##%s"),
    ):
        pilot.enter(*lines)
        pilot.until(lambda heading=heading: pilot.sees(heading), 100)
        assert len(find_colour(pilot.picture(), SCRAM)) > 5000


def test_the_panel_draws_each_page_of_a_water_plant_through_an_accident(fly):
    pilot = fly()
    pilot.enter("paste pr300 30 80 0 name=unit", "commission unit power", "tp 40 84 24", "inject atws unit")
    assert pilot.sees("CABINET JAMMED")
    pilot.enter("inject blackout unit", "inject break unit/cold_leg_a area=0.01")
    pilot.game.run_ticks(200)
    pilot.frames(2)
    for tab, text in (("1/M", "Take a count"), ("trips", "HIGH_FLUX"), ("Truth", "k_eff"), ("Shell", "Leak test")):
        assert not pilot.sees(text)
        pilot.click(next(label for label, _ in pilot.widgets if label == tab or label.endswith(f"###{tab}")))
        assert pilot.sees(text)
    assert not pilot.sees("Hydrogen"), "no instrument measures it"
    pilot.press("k")
    pilot.click("Show truth")
    pilot.press("k")
    assert pilot.sees("Hydrogen")


def test_the_design_check_opens_beside_the_panel_and_closes(fly):
    pilot = fly()
    pilot.click("Check")
    assert "Design check" in pilot.texts
    pilot.enter("setblock 0 70 0 brick")
    assert pilot.sees("out of date")
    pilot.click("Again")
    assert not pilot.sees("out of date")
    pilot.click("Close")
    assert "Design check" not in pilot.texts


def test_keys_that_follow_at_once_on_closing_a_sheet_are_not_lost(fly):
    pilot = fly()
    pilot.press("e")
    pilot.send("key", "Escape")
    pilot.enter("setblock 0 70 0 brick")
    assert pilot.box["block@0,70,0"] == "brick"


def test_many_banks_scroll_and_leave_the_tabs_in_sight(fly):
    pilot = fly()
    banks = (f"setblock {x} 64 20 control_rod_channel[bank={x}]" for x in range(1, 17))
    for line in ("fill 1 64 21 16 64 21 fuel_channel", *banks, "setblock 0 64 21 reactor_controller"):
        pilot.box.do(line)
    pilot.box.do("assemble 0 64 21 name=many")
    pilot.game.choose_station("many")
    pilot.frames(3)
    assert (pilot.sees("Truth"), pilot.sees("Bank 2"), pilot.sees("Bank 16")) == (True, True, False)
    pilot.point("Stop", 2)
    pilot.scroll(-20)
    pilot.until(lambda: pilot.sees("Bank 16"), 30)
    assert (pilot.sees("Truth"), pilot.sees("All rods")) == (True, True)
