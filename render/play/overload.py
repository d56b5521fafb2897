"""Shedding load when the machine cannot keep up with real time. Each change is a command, so replays hold."""

from collections.abc import Callable

from components.pace import Shedding

SETTING = "physics.shed_load"
SPAN_S = 2.0
"""The wall time over which the load is judged."""
BUSY_SHARE, EASY_SHARE = 0.6, 0.25
"""Of real time, spent on ticks. The rest is for drawing. No stage of shedding saves as much as lies between them."""
EASY_SPANS = 5
_NOTICED_LAG = 0.05


class Overload:
    def __init__(self, read: Callable[[], int], give: Callable[[str], object]) -> None:
        self.lag_share = 0.0
        """The part of real time that the game lost in the last span."""
        self._read, self._give = read, give
        self._wall_s = self._game_s = self._busy_s = 0.0
        self._easy_spans = 0

    @property
    def notice(self) -> str:
        """What to show of it. A replay shows the stage that was logged."""
        if (stage := self._read()) == Shedding.LAG:
            return f"simulation lag {self.lag_share:.0%}" if self.lag_share else "simulation lag"
        return "shedding load" if stage else ""

    def note_frame(self, wall_s: float, game_s: float, busy_s: float) -> None:
        """Count a frame at normal speed: its length, the game time that it ran, and how long that took."""
        self._wall_s, self._game_s, self._busy_s = self._wall_s + wall_s, self._game_s + game_s, self._busy_s + busy_s
        if self._wall_s >= SPAN_S:
            self.lag_share = max(1.0 - self._game_s / self._wall_s, 0.0)
            if (stage := self._next_stage(self._read())) != self._read():
                self._give(f"config {SETTING} {stage}")
            self._wall_s = self._game_s = self._busy_s = 0.0

    def forget_span(self) -> None:
        """Follow a frame that does not keep to real time. The stage stays, but the last lag is no longer news."""
        self.lag_share = self._wall_s = self._game_s = self._busy_s = 0.0

    def _next_stage(self, stage: int) -> int:
        load = self._busy_s / self._game_s if self._game_s else 0.0
        is_lagging = self.lag_share > _NOTICED_LAG and load > EASY_SHARE
        self._easy_spans = self._easy_spans + 1 if load < EASY_SHARE else 0
        if load > BUSY_SHARE or is_lagging:
            return min(stage + 1, Shedding.LAG.value if is_lagging else Shedding.SLOW_STEP.value)
        if stage == Shedding.LAG or self._easy_spans >= EASY_SPANS:
            self._easy_spans = 0
            return max(stage - 1, 0)
        return stage
