"""The real program, on an X server of the test's own."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from scrambox import Sandbox

SCRAMBOX = (sys.executable, "-m", "scrambox")
PATIENCE_S = 600
"""Only a bound on a hang: a cold start compiles."""


def without_display():
    """A child that starts in another folder must still run this tree, not whichever is installed."""
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return kept | {"PYTHONPATH": str(Path(__file__).parents[2])}


def read_picture(path):
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB"), int)


def find_colour(picture, colour):
    """Return the x and y of the pixels of one of the theme's colours."""
    return np.argwhere((abs(picture - 255 * np.array(colour[:3])) < 1.5).all(axis=2))[:, ::-1]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server():
    """Start Xvfb on a free display, and yield the environment that leads to it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield {**without_display(), "DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1"}


class Desktop:
    def __init__(self, process, environment, folder, world):
        self.process = process
        self._environment = environment
        self._pictures = folder / "scrambox" / "screenshots"
        self._world = world
        search = ["xdotool", "search", "--onlyvisible", "--name", "Scrambox"]
        self.window = self.wait_for(lambda: subprocess.run(search, env=environment, capture_output=True).stdout.strip())
        self.send("windowmove", self.window.decode(), 0, 0, "windowfocus", "--sync", self.window.decode())

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True, timeout=PATIENCE_S)

    def wait_for(self, condition, patience_s=PATIENCE_S):
        deadline_s = time.monotonic() + patience_s
        while not (result := condition()):
            assert self.process.poll() is None, "the window has closed"
            assert time.monotonic() < deadline_s, "the window did not do it"
            time.sleep(0.05)
        return result

    def wait_for_tag(self, tag, value):
        """Wait until the world's file has a tag at a value, or at one that passes a test."""

        def holds():
            with Sandbox.open(self._world, readonly=True) as box:
                if "@" not in tag and tag not in box.tags():
                    return False
                return value(box[tag]) if callable(value) else box[tag] == value

        self.wait_for(holds, 60)

    def screenshot(self):
        """Return the path of a new screenshot. By then the window has taken in all that was sent before."""
        before = set(self._pictures.glob("*.png"))
        self.send("key", "F2")
        return self.wait_for(lambda: set(self._pictures.glob("*.png")) - before, 60).pop()

    def enter(self, *lines):
        self.send("key", "slash")
        for line in lines:
            self.send("type", "--delay", 2, line)
            self.send("key", "Return")
        self.send("key", "Escape")

    def ask_to_close(self):
        """Send what a window manager does for a click on the window's cross."""
        code = "import sys; from tests.render.closing import ask_to_close; ask_to_close(int(sys.argv[1]))"
        subprocess.run([sys.executable, "-c", code, self.window], env=self._environment, check=True, timeout=PATIENCE_S)

    def click_at(self, x, y):
        self.send("mousemove", x, y)
        self.screenshot()
        self.send("click", 1)
        self.screenshot()
        self.screenshot()  # The panels take a press and its release in separate frames.


@contextmanager
def playing(world, folder):
    with x_server() as environment:
        environment["XDG_DATA_HOME"] = environment["XDG_CONFIG_HOME"] = str(folder)
        with running([*SCRAMBOX, "play", str(world)], env=environment, cwd=folder) as process:
            yield Desktop(process, environment, folder, world)
