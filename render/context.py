"""An OpenGL 3.3 context, with or without a display, and its picture."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyglet
from numpy.typing import NDArray
from pyglet import gl

from components.errors import BadInput
from render.errors import NoDisplay
from saves.disk import replacing

Size = tuple[int, int]

DEFAULT_SIZE = (1280, 720)
LEAST_SIZE = (1100, 620)
"""What the panels need, in their own units."""


def open_window(size: Size, *, headless: bool) -> pyglet.window.BaseWindow:
    """Open a hidden window, or an EGL surface if headless. The first call fixes that choice for the process."""
    pyglet.options.headless = headless
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    if sys.platform == "linux":  # Left to itself, PyOpenGL may look for the context where pyglet did not make it.
        os.environ["PYOPENGL_PLATFORM"] = "egl" if headless else "glx"
    try:
        # EGL picks 16-bit colour unless it is asked for alpha as well.
        channels = {"red_size": 8, "green_size": 8, "blue_size": 8, "alpha_size": 8, "depth_size": 24}
        config = gl.Config(major_version=3, minor_version=3, double_buffer=True, **channels)  # type: ignore[abstract]
        window: pyglet.window.BaseWindow = pyglet.window.Window(
            *size, caption="Scrambox", resizable=True, visible=False, config=config
        )
    except Exception as error:  # Each platform and each missing library fails with a type of its own.
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoDisplay("there is no display to open a window on") from error
        needs = "OpenGL 3.3 through EGL (on Debian: libegl1 libgl1)" if headless else "OpenGL 3.3"
        raise NoDisplay(
            f"drawing needs {needs}, which is not available here: {error or type(error).__name__}"
        ) from error
    return window


def panel_renderer() -> Any:
    """Return Dear ImGui's renderer for the open window. PyOpenGL reads its options as it is imported."""
    import OpenGL

    OpenGL.ERROR_CHECKING = False
    from imgui_bundle.python_backends.opengl_backend_programmable import ProgrammablePipelineRenderer

    return ProgrammablePipelineRenderer()  # type: ignore[no-untyped-call]


def read_pixels(corner: Size, size: Size) -> NDArray[np.uint8]:
    """Return part of what has been drawn, as rows of RGB from the bottom up."""
    pixels = np.empty((size[1], size[0], 3), np.uint8)
    gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)
    gl.glReadPixels(*corner, *size, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return pixels


def save_picture(size: Size, path: Path) -> None:
    """Write what has been drawn as a PNG file."""
    pixels = read_pixels((0, 0), size)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial, partial.open("wb") as file:
            pyglet.image.ImageData(*size, "RGB", pixels.tobytes()).save("picture.png", file)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
