"""An overlay's colours, as the block shaders take them: a texture for a section, and a wash for a chunk."""

import ctypes

import numpy as np
from pyglet import gl

from components.declare import ChunkKey, Position
from render.overlays.overlay import Overlay, Reading
from render.overlays.scales import Pixels
from render.scene.greedy import SIDE

TINT_UNIT = 1
OPTIONS: tuple[tuple[str, ...], ...] = ((), ("WASHED",), ("WASHED", "TINTED"))
_CLEAR = (0.0, 0.0, 0.0, 0.0)


class Tints:
    def __init__(self) -> None:
        self._reading = Reading()
        self._overlay: Overlay | None = None
        self._washes: dict[ChunkKey, list[float]] = {}
        self._textures: dict[Position, int] = {}
        self._spare: list[int] = []

    def close(self) -> None:
        for texture in (*self._textures.values(), *self._spare):
            gl.glDeleteTextures(1, ctypes.c_uint(texture))

    def show(self, overlay: Overlay | None, reading: Reading) -> None:
        self._overlay = overlay
        if overlay is None or reading is self._reading:
            return
        self._reading = reading
        washes = overlay.scale_for(reading).paint(np.array(list(reading.chunks.values()), np.float64)) / 255
        self._washes = dict(zip(reading.chunks, washes.tolist(), strict=True))
        self._spare += self._textures.values()
        self._textures = {}

    def options(self, section: Position) -> tuple[str, ...]:
        """Name what the shader needs for a section."""
        return OPTIONS[0 if self._overlay is None else 1 + (section in self._reading.sections)]

    def bind(self, section: Position, wash_location: int) -> None:
        """Make ready to draw a section. It is painted only now, so one that is out of sight costs nothing."""
        if self._overlay is None:
            return
        gl.glUniform4f(wash_location, *self._washes.get(section[::2], _CLEAR))
        if section in self._reading.sections:
            gl.glActiveTexture(gl.GL_TEXTURE0 + TINT_UNIT)
            if section not in self._textures:
                scale = self._overlay.scale_for(self._reading)
                self._textures[section] = self._upload(scale.paint(self._reading.sections[section]))
            gl.glBindTexture(gl.GL_TEXTURE_3D, self._textures[section])
            gl.glActiveTexture(gl.GL_TEXTURE0)

    def _upload(self, pixels: Pixels) -> int:
        if not self._spare:
            gl.glGenTextures(1, fresh := ctypes.c_uint())
            self._spare.append(fresh.value)
        texture, kind, pixels = self._spare.pop(), gl.GL_TEXTURE_3D, np.ascontiguousarray(pixels)
        gl.glBindTexture(kind, texture)
        gl.glTexImage3D(kind, 0, gl.GL_RGBA8, SIDE, SIDE, SIDE, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R):
            gl.glTexParameteri(kind, axis, gl.GL_CLAMP_TO_EDGE)
        return texture
