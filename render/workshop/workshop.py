"""The selection, the blueprint that is being placed, and the keys and clicks that work them."""

from collections.abc import Callable, Iterable

from components.errors import BadInput
from render.play.keymap import Action
from render.play.messages import Tone
from render.play.seat import Mode, Seat
from render.play.tool import Tool, Word
from render.workshop.clipboard import Clipboard
from render.workshop.ghost import Ghost
from render.workshop.library import Entry, Library, blueprints_folder
from render.workshop.placement import Placement
from render.workshop.preview import Preview
from render.workshop.saving import path_for, save_box
from render.workshop.vocabulary import phrase, vocabulary
from render.workshop.wand import Wand
from world.space import Box

_CORNER_BUTTONS = ("LEFT", "RIGHT")
_NUDGES = {"forward": "UP", "back": "DOWN", "left": "LEFT", "right": "RIGHT"}
_SCHEM = "schem [-f] save|load|list [NAME]"


class Workshop(Tool):
    group = "Building in bulk"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.wand = Wand(seat)
        self.clipboard = Clipboard(seat, self.wand)
        self.library = Library(seat.box.view, seat.messages.show_busy)
        self.preview = Preview(seat)
        self.placement: Placement | None = None
        self._catalogue = seat.box.view.catalogue

    @property
    def selection(self) -> Box | None:
        return self.wand.selection

    @property
    def ghost(self) -> Ghost | None:
        """That of the command being typed, or else that of the blueprint."""
        return self.preview.ghost or (self.placement.ghost if self.placement else None)

    def actions(self) -> Iterable[Action]:
        def of_ghost(
            name: str, label: str, chord: str, act: Callable[[Placement], object], pinned: bool | None = None
        ) -> Action:
            def applies() -> bool:
                return self.seat.in_world and self.placement is not None and pinned in (None, self.placement.pinned)

            return Action(name, label, chord, lambda: self._try(act), applies)

        def nudge(way: str, chord: str) -> Action:
            return of_ghost(f"ghost_{way}", f"Nudge a ghost {way}", chord, lambda ghost: ghost.nudge(way))

        return (
            Action("wand", "Take up the wand, or put it away", "Q", self.wand.toggle),
            Action("blueprints", "Blueprints", "B", lambda: self.seat.toggle_sheet(Mode.BLUEPRINTS), anywhere=True),
            of_ghost("ghost_rotate", "Turn a ghost", "R", Placement.rotate, pinned=False),
            *(nudge(way, chord) for way, chord in _NUDGES.items()),
            of_ghost("ghost_build", "Build a ghost", "ENTER", self._build),
            of_ghost(
                "ghost_paste", "Build it without assembling", "SHIFT+ENTER", lambda ghost: self._build(ghost, False)
            ),
            of_ghost("ghost_pin", "Pin a ghost as a guide, or free it", "J", self._toggle_pin),
            of_ghost("ghost_higher", "A guide's next layer", "PAGEUP", lambda ghost: ghost.step_layer(1), pinned=True),
            of_ghost(
                "ghost_lower", "A guide's layer before", "PAGEDOWN", lambda ghost: ghost.step_layer(-1), pinned=True
            ),
        )

    def words(self) -> dict[str, Word]:
        summary = "Save the selection (-f replaces a file), load a blueprint into the clipboard, or list them."
        verb, schem = phrase(_SCHEM, summary, self._schem, lambda: ("save", "load", "list"), self._blueprint_names)
        return {**vocabulary(self.seat, self.wand, self.clipboard), verb: schem}

    def place(self, entry: Entry) -> None:
        """Leave the browser with a blueprint's ghost. Raises `BadInput` if it cannot be read."""
        self.placement = Placement(self.seat, self.library, entry)
        self.wand.put_away()
        self.seat.mode = Mode.LOOK

    def update(self, seconds: float) -> None:
        self.preview.update(seconds)
        self.look()
        if self.placement and self.wand.held and not self.placement.pinned:  # Both would want the clicks.
            self.placement = None
        if self.placement:
            self.placement.update(seconds)

    def look(self) -> None:
        if self._catalogue is not (catalogue := self.seat.box.view.catalogue):  # A ghost's blocks may have gone.
            self._catalogue, self.placement = catalogue, None

    def follow_jump(self) -> None:
        self.library.view = self.seat.box.view

    def click(self, button: str) -> bool:
        if (placement := self.placement) and not placement.pinned:
            if button == "LEFT":
                self._toggle_pin(placement)
            elif button == "RIGHT":
                self._build(placement)
            return True
        if placement and button == "MIDDLE" and (aimed := placement.aimed_block()):
            self.seat.hotbar.hold(aimed)
            return True
        if not self.wand.held or button not in _CORNER_BUTTONS:
            return False
        if position := self.wand.target():
            self.wand.corners[_CORNER_BUTTONS.index(button)] = position
        return True

    def scroll(self, up: float) -> bool:
        if self.placement is None or self.placement.pinned or not up:
            return False
        self.placement.nudge("up" if up > 0 else "down")
        return True

    def cancel(self) -> bool:
        """A pinned guide stays, so that the menu can be reached while building."""
        if self.placement and not self.placement.pinned:
            self.placement = None
            return True
        held = self.wand.held
        self.wand.put_away()
        return held

    def _try(self, act: Callable[[Placement], object]) -> None:
        with self.seat.messages.reporting():  # Turned, it may reach into more sections than an edit can.
            if self.placement:
                act(self.placement)

    def _toggle_pin(self, placement: Placement) -> None:
        self.wand.put_away()
        placement.toggle_pin()

    def _build(self, placement: Placement, assemble: bool = True) -> None:
        if placement.build(assemble=assemble):
            self.placement = None

    def _blueprint_names(self) -> list[str]:
        self.library.refresh()
        return [entry.name for entry in self.library.entries]

    def _schem(self, verb: str, name: str | None = None, *, overwrite: bool = False) -> None:
        library, say = self.library, self.seat.messages.say
        match verb.casefold(), name:
            case "list", None:
                say(f"Blueprints: {', '.join(self._blueprint_names())}. Your own are in {blueprints_folder()}")
                say(library.problem, Tone.PROBLEM)
            case "save", str(name):
                save_box(self.seat, self.wand.required(), path_for(name), overwrite=overwrite)
            case "load", str(name):
                self.clipboard.load(library, library.find(name))
            case _:
                raise BadInput("usage: //schem save [-f] NAME, //schem load NAME or //schem list")
