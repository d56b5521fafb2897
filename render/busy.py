"""The mark that says that the window is working. It can go up at any moment, even in the middle of a frame."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import pyglet
from PIL import Image, ImageDraw, ImageFont
from pyglet import gl

from render.context import Size
from render.panels.theme import AMBER, BACKGROUND, MARGIN, TEXT_SIZE, font_file

LINGER_S = 0.3
"""A run of short jobs then shows one steady mark, and waits for no extra picture."""
_SIZE = (104, 28)
_FINENESS = 2


class _Picture:
    """Pixels kept on the graphics card. Copying them needs no shader, and so disturbs no drawing that is under way."""

    def __init__(self, size: Size, bgra: bytes | None = None) -> None:
        self.size = size
        self._buffer = gl.GLuint()
        gl.glGenBuffers(1, self._buffer)
        with self._bound(gl.GL_PIXEL_PACK_BUFFER):
            gl.glBufferData(gl.GL_PIXEL_PACK_BUFFER, 4 * size[0] * size[1], bgra, gl.GL_STREAM_COPY)

    def take(self) -> None:
        """This is done for every frame. With software GL, a copy to a texture would take twenty times as long."""
        with self._bound(gl.GL_PIXEL_PACK_BUFFER):
            gl.glReadPixels(0, 0, *self.size, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)

    def paint(self, corners: tuple[int, int, int, int]) -> None:
        texture, frame = pyglet.image.Texture.create(*self.size, blank_data=False), pyglet.image.buffer.Framebuffer()
        with self._bound(gl.GL_PIXEL_UNPACK_BUFFER):
            gl.glTexImage2D(texture.target, 0, gl.GL_RGBA8, *self.size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        frame.attach_texture(texture)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, frame.id)
        gl.glBlitFramebuffer(0, 0, *self.size, *corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR)
        frame.unbind()
        frame.delete()
        texture.delete()

    def close(self) -> None:
        gl.glDeleteBuffers(1, self._buffer)

    @contextmanager
    def _bound(self, target: int) -> Iterator[None]:
        gl.glBindBuffer(target, self._buffer)
        yield
        gl.glBindBuffer(target, 0)


class BusyMark:
    def __init__(self, window: pyglet.window.BaseWindow) -> None:
        self._window = window
        self._mark = _lettered("Working…")
        self._last_frame = _Picture((1, 1))
        self._scale = 1.0
        self._left_s = 0.0
        self._is_shown = False

    def close(self) -> None:
        self._mark.close()
        self._last_frame.close()

    def show(self) -> None:
        """Put the mark on the screen now, over the last frame, and leave the next one as far as it has been drawn."""
        self._left_s = LINGER_S
        if self._is_shown:
            return
        unfinished = _Picture(size := self._size)
        unfinished.take()
        self._last_frame.paint((0, 0, *size))
        self._flip(marked=True)
        unfinished.paint((0, 0, *size))
        unfinished.close()

    def keep_frame(self, scale: float) -> None:
        """Note a frame that has been drawn, with its pixels to each unit of the panels."""
        if (size := self._size) != self._last_frame.size:
            self._last_frame.close()
            self._last_frame = _Picture(size)
        self._last_frame.take()
        self._scale = scale

    def end_frame(self, seconds: float) -> None:
        self._left_s -= seconds
        self._flip(marked=self._left_s > 0)

    @property
    def _size(self) -> Size:
        width, height = self._window.get_framebuffer_size()
        return max(width, 1), max(height, 1)  # A window that is minimised may have none.

    def _flip(self, *, marked: bool) -> None:
        if marked:
            right, top = self._size
            width, height, margin = (round(each * self._scale) for each in (*_SIZE, MARGIN))
            left = (right - width) // 3  # Between the status and the tooltip.
            self._mark.paint((left, top - margin, left + width, top - margin - height))
        self._window.flip()
        self._is_shown = marked


def _lettered(text: str) -> _Picture:
    ground, ink = (tuple(round(255 * part) for part in colour) for colour in (AMBER, BACKGROUND))
    image = Image.new("RGBA", (_SIZE[0] * _FINENESS, _SIZE[1] * _FINENESS), ground)
    face = ImageFont.truetype(font_file("bold"), TEXT_SIZE * _FINENESS)
    ImageDraw.Draw(image).text((image.width / 2, image.height / 2), text, ink, face, anchor="mm")
    return _Picture(image.size, image.tobytes("raw", "BGRA"))
