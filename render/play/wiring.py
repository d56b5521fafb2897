"""Laying and cutting wires by clicks."""

from components.declare import Position
from render.play.messages import Tone
from render.play.seat import Seat
from render.play.tooltip import noun_of
from systems.view import View


class Wiring:
    def __init__(self, seat: Seat) -> None:
        self.held = False
        self.source: Position | None = None
        """The first end of the wire that is being laid."""
        self._seat = seat

    @property
    def _view(self) -> View:
        return self._seat.box.view

    def toggle(self) -> None:
        self.held, self.source = not self.held, None

    def cancel(self) -> bool:
        """Drop the wire that is begun, or else put the reel away. Say whether there was either."""
        was_held, self.held, self.source = self.held, self.source is not None, None
        return was_held

    def takes_wire(self, position: Position) -> bool:
        return self._view.block(position).type.is_machine

    def would_cut(self, target: Position) -> bool:
        return self.source in self._view.wired_to(target)

    def advice(self, target: Position | None) -> str:
        """Say what a click would do."""
        if self.source is None:
            is_machine = target and self.takes_wire(target)
            return "Click to begin a wire here" if is_machine else "Click a machine to begin a wire"
        source = noun_of(self._view.block(self.source))
        if target is None or target == self.source or not self.takes_wire(target):
            return f"Click the machine to wire the {source} to"
        verb = "cut the wire from" if self.would_cut(target) else "wire"
        return f"Click to {verb} the {source} to this {noun_of(self._view.block(target))}"

    def click(self) -> None:
        """Take one end, or fix the other. Going over a wire that is there cuts it, and a miss loses nothing."""
        actor = self._seat.actor
        if (hit := actor.aim()) is None:
            return
        if not self.takes_wire(target := hit.position):
            noun = noun_of(self._view.block(target))
            self._seat.messages.say(f"A wire joins two machines, and {noun} is not one.", Tone.PROBLEM)
        elif self.source is None:
            self.source = target
        else:
            if target != self.source:
                actor.do("unlink" if self.would_cut(target) else "link", *self.source, *target)
            self.source = None
