"""The overlay that is painted on the blocks, and the debug screen."""

import math
import time
from collections.abc import Iterable

from render.overlays.catalogue import OVERLAYS
from render.overlays.overlay import Overlay, Reading, Vantage
from render.play.keymap import Action
from render.play.scenery import MOST_STATIONS
from render.play.seat import Seat
from render.play.tool import Tool

_EVERY_S = 0.5


class Lens(Tool):
    group = "Seeing"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.overlay: Overlay | None = None
        self.reading = Reading()
        self.show_debug = False
        self._read_s = -math.inf

    def actions(self) -> Iterable[Action]:
        return (
            Action("next_overlay", "Next overlay", "O", lambda: self.next_overlay(1)),
            Action("previous_overlay", "Previous overlay", "SHIFT+O", lambda: self.next_overlay(-1)),
            Action("debug", "Debug screen", "F3", self._toggle_debug, anywhere=True),
        )

    def next_overlay(self, step: int) -> None:
        choices = (None, *OVERLAYS)
        self.overlay = choices[(choices.index(self.overlay) + step) % len(choices)]
        self.reading, self._read_s = Reading(), -math.inf

    def look(self) -> None:
        """Read the world again, if the last look is old enough."""
        seat = self.seat
        if self.overlay and (now_s := time.monotonic()) - self._read_s >= _EVERY_S:
            self._read_s, player = now_s, seat.actor.find(seat.actor.title)
            near = seat.nearest_stations(MOST_STATIONS)
            self.reading = self.overlay.read(
                Vantage(seat.box.view, seat.sight()[1], player.team if player else None, near)
            )

    def _toggle_debug(self) -> None:
        self.show_debug ^= True
