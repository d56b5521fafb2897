"""A pair of shaders."""

import ctypes

import numpy as np
import pyglet
from numpy.typing import NDArray
from pyglet import gl


class Program:
    def __init__(self, sources: tuple[str, str]) -> None:
        shader = pyglet.graphics.shader
        stages = shader.Shader(sources[0], "vertex"), shader.Shader(sources[1], "fragment")
        self._program = shader.ShaderProgram(*stages)
        self._locations: dict[str, int] = {}
        for stage in stages:
            stage.delete()

    def close(self) -> None:
        self._program.stop()  # One that is in use would stay.
        self._program.delete()

    def use(self, matrix_name: str, matrix: NDArray[np.float64]) -> None:
        self._program.use()
        gl.glUniformMatrix4fv(self.location(matrix_name), 1, gl.GL_TRUE, (ctypes.c_float * 16)(*matrix.flat))

    def location(self, uniform: str) -> int:
        if uniform not in self._locations:
            self._locations[uniform] = gl.glGetUniformLocation(self._program.id, uniform.encode())
        return self._locations[uniform]
