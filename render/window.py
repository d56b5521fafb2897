"""The sandbox in a window."""

from __future__ import annotations

import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pyglet

from components.errors import BadInput
from render.context import DEFAULT_SIZE, open_window, save_picture
from render.events import Events
from render.play.controls import Controls
from render.play.game import Game
from render.play.messages import Tone
from render.play.start import begin, data_folder, default_world, open_world
from render.screen import Screen

_SHORTEST_FRAME_S = 1 / 60
_LEAST_SIZE = (1100, 620)


class Loop:
    """Runs a game in a window, a frame at a time."""

    def __init__(self, window: pyglet.window.BaseWindow, game: Game) -> None:
        self._window = window
        self.game = game
        self._screen = Screen(game)
        self._controls = Controls(game)
        self._events = Events(window, game, self._controls)
        window.push_handlers(self._events)
        # Whatever must compile does so now, while there is no window to look hung.
        game.box.run(ticks=1)
        self._draw(_SHORTEST_FRAME_S)
        window.set_minimum_size(*_LEAST_SIZE)
        window.set_visible()
        self._began_s = time.perf_counter()

    def close(self) -> None:
        self._screen.close()

    def run_frame(self, seconds: float | None = None) -> None:
        """Play and draw a frame, which lasts as long as the last one took unless it is given a time."""
        now_s = time.perf_counter()
        seconds, self._began_s = seconds or now_s - self._began_s, now_s
        self._window.dispatch_events()
        self._controls.update(seconds, typing=self._events.typing)
        self._draw(seconds)
        self._events.follow_mode()
        if self.game.wants_picture:
            self.game.wants_picture = False
            self._take_picture()
        self._window.flip()

    def rest(self) -> None:
        time.sleep(max(self._began_s + _SHORTEST_FRAME_S - time.perf_counter(), 0))

    def _draw(self, seconds: float) -> None:
        pixels = self._window.get_framebuffer_size()
        # A dense screen enlarges the panels, but never beyond the room that they need.
        scale = min(
            self._window.scale, *(max(have / need, 0.5) for have, need in zip(pixels, _LEAST_SIZE, strict=True))
        )
        self._screen.draw(pixels, scale, seconds)

    def _take_picture(self) -> None:
        path = data_folder() / "screenshots" / f"{datetime.now():%Y-%m-%d_%H.%M.%S.%f}.png"
        try:
            save_picture(self._window.get_framebuffer_size(), path)
        except BadInput as error:
            self.game.messages.say(str(error), Tone.PROBLEM)
        else:
            self.game.messages.say(f"Saved {path}")


def play(world: Path | None = None) -> None:
    """Play in a world until the window is closed. A world that does not exist is made, with a pile in it."""
    with closing(open_window(DEFAULT_SIZE, headless=False)) as window:
        path = world or default_world()
        window.set_caption(f"Scrambox - {path.name}")
        with open_world(path) as box, closing(Loop(window, game := begin(box))) as loop:
            while not game.may_close():
                loop.run_frame()
                loop.rest()
    print(f"Saved {path}")
