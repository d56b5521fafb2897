"""The busy mark is on the screen before long work begins, in the real window."""

import numpy as np
import pytest

from render.busy import LINGER_S
from render.context import DEFAULT_SIZE, read_pixels
from render.panels.theme import AMBER
from scrambox import Sandbox
from systems.structure import rebuild
from tests.render.pilot import FRAME_S

pytestmark = pytest.mark.graphics


def is_marked(picture):
    return np.abs(picture[-15, DEFAULT_SIZE[0] // 3] - 255 * np.array(AMBER[:3])).max() < 2


def test_the_mark_goes_up_before_a_command_and_before_assembly_and_then_goes(fly, monkeypatch):
    pilot, shown, seen = fly(), [], []
    pilot._picturing = True
    window, flip = pilot.loop._window, pilot.loop._window.flip
    monkeypatch.setattr(window, "flip", lambda: (shown.append(read_pixels((0, 0), DEFAULT_SIZE)), flip()))

    def note_screen_at(owner, name):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: (seen.append((name, is_marked(shown[-1]))), work(*given))[1])

    note_screen_at(Sandbox, "do")
    note_screen_at(rebuild, "resurvey")
    pilot.frames()
    before, drawn = shown[-1], read_pixels((0, 0), DEFAULT_SIZE)
    assert pilot.game.actor.give("paste t0_pile 40 64 40 name=second")
    assert (seen, is_marked(before)) == ([("do", True)], False)
    assert (shown[-1][:-60] == before[:-60]).all()
    assert (read_pixels((0, 0), DEFAULT_SIZE) == drawn).all()

    pilot.frames(round(LINGER_S / FRAME_S) + 1)
    pilot.until(lambda: not is_marked(shown[-1]), 60)
    seen.clear()
    pilot.box.do("break second/scram_button")
    pilot.frames()
    assert seen == [("do", False), ("resurvey", True)]
