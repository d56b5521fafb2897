"""Leads a lesson: it knows what the player has done in the window, and keeps their place."""

import math
import time
from collections.abc import Iterable

from components.clock import TICK_S
from render.control_room.room import ControlRoom
from render.play.approach import Approach
from render.play.keymap import Action
from render.play.lens import Lens
from render.play.messages import Tone
from render.play.pace import SPEEDS
from render.play.preferences import Bookmark
from render.play.seat import Mode, Seat
from render.play.tool import Tool
from scrambox.scenarios.lessons.attempt import Attempt, Facts
from scrambox.scenarios.lessons.lesson import lessons

_STILL = 5e-4
"""Rods that are this near their target show as stopped on the panel."""


class Tutor(Tool):
    group = "Window"

    def __init__(self, seat: Seat, lens: Lens, room: ControlRoom) -> None:
        super().__init__(seat)
        self.attempt: Attempt | None = None
        self.shown = True
        self.advice = ""
        self.stepped_s = -math.inf
        """When the last step was done."""
        self._bookmark = Bookmark(lesson="")
        self._rods_moved_tick = self._step_tick = 0
        self._facts: Facts = {
            "window.sheet": lambda: seat.mode.name,
            "window.page": lambda: room.page if seat.mode is Mode.CONTROL_ROOM else "",
            "window.overlay": lambda: lens.overlay.name if lens.overlay else "",
            "window.height": lambda: seat.actor.body.feet[1],
            "window.rods_still_s": lambda: (seat.box.tick - self._rods_moved_tick) * TICK_S,
            "window.step_s": lambda: (seat.box.tick - self._step_tick) * TICK_S,
            "window.counts": lambda: len(self._approach().counts),
            "window.inverse_count": lambda: points[-1][1] if (points := self._approach().points()) else 1.0,
            "window.counted_at_percent": self._counted_at_percent,
            "window.count_is_stale": self._count_is_stale,
        }

    def actions(self) -> Iterable[Action]:
        return (Action("lesson", "Hide the lesson, or choose one", "H", self._toggle),)

    def resume(self, bookmark: Bookmark) -> None:
        if (lesson := lessons().get(bookmark.lesson)) and bookmark.steps_done < len(lesson.steps):
            self._step_tick = self.seat.box.tick
            self._bookmark, self.attempt = (
                bookmark,
                Attempt(lesson, self.seat.sandbox(), self._facts, bookmark.steps_done),
            )

    def spell(self, text: str) -> str:
        """Put the player's own keys into a lesson's text."""
        return text.format_map(self.seat.keys)

    def update(self, seconds: float) -> None:
        self.after_ticks()
        self.advice = self.attempt.advice() if self.attempt else ""

    def after_ticks(self) -> None:
        if self.attempt and self._rods_are_moving():
            self._rods_moved_tick = self.seat.box.tick
        if self.attempt and self.attempt.review():
            self._begin_step(self.attempt)

    def skip(self) -> None:
        if self.attempt and self.attempt.step:
            self.attempt.skip()
            self._begin_step(self.attempt)

    def run_event(self) -> None:
        for reply in self.attempt.run_event() if self.attempt else ():
            self.seat.messages.say(reply, Tone.NOTICE)

    def _begin_step(self, attempt: Attempt) -> None:
        # At speed, the plant would run away while the next step is being read.
        self.seat.pace.speed, self.stepped_s, self.shown = SPEEDS[0], time.monotonic(), True
        self._step_tick = self.seat.box.tick
        self._bookmark.steps_done, done = attempt.steps_done, self.seat.preferences.lessons_done
        if attempt.step is None and attempt.lesson.name not in done:
            done.append(attempt.lesson.name)

    def _toggle(self) -> None:
        if self.attempt:
            self.shown ^= True
        else:
            self.seat.open_menu("Lessons")

    def _approach(self) -> Approach:
        return desk.approach if (desk := self.seat.desk) else Approach()

    def _rods_are_moving(self) -> bool:
        banks = desk.banks() if (desk := self.seat.desk) else ()
        return any(abs(bank.target - bank.insertion) > _STILL for bank in banks)

    def _counted_at_percent(self) -> float:
        return counts[-1].withdrawn_percent if (counts := self._approach().counts) else -1.0

    def _count_is_stale(self) -> bool:
        insertion = desk.read("rods") if (desk := self.seat.desk) else None
        return isinstance(insertion, float) and abs(1 - insertion - self._counted_at_percent() / 100) > _STILL
