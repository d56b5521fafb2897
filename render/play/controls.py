"""From keys and clicks, by pyglet's names for them, to what they do."""

import time
from collections.abc import Callable

from render.play.body import Intent
from render.play.game import Game
from render.play.keymap import Action
from render.play.messages import Tone
from render.play.seat import Mode

TURN_RAD_PER_PIXEL = 0.0025
_DOUBLE_TAP_S = 0.3
_MODIFIERS = {"CTRL": ("LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND"), "SHIFT": ("LSHIFT", "RSHIFT")}


class Controls:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._held: set[str] = set()
        self._key_was_taken = False
        self._jumped_s = -_DOUBLE_TAP_S
        self._in_console: dict[str, Callable[[], object]] = {
            "ENTER": self._enter,
            "NUM_ENTER": self._enter,
            "TAB": game.console.complete,
        }
        moving = (
            Action("forward", "Forward", "W", is_held=True),
            Action("back", "Back", "S", is_held=True),
            Action("left", "Left", "A", is_held=True),
            Action("right", "Right", "D", is_held=True),
            Action("jump", "Jump or rise; twice to fly", "SPACE", self._jump, is_held=True),
            Action("sneak", "Sneak or sink", "LSHIFT", is_held=True),
            Action("run", "Run", "LCTRL", is_held=True),
            Action("fly", "Fly", "F", self._toggle_flight),
        )
        passing = (
            Action("pause", "Pause", "P", game.pace.toggle_pause, anywhere=True),
            Action("step", "Run one tick", "N", game.pace.step, anywhere=True),
            Action("speed", "Go faster", "G", game.pace.next_speed, anywhere=True),
            Action("slower", "One speed slower", "MINUS", lambda: game.pace.shift_speed(-1), anywhere=True),
            Action("faster", "One speed faster", "EQUAL", lambda: game.pace.shift_speed(1), anywhere=True),
            Action("flat_out", "Go as fast as it can", "SHIFT+G", game.pace.toggle_flat_out, anywhere=True),
        )
        window = (
            Action("pointer", "Free the pointer, or look round", "TAB", self._toggle_pointer),
            Action("console", "Console (or /)", "T", lambda: game.open_sheet(Mode.CONSOLE)),
            Action("hud", "Hide the HUD", "F1", lambda: self._toggle("show_hud"), anywhere=True),
            Action("screenshot", "Screenshot", "F2", lambda: self._toggle("wants_picture"), anywhere=True),
            Action("next_player", "Act as the next player", "F4", game.actor.become_next, anywhere=True),
            Action("save", "Save", "F5", game.console.save, anywhere=True),
        )
        for group, actions in (("Moving", moving), ("Time", passing), ("Window", window)):
            game.keys.add(group, actions)

    def press_key(self, name: str, *, typing: bool = False) -> None:
        """While text is being typed, only Escape and the function keys are keys."""
        game, name = self._game, name.removeprefix("_")
        self._held.add(name)
        self._key_was_taken = False
        typing |= game.mode is Mode.CONSOLE
        if game.rebinding:
            self._rebind(name, released=False)
        elif name == "ESCAPE":
            self._escape()
        elif game.mode is Mode.CONSOLE and name in self._in_console:
            self._in_console[name]()
        elif (action := game.keys.find(self._chord(name))) and action.run:
            is_function_key = name[0] == "F" and name[1:].isdigit()
            if (game.in_world or action.anywhere or action.when) and (is_function_key or not typing):
                self._key_was_taken = True
                action.run()

    def release_key(self, name: str) -> None:
        if (name := name.removeprefix("_")) in self._held and self._game.rebinding:
            self._rebind(name, released=True)
        self._held.discard(name)

    def type_text(self, text: str, *, typing: bool = False) -> bool:
        """Say whether the text was taken. The slash is a character, since keyboards differ in where they have it."""
        game, taken, self._key_was_taken = self._game, self._key_was_taken, False
        if taken:  # The key that opens a sheet does not also write in it.
            return True
        if game.mode is Mode.CONSOLE:
            game.console.line.insert(text)
        elif text == "/" and not typing:
            game.open_sheet(Mode.CONSOLE)
        return game.mode is Mode.CONSOLE

    def edit_text(self, motion: str) -> None:
        if self._game.mode is Mode.CONSOLE:
            self._game.console_scroll += {"PREVIOUS_PAGE": -1, "NEXT_PAGE": 1}.get(motion, 0)
            self._game.console.line.edit(motion)

    def press_button(self, name: str) -> None:
        self._game.show_detail = self._is_held("SHIFT")
        any(tool.click(name) for tool in self._game.tools)

    def release_button(self) -> None:
        for tool in self._game.tools:
            tool.release()

    def move_mouse(self, right_pixels: float, up_pixels: float) -> None:
        if self._game.mode is Mode.LOOK:
            preferences = self._game.preferences
            turn_rad = TURN_RAD_PER_PIXEL * preferences.sensitivity
            self._game.actor.camera.turn(
                right_pixels * turn_rad, up_pixels * turn_rad * (-1 if preferences.invert_mouse else 1)
            )

    def turn_wheel(self, up: float) -> None:
        if self._game.mode is Mode.LOOK:
            any(tool.scroll(up) for tool in self._game.tools)

    def lose_focus(self) -> None:
        """Let go of everything, since the releases will go to another window."""
        self._held.clear()
        self.release_button()
        if self._game.mode is Mode.LOOK:
            self._game.mode = Mode.POINT

    def update(self, seconds: float, *, typing: bool = False) -> None:
        """Play one frame."""
        game, intent = self._game, Intent()
        if game.in_world and not typing:
            forward, right = self._along("forward", "back"), self._along("right", "left")
            intent = Intent(forward, right, self._along("jump", "sneak"), game.keys.chord("run") in self._held)
        game.show_detail = self._is_held("SHIFT")
        game.update(intent, seconds)

    def _along(self, action: str, opposite: str) -> int:
        return (self._game.keys.chord(action) in self._held) - (self._game.keys.chord(opposite) in self._held)

    def _is_held(self, modifier: str) -> bool:
        return not self._held.isdisjoint(_MODIFIERS[modifier])

    def _chord(self, key: str) -> str:
        return "+".join([*(name for name, keys in _MODIFIERS.items() if self._is_held(name) and key not in keys), key])

    def _rebind(self, key: str, released: bool) -> None:
        """A modifier may begin a chord, so it counts as a key only once it is let go."""
        game, self._key_was_taken = self._game, True
        if game.rebinding and (released or not any(key in keys for keys in _MODIFIERS.values())):
            name, game.rebinding = game.rebinding, None
            for other in game.keys.bind(name, self._chord(key)) if key != "ESCAPE" else ():
                game.messages.say(f"{other.label} is now {game.keys.spell(other.name)}.", Tone.NOTICE)

    def _toggle(self, flag: str) -> None:
        setattr(self._game, flag, not getattr(self._game, flag))

    def _escape(self) -> None:
        game = self._game
        if not game.in_world:
            game.console.line.clear()
            game.close_sheet()
        elif not any(tool.cancel() for tool in game.tools):
            game.open_sheet(Mode.MENU)

    def _toggle_pointer(self) -> None:
        self._game.mode = Mode.POINT if self._game.mode is Mode.LOOK else Mode.LOOK

    def _enter(self) -> None:
        if self._game.console.line.text.strip():
            self._game.console.submit()
        else:
            self._escape()

    def _toggle_flight(self) -> None:
        self._game.actor.body.flying ^= True

    def _jump(self) -> None:
        if (now_s := time.monotonic()) - self._jumped_s < _DOUBLE_TAP_S:
            self._toggle_flight()
            now_s -= _DOUBLE_TAP_S
        self._jumped_s = now_s
