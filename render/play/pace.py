"""How game time follows the wall clock."""

import time
from collections.abc import Callable

from components.clock import TICKS_PER_SECOND

SPEEDS = (1, 5, 20, 100)
FLAT_OUT = 1000
"""More than most plants allow, so the budget of each frame sets the speed."""

_SLICE_TICKS = TICKS_PER_SECOND
"""Trends and lessons look at the world between slices."""
_BUDGET_S = 0.025
"""The most of a frame that goes on ticks. Past it game time falls behind, which changes no result."""


class Pace:
    def __init__(self, run_ticks: Callable[[int], None]) -> None:
        self.paused = False
        self.speed = SPEEDS[0]
        self._run_ticks = run_ticks
        self._owed_ticks = 0.0

    @property
    def part_tick(self) -> float:
        """How much of the next tick has passed, by which effects move smoothly."""
        return self._owed_ticks

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def next_speed(self) -> None:
        self.speed, self.paused = next((each for each in SPEEDS if each > self.speed), SPEEDS[0]), False

    def toggle_flat_out(self) -> None:
        self.speed, self.paused = SPEEDS[0] if self.speed == FLAT_OUT else FLAT_OUT, False

    def step(self) -> None:
        self.paused = True
        self._run_ticks(1)

    def pass_time(self, seconds: float) -> None:
        if self.paused:
            return
        due, self._owed_ticks = divmod(self._owed_ticks + seconds * self.speed * TICKS_PER_SECOND, 1.0)
        deadline, speed = time.perf_counter() + _BUDGET_S, self.speed
        for done in range(0, int(due), _SLICE_TICKS):
            self._run_ticks(min(int(due) - done, _SLICE_TICKS))
            if self.paused or self.speed != speed or time.perf_counter() > deadline:
                break
