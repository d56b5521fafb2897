"""The control room, by real keys and clicks."""

import pytest

from render.control_room.drafts import Drafts
from render.control_room.room import PAGES
from scrambox import Sandbox
from tests.render.sites import PILE, PLANT

pytestmark = pytest.mark.graphics


def enter_room(fly, *lines):
    box = Sandbox.new(seed=1, settings={"difficulty.preset": "TRAINING"})
    for line in ("join owner team=north", "as owner tp 508 64 508", "join bob team=north", *lines):
        box.do(line)
    pilot = fly(box)
    pilot.game.pace.paused = True
    pilot.press("k")
    return pilot


def look_at_every_page(pilot):
    before = pilot.box.state_hash()
    for pilot.game.room.show_truth in (True, False):
        for page in PAGES:
            pilot.game.room.open(page)
            pilot.frames()
    assert pilot.box.state_hash() == before


def test_a_plant_is_run_from_the_room_within_the_players_role(fly):
    pilot = enter_room(fly, PLANT[0])
    box = pilot.box
    for label in ("Commission power", "regulator", "Hold 90 %", "Protection", "Pressure too low", "Bypass", "setpoint"):
        pilot.click(label)
    pilot.write("0.9")
    assert pilot.sees("That makes the limit 13.95 MPa")
    for label in ("Set", "Containment", "Leak test", "Roles", "role of bob", "Operator"):
        pilot.click(label)
    pilot.click("Reactivity")
    assert pilot.sees("Power coefficient -")
    low = next(trip for trip in box.view.trips("unit") if trip.reason == "LOW_PRIMARY_PRESSURE")
    assert (low.voting, low.setpoint, box["unit.regulator"]) == ("2 of 2", "1.395e+07 Pa", 0.9)
    assert box["unit.containment.leak_test.ticks_left"] > 0
    pilot.press("F4")
    pilot.click("Commission cold")
    assert pilot.sees("bob is OPERATOR and may not commission")
    for label in ("Journal", "Warnings"):
        pilot.click(label)
    assert (pilot.sees("Unauthorized access"), pilot.sees("Leak test")) == (True, False)
    look_at_every_page(pilot)


def test_a_script_is_typed_kept_loaded_and_heard(fly):
    pilot = enter_room(fly, *PILE, "as owner setblock 512 64 516 computer")
    for label in ("Lua", "script"):
        pilot.click(label)
    pilot.write('print("k ##%s" .. 6 * 7')
    pilot.press("Escape")
    [computer] = pilot.box.view.computers("pile", None)
    assert Drafts(pilot.game.actor, None).text(computer) == 'print("k ##%s" .. 6 * 7'
    pilot.press("k")
    pilot.click("Load")
    assert pilot.sees(":1: ')' expected")
    pilot.click("script")
    pilot.write(")")
    pilot.click("Load")
    pilot.game.run_ticks(20)
    pilot.until(lambda: pilot.sees("k ##%s42"), frames=20)

    for label in ("Trends", "search tags"):
        pilot.click(label)
    pilot.write("k_eff")
    assert pilot.sees("Nothing matches")
    for label in ("Show truth", "model.k_eff"):
        pilot.click(label)
    assert "model.k_eff" in pilot.texts
    pilot.click("Show truth")
    assert not pilot.sees("model.k_eff")


def test_the_room_outlives_its_stations_parts(fly):
    pilot = enter_room(fly)
    assert pilot.sees("The control room is dark")
    for lines in (
        PILE,
        ("break pile/flux_sensor_1", "break pile/cabinet", "break pile/motor"),
        ("replace 512 64 512 522 74 522 fuel_channel air",),
        ("fill 510 64 510 524 76 524 air",),
    ):
        for line in lines:
            pilot.box.do(line)
        pilot.game.run_ticks(20)
        pilot.game.room.update(10.0)
        look_at_every_page(pilot)
        assert pilot.sees("Commission power")
