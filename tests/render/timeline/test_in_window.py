import itertools

import numpy as np
import pytest

from render.control_room.room import PAGES
from render.timeline.opening import open_replay

pytestmark = pytest.mark.graphics


def test_a_click_on_a_mark_seeks_and_the_world_can_be_taken_over(fly, blown):
    pilot, saved = fly(open_replay(blown, 600)), blown.read_bytes()
    before = pilot.picture()
    pilot.point("mark 2006")
    assert pilot.sees("TRIP: HIGH_CONTAINMENT_PRESSURE")
    pilot.click()
    pilot.until(lambda: pilot.box.tick == 1966)
    pilot.click("SCRAM")
    assert pilot.sees("Take over first")

    pilot.press("End")
    after = pilot.picture()
    pilot.enter("seek 30s")
    again, world = pilot.picture(), np.s_[80:600, :880]
    assert (before[world] == again[world]).all()
    assert (before[world] != after[world]).any()

    pilot.press("k")
    for page, key in zip(PAGES, itertools.cycle(("End", "Home"))):
        pilot.click(page)
        pilot.press(key)
    pilot.click("track")
    pilot.until(lambda: abs(pilot.box.tick - 1620) < 5)
    pilot.click("Take over")
    pilot.until(lambda: pilot.game.show is None)
    pilot.click("SCRAM")
    pilot.press("p")
    assert (pilot.game.path.name, pilot.game.desk.first_out) == ("blown from 0.01.21.world", "MANUAL")
    assert blown.read_bytes() == saved


def test_scenarios_are_watched_to_a_pass_and_to_a_failure(fly, tmp_path):
    pilot = fly()
    pilot.press("Escape")
    for label in ("Scenarios", "search scenarios"):
        pilot.click(label)
    pilot.write("it-blew-up")
    pilot.click("Watch")
    pilot.until(lambda: pilot.sees("as max rods unit 0.05 bank=1"))
    pilot.press("shift+g")
    pilot.until(lambda: pilot.sees("Replay it"))
    assert "Passed 3 checks" in pilot.texts
    pilot.click("Replay it")
    pilot.until(lambda: pilot.sees("mark 2006"))

    (file := tmp_path / "fails.scn").write_text("# 100%s ##sure\njoin ada\nreload\ncrash\nexpect world.tick == 7\n")
    pilot.enter(f"watch {file}")
    pilot.until(lambda: pilot.sees("Take over here"))
    assert pilot.sees("Failed, after 0 checks")
    assert pilot.sees("# 100%s ##sure")
    assert pilot.sees("fails.scn:5: expect world.tick == 7\n  at tick 0")
    pilot.click("Take over here")
    pilot.until(lambda: pilot.game.show is None)
    assert (pilot.game.path.stem, pilot.box["player.ada.online"]) == ("fails from 0.00.00", True)
