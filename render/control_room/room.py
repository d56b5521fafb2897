"""The control room: which page is open, and the keys of the reactor panel."""

from collections.abc import Iterable

from components.errors import BadInput
from render.play.keymap import Action
from render.play.seat import Mode, Seat
from render.play.tool import Tool

PAGES = ("Mimic", "Trends", "Reactivity", "Core", "Protection", "Containment", "Roles", "Journal", "Lua")


class ControlRoom(Tool):
    group = "Operating"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.page = PAGES[0]
        self.show_truth = False
        """Whether the pages may show what no instrument does."""

    def open(self, page: str) -> None:
        if page not in PAGES:
            raise BadInput(f"the control room has no page {page!r}: it has {', '.join(PAGES)}")
        self.page = page
        self.seat.open_sheet(Mode.CONTROL_ROOM)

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
