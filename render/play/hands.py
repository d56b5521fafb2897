"""What a click does to the block under the crosshair."""

from collections.abc import Callable, Iterable
from functools import partial

from blocks.catalogue import Block
from blocks.values import show
from components.declare import Position
from render.play.aim import Hit, cast_ray, facing_of
from render.play.hotbar import SLOTS
from render.play.keymap import Action
from render.play.messages import Tone
from render.play.seat import Mode, Seat
from render.play.tool import Tool
from systems.building.stowage import as_built, holds_fuel
from systems.handling.listing import FuelInfo
from systems.handling.moves import has_room

REPEAT_S = 0.25
"""How often a held mouse button acts."""
_OPENING_STEP = 0.25


class Hands(Tool):
    group = "Building"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._view, self._actor, self._hotbar = seat.box.view, seat.actor, seat.hotbar
        self._repeating: Callable[[], None] | None = None
        self._repeat_in_s = 0.0

    def actions(self) -> Iterable[Action]:
        seat, hotbar = self.seat, self._hotbar
        inventory = partial(seat.toggle_sheet, Mode.INVENTORY)
        return (
            Action("inventory", "Inventory", "E", inventory, anywhere=True),
            Action("undo", "Undo", "CTRL+Z", lambda: seat.actor.do("undo")),
            Action("redo", "Redo", "CTRL+Y", lambda: seat.actor.do("redo")),
            Action("free_hands", "Free your hands, for fuel", "0", hotbar.toggle_bare),
            *(
                Action(
                    f"slot_{slot}", f"Hotbar slot {slot}", str(slot), partial(hotbar.select, slot - 1), anywhere=True
                )
                for slot in range(1, SLOTS + 1)
            ),
        )

    def click(self, button: str) -> bool:
        if button == "MIDDLE":
            self.pick()
        elif button == "LEFT" or (button == "RIGHT" and (self.seat.show_detail or not self.use())):
            self._repeating, self._repeat_in_s = self.strike if button == "LEFT" else self.place, REPEAT_S
            self._repeating()
        return True

    def release(self) -> None:
        self._repeating = None

    def scroll(self, up: float) -> bool:
        self._hotbar.select(self._hotbar.selected - (up > 0) + (up < 0))
        return True

    def update(self, seconds: float) -> None:
        # A slow edit must not count towards the next, or one click could act twice.
        self._repeat_in_s -= min(seconds, REPEAT_S / 4)
        if self._repeating and self._repeat_in_s <= 0 and self.seat.mode is Mode.LOOK:
            self._repeat_in_s = REPEAT_S
            self._repeating()

    def follow_jump(self) -> None:
        self._view = self.seat.box.view

    def aim(self) -> Hit | None:
        """Return the block under the crosshair. Free hands reach through water to fuel, or to a place for it."""
        actor, view = self._actor, self._view
        if self._hotbar.bare:

            def stops(position: Position) -> bool:
                if not actor.is_seen(position):
                    return False
                return has_room(block := view.block(position)) or not view.catalogue.is_water(block)

            hit = cast_ray(actor.camera.eye, actor.camera.forward, stops)
            if hit and (holds_fuel(block := view.block(hit.position)) or has_room(block)):
                return hit
        return actor.aim()

    def carried(self) -> FuelInfo | None:
        return self._view.carried_by(self._actor.title)

    def strike(self) -> None:
        # Never through water, since a slip of the finger would break fuel that cannot be seen.
        if hit := self._actor.aim():
            self._actor.do("break", *hit.position, quietly=True)

    def held(self) -> Block:
        """Return the block as it would be placed, facing the way that the player looks."""
        block = self._hotbar.held
        if "facing" not in block.values:
            return block
        return self._view.catalogue.changed(block, "facing", facing_of(self._actor.camera.forward))

    def place(self) -> None:
        if (hit := self._actor.aim()) is None or hit.in_front in self._actor.body.cells():
            return
        if self._actor.is_solid(hit.in_front):
            self.seat.messages.say("A block that is left out of the picture stands there.", Tone.PROBLEM)
        elif not self._hotbar.bare:
            self._actor.do("setblock", *hit.in_front, self.held().text, quietly=True)
        elif self.carried():
            self._actor.do("fuel", "put", *hit.in_front)

    def pick(self) -> None:
        if hit := self.aim():
            block = as_built(self._view.catalogue, self._view.block(hit.position))
            if facing := block.type.properties.get("facing"):
                block = self._view.catalogue.changed(block, "facing", str(facing.default))
            self._hotbar.hold(block)

    def use(self) -> bool:
        """Work the block, and say whether it is one that can be worked."""
        if self._hotbar.bare and not self.carried() and (position := self._dropped_fuel()):
            self._actor.do("fuel", "take", *position)
            return True
        if (hit := self.aim()) and (use := self.use_of(hit.position)):
            use[1]()
            return True
        return False

    def use_of(self, position: Position) -> tuple[str, Callable[[], object]] | None:
        """Return what working a block would do, in words and as a function."""
        block, station, do = self._view.block(position), self._view.station_at(position), self._actor.do
        if (running := block.values.get("running")) is not None:
            return "stop" if running else "start", lambda: do("set", *position, "running", str(not running).lower())
        if (is_open := block.values.get("open")) is not None:
            return "shut" if is_open else "open", lambda: do("set", *position, "open", str(not is_open).lower())
        if "opening" in block.values:
            now = block.number("opening")
            wanted = 0.0 if now >= 1 else (now // _OPENING_STEP + 1) * _OPENING_STEP
            return f"open to {wanted:.0%}" if wanted else "shut", lambda: do("set", *position, "opening", show(wanted))
        if holds_fuel(block) and self._hotbar.bare and not self.carried():
            return "take the fuel", lambda: do("fuel", "take", *position)
        if has_room(block) and self.carried():
            return "put the fuel in", lambda: do("fuel", "put", *position)
        if station is None:
            return ("assemble", lambda: self._assemble(position)) if block.type.part == "controller" else None
        if block.type.part == "button":
            return "scram", lambda: do("scram", station.name)
        if block.type.part in ("controller", "cabinet"):
            return "open the panel", lambda: self.seat.open_panel(station.name)
        return None

    def _dropped_fuel(self) -> Position | None:
        """Find the dropped assembly under the crosshair. It lies in the air, where nothing else can be aimed at."""
        actor, places = self._actor, {position for position, _ in self._view.dropped_fuel()}
        hit = cast_ray(actor.camera.eye, actor.camera.forward, lambda at: at in places or actor.is_seen(at))
        return hit.position if hit and hit.position in places else None

    def _assemble(self, controller: Position) -> None:
        name = self.seat.free_station_name()
        if self._actor.do("assemble", *controller, f"name={name}"):
            self.seat.open_panel(name)
