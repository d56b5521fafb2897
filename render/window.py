"""The sandbox in a window."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import pyglet

from components.errors import BadInput
from render.busy import BusyMark
from render.context import DEFAULT_SIZE, LEAST_SIZE, open_window, save_picture
from render.events import Events
from render.play.controls import Controls
from render.play.game import Game
from render.play.messages import Tone
from render.play.preferences import PreferencesFile
from render.play.start import begin, default_world, open_world
from render.play.worlds import data_folder
from render.screen import Screen
from render.timeline.opening import open_show
from render.timeline.show import Show
from scrambox.sandbox import Sandbox

_SHORTEST_FRAME_S = 1 / 60


class Loop:
    """Runs a game in a window, a frame at a time, and goes on to another when the menu asks."""

    def __init__(self, window: pyglet.window.BaseWindow, game: Game) -> None:
        self._window = window
        self._began_s = 0.0
        self._busy = BusyMark(window)
        self.before_flip: Callable[[], object] = lambda: None
        """The moment at which a frame's pixels can be read."""
        self._take_up(game)
        window.set_minimum_size(*LEAST_SIZE)
        window.set_visible()

    def close(self) -> None:
        self._put_down()
        self._busy.close()

    def run_frame(self, seconds: float | None = None) -> None:
        """Play and draw a frame, which lasts as long as the last one took unless it is given a time."""
        now_s = time.perf_counter()
        seconds, self._began_s = seconds or now_s - self._began_s, now_s
        self._window.dispatch_events()
        self.controls.update(seconds, typing=self._events.typing)
        next_world = self.game.next_world  # One that this frame asks for waits, so that the next can show it busy.
        self._draw(seconds)
        self._events.follow_mode()
        self.before_flip()
        if self.game.wants_picture:
            self.game.wants_picture = False
            self._take_picture()
        self._busy.end_frame(seconds)
        if next_world:
            self._change_world(next_world)

    def rest(self) -> None:
        time.sleep(max(self._began_s + _SHORTEST_FRAME_S - time.perf_counter(), 0))

    def _take_up(self, game: Game) -> None:
        self.game = game
        self._screen = Screen(game)
        self.controls = Controls(game)
        self._events = Events(self._window, game, self.controls)
        self._window.push_handlers(self._events)
        name = f"watching {game.title}" if game.show else game.path and game.path.name
        self._window.set_caption(f"Scrambox - {name}" if name else "Scrambox")
        # Whatever must compile does so now, while there is no window to look hung.
        if game.show is None and not game.pace.paused:
            game.box.run(ticks=1)
        self._draw(_SHORTEST_FRAME_S)
        self._began_s = time.perf_counter()
        game.messages.on_busy = self._busy.show

    def _put_down(self) -> None:
        self._window.remove_handlers(self._events)
        self._screen.close()

    def _change_world(self, find: Callable[[], Path | Show]) -> None:
        """The old world is let go only once the new one is open."""
        old = self.game
        old.next_world = None
        self._busy.show()
        try:
            with ExitStack() as on_failure:
                found = find()
                world, path = (found, None) if isinstance(found, Show) else (Sandbox.open(found), found)
                on_failure.enter_context(world.box if isinstance(world, Show) else world)
                if not old.leave():
                    return
                on_failure.pop_all()
        except BadInput as error:
            old.messages.say(str(error), Tone.PROBLEM)
            return
        self._put_down()
        self._take_up(begin(world, old.preferences, path, old if old.keeps_place else None))

    def _draw(self, seconds: float) -> None:
        pixels = self._window.get_framebuffer_size()
        # The panels are never enlarged beyond the room that they need.
        fitting = (max(have / need, 0.5) for have, need in zip(pixels, LEAST_SIZE, strict=True))
        scale = min(self._window.scale * self.game.preferences.scale, *fitting)
        self._screen.draw(pixels, scale, seconds)
        self._busy.keep_frame(scale)

    def _take_picture(self) -> None:
        path = data_folder() / "screenshots" / f"{datetime.now():%Y-%m-%d_%H.%M.%S.%f}.png"
        with self.game.messages.reporting():
            save_picture(self._window.get_framebuffer_size(), path)
            self.game.messages.say(f"Saved {path}")


def play(target: Path | None = None, *, replay: bool = False, tick: int | None = None) -> None:
    """Play or replay a world, or watch a scenario, until the window is closed. By default it is the last world."""
    file = PreferencesFile()
    with ExitStack() as stack:
        path = target or default_world(file.preferences)
        if show := open_show(path, replay=replay or tick is not None, tick=tick):
            stack.enter_context(show.box)
        window = stack.enter_context(closing(open_window(DEFAULT_SIZE, headless=False)))
        if show:
            with Sandbox.new() as blank:  # A show cannot spare a tick for compiling.
                blank.run(ticks=1)
            game = begin(show, file.preferences)
        else:
            game = begin(stack.enter_context(open_world(path, file.preferences)), file.preferences, path)
        if file.problem:
            game.messages.say(f"No preference is used or kept until this is mended: {file.problem}", Tone.PROBLEM)
        loop = stack.enter_context(closing(Loop(window, game)))
        stack.callback(lambda: loop.game.box.close())
        while not loop.game.may_close():
            loop.run_frame()
            with loop.game.messages.reporting():
                file.write_changes()
            loop.rest()
    if loop.game.path:
        print(f"Saved {loop.game.path}")
