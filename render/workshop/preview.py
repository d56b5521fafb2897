"""The ghost of the command that is being typed."""

from pathlib import Path

from components.errors import BadInput, Refused
from render.play.console import Console
from render.play.seat import Mode, Seat
from render.workshop.ghost import Ghost
from saves.user_files import UserFiles

PAUSE_S = 0.08
"""A ghost waits for so long a pause in the typing, since a large one takes some frames to find."""


class Preview:
    def __init__(self, seat: Seat) -> None:
        self.ghost: Ghost | None = None
        self.remark = ""
        """Why a building command has no ghost."""
        self._seat = seat
        self._text = ""
        self._still_s = 0.0
        self._seen: object = None

    def update(self, seconds: float) -> None:
        self._still_s += seconds

    def follow(self, console: Console) -> None:
        seat = self._seat
        if (text := console.line.text if seat.mode is Mode.CONSOLE else "") != self._text:
            self._text, self._still_s = text, 0.0
        if not text:
            self.ghost, self.remark, self._seen = None, "", None
        elif self._still_s >= PAUSE_S:
            state = text, seat.box.view.edits_version, seat.actor.name, seat.actor.body.position
            if state != self._seen:
                self.ghost, self.remark = self._find(console) if console.is_building() else (None, "")
                self._seen, self._still_s = state, 0.0

    def _find(self, console: Console) -> tuple[Ghost | None, str]:
        view = self._seat.box.view
        self._seat.messages.show_busy()
        try:
            player, words = console.edit()
            plan = view.plan(words, player, UserFiles(Path()))
        except (BadInput, Refused) as error:
            return None, str(error).partition("usage:")[0].rstrip("; (")  # The console shows the usage anyway.
        return (Ghost.of(view, plan, player), "") if plan else (None, "Nothing would change." * bool(words))
