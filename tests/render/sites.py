"""Worlds in which something goes wrong, as the window has them."""

from contextlib import contextmanager

from render.overlays.catalogue import find_overlay
from render.play.lens import Lens
from render.play.scenery import Scenery
from render.play.start import begin
from scrambox import Sandbox

PILE = ("as owner paste t0_pile 512 64 512 name=pile", "as owner commission pile power")
PLANT = ("as owner paste pr300 512 64 512 name=unit", "as owner commission unit power")


@contextmanager
def site(*lines, **settings):
    with Sandbox.new(seed=1, settings={key.replace("__", "."): value for key, value in settings.items()}) as box:
        for line in ("join owner team=north", "as owner tp 508 64 508", *lines):
            box.do(line)
        game = begin(box)
        game.pace.paused = True
        yield game


def look(game, overlay=None, *, cutaway=False):
    """Take a fresh look, and hold it to changing nothing."""
    before = game.box.state_hash()
    game.lens, game.scenery = game.tools = Lens(game), Scenery(game)
    game.lens.overlay, game.scenery.cutaway = overlay and find_overlay(overlay), cutaway
    game.review_stations()
    game.look()
    assert game.box.state_hash() == before
    return game
