"""The control room: which page is open, and the keys of the reactor panel."""

from collections.abc import Iterable

from render.play.keymap import Action
from render.play.seat import Mode
from render.play.tool import Tool


class ControlRoom(Tool):
    group = "Operating"

    def actions(self) -> Iterable[Action]:
        seat = self.seat
        return (
            Action("panel", "Reactor panel", "R", self._toggle_panel),
            Action("control_room", "Control room", "K", lambda: seat.toggle_sheet(Mode.CONTROL_ROOM), anywhere=True),
            Action("count", "Take a count for the 1/M plot", "C", self._take_count),
        )

    def _take_count(self) -> None:
        if desk := self.seat.desk:
            desk.take_count()

    def _toggle_panel(self) -> None:
        self.seat.show_panel ^= True
        self.seat.mode = Mode.POINT if self.seat.show_panel else Mode.LOOK
