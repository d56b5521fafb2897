import subprocess

import pytest

from scrambox import Sandbox
from tests.render.desktop import PATIENCE_S, SCRAMBOX, playing

pytestmark = pytest.mark.graphics


def make_world(pilot, name, *choices):
    pilot.press("Escape")
    pilot.click("New world")
    pilot.click("name")
    pilot.write(name)
    for label in (*choices, "Create"):
        pilot.click(label)
    pilot.frames(3)


def test_worlds_are_made_copied_and_opened_with_nothing_lost(fly):
    pilot = fly()
    make_world(pilot, "keep/##%s", "Hardcore")
    assert pilot.sees("cannot hold '/'")
    pilot.click("name")
    pilot.press("ctrl+a")
    pilot.write("keep ##%s")
    for label in ("Realistic", "Create"):
        pilot.click(label)
    pilot.frames(3)
    first = pilot.game.path
    assert first.name == "keep ##%s.world"
    assert [pilot.box.view.settings()[key] for key in ("difficulty.preset", "server.mode")] == ["HARDCORE", "realistic"]
    pilot.enter("setblock 3 64 3 brick")

    make_world(pilot, "second")
    assert pilot.box["block@3,64,3"] == "air"
    pilot.press("Escape")
    for label in ("Rules", "Creative safe", "Worlds", "file"):
        pilot.click(label)
    assert pilot.box.view.settings()["server.mode"] == "creative_safe"
    pilot.write("nowhere.world")
    pilot.click("Open the file")
    pilot.frames(3)
    assert (pilot.game.path.stem, pilot.sees("nowhere.world")) == ("second", True)
    pilot.click("Open")
    pilot.frames(3)
    assert (pilot.game.path, pilot.box["block@3,64,3"]) == (first, "brick")

    pilot.press("Escape")
    for label in ("Worlds", "copy"):
        pilot.click(label)
    pilot.write("spare")
    pilot.click("Save a copy")
    with Sandbox.open(first.with_name("spare.world"), readonly=True) as copy:
        assert copy.state_hash() == pilot.box.state_hash()


def test_keys_scale_and_sensitivity_take_effect(fly):
    pilot = fly()
    pilot.press("Escape")
    for label in ("Keys", "fly"):
        pilot.click(label)
    pilot.press("j")
    pilot.click("Options")
    x, y = pilot.find("sensitivity")
    pilot.click((x + 150, y))
    pilot.click("115%")
    assert pilot.find("Save")[1] < 600, "there are fewer units in the window"
    pilot.click("Back to the world")
    pilot.press("j")
    assert (pilot.game.actor.body.flying, pilot.game.preferences.sensitivity > 2) == (True, True)
    pilot.look_at((5.5, 70, -9.5))  # It moves the mouse by what that sensitivity needs.


def test_closing_the_window_keeps_the_last_edit_and_the_lesson(tmp_path):
    world = tmp_path / "closed.world"
    with playing(world, tmp_path) as desktop:
        desktop.send("key", "c")
        desktop.enter("setblock 3 64 3 brick")
        desktop.screenshot()
        desktop.ask_to_close()
        assert desktop.process.wait(PATIENCE_S) == 0
    with Sandbox.open(world, readonly=True) as box:
        assert (box["block@3,64,3"], box.notice) == ("brick", None)
    assert '"steps_done": 1' in (tmp_path / "scrambox" / "preferences.json").read_text()


def test_without_gl_3_3_there_is_one_plain_message(display, tmp_path):
    old = display | {"MESA_GL_VERSION_OVERRIDE": "2.1", "XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run([*SCRAMBOX, "play", "new.world"], env=old, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "needs OpenGL 3.3" in done.stderr
    assert "Traceback" not in done.stderr
