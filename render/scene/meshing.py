"""Keeps the meshes of the chunks on show in step with the world."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from components.declare import ChunkKey, Position
from render.scene.appearances import Appearances
from render.scene.cells import LEVELS, NOTHING, Cells, Survey, padded
from render.scene.greedy import CLEAR, FITTING, MOST_VERTICES, OPAQUE, SIDE, mesh_cells
from render.scene.shaping import Moving, Shaper
from render.scene.solids import NO_SOLID, Solid
from render.scene.veil import NO_VEIL, Veil
from systems.view import View
from world.space import Box, neighbours, positions_in, subtract

VERTEX_BYTES = 8
MESHES_PER_FRAME = 16
"""Of those that can wait: the edge of sight as it moves, and all that a slice or the x-ray changes."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Places count from the section's lowest corner, so sections that look alike can share one."""

    vertices: NDArray[np.uint8]
    """The opaque faces, and then the clear ones."""
    opaque_count: int
    fittings: Solid
    """The blocks that are not cubes."""
    moving: dict[Position, Moving]


class Mesher:
    def __init__(self, view: View, appearances: Appearances) -> None:
        self._appearances = appearances
        self._survey, self._shaper = Survey(view, appearances), Shaper(appearances)
        self._chunks: frozenset[ChunkKey] = frozenset()
        self._veil = NO_VEIL
        self._waiting: set[Position] = set()
        self._made: dict[tuple[tuple[Cells, ...], Box | None], Mesh | None] = {}
        """What this call has meshed. On level ground, one mesh serves for hundreds of sections."""
        self._faces = np.zeros((SIDE, SIDE), np.int64)
        self._vertices = np.zeros((MOST_VERTICES, VERTEX_BYTES), np.uint8)

    def take_up(self, view: View) -> None:
        """Go on with the same world at another time. Versions are of content, so only what differs is meshed again."""
        self._survey.take_up(view)

    def update(self, chunks: frozenset[ChunkKey], veil: Veil = NO_VEIL) -> dict[Position, Mesh | None]:
        """Return each mesh that has changed since the last call: None where there is now nothing to draw.

        Edits and a leap to another place are followed at once. The rest may take some calls, from the middle outwards.
        """
        changes: dict[Position, Mesh | None] = {}
        stale = self._survey.follow(veil.shells)
        if (veil.cut, veil.xray) != (self._veil.cut, self._veil.xray):
            self._waiting |= self._veiled_sections(veil)
        self._veil, self._made = veil, {}
        if chunks is not self._chunks and chunks != self._chunks:
            changes = {(x, y, z): None for x, z in self._chunks - chunks for y in LEVELS}
            fresh = chunks - self._chunks
            is_leap = 4 * len(fresh) > len(chunks)
            (stale if is_leap else self._waiting).update((x, y, z) for x, z in fresh for y in LEVELS)
            self._waiting.difference_update(changes)
            self._survey.keep_around(chunks)
            self._chunks = chunks
        self._waiting -= stale
        changes.update((section, self._mesh(section)) for section in stale if section[::2] in chunks)
        return changes | self._catch_up() if self._waiting else changes

    def _catch_up(self) -> dict[Position, Mesh | None]:
        middle = np.mean(list(self._chunks), axis=0).tolist()
        changes, most = {}, len(self._made) + MESHES_PER_FRAME
        for section in sorted(self._waiting, key=lambda section: math.dist(section[::2], middle)):
            changes[section] = self._mesh(section)
            if len(self._made) == most:
                break
        self._waiting.difference_update(changes)
        return changes

    def _veiled_sections(self, veil: Veil) -> set[Position]:
        """Find the sections on show that hold or touch a block which another veil treats differently."""
        sections = [section for section in self._survey.occupied() if section[::2] in self._chunks]
        if veil.xray != self._veil.xray:
            return set(sections)
        # The cut opens the blocks beside it, and those in turn show their neighbours.
        table = np.array(sections, np.int64).reshape(-1, 3)
        before, after = (each.cut_within(table * SIDE - 2, SIDE + 4) for each in (self._veil, veil))
        return set(positions_in(table[(before != after).any(axis=(1, 2))]))

    def _mesh(self, section: Position) -> Mesh | None:
        if self._survey[section].opacities == NOTHING.opacities:
            return None
        cut = self._cut_of(section)
        if cut is None and self._is_buried(section):
            return None
        if (key := (self._survey.around(section), cut)) not in self._made:
            self._made[key] = self._mesh_among(self._survey[section], *key)
        return self._made[key]

    def _mesh_among(self, own: Cells, around: tuple[Cells, ...], cut: Box | None) -> Mesh | None:
        looks, whole = self._appearances, padded(around)
        shown = looks.in_xray[whole] if self._veil.xray else whole.copy()
        if cut:
            beside, within = (_in_padded(each) for each in (cut.grown(1), cut))
            shown[beside] = looks.opened[shown[beside]]
            shown[within] = 0
        opacities = set(looks.opacity[list(own.in_xray)].tolist()) if self._veil.xray else own.opacities
        cells = shown.ravel(), looks.opacity, looks.tiles
        count = opaque_count = mesh_cells(*cells, OPAQUE, self._faces, self._vertices)
        if CLEAR in opacities:
            count += mesh_cells(*cells, CLEAR, self._faces, self._vertices[count:])
        fittings, moving = self._shaper.shape(whole, shown) if cut or FITTING in opacities else (NO_SOLID, {})
        return Mesh(self._vertices[:count].copy(), opaque_count, fittings, moving) if count or len(fittings) else None

    def _cut_of(self, section: Position) -> Box | None:
        """Return as much of the cut as bears on a section, counted from its lowest corner."""
        if self._veil.cut is None or not (shared := (own := Box.of_section(section)).grown(2).overlap(self._veil.cut)):
            return None
        return Box(subtract(shared.low, own.low), subtract(shared.high, own.low))

    def _is_buried(self, section: Position) -> bool:
        around = {self._survey[each] for each in (section, *neighbours(section)) if each[1] >= 0}
        if self._veil.xray:
            return all(cells.in_xray == {self._appearances.outline} for cells in around)
        return all(cells.opacities == {OPAQUE} for cells in around)


def _in_padded(box: Box) -> tuple[slice, ...]:
    return tuple(slice(max(low + 1, 0), max(high + 2, 0)) for low, high in zip(box.low, box.high, strict=True))
