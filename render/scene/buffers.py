"""Triangles in GL's memory."""

import ctypes

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from render.scene.meshing import VERTEX_BYTES, Mesh
from render.scene.solids import FITTING_FLOATS


class Triangles:
    """The faces of cubes if its vertices are bytes, and otherwise a solid."""

    def __init__(self, vertices: NDArray[np.generic]) -> None:
        self._array, self._storage = ctypes.c_uint(), ctypes.c_uint()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(1, self._storage)
        gl.glBindVertexArray(self._array)
        self.fill(vertices, gl.GL_STATIC_DRAW)
        for location, width in enumerate((4, 3) if vertices.dtype == np.uint8 else (3, 4)):
            gl.glEnableVertexAttribArray(location)
            if vertices.dtype == np.uint8:
                gl.glVertexAttribIPointer(location, width, gl.GL_UNSIGNED_BYTE, VERTEX_BYTES, 4 * location)
            else:
                gl.glVertexAttribPointer(location, width, gl.GL_FLOAT, gl.GL_FALSE, 4 * FITTING_FLOATS, 12 * location)

    def fill(self, vertices: NDArray[np.generic], usage: int) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._storage)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, usage)

    def draw(self, first: int, count: int) -> None:
        gl.glBindVertexArray(self._array)
        gl.glDrawArrays(gl.GL_TRIANGLES, first, count)

    def close(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        gl.glDeleteBuffers(1, self._storage)


class Upload:
    """A mesh, for as long as any section has it."""

    def __init__(self, mesh: Mesh) -> None:
        self.users = 0
        self.moving = mesh.moving
        self.opaque = 0, mesh.opaque_count
        self.clear = mesh.opaque_count, len(mesh.vertices) - mesh.opaque_count
        self.shaped = 0, len(mesh.fittings)
        """Each is a first vertex and a count."""
        self.cubes = Triangles(mesh.vertices)
        self.fittings = Triangles(mesh.fittings) if len(mesh.fittings) else None

    def release(self) -> None:
        self.users -= 1
        if not self.users:
            self.cubes.close()
            if self.fittings:
                self.fittings.close()
