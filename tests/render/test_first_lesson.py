"""The first lesson, played by doing what its card says, with only what the window shows."""

import re

import pytest

pytestmark = pytest.mark.graphics


def test_a_newcomer_takes_the_pile_critical_and_shuts_it_down(fly):
    pilot = fly()
    pilot.start_lesson("first_pile")

    def move_rods(button, times=1):
        for _ in range(times):
            pilot.click(button)
        while pilot.game.pace.speed < 20:
            pilot.press("g")
        pilot.until(lambda: not pilot.sees("Wait") and not pilot.sees("are moving"))

    def while_at(title, act):
        assert pilot.sees(title)
        for _ in range(12):
            act()
            if not pilot.sees(title):
                return
        pytest.fail(f"still at {title!r}: {pilot.texts}")

    def pull_and_count(times):
        move_rods("Out", times)
        pilot.press("c")

    while_at("Listen to the pile", lambda: pilot.press("c"))
    while_at("Draw the rods out a little", lambda: pull_and_count(2))
    while_at("Follow the line down", lambda: pull_and_count(1))
    pilot.click("1%")
    while_at("Creep up on critical", lambda: pull_and_count(3))
    forecast = next(match for text in pilot.texts if (match := re.search(r"Critical at about ([\d.]+) %", text)))
    assert float(forecast[1]) == pytest.approx(100 * (1 - pilot.box["pile.rods"]), abs=4)
    assert pilot.box["pile.model.k_eff"] > 1

    def let_it_rise():
        if pilot.sees("One more step Out"):
            move_rods("Out")
        while pilot.game.pace.speed < 100:
            pilot.press("g")
        pilot.until(lambda: not pilot.sees("Let the power rise"))

    while_at("Let the power rise", let_it_rise)
    assert pilot.game.pace.speed == 1, "a new step is read at real time"
    while_at("Level off", lambda: move_rods("In"))
    assert pilot.box["pile.trip.first_out"] == "NONE"
    while_at("Shut it down", lambda: pilot.click("SCRAM"))
    assert pilot.sees("Lesson complete")
    assert pilot.game.preferences.lessons_done == ["first_pile"]
