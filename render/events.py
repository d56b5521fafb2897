"""Passes pyglet's events to the panels or to the controls."""

from __future__ import annotations

import pyglet
from imgui_bundle import imgui

from render.play.controls import Controls
from render.play.game import Game
from render.play.seat import Mode

_PANEL_BUTTONS = {"LEFT": 0, "RIGHT": 1, "MIDDLE": 2}
_KEY = imgui.Key
_PANEL_KEYS = {
    **{name: getattr(_KEY, name.lower()) for name in ("TAB", "HOME", "END", "DELETE", "BACKSPACE", "ENTER", *"ACVXYZ")},
    **{name: getattr(_KEY, f"{name.lower()}_arrow") for name in ("LEFT", "RIGHT", "UP", "DOWN")},
    "PAGEUP": _KEY.page_up,
    "PAGEDOWN": _KEY.page_down,
    "NUM_ENTER": _KEY.keypad_enter,
    **{side + name: getattr(_KEY, f"mod_{name.lower()}") for side in "LR" for name in ("CTRL", "SHIFT")},
    **{side + "COMMAND": _KEY.mod_super for side in "LR"},
}
"""The keys that edit text. Escape is not one, since it would throw away what was typed."""


class Events:
    def __init__(self, window: pyglet.window.BaseWindow, game: Game, controls: Controls) -> None:
        self._window = window
        self._game = game
        self._controls = controls
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)

    @property
    def typing(self) -> bool:
        """Whether a sheet's text field has the keys. ImGui goes on saying so for two frames after that has closed."""
        return not self._game.in_world and self._game.mode is not Mode.CONSOLE and imgui.get_io().want_text_input

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        key = pyglet.window.key
        if symbol == key.V and modifiers & key.MOD_ACCEL and self._game.mode is Mode.CONSOLE:
            self._controls.type_text(self._window.get_clipboard_text().strip())
        if (name := key.symbol_string(symbol)) in _PANEL_KEYS and self._game.mode not in (Mode.LOOK, Mode.CONSOLE):
            imgui.get_io().add_key_event(_PANEL_KEYS[name], True)
        self._controls.press_key(name, typing=self.typing)
        return True  # Or pyglet would close the window on Escape.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if (name := pyglet.window.key.symbol_string(symbol)) in _PANEL_KEYS:
            imgui.get_io().add_key_event(_PANEL_KEYS[name], False)
        self._controls.release_key(name)

    def on_text(self, text: str) -> None:
        if text.isprintable() and not self._controls.type_text(text, typing=self.typing):
            imgui.get_io().add_input_characters_utf8(text)

    def on_text_motion(self, motion: int) -> None:
        names = {value: name for name, value in vars(pyglet.window.key).items() if name.startswith("MOTION_")}
        self._controls.edit_text(names[motion].removeprefix("MOTION_"))

    on_text_motion_select = on_text_motion

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._controls.move_mouse(dx, dy)
        self._point(x, y)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        name = pyglet.window.mouse.buttons_string(button)
        if self._game.mode is Mode.LOOK:
            self._controls.press_button(name)
        elif name in _PANEL_BUTTONS:
            self._point(x, y)
            imgui.get_io().add_mouse_button_event(_PANEL_BUTTONS[name], True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._controls.release_button()
        if (name := pyglet.window.mouse.buttons_string(button)) in _PANEL_BUTTONS:
            imgui.get_io().add_mouse_button_event(_PANEL_BUTTONS[name], False)

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        self._controls.turn_wheel(up)
        imgui.get_io().add_mouse_wheel_event(right, up)

    def on_deactivate(self) -> None:
        self._controls.lose_focus()
        imgui.get_io().clear_input_keys()

    def on_close(self) -> bool:
        self._game.ask_to_quit()
        return True

    def follow_mode(self) -> None:
        """After a frame, hold or free the pointer. A click that no panel took was on the world."""
        io = imgui.get_io()
        if (
            imgui.is_mouse_clicked(imgui.MouseButton_.left)
            and not io.want_capture_mouse
            and self._game.mode is not Mode.CONTROL_ROOM
        ):
            self._game.mode = Mode.LOOK
        self._window.set_exclusive_mouse(looking := self._game.mode is Mode.LOOK)
        if looking:
            io.add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)

    def _point(self, x: float, y: float) -> None:
        if self._game.mode is not Mode.LOOK:
            io = imgui.get_io()
            units = io.display_size.y / max(self._window.height, 1)
            io.add_mouse_pos_event(x * units, io.display_size.y - y * units)
