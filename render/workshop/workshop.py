"""The selection, and the edit that is being previewed."""

from collections.abc import Iterable

from render.play.keymap import Action
from render.play.seat import Seat
from render.play.tool import Tool, Word
from render.workshop.clipboard import Clipboard
from render.workshop.vocabulary import vocabulary
from render.workshop.wand import Wand
from world.space import Box

_CORNER_BUTTONS = ("LEFT", "RIGHT")


class Workshop(Tool):
    group = "Building in bulk"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.wand = Wand(seat)
        self.clipboard = Clipboard(seat, self.wand)

    @property
    def selection(self) -> Box | None:
        return self.wand.selection

    def actions(self) -> Iterable[Action]:
        return (Action("wand", "Take up the wand, or put it away", "Q", self.wand.toggle),)

    def words(self) -> dict[str, Word]:
        return vocabulary(self.seat, self.wand, self.clipboard)

    def click(self, button: str) -> bool:
        if not self.wand.held or button not in _CORNER_BUTTONS:
            return False
        if position := self.wand.target():
            self.wand.corners[_CORNER_BUTTONS.index(button)] = position
        return True

    def cancel(self) -> bool:
        held, self.wand.held = self.wand.held, False
        return held
