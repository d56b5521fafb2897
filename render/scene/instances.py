"""Drawing one small shape many times, once for each row of a table."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from render.scene.program import Program
from render.scene.sky import Outlook
from render.scene.vertex_array import VertexArray


class Instances:
    """The shader makes the shape from its vertices' numbers, and takes a row as vectors of four."""

    def __init__(self, sources: tuple[str, str], vectors: int, vertices: int) -> None:
        self._program, self._vertices = Program(sources), vertices
        self._rows = VertexArray()
        self._rows.declare_floats((4,) * vectors)
        for location in range(vectors):
            gl.glVertexAttribDivisor(location, 1)

    def close(self) -> None:
        self._program.close()
        self._rows.close()

    def draw(self, table: NDArray[np.float32], outlook: Outlook) -> None:
        if not len(table):
            return
        outlook.use(self._program)
        self._rows.bind()
        self._rows.fill(table, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, self._vertices, len(table))
