"""A table of vertices in GL's memory."""

import ctypes
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pyglet import gl


class VertexArray:
    """It is bound when it has been made, so that its attributes can be declared."""

    def __init__(self) -> None:
        self._array, self._storage = ctypes.c_uint(), ctypes.c_uint()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(1, self._storage)
        self.bind()
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._storage)

    def declare_floats(self, widths: Sequence[int]) -> None:
        """Say that a row is vectors of these widths, one for each location in turn."""
        for location, width in enumerate(widths):
            gl.glEnableVertexAttribArray(location)
            start = sum(widths[:location])
            gl.glVertexAttribPointer(location, width, gl.GL_FLOAT, gl.GL_FALSE, 4 * sum(widths), 4 * start)

    def bind(self) -> None:
        gl.glBindVertexArray(self._array)

    def fill(self, vertices: NDArray[np.generic], usage: int) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._storage)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, usage)

    def draw(self, first: int, count: int) -> None:
        self.bind()
        gl.glDrawArrays(gl.GL_TRIANGLES, first, count)

    def close(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        gl.glDeleteBuffers(1, self._storage)
