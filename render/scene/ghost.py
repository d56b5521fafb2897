"""Draws a ghost's faces, through which the world shows."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.declare import Position
from render.context import Size
from render.scene.camera import Camera
from render.scene.program import Program
from render.scene.vertex_array import VertexArray

_VERTEX = """#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 along;
layout(location = 2) in vec3 colour;
uniform mat4 camera;
uniform vec3 origin;
out vec2 place;
flat out vec3 ink;
void main() {
    gl_Position = camera * vec4(origin + position, 1.0);
    place = along;
    ink = colour;
}
"""
_FRAGMENT = """#version 330 core
in vec2 place;
flat in vec3 ink;
out vec4 pixel;
void main() {
    vec2 from_middle = abs(fract(place) - 0.5);
    float edge = step(0.46, max(from_middle.x, from_middle.y));
    float fading = clamp(0.25 / gl_FragCoord.w, 0.35, 1.0);  // Within 4 m, so that one can see to build.
    pixel = vec4(ink + 0.2 * edge, (0.6 + 0.15 * edge) * fading);
}
"""


class GhostPainter:
    def __init__(self) -> None:
        self._program = Program((_VERTEX, _FRAGMENT))
        self._uploaded: NDArray[np.float32] | None = None
        self._faces = VertexArray()
        self._faces.declare_floats((3, 2, 3))

    def close(self) -> None:
        self._program.close()
        self._faces.close()

    def draw(
        self, vertices: NDArray[np.float32], fault_count: int, corner: Position, camera: Camera, size: Size
    ) -> None:
        """Draw over a finished picture, whose depths are still there.

        Only the nearest faces show, since many deep are a blur, and through them the faults that come first.
        """
        if not len(vertices):
            return
        if vertices is not self._uploaded:
            self._uploaded = vertices
            self._faces.fill(vertices, gl.GL_STATIC_DRAW)
        self._program.use("camera", camera.matrix(size[0] / size[1]))
        gl.glUniform3f(self._program.location("origin"), *np.subtract(corner, camera.eye))
        gl.glViewport(0, 0, *size)
        for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_BLEND, gl.GL_POLYGON_OFFSET_FILL):
            gl.glEnable(switch)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        # Each pass lies a little before the last, and all before the faces of a wrong block.
        for step, (count, paints) in enumerate(((fault_count, True), (len(vertices), False), (len(vertices), True)), 1):
            gl.glPolygonOffset(-1.0, -4.0 * step)
            gl.glColorMask(*[paints] * 4)
            gl.glDepthMask(not paints)
            self._faces.draw(0, count)
        gl.glDepthMask(gl.GL_TRUE)
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)
