"""The speed of the real window, inside the dome of a PR-300 at power, with the reactor panel open."""

import math
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from components.clock import TICK_S
from render.context import DEFAULT_SIZE, open_window, read_pixels
from render.panels.reactor import WIDTH
from render.play.seat import Mode
from render.play.start import begin
from render.window import Loop
from scrambox.sandbox import Sandbox

_SET_UP = ("join builder", "as builder paste pr300 8 63 8 name=unit", "commission unit power", "as builder tp 27 64 34")
_TREND_S = 600
_WARM_UP_FRAMES = 20
_SWAY_RAD = 0.6
_MOST_FRAMES_TO_SHOW = 20


@contextmanager
def _playing() -> Iterator[Loop]:
    with closing(open_window(DEFAULT_SIZE, headless=False)) as window, Sandbox.new(seed=1) as box:
        window.set_vsync(False)
        for line in _SET_UP:
            box.do(line)
        game = begin(box)
        for _ in range(_TREND_S):
            game.run_ticks(round(1 / TICK_S))
        with closing(Loop(window, game)) as loop:
            for _ in range(_WARM_UP_FRAMES):
                loop.run_frame()
            yield loop


def _run_swaying(loop: Loop, frames: int) -> float:
    """Return the seconds that some frames take, while the view swings to either side of the plant."""
    camera, began_s = loop.game.actor.camera, time.perf_counter()
    middle_rad = camera.yaw_rad
    for frame in range(frames):
        camera.yaw_rad = middle_rad + _SWAY_RAD * math.sin(math.tau * frame / frames)
        loop.run_frame()
    return time.perf_counter() - began_s


def frames_per_s(frames: int = 300) -> float:
    with _playing() as loop:
        return frames / _run_swaying(loop, frames)


def control_room_frames_per_s(frames: int = 300) -> float:
    with _playing() as loop:
        loop.game.open_sheet(Mode.CONTROL_ROOM)
        return frames / _run_swaying(loop, frames)


def fast_forward(frames: int = 300) -> float:
    """Game time over wall time, at the greatest speed."""
    with _playing() as loop:
        game = loop.game
        first_tick = game.box.tick
        game.pace.toggle_flat_out()
        seconds = _run_swaying(loop, frames)
        return (game.box.tick - first_tick) * TICK_S / seconds


def edit_frames(edits: int = 20) -> float:
    return max(frames for frames, _ in _time_edits(edits))


def edit_s(edits: int = 20) -> float:
    return statistics.median(seconds for _, seconds in _time_edits(edits))


def _time_edits(edits: int) -> list[tuple[int, float]]:
    """Place and break a dark block on the pale floor. Return the frames and seconds until each shows in the picture."""
    with _playing() as loop:
        game, results = loop.game, []
        x, y, z = game.actor.body.position
        game.actor.camera.look_at((x + 0.5, y, z - 2.5))
        game.mode, controls = Mode.LOOK, loop.controls
        brightness: list[float] = []
        width, height = DEFAULT_SIZE
        loop.before_flip = lambda: brightness.append(
            float(np.mean(read_pixels(((width - WIDTH) // 2 - 16, height // 2 - 8), (32, 32))))
        )
        for edit in range(edits):
            for _ in range(3):
                loop.run_frame()
            del brightness[:-1]
            began_s = time.perf_counter()
            controls.press_button("LEFT" if edit % 2 else "RIGHT")
            controls.release_button()
            while abs(brightness[-1] - brightness[0]) < 40:
                if len(brightness) > _MOST_FRAMES_TO_SHOW:
                    raise RuntimeError("an edit never showed")
                loop.run_frame()
            results.append((len(brightness) - 1, time.perf_counter() - began_s))
        return results
