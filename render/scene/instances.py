"""Drawing one small shape many times, once for each row of a table."""

import ctypes

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from render.scene.program import Program
from render.scene.sky import Outlook


class Instances:
    """The shader makes the shape from its vertices' numbers, and takes a row as vectors of four."""

    def __init__(self, sources: tuple[str, str], vectors: int, vertices: int) -> None:
        self._program, self._vertices = Program(sources), vertices
        self._array, self._storage = ctypes.c_uint(), ctypes.c_uint()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(1, self._storage)
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._storage)
        for location in range(vectors):
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, 4, gl.GL_FLOAT, gl.GL_FALSE, 16 * vectors, 16 * location)
            gl.glVertexAttribDivisor(location, 1)

    def close(self) -> None:
        self._program.close()
        gl.glDeleteVertexArrays(1, self._array)
        gl.glDeleteBuffers(1, self._storage)

    def draw(self, table: NDArray[np.float32], outlook: Outlook) -> None:
        if not len(table):
            return
        outlook.use(self._program)
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._storage)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, table.nbytes, table.ctypes.data, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, self._vertices, len(table))
