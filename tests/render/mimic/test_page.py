import pytest

from render.control_room.mimic.annunciators import Lamp
from render.panels.mimic.page import MimicPage
from tests.render.mimic.plants import CHANNELS, PR300, build

pytestmark = pytest.mark.graphics


@pytest.fixture
def open_page(fly, monkeypatch):
    """Open the control room on a plant, and return the pilot and the page."""
    pages, draw = [], MimicPage.draw
    monkeypatch.setattr(MimicPage, "draw", lambda page, desk: (pages.append(page), draw(page, desk)))

    def open_page(*lines):
        pilot = fly(build(*lines))
        pilot.press("k")
        return pilot, pages[-1]

    return open_page


def place_of(page, name):
    units = page.mimic.scheme.units
    (symbol,) = (
        each for each in page.diagram.drawing.symbols if name == (units[each.unit].name or units[each.unit].kind.value)
    )
    return page.diagram.place_of(symbol)


def values_of(pilot, marker):
    return pilot.box.view.block(pilot.box.view.markers()[f"unit/{marker}"]).values


def open_controls(pilot, page, name):
    pilot.click(place_of(page, name).middle)
    pilot.frames(3)


def type_into(pilot, label, text):
    pilot.click(label)
    pilot.write(text)


def test_pumps_are_worked_from_the_diagram_and_the_trip_is_announced(open_page):
    pilot, page = open_page(*PR300, "commission unit power")
    pilot.point(place_of(page, "dilution pump").middle)
    assert pilot.sees("Forces a set flow")
    open_controls(pilot, page, "dilution pump")
    type_into(pilot, "speed", "7")
    pilot.press("Return")
    assert pilot.sees("must be from 0 to 1")
    type_into(pilot, "speed", "0.05")
    pilot.click("Start")  # With no Enter, the speed must still come first.
    details = [entry.detail for entry in pilot.box.view.journal("unit")[-2:]]
    assert ("speed 0.05" in details[0], "running true" in details[1]) == (True, True)
    pilot.click("close")

    open_controls(pilot, page, "heater")
    type_into(pilot, "setpoint", "15.4 MPa")
    pilot.press("Return")
    assert values_of(pilot, "heater_regulator")["setpoint"] == 15.4e6
    pilot.click("close")

    for pump in ("pump a", "pump b"):
        open_controls(pilot, page, pump)
        pilot.click("Stop##running")
        pilot.click("close")
    pilot.until(lambda: any(tile.first_out for tile in page.tiles), frames=200)
    assert [tile.name for tile in page.tiles if tile.first_out] == [pilot.box["unit.trip.first_out"]]
    pilot.game.pace.paused = True
    pilot.click("Acknowledge")
    assert {tile.lamp for tile in page.tiles} == {Lamp.DARK, Lamp.LIT}


def test_one_of_a_fold_is_chosen_and_the_view_zooms_and_drags(open_page):
    pilot, page = open_page(*CHANNELS, "mark Third-pump 4 66 2")
    open_controls(pilot, page, "pump")
    for label in ("which", "Third-pump", "Stop##running"):
        pilot.click(label)
    assert [pilot.box.view.block((x, 66, 2)).values["running"] for x in (0, 2, 4, 6)] == [True, True, False, True]
    pilot.box.do("setblock 4 66 2 air")
    pilot.frames(3)
    assert not pilot.sees("which")

    pilot.point((before := place_of(page, "drum")).middle)
    pilot.scroll(4)
    assert (zoomed := place_of(page, "drum")).width > 1.5 * before.width
    pilot.send("mousedown", 1)
    pilot.frames(2)
    pilot.point((before.middle[0], before.middle[1] - 40))
    pilot.send("mouseup", 1)
    pilot.frames(2)
    assert place_of(page, "drum").top == pytest.approx(zoomed.top - 40, abs=2)
