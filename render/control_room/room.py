"""The control room: which page is open, the readings that its pages share, and the keys of the reactor panel."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from components.errors import BadInput
from render.play.keymap import Action
from render.play.messages import Message
from render.play.seat import Mode, Seat
from render.play.tool import Tool

PAGES = ("Mimic", "Trends", "Reactivity", "Core", "Protection", "Containment", "Roles", "Journal", "Lua")

ReadingT = TypeVar("ReadingT")


class ControlRoom(Tool):
    group = "Operating"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.page = PAGES[0]
        self.show_truth = False
        """Whether the pages may show what no instrument does."""
        self._now_s = 0.0
        self._readings: dict[Hashable, tuple[float, Any]] = {}
        self._last_message: Message | None = None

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

    def recent(self, read: Callable[..., ReadingT], *arguments: Hashable, within_s: float = 0.25) -> ReadingT:
        """Return a slow reading as it lately was. Anything said, such as a command's reply, makes all of them stale."""
        said = self.seat.messages.all
        if said and said[-1] is not self._last_message:
            self._last_message, self._readings = said[-1], {}
        if (key := (read, arguments)) not in self._readings:
            self._readings[key] = self._now_s + within_s, read(*arguments)
        reading: ReadingT = self._readings[key][1]
        return reading

    def update(self, seconds: float) -> None:
        self._now_s += seconds
        self._readings = {key: kept for key, kept in self._readings.items() if kept[0] > self._now_s}

    def follow_jump(self) -> None:
        self._readings = {}

    def _take_count(self) -> None:
        if desk := self.seat.desk:
            desk.take_count()

    def _toggle_panel(self) -> None:
        self.seat.show_panel ^= True
        self.seat.mode = Mode.POINT if self.seat.show_panel else Mode.LOOK
