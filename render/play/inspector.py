"""A closer look at a build: a block's properties, its wires, and what keeps it from being a station."""

from collections.abc import Iterable

from components.declare import Position
from render.play.appraiser import Appraiser
from render.play.keymap import Action
from render.play.properties import Properties, properties_of
from render.play.seat import Mode, Seat
from render.play.tool import Tool
from render.play.wiring import Wiring


class Inspector(Tool):
    group = "Building"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.wiring = Wiring(seat)
        self.appraiser = Appraiser(seat)
        self.properties: Properties | None = None
        self._choices = seat.hotbar.choices

    def actions(self) -> Iterable[Action]:
        return (
            Action("properties", "Properties of a block", "I", self.toggle_properties, anywhere=True),
            Action("held_properties", "Properties of the held block", "SHIFT+I", lambda: self.open_properties(None)),
            Action("wire", "Lay and cut wires", "L", self.wiring.toggle),
            Action("appraise", "Show or hide a build's faults and k_eff", "U", self.appraiser.toggle),
        )

    def has_sheet(self, position: Position) -> bool:
        view = self.seat.box.view
        return bool(properties_of(view.block(position)) or view.wired_to(position))

    def toggle_properties(self) -> None:
        """Where the crosshair is on nothing with properties, the held block is meant."""
        if self.seat.mode is Mode.PROPERTIES:
            self.seat.close_sheet()
        elif self.seat.mode is Mode.INVENTORY:
            self.open_properties(None)
        elif self.seat.in_world:
            hit = self.seat.actor.aim()
            self.open_properties(hit.position if hit and self.has_sheet(hit.position) else None)

    def open_properties(self, position: Position | None) -> None:
        self._close_properties()
        self.properties = Properties(self.seat, position)
        self.seat.open_sheet(Mode.PROPERTIES)

    def update(self, seconds: float) -> None:
        seat, sheet = self.seat, self.properties
        if sheet and seat.mode is Mode.PROPERTIES and sheet.is_gone:
            seat.close_sheet()
        if seat.mode is not Mode.PROPERTIES:
            self._close_properties()
        if seat.hotbar.choices != self._choices:  # Whoever takes up a block means to place it.
            self._choices, self.wiring.held, self.wiring.source = seat.hotbar.choices, False, None
        self.appraiser.update(seconds)

    def follow_jump(self) -> None:
        self.appraiser.follow_jump()

    def click(self, button: str) -> bool:
        if is_taken := self.wiring.held and button != "MIDDLE":
            self.wiring.click()
        return is_taken

    def cancel(self) -> bool:
        return self.wiring.cancel()

    def _close_properties(self) -> None:
        sheet, self.properties = self.properties, None
        if sheet:
            sheet.close()
