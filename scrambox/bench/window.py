"""The probes that open a window. No other may load pyglet."""

from collections.abc import Callable

from render import benchmark
from render.errors import NoDisplay


def _if_it_can_draw(measure: Callable[[], float]) -> Callable[[], float | str]:
    def probe() -> float | str:
        try:
            return measure()
        except NoDisplay as error:
            return str(error)

    return probe


frames_per_s = _if_it_can_draw(benchmark.frames_per_s)
control_room_frames_per_s = _if_it_can_draw(benchmark.control_room_frames_per_s)
fast_forward = _if_it_can_draw(benchmark.fast_forward)
edit_frames = _if_it_can_draw(benchmark.edit_frames)
edit_s = _if_it_can_draw(benchmark.edit_s)
