"""Blocks as small cubes, for the hotbar, the inventory and the tooltip."""

import ctypes

import numpy as np
from imgui_bundle import imgui
from pyglet import gl

from blocks.catalogue import Block
from render.panels.theme import Pair, packed
from render.play.hotbar import stock
from render.scene.appearances import Appearances
from render.scene.patterns import TILE
from render.scene.textures import SIDES

_FACES = (
    ("top", 1.0, ((0.5, 0.0), (0.94, 0.23), (0.5, 0.46), (0.06, 0.23))),
    ("side", 0.9, ((0.06, 0.23), (0.5, 0.46), (0.5, 1.0), (0.06, 0.77))),
    ("side", 0.68, ((0.5, 0.46), (0.94, 0.23), (0.94, 0.77), (0.5, 1.0))),
)
"""Each face's tile, light, and corners clockwise from the tile's top left."""
_INSET = 0.01
"""Of a tile, so that no edge shows its neighbour in the strip."""


class Icons:
    def __init__(self, appearances: Appearances) -> None:
        self._strip = ctypes.c_uint()
        gl.glGenTextures(1, self._strip)
        self.use(appearances)

    def close(self) -> None:
        gl.glDeleteTextures(1, self._strip)

    def use(self, appearances: Appearances) -> None:
        """Paint all that is on offer now, since a strip that grew within a frame would shift the icons before it."""
        self._appearances, self._tile_count = appearances, 0
        for block in stock(appearances.catalogue):
            appearances.number(block.text)

    def draw(self, block: Block, corner: Pair, size: float) -> None:
        number = self._appearances.number(block.text)
        if self._tile_count != len(self._appearances.images):
            self._upload()
        canvas, strip = imgui.get_window_draw_list(), imgui.ImTextureRef(self._strip.value)
        for side, light, corners in _FACES:
            tile = int(self._appearances.tiles[number, SIDES.index(side)])
            top, bottom = (tile + _INSET) / self._tile_count, (tile + 1 - _INSET) / self._tile_count
            a, b, c, d = ((corner[0] + x * size, corner[1] + y * size) for x, y in corners)
            tint = packed((light, light, light, 1.0))
            canvas.add_image_quad(strip, a, b, c, d, (0, top), (1, top), (1, bottom), (0, bottom), tint)

    def _upload(self) -> None:
        pixels, kind = np.array(self._appearances.images), gl.GL_TEXTURE_2D
        self._tile_count = len(pixels)
        gl.glBindTexture(kind, self._strip)
        gl.glTexImage2D(
            kind, 0, gl.GL_RGBA8, TILE, TILE * len(pixels), 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data
        )
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
