"""Plays the real window on Xvfb by real keys and clicks, a frame at a time, and finds widgets by their labels."""

import math
import subprocess
from contextlib import closing, contextmanager

import pytest
from imgui_bundle import imgui
from pyglet import gl
from pyglet.libs.x11 import xlib

from render.context import DEFAULT_SIZE, open_window, read_pixels
from render.play.controls import TURN_RAD_PER_PIXEL
from render.play.seat import Mode
from render.play.start import begin
from render.screen import Screen
from render.window import Loop
from tests.render.desktop import PATIENCE_S

FRAME_S = 0.05
_WIDGETS = (
    *("button", "small_button", "arrow_button", "invisible_button", "selectable", "checkbox", "radio_button"),
    *("begin_tab_item", "begin_combo", "combo", "collapsing_header", "slider_float", "slider_int", "v_slider_int"),
    *("input_text", "input_text_with_hint", "input_text_multiline", "input_float", "input_double", "input_int"),
)
_TEXTS = ("text", "text_colored", "text_disabled", "text_wrapped", "text_unformatted")
_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_STRIDE_PIXELS = 300
"""The held pointer must not reach the window's edge in one move."""


class Pilot:
    def __init__(self, window, box, environment, patch):
        self.widgets, self.texts = [], []
        """What the last frame showed: each widget's label and middle, and each piece of text."""
        self._window, self._environment = window, environment
        for name in _WIDGETS + _TEXTS:
            patch.setattr(imgui, name, self._noting(getattr(imgui, name), name in _WIDGETS))
        self._picturing = False
        patch.setattr(Screen, "draw", self._drawing_for_pictures(Screen.draw))
        patch.setattr(window, "flip", lambda: xlib.XSync(window._x_display, False))
        self.loop = Loop(window, begin(box))
        self.send("windowmove", window._window, 0, 0, "windowfocus", "--sync", window._window)
        self.frames(3)

    @property
    def game(self):
        return self.loop.game

    @property
    def box(self):
        return self.game.box

    def _noting(self, draw, is_widget):
        def noting(*arguments, **options):
            cursor = imgui.get_cursor_screen_pos()
            result = draw(*arguments, **options)
            text = next((each for each in arguments if isinstance(each, str)), "")
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            if draw.__name__ == "begin_combo" and result:  # The last item is now its pop-up.
                self.widgets.append((text, (cursor.x + 8, cursor.y + 8)))
            elif imgui.is_item_visible() and is_widget:
                self.widgets.append((text, ((low.x + high.x) / 2, (low.y + high.y) / 2)))
            elif imgui.is_item_visible():
                self.texts.append(text)
            return result

        return noting

    def frames(self, count=1):
        for _ in range(count):
            self.widgets, self.texts = [], []
            self.loop.run_frame(FRAME_S)

    def _drawing_for_pictures(self, draw):
        """Make every GL call, but fill pixels only if they will be read: in software that is most of a frame's cost."""

        def drawing(screen, *arguments):
            wanted = self._picturing or screen._game.wants_picture
            (gl.glDisable if wanted else gl.glEnable)(gl.GL_RASTERIZER_DISCARD)
            draw(screen, *arguments)

        return drawing

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True, timeout=PATIENCE_S)

    def until(self, condition, frames=2000):
        for _ in range(frames):
            if result := condition():
                return result
            self.frames()
        pytest.fail(f"it did not happen within {frames} frames; the window shows {self.texts}")

    def press(self, *keys):
        """Press keys in turn, by X's names for them: `e`, `Escape`, `ctrl+z`."""
        for key in keys:
            self.send("key", key)
            self.frames(3)

    def hold(self, key, frames):
        self.send("keydown", key)
        self.frames(frames)
        self.send("keyup", key)
        self.frames()

    def write(self, text):
        self.send("type", "--delay", 1, "--", text)
        self.frames()
        self.until(lambda: not len(imgui.get_current_context().input_events_queue))  # It takes a key a frame.
        self.frames(2)

    def enter(self, *lines):
        """Type lines into the console, and close it."""
        for line in lines:
            if self.game.mode is not Mode.CONSOLE:
                self.send("key", "slash")
            self.send("type", "--delay", 1, "--", line)
            self.send("key", "Return")
            self.frames()
        if self.game.mode is Mode.CONSOLE:
            self.press("Escape")

    def start_lesson(self, name):
        self.press("Escape")
        self.click("Lessons")
        self.click(f"start {name}")
        self.frames(3)
        return self.game.tutor.attempt

    def sees(self, text):
        return any(text in each for each in (*self.texts, *(label for label, _ in self.widgets)))

    def find(self, label, nth=0):
        """Return the middle of a widget, given its whole label, what shows of that, or what follows its `##`."""
        found = [
            at for whole, at in self.widgets if label in (whole, whole.partition("##")[0], whole.rpartition("##")[2])
        ]
        assert found[nth:], f"no {label!r} among {[whole for whole, _ in self.widgets]}"
        return found[nth]

    def point(self, label, nth=0):
        """Put the free pointer on a widget, or on a place in the units of the panels."""
        x, y = self.find(label, nth) if isinstance(label, str) else label
        scale = imgui.get_io().display_framebuffer_scale.x
        self.send("mousemove", round(x * scale), round(y * scale))
        self.frames(2)

    def click(self, label=None, nth=0, *, button="left"):
        """Click a widget or a place, or with neither, click where the pointer or the crosshair is."""
        if label is not None:
            self.point(label, nth)
        self.send("click", "--delay", 0, _BUTTONS[button])
        self.frames(1 if self.game.mode is Mode.LOOK else 3)

    def scroll(self, up):
        self.send("click", "--delay", 0, "--repeat", abs(up), 4 if up > 0 else 5)
        self.frames(2)

    def look_at(self, point):
        """Turn the view with the mouse until the crosshair is on a point."""
        if self.game.mode is Mode.POINT:
            self.press("Tab")
        for _ in range(20):
            camera = self.game.actor.camera
            x, y, z = (to - at for to, at in zip(point, camera.eye, strict=True))
            right_rad = math.remainder(math.atan2(z, x) - camera.yaw_rad, math.tau)
            down_rad = camera.pitch_rad - math.atan2(y, math.hypot(x, z))
            pixels = [
                round(each / TURN_RAD_PER_PIXEL / self.game.preferences.sensitivity) for each in (right_rad, down_rad)
            ]
            if max(map(abs, pixels)) <= 1:
                return
            self.send("mousemove_relative", "--", *(max(min(each, _STRIDE_PIXELS), -_STRIDE_PIXELS) for each in pixels))
            self.frames()
        pytest.fail(f"the view did not turn to {point}")

    def picture(self):
        """Return the next frame's pixels, as rows of RGB from the top down."""
        taken, size = [], self._window.get_framebuffer_size()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self, "_picturing", True)
            patch.setattr(self.loop, "before_flip", lambda: taken.append(read_pixels((0, 0), size)))
            self.frames()
        return taken[0][::-1].astype(int)


@contextmanager
def flying(box, environment, folder):
    """Open the window on a world, on the X server that an environment leads to. A process can use only one server."""
    with pytest.MonkeyPatch.context() as patch:
        for key in ("DISPLAY", "LIBGL_ALWAYS_SOFTWARE"):
            patch.setenv(key, environment[key])
        for key in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "PYOPENGL_PLATFORM"):
            patch.setenv(key, str(folder))
        with closing(open_window(DEFAULT_SIZE, headless=False)) as window:
            pilot = Pilot(window, box, environment, patch)
            try:
                yield pilot
            finally:
                pilot.loop.close()
                pilot.box.close()
