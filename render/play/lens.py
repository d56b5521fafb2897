"""The overlay that is painted on the blocks, and the debug screen."""

import math
import time
from collections.abc import Iterable

from components.declare import Position
from render.overlays.catalogue import OVERLAYS, find_overlay
from render.overlays.overlay import Detail, Overlay, Reading, Vantage
from render.play.keymap import Action
from render.play.profiler import Profiler
from render.play.scenery import MOST_STATIONS
from render.play.seat import Seat
from render.play.tool import Tool, Word

_EVERY_S = 0.5
_LONGEST_WAIT_S = 2.0
_MOST_TIME_SHARE = 0.02
"""A reading that takes long is made less often."""
_OFF = "off"


class Lens(Tool):
    group = "Seeing"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.overlay: Overlay | None = None
        self.reading = Reading()
        self.profiler: Profiler | None = None
        """There is one while the debug screen is open."""
        self._due_s = -math.inf

    def actions(self) -> Iterable[Action]:
        return (
            Action("next_overlay", "Next overlay", "O", lambda: self.next_overlay(1)),
            Action("previous_overlay", "Previous overlay", "SHIFT+O", lambda: self.next_overlay(-1)),
            Action("debug", "Debug screen", "F3", self.toggle_debug, anywhere=True),
        )

    def words(self) -> dict[str, Word]:
        names = [*(overlay.name for overlay in OVERLAYS), _OFF]
        summary = f"Paint a figure on the world: {', '.join(names[:-1])}."
        return {"overlay": Word(f"overlay NAME|{_OFF}", summary, range(1, 2), self._choose_by_name, lambda: names)}

    def choose(self, overlay: Overlay | None) -> None:
        self.overlay, self.reading, self._due_s = overlay, Reading(), -math.inf

    def next_overlay(self, step: int) -> None:
        choices = (None, *OVERLAYS)
        self.choose(choices[(choices.index(self.overlay) + step) % len(choices)])

    def toggle_debug(self) -> None:
        if self.profiler:
            self.profiler.close()
        self.profiler = None if self.profiler else Profiler(self.seat.box, time.monotonic())

    def update(self, seconds: float) -> None:
        if self.profiler:
            self.profiler.follow_frame(time.monotonic())

    def follow_jump(self) -> None:
        self.choose(self.overlay)
        self.profiler = self.profiler and Profiler(self.seat.box, time.monotonic())

    def look(self) -> None:
        """Read the world again, if the last look is old enough."""
        seat = self.seat
        if self.overlay and (now_s := time.monotonic()) >= self._due_s:
            player = seat.actor.find(seat.actor.title)
            team, near = player.team if player else None, seat.nearest_stations(MOST_STATIONS)
            self.reading = self.overlay.read(
                Vantage(seat.box.view, seat.sight()[1], team, near, seat.actor.body.position, seat.box.tick)
            )
            self._due_s = now_s + min(max(_EVERY_S, (time.monotonic() - now_s) / _MOST_TIME_SHARE), _LONGEST_WAIT_S)

    def detail(self, target: Position | None) -> Detail | None:
        """Describe the dot under the crosshair, or else the block. With neither, describe the chunk that we are in."""
        reading, camera = self.reading, self.seat.actor.camera
        for dots in reading.dots:
            if (dot := dots.aimed_at(camera.eye, camera.forward)) is not None:
                return dots.describe(dot)
        position = target or (self.seat.actor.body.position if reading.chunks else None)
        if self.overlay is None or position is None:
            return None
        if reading.detail_at and (detail := reading.detail_at(position)):
            return detail if target else detail._replace(heading=f"{detail.heading} (here)")
        if (value := reading.at(position)) is None:
            return None
        return Detail("", [("Crosshair" if target else "Here", self.overlay.scale_for(reading).spell(value))])

    def _choose_by_name(self, name: str) -> None:
        self.choose(None if name.casefold() == _OFF else find_overlay(name))
