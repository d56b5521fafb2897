"""How game time follows the wall clock."""

import time
from bisect import bisect_left
from collections.abc import Callable

from components.clock import TICKS_PER_SECOND

SPEEDS = (1, 5, 20, 100)
SLOW_SPEEDS = (0.05, 0.2, 0.5)
FLAT_OUT = 1000
"""More than most plants allow, so the budget of each frame sets the speed."""

_SLICE_TICKS = TICKS_PER_SECOND
"""Trends and lessons look at the world between slices."""
_BUDGET_S = 0.025
"""The time in a frame that goes on ticks. Past it game time falls behind, which changes no result."""
_KEEPING_UP_SHARE = 0.75
"""Up to normal speed, ticks may take this much of a long frame too. So frames are given up before game time is."""


def spell_speed(speed: float) -> str:
    return "flat out" if speed == FLAT_OUT else f"{speed:g}×"


class Pace:
    speeds = (*SLOW_SPEEDS, *SPEEDS, FLAT_OUT)

    def __init__(self, run_ticks: Callable[[int], None]) -> None:
        self.paused = False
        self.is_held = False
        """Time waits for a seek, and then goes on as it was."""
        self.speed: float = SPEEDS[0]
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

    def shift_speed(self, steps: int) -> None:
        self.speed = self.speeds[min(max(bisect_left(self.speeds, self.speed) + steps, 0), len(self.speeds) - 1)]

    def toggle_flat_out(self) -> None:
        self.speed, self.paused = SPEEDS[0] if self.speed == FLAT_OUT else FLAT_OUT, False

    def step(self) -> None:
        self.paused = True
        self._run_ticks(1)

    def pass_time(self, seconds: float) -> int:
        """Run the ticks that are due, as far as a frame allows, and return how many those were."""
        if self.paused or self.is_held:
            return 0
        due, self._owed_ticks = divmod(self._owed_ticks + seconds * self.speed * TICKS_PER_SECOND, 1.0)
        speed = self.speed
        deadline = time.perf_counter() + (_BUDGET_S if speed > 1 else max(_BUDGET_S, _KEEPING_UP_SHARE * seconds))
        done, most = 0, _SLICE_TICKS if speed > 1 else 1
        while done < due:
            self._run_ticks(ticks := min(int(due) - done, most))
            done += ticks
            if self.paused or self.speed != speed or time.perf_counter() > deadline:
                break
        return done
