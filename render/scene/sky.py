"""The sky with its sun and clouds, the fog that blends the land into it, and the outline of the target."""

import ctypes
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.declare import Position
from render.scene.camera import Point
from render.scene.program import Program
from render.scene.shaders import ATMOSPHERE, OUTLINE

_CLOUD_PERIOD_M = 2560.0
_CLOUD_PATCHES = 240
_PLAIN = """#version 330 core
in vec3 paint;
out vec4 colour;

void main() {
    colour = vec4(paint, 1.0);
}
"""
_DOME = f"""#version 330 core
uniform mat4 camera;
out vec3 paint;
{ATMOSPHERE}
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));
const float SINES[8] = float[](-1.0, 0.0, 0.1, 0.2, 0.33, 0.48, 0.67, 1.0);

void main() {{
    // Seven rings of twelve panes, behind everything else. Colour is worked out only at their corners.
    ivec2 corner = ivec2(gl_VertexID / 6 % 12, gl_VertexID / 72) + CORNERS[gl_VertexID % 6];
    float sine = SINES[corner.y], bearing = radians(30.0 * float(corner.x % 12));
    vec2 level = sqrt(1.0 - sine * sine) * vec2(cos(bearing), sin(bearing));
    paint = sky_colour(sine);
    gl_Position = (camera * vec4(level.x, sine, level.y, 0.0)).xyww;
}}
"""
_DOME_VERTICES = 7 * 12 * 6
_CLOUDS = f"""#version 330 core
uniform mat4 camera;
uniform vec3 eye;
out vec3 paint;
{ATMOSPHERE}
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
const float PERIOD = {_CLOUD_PERIOD_M};

vec2 dice(uint number) {{
    uvec2 bits = (number + 1u) * uvec2(2654435761u, 2246822519u);
    bits = (bits ^ bits >> 15u) * 3266489917u;
    return vec2((bits ^ bits >> 13u) & 1023u) / 1024.0;
}}

void main() {{
    // The first square is the sun. After it, each three make a cloud, in a pattern that repeats across the world.
    uint square = uint(gl_VertexID / 6);
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec3 ray = vec3(-0.6, 0.75, 0.3) + 0.045 * (corner.x * vec3(0.78, 0.62, 0.0) + corner.y * vec3(0.18, -0.23, 0.96));
    paint = vec3(1.0, 0.98, 0.85);
    if (square > 0u) {{
        vec2 middle = mod(PERIOD * dice((square - 1u) / 3u) - eye.xz, PERIOD) - PERIOD / 2.0;
        vec2 half_size = 1.0 + floor(3.0 * dice(square + 2000u));
        vec2 place = middle + 16.0 * (floor(5.0 * dice(square + 1000u)) + corner * half_size);
        ray = vec3(place.x, max(300.0 - eye.y, 120.0), place.y);
        paint = mix(vec3(0.98), sky_colour(normalize(ray).y), smoothstep(0.08, 0.47, length(place) / PERIOD));
    }}
    gl_Position = (camera * vec4(ray, 0.0)).xyww;
}}
"""


class Weather(NamedTuple):
    horizon: Point
    zenith: Point


DAY = Weather((0.79, 0.87, 0.95), (0.33, 0.55, 0.89))
NIGHT = Weather((0.07, 0.12, 0.2), (0.03, 0.05, 0.1))
"""Behind the x-ray, so that faint things show."""


class Outlook(NamedTuple):
    """What every program needs to know of a picture."""

    eye: Point
    matrix: NDArray[np.float64]
    sight_m: float
    weather: Weather

    def use(self, program: Program) -> None:
        program.use("camera", self.matrix)
        gl.glUniform1f(program.location("sight"), self.sight_m)
        gl.glUniform3f(program.location("horizon"), *self.weather.horizon)
        gl.glUniform3f(program.location("zenith"), *self.weather.zenith)


class Sky:
    def __init__(self) -> None:
        self._dome, self._clouds, self._outline = Program((_DOME, _PLAIN)), Program((_CLOUDS, _PLAIN)), Program(OUTLINE)
        self._no_vertices = ctypes.c_uint()
        gl.glGenVertexArrays(1, self._no_vertices)

    def close(self) -> None:
        for program in (self._dome, self._clouds, self._outline):
            program.close()
        gl.glDeleteVertexArrays(1, self._no_vertices)

    def draw(self, outlook: Outlook, target: Position | None) -> None:
        """Fill in whatever the opaque blocks have left open."""
        gl.glBindVertexArray(self._no_vertices)
        outlook.use(self._dome)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, _DOME_VERTICES)
        if outlook.weather is DAY:
            x, y, z = outlook.eye
            outlook.use(self._clouds)
            gl.glUniform3f(self._clouds.location("eye"), x % _CLOUD_PERIOD_M, y, z % _CLOUD_PERIOD_M)
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6 * (1 + _CLOUD_PATCHES))
        if target:
            self._outline.use("camera", outlook.matrix)
            gl.glUniform3f(self._outline.location("origin"), *np.subtract(target, outlook.eye))
            gl.glDrawArrays(gl.GL_LINES, 0, 24)
