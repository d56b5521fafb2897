import subprocess
import sys

import pyglet
import pytest

from render.overlays.catalogue import find_overlay
from scrambox import Sandbox
from tests.render.sites import PLANT
from tests.render.test_menu import make_world

pytestmark = pytest.mark.graphics


def world(*lines):
    box = Sandbox.new(seed=1)
    for line in ("join owner team=north", "as owner tp 508 64 508", *lines):
        box.do(line)
    return box


def test_the_slider_opens_a_running_plant_whose_arrows_move_until_it_is_paused(fly, monkeypatch):
    def scene():
        return pilot.picture()[150:450, 250:590]

    def blue():
        red, green, blue = scene().transpose(2, 0, 1)
        return ((red < 40) & (blue > 1.8 * green) & (blue > 130)).sum()

    monkeypatch.setattr("render.play.scenery._WATCH_EVERY_S", 0.0)
    pilot = fly(world(*PLANT, "as owner tp 531 68 538"))
    pilot.game.actor.camera.look_at((531, 69.5, 527))
    assert blue() > 300, "arrows of water"
    assert (scene() != scene()).any(axis=2).sum() > 100
    pilot.press("p", "x")
    assert (scene() == scene()).all()
    assert pilot.sees("0 of 31 layers off")
    x, y = pilot.find("depth")
    pilot.click((x + 124, y))
    assert pilot.sees("30 of 31 layers off")
    pilot.frames(3)
    assert blue() == 0
    pilot.click("Top")
    pilot.press("bracketleft")
    assert pilot.sees("26 of 28 layers off")


def test_glass_and_water_show_what_is_behind_them_and_a_corner_is_shaded(fly):
    def ahead(*lines):
        for line in lines:
            pilot.box.do(line)
        return pilot.picture()[300:420, 580:700].mean(axis=(0, 1))

    pilot = fly(world("fill 514 64 500 514 70 516 wool", "fill 505 63 500 513 63 516 wool"))
    pilot.press("F1")
    pilot.game.actor.camera.look_at((514, 65.6, 508.5))
    bare = ahead()
    floor = pilot.picture()[:, 500:780].mean(axis=(1, 2))
    assert floor[515:525].mean() < 0.85 * floor[600:700].mean(), "the floor darkens where it meets the wall"
    for clear in ("glass", "water"):
        pale = ahead(f"fill 512 64 506 512 67 510 {clear}", "fill 514 64 500 514 70 516 wool")
        dark = ahead("fill 514 64 500 514 70 516 graphite")
        assert (pale - dark).min() > 60
    assert pale[2] - pale[0] > 30 + bare[2] - bare[0], "water is blue"


def test_a_player_is_a_figure_under_a_name(fly, monkeypatch):
    from render.panels.sketch import Sketch

    labels = {}
    monkeypatch.setattr(Sketch, "label", lambda self, point, text, colour: labels.update({text: self.point(point)}))
    pilot = fly(world("join ada team=south", "as ada tp 512 64 508"))
    pilot.game.actor.become("owner")
    pilot.game.actor.stand_at((508, 64, 508))
    pilot.game.actor.camera.look_at((512.5, 65, 508.5))
    pilot.until(lambda: labels.get("ada"))
    picture, (x, y) = pilot.picture(), map(round, labels["ada"])
    red, green, blue = picture[y + 8, x]
    assert red > green > 2 * blue, "a yellow helmet"


def test_changing_worlds_leaves_nothing_in_gl(fly):
    def held():
        pilot.game.lens.overlay = find_overlay("temperature")
        pilot.enter("paste t0_pile ~3 ~ ~", "commission pile power")
        pilot.frames(3)
        gl = pyglet.gl
        kinds = (gl.glIsBuffer, gl.glIsVertexArray, gl.glIsTexture, gl.glIsProgram, gl.glIsShader)
        return [sum(map(is_live, range(1, 5000))) for is_live in kinds]

    pilot = fly()
    make_world(pilot, "first")
    first = held()
    make_world(pilot, "second")
    assert held() == first
    assert min(first[:4]) > 2


def test_no_import_loads_gl_before_the_window_has_set_its_options():
    code = "import sys, render.shot, render.window; sys.exit('pyglet.gl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
