import pytest

from render.play.seat import Mode
from render.workshop.library import blueprints_folder
from scrambox import Sandbox
from world.space import Box

pytestmark = pytest.mark.graphics

MIDDLE = (slice(330, 350), slice(400, 480))
"""Just above the crosshair."""


@pytest.fixture
def pilot(fly):
    return fly(Sandbox.new())


def test_select_preview_save_and_place_again(pilot):
    pilot.look_at((6.5, 64, -1.5))
    pilot.press("q")
    pilot.click()
    pilot.look_at((8.5, 64, 1.5))
    pilot.click(button="right")
    pilot.enter("/shift 1 up", "/expand 1 up")
    assert pilot.sees("3 × 2 × 4 = 24 blocks")
    pilot.look_at((7.5, 64.5, 0))
    bare = pilot.picture()[MIDDLE].mean(axis=(0, 1))
    pilot.press("slash")
    pilot.write("/walls brick")
    pilot.until(lambda: pilot.sees("20 new"), 20)
    ghostly = pilot.picture()[MIDDLE].mean(axis=(0, 1))
    assert ghostly[2] > bare[2] + 20
    pilot.press("Return", "Escape", "b")

    name = "bay ##1 %s"
    pilot.click("name")
    pilot.write(name)
    pilot.press("Return")
    assert pilot.sees("Blueprint, 3 × 2 × 4")
    for _ in range(2):
        pilot.click("Save")
    assert (pilot.sees("exists already"), (blueprints_folder() / "replaced").exists()) == (True, False)
    pilot.click("Replace it")
    assert pilot.sees(f"replaced/{name} 1.blueprint")

    pilot.click("Place")
    pilot.look_at((0.5, 64, 12.5))
    pilot.frames(4)
    box = pilot.game.workshop.ghost.plan.box
    pilot.click(button="right")
    assert pilot.box.view.read(box).encode() == pilot.box.view.read(Box((6, 64, -2), (8, 65, 1))).encode()


def test_bad_files_show_their_errors_beside_a_guide_that_works(pilot):
    pilot.press("b")
    (blueprints_folder() / "broken.blueprint").write_text("fill 0 0 0 1 1 1 stne\n")
    (blueprints_folder() / "junk ## %s \udcff.schem").write_text("junk")
    pilot.until(lambda: pilot.sees("unknown block 'stne'") and pilot.sees("junk ## %s ?.schem"), 40)
    pilot.click("broken.blueprint")
    assert not pilot.sees("Place")
    pilot.click("t0_pile")
    assert pilot.sees("Fuel channel")
    pilot.click("Place")
    pilot.click()
    pilot.press("Prior")
    assert (pilot.game.mode, pilot.sees("Layer 1 of 8"), pilot.sees("54 missing")) == (Mode.LOOK, True, True)
    pilot.press("b")
    assert pilot.sees("still needs 54 blocks in layer 1 of 8")
