"""The frame rate of the real window."""

import math
import statistics
import time
from contextlib import closing

from render.context import DEFAULT_SIZE, open_window
from render.play.start import begin, first_world
from render.play.trend import TREND_S
from render.window import Loop

_WARM_UP_FRAMES = 20


def measure_frame_rate(frames: int = 300) -> dict[str, float]:
    """Time whole frames beside a pile at power, with the panel open and its trend full, while turning once round."""
    with closing(open_window(DEFAULT_SIZE, headless=False)) as window, first_world() as box:
        window.set_vsync(False)
        box.do("commission pile power")
        game = begin(box)
        for _ in range(TREND_S):
            box.run(seconds=1)
            game.desks["pile"].sample()
        times_s = []
        with closing(Loop(window, game)) as loop:
            for _ in range(_WARM_UP_FRAMES + frames):
                began_s = time.perf_counter()
                game.actor.camera.turn(math.tau / frames, 0.0)
                loop.run_frame()
                times_s.append(time.perf_counter() - began_s)
    del times_s[:_WARM_UP_FRAMES]
    return {
        "frames_per_s": frames / sum(times_s),
        "median_frame_s": statistics.median(times_s),
        "slowest_frame_s": max(times_s),
    }
