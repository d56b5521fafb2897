from pathlib import Path

import pytest
from imgui_bundle import imgui

from render import overlays
from render.overlays.catalogue import OVERLAYS

pytestmark = pytest.mark.graphics


def test_the_legend_chooses_each_overlay_and_the_debug_screen_fills(fly):
    pilot = fly()
    pilot.enter("commission pile power", "overlay flux")
    assert pilot.sees("n/cm²/s")
    for overlay in (*OVERLAYS, None):
        pilot.frames(2)  # A card takes its size from the frame before.
        pilot.click("overlay")
        pilot.click(overlay.title if overlay else "No overlay")
        assert pilot.game.lens.overlay is overlay
    pilot.press("F3")
    pilot.until(lambda: pilot.sees("µs a tick") and pilot.sees("reached"))
    assert pilot.sees("1 of 1 station running")


def test_the_font_has_every_character_that_a_legend_can_write(fly):
    fly()
    written = {each for path in Path(overlays.__file__).parent.glob("*.py") for each in path.read_text("utf-8")}
    plain = imgui.get_io().fonts.fonts[0]
    assert {each for each in written if each != "\n" and not plain.is_glyph_in_font(ord(each))} == set()


def test_a_shaped_face_on_the_edge_of_its_block_takes_that_block_s_colour(fly):
    pilot = fly()
    pilot.press("f")
    pilot.enter("fill 0 90 0 2 94 0 vessel", "inject heat 1 92 0 kelvin=400", "overlay temperature", "tp 1 91 2")
    pilot.look_at((1.5, 92.5, 1))
    pilot.press("F1")
    pilot.frames(12)
    face = pilot.picture()[300:420, 580:700]
    assert (face.max(axis=2) - face.min(axis=2)).min() > 50, "what has no figure is grey"
