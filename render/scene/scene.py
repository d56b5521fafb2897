"""Draws the blocks, all that moves among them, the sky and the outline of the target."""

import ctypes
import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.declare import ChunkKey, Position
from render.context import Size
from render.effects.sightings import Prop
from render.effects.sprites import Table, arrange
from render.scene import shaders
from render.scene.appearances import Appearances
from render.scene.buffers import Triangles, Upload
from render.scene.camera import Camera, in_sight
from render.scene.effect_shaders import PROPS, SPRITES
from render.scene.greedy import SIDE
from render.scene.instances import Instances
from render.scene.meshing import Mesher
from render.scene.movers import Movers
from render.scene.patterns import TILE
from render.scene.program import Program
from render.scene.sky import DAY, NIGHT, Outlook, Sky
from render.scene.solids import NO_SOLID
from render.scene.tints import TINT_UNIT, Tints
from render.scene.veil import Veil
from systems.view import View

_MOVING_WITHIN_M = 64.0
_FOGGED = "FOGGED"


class _Run(NamedTuple):
    section: Position
    origin: list[float]
    """The section's lowest corner, as an offset from the eye."""
    triangles: Triangles
    span: tuple[int, int]


class Scene:
    def __init__(self, view: View) -> None:
        self.triangles_drawn = 0
        self.tints = Tints()
        self._view = view
        self._uploads: dict[Position, Upload] = {}
        self._xray = False
        self._start_afresh()
        self._sky, self._moving = Sky(), Triangles(NO_SOLID)
        self._programs: dict[tuple[tuple[str, str], tuple[str, ...]], Program] = {}
        self._sprites, self._props = Instances(SPRITES, 2, 6), Instances(PROPS, 3, 36)
        self._tiles = ctypes.c_uint()
        gl.glGenTextures(1, self._tiles)

    def close(self) -> None:
        self._free_meshes()
        for program in self._programs.values():
            program.close()
        for each in (self.tints, self._sky, self._moving, self._sprites, self._props):
            each.close()
        gl.glDeleteTextures(1, self._tiles)

    def take_up(self, view: View) -> bool:
        """Follow the world's present view, and say whether that has brought other looks."""
        is_new, self._view = view is not self._view, view
        if view.catalogue is not self.appearances.catalogue:
            self._start_afresh()
            return True
        if is_new:
            self._mesher.take_up(view)
            self.movers = Movers(view, self.appearances)
        return False

    def _start_afresh(self) -> None:
        """Forget every look and mesh, as when the catalogue has changed."""
        self.appearances = Appearances(self._view.catalogue)
        self._mesher, self.movers = Mesher(self._view, self.appearances), Movers(self._view, self.appearances)
        self._tile_count = 0
        self._shown_props: list[Prop] = []
        self._prop_table = np.zeros((0, 12))
        self._free_meshes()

    def show(self, chunks: frozenset[ChunkKey], veil: Veil, props: list[Prop]) -> None:
        """Bring the meshes of these chunks up to date, and free all others."""
        self._xray = veil.xray
        if changes := self._mesher.update(chunks, veil):
            fresh = {mesh: Upload(mesh) for mesh in set(changes.values()) if mesh}
            for section, mesh in changes.items():
                if old := self._uploads.pop(section, None):
                    old.release()
                if mesh:
                    self._uploads[section] = fresh[mesh]
                    fresh[mesh].users += 1
            self._corners = np.array(list(self._uploads), np.float64).reshape(-1, 3) * SIDE
        if props is not self._shown_props:
            rows = [
                (*each.centre, each.turn_rad, *each.half_size_m, self._tile_of(each), *each.colour, 0) for each in props
            ]
            self._shown_props, self._prop_table = props, np.array(rows).reshape(-1, 12)

    def draw(
        self, camera: Camera, size: Size, sight_m: float, target: Position | None, sprites: Table, motion_s: float
    ) -> None:
        """Draw into a cleared picture. Fog hides whatever is further than `sight_m` along the ground."""
        outlook = Outlook(camera.eye, camera.matrix(size[0] / size[1]), sight_m, NIGHT if self._xray else DAY)
        sections = self._nearest_first(outlook)
        parts = {
            (SIDE * x + east, SIDE * y + up, SIDE * z + south): part
            for (x, y, z), origin, each in sections
            if each.moving and max(map(abs, origin)) < _MOVING_WITHIN_M
            for (east, up, south), part in each.moving.items()
        }
        moving = self.movers.solid(parts, camera.eye, motion_s)
        self.triangles_drawn = len(moving) // 3
        gl.glViewport(0, 0, *size)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_BLEND)
        self._bind_tiles()
        props = self._prop_table.copy()
        props[:, :3] -= camera.eye
        self._props.draw(props.astype(np.float32), outlook)
        if len(moving):
            outlook.use(program := self._program(shaders.FITTINGS, (_FOGGED,)))
            gl.glUniform3f(program.location("origin"), 0, 0, 0)
            self._moving.fill(moving, gl.GL_STREAM_DRAW)
            self._moving.draw(0, len(moving))
        shaped = [_Run(key, at, each.fittings, each.shaped) for key, at, each in sections if each.fittings]
        self._draw_runs(shaders.FITTINGS, outlook, shaped)
        opaque = [_Run(key, at, each.cubes, each.opaque) for key, at, each in sections if each.opaque[1]]
        self._draw_runs(shaders.BLOCKS, outlook, opaque)

        gl.glDepthMask(gl.GL_FALSE)
        self._sky.draw(outlook, target)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        clear = [_Run(key, at, each.cubes, each.clear) for key, at, each in sections if each.clear[1]]
        self._draw_runs(shaders.BLOCKS, outlook, clear[::-1])
        if len(sprites):
            gl.glBlendFuncSeparate(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
            self._sprites.draw(arrange(sprites, camera), outlook)
        gl.glDepthMask(gl.GL_TRUE)

    def _draw_runs(self, sources: tuple[str, str], outlook: Outlook, runs: list[_Run]) -> None:
        def options_of(run: _Run) -> tuple[str, ...]:
            furthest_m = math.hypot(*(max(-at, at + SIDE) for at in run.origin[::2]))
            return self.tints.options(run.section) + (_FOGGED,) * (furthest_m > shaders.FOG_STARTS * outlook.sight_m)

        for options, alike in itertools.groupby(runs, options_of):
            outlook.use(program := self._program(sources, options))
            gl.glUniform1i(program.location("tints"), TINT_UNIT)
            origin_location, wash_location = program.location("origin"), program.location("wash")
            for section, origin, triangles, span in alike:
                self.tints.bind(section, wash_location)
                gl.glUniform3f(origin_location, *origin)
                triangles.draw(*span)
                self.triangles_drawn += span[1] // 3

    def _program(self, sources: tuple[str, str], options: tuple[str, ...]) -> Program:
        if (key := (sources, options)) not in self._programs:
            self._programs[key] = Program(shaders.with_options(sources, *options))
        return self._programs[key]

    def _free_meshes(self) -> None:
        while self._uploads:
            self._uploads.popitem()[1].release()
        self._corners = np.zeros((0, 3))

    def _tile_of(self, prop: Prop) -> int:
        return self.appearances.skin(self.appearances.number(prop.block)).side if prop.block else -1

    def _nearest_first(self, outlook: Outlook) -> list[tuple[Position, list[float], Upload]]:
        """List the sections that may show, each with its lowest corner's offset from the eye."""
        origins = self._corners - outlook.eye
        centres = origins + SIDE / 2
        distances_m = np.hypot(*np.maximum(abs(centres[:, ::2]) - SIDE / 2, 0).T)
        shown = np.flatnonzero(in_sight(outlook.matrix, centres, SIDE / 2) & (distances_m < outlook.sight_m))
        order, uploads = shown[np.argsort((centres[shown] ** 2).sum(axis=1))], list(self._uploads.items())
        return [
            (uploads[index][0], origin, uploads[index][1])
            for index, origin in zip(order.tolist(), origins[order].tolist(), strict=True)
        ]

    def _bind_tiles(self) -> None:
        kind = gl.GL_TEXTURE_2D_ARRAY
        gl.glBindTexture(kind, self._tiles)
        if self._tile_count == len(self.appearances.images):
            return
        pixels: NDArray[np.uint8] = np.array(self.appearances.images)
        self._tile_count = len(pixels)
        gl.glTexImage3D(
            kind, 0, gl.GL_RGBA8, TILE, TILE, len(pixels), 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data
        )
        gl.glGenerateMipmap(kind)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST_MIPMAP_NEAREST)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
