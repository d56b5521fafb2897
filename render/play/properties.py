"""The properties of one block, in the world or in the hand, and the commands that change them."""

from blocks.catalogue import Block
from blocks.values import Kind, Number, show
from components.declare import Position
from components.errors import BadInput
from render.play.messages import Tone
from render.play.quantities import plain_number, unit_of, written
from render.play.seat import Seat
from systems.view import View


def properties_of(block: Block) -> list[str]:
    """List what a player can choose. Only the fuel commands load a rack."""
    return [key for key in block.type.properties if (block.type.part, key) != ("rack", "loaded")]


class Properties:
    def __init__(self, seat: Seat, position: Position | None) -> None:
        self.position = position
        """None for the block in the hand."""
        self.typed: dict[str, str] = {}
        """What is in a field and has not been taken, by property."""
        self.refusals: dict[str, str] = {}
        """By property, and under no name for the block as a whole."""
        self.pending: dict[str, str | None] = {}
        """Changes to a block of a station that wait for `rebuild`, since it would lose its fuel or its fluid."""
        self._seat = seat
        self._name, self._settings = self.standing.name, self._view.settings()

    @property
    def _view(self) -> View:
        return self._seat.box.view

    @property
    def standing(self) -> Block:
        return self._view.block(self.position) if self.position else self._seat.hotbar.held

    @property
    def is_gone(self) -> bool:
        return self.standing.name != self._name

    @property
    def block(self) -> Block:
        """The block with the changes that are pending."""
        return self._with(self.pending)

    @property
    def keys(self) -> list[str]:
        """A block in the hand faces the way that the player looks."""
        return [key for key in properties_of(self.standing) if self.position or key != "facing"]

    def kind(self, key: str) -> Kind:
        return self._view.catalogue.kind_of(self._name, key)

    def unit(self, key: str) -> str:
        return unit_of(self._view, self.standing, self.position, key)

    def unset(self, key: str) -> str:
        """Say what holds while a property has no value."""
        declared = self.standing.type.properties[key]
        bound = declared.at_least or declared.at_most
        return f"{written(self._settings[bound], declared.unit)}, the server's" if bound else "not set"

    def change(self, key: str, text: str) -> None:
        """Give a property a value, or with no text its default."""
        declared = self.standing.type.properties[key]
        value: str | None = plain_number(text, self.unit(key)) if isinstance(self.kind(key), Number) else text.strip()
        if not value:
            value = None if declared.default is None else show(declared.default)
        self.refusals.pop(key, None)
        try:
            wanted = self._with(self.pending | {key: value})
        except BadInput as error:
            self.refusals[key] = str(error)
            return
        self.typed.pop(key, None)
        if wanted == self.block:
            return
        if self.position is None:
            self._seat.hotbar.put(wanted)
        elif declared.change != "never" and value is not None:
            self.pending.pop(key, None)
            self._do(key, "set", *self.position, key, value)
        elif self._view.station_at(self.position):
            self.pending = {} if wanted == self.standing else self.pending | {key: value}
        else:
            self._do(key, "setblock", *self.position, wanted.text)

    def rebuild(self) -> None:
        if self.position and self._do("", "setblock", *self.position, self.block.text):
            self.pending = {}

    def cut(self, end: Position) -> None:
        if self.position:
            self._do("", "unlink", *self.position, *end)

    def close(self) -> None:
        """Take what was still being typed, and say what is left undone, since the sheet no longer can."""
        for key in [] if self.is_gone else [key for key in self.typed if key not in self.refusals]:
            self.change(key, self.typed[key])
            if key in self.refusals:
                self._seat.messages.say(self.refusals[key], Tone.PROBLEM)
        if self.pending:
            left = ", ".join(self.pending).replace("_", " ")
            self._seat.messages.say(f"The block was not rebuilt, so it keeps its {left}.", Tone.NOTICE)

    def _with(self, changes: dict[str, str | None]) -> Block:
        catalogue, standing = self._view.catalogue, self.standing
        values = {key: show(value) for key, value in standing.values.items()}
        for key, text in changes.items():
            if text is None:
                values.pop(key, None)
            else:  # Read alone, so that a comma in it cannot begin another property.
                values[key] = show(self.kind(key).parse(text, key.replace("_", " ")))
        return catalogue.parse(f"{standing.name}[{','.join(map('='.join, values.items()))}]") if changes else standing

    def _do(self, key: str, *words: object) -> bool:
        self.refusals.pop(key, None)
        if not (is_done := self._seat.actor.do(*words, quietly=True)):
            self.refusals[key] = self._seat.messages.all[-1].text
        return is_done
