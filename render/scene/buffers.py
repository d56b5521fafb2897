"""Triangles in GL's memory."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from render.scene.meshing import VERTEX_BYTES, Mesh
from render.scene.solids import FITTING_FLOATS
from render.scene.vertex_array import VertexArray


class Triangles(VertexArray):
    """The faces of cubes if its vertices are bytes, and otherwise a solid."""

    def __init__(self, vertices: NDArray[np.generic]) -> None:
        super().__init__()
        self.fill(vertices, gl.GL_STATIC_DRAW)
        if vertices.dtype == np.uint8:
            for location, width in enumerate((4, 3)):
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribIPointer(location, width, gl.GL_UNSIGNED_BYTE, VERTEX_BYTES, 4 * location)
        else:
            self.declare_floats((3, FITTING_FLOATS - 3))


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
