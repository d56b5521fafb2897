"""The worked example of docs/by-hand.md: a boiling loop on the north wall of a hall, by keys and mouse."""

import pytest

from render.panels.theme import BLUE, RED
from saves.replay import Replay
from scrambox import Sandbox
from tests.render.desktop import find_colour

pytestmark = pytest.mark.graphics

FLOOR_Y, Z = 64, -8


class Builder:
    """Places are given as across and up, in the layer of blocks before the wall."""

    def __init__(self, pilot):
        self.pilot = pilot

    def aim(self, across, up):
        self.pilot.look_at((across + 0.5, FLOOR_Y + up + 0.5, Z + 0.5))

    def take(self, words):
        self.pilot.press("e")
        self.pilot.write(words)
        self.pilot.press("Return")

    def place(self, words, *places, **properties):
        """Find a block in the inventory, place it, and set the properties of the last one."""
        self.take(words)
        for place in places:
            self.aim(*place)
            self.pilot.click(button="right")
        if properties:
            self.set(**properties)

    def set(self, **properties):
        pilot = self.pilot
        pilot.press("i")
        for key, value in properties.items():
            if key in ("facing", "material"):
                pilot.click(value)
            else:
                pilot.click(key)
                pilot.write(value)
                pilot.press("Return")
        pilot.click("Done")

    def wire(self, *places):
        for place in places:
            self.aim(*place)
            self.pilot.click()

    def sees_drawn(self, colour):
        """Say whether there are lines of a colour round the crosshair, where no card lies."""
        return len(find_colour(self.pilot.picture()[330:400, 400:480], colour)) > 20

    def card_says(self, *texts):
        self.pilot.until(lambda: not self.pilot.sees("working") and all(map(self.pilot.sees, texts)), 40)


def test_a_water_loop_built_by_hand_makes_power_and_replays(fly, tmp_path):
    pilot = fly(Sandbox.new())
    builder, box = Builder(pilot), pilot.box
    pilot.enter(
        "fill -8 63 -9 8 72 4 containment_wall hollow=true",
        "fill -3 64 -8 -1 66 -8 water",
        "fill 1 66 -8 2 69 -8 vessel",
    )

    for place in ((-2, 1), (-2, 2)):
        builder.aim(*place)
        pilot.click()
    builder.place("fuel t2", (-2, 1), enrichment="2")
    builder.card_says("1 fault", "It has no controller yet", "by the last edit", "starts by itself")
    assert builder.sees_drawn(RED)
    builder.place("control rod b4c", (-2, 2), fingers="100")
    builder.place("motor", (-2, 3))
    builder.card_says("its rods can stop it")

    builder.place("reactor controller", (-4, 0), rated_power="20 MW")
    builder.card_says("0 faults")
    builder.aim(-2, 1)
    assert not builder.sees_drawn(RED)
    builder.place("protection cabinet", (-5, 0))
    builder.place("flux sensor", (-4, 1))

    builder.place("core inlet", (0, 0))
    builder.place("core outlet", (0, 2))
    builder.place("pipe", (2, 0), (2, 1))
    builder.place("flow sensor", (3, 0))
    builder.place("pump", (1, 0))
    builder.card_says("The front of this pump joins nothing.", "Check which way it is facing.")
    builder.set(facing="west")
    builder.place("feed pump", (3, 2), facing="west")
    builder.place("water supply", (4, 2))
    builder.place("steam electricity", (3, 5), facing="east")
    builder.place("condenser", (4, 5))
    builder.place("level sensor", (3, 3))
    builder.place("pressure sensor", (0, 5))
    builder.place("regulator", (6, 2), (6, 4))

    pilot.press("l")
    builder.wire((6, 2), (3, 3), (6, 2), (3, 2))
    builder.wire((6, 4), (0, 5), (6, 4), (3, 5))
    assert builder.sees_drawn(BLUE), "the wire of the block under the crosshair"
    pilot.press("l")
    builder.card_says("This regulator has no setpoint. (2 places)")
    for place, setpoint in (((6, 2), "50 %"), ((6, 4), "7 MPa")):
        builder.aim(*place)
        builder.set(setpoint=setpoint)
    builder.card_says("0 faults, 0 warnings")

    builder.aim(-4, 0)
    pilot.click(button="right")
    pilot.press("k")
    pilot.click("Commission power")
    pilot.press("k")
    start = box.tick
    pilot.press("g", "g")
    pilot.until(lambda: box.tick > start + 600)

    assert box["unit1.trip.state"] == "NORMAL"
    assert box["unit1.model.power"] == pytest.approx(20e6, rel=0.05)
    assert box["unit1.model.pressure"] == pytest.approx(7e6, rel=0.05)
    assert box["unit1.core.flow"] > 500
    assert box["unit1.electric.output"] > 3e6
    box.save(tmp_path / "loop.world")
    with Replay(tmp_path / "loop.world") as replay:
        while not replay.finished:
            replay.advance(box.tick)
        assert replay.simulation.state_hash() == box.state_hash()
