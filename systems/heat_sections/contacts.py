"""The blocks through which a running station trades heat. They follow from its rows."""

import itertools
import math
from typing import TypeAlias

import numpy as np

from components.accidents import Melt
from components.declare import NO_ROW, Integers, Position, Row, Vector
from components.fluid import FluidBlock, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.heat_field import PLANE, SIDE, Contact
from components.places import Section
from systems.heat_sections.grid import Grid
from world.heat_field import capacity_j_k
from world.pools import Pools
from world.rows import dtype_of, new_rows
from world.space import FACES, SECTION_SIZE, add, positions_in
from world.world import World

_SOURCES: tuple[tuple[type[Row], str], ...] = ((FluidNode, ""), (FuelSlice, "heat."), (Melt, ""))
_BURIED_FACES = 1e-3
"""The weight of a block with no open face, so that a node which has only such blocks still has somewhere to go."""

_Touches: TypeAlias = tuple[Integers, Integers, Vector]
"""For each contact, its source among those of one kind, its x, y and z, and its weight."""


def running_sums_j(pools: Pools) -> Vector:
    """Return the `lost_j` of all of one station's sources."""
    return np.concatenate([pools[FluidNode]["lost_j"], pools[FuelSlice]["heat"]["lost_j"], pools[Melt]["lost_j"]])


class Contacts:
    def __init__(self, world: World, station_id: int) -> None:
        self._live = live = world.plants.live
        part = 1 + world.plants.running.index(station_id)
        spans = [live.rows_of_part(part, kind) for kind, _ in _SOURCES]
        self._melt = live[Melt][spans[2].start]
        self._bed = _bed_of(world, self._melt)
        blocks = live.rows_of_part(part, FluidBlock)
        touches = (
            _touches_of_nodes(live, spans[0], blocks),
            _touches_of_slices(live, spans[1]),
            _touches_of_melt(world, *self._bed[:2]),
        )

        self.rows = rows = new_rows(Contact, sum(len(sources) for sources, _, _ in touches))
        self.source_count = first = 0
        for (kind, prefix), span, (sources, _, weights) in zip(_SOURCES, spans, touches, strict=True):
            own, row_words = rows[first : first + len(sources)], dtype_of(kind).itemsize // 8
            if len(own):
                own["source"], own["share"] = (
                    self.source_count + sources,
                    weights / np.bincount(sources, weights)[sources],
                )
                own["lost_word"] = live.word_index(kind, span.start, f"{prefix}lost_j") + row_words * sources
                own["warmth_word"] = live.word_index(kind, span.start, f"{prefix}warmth_k") + row_words * sources
            self.source_count, first = self.source_count + span.stop - span.start, first + len(sources)
        positions = np.concatenate([positions for _, positions, _ in touches])
        x, y, z = (positions % SECTION_SIZE + 1).T
        rows["cell"] = y * PLANE + x * SIDE + z
        self.places = positions_in(positions // SECTION_SIZE)
        """The section of each contact."""
        self.sections = set(self.places)
        self._row_of: dict[Position, int] | None = None
        """That of the grid last pointed into. To keep the grid itself would keep all its layers in memory."""

    def fit(self, world: World) -> bool:
        return self._live is world.plants.live and self._bed == _bed_of(world, self._melt)

    def point_into(self, grid: Grid) -> None:
        if grid.row_of is not self._row_of:
            self._row_of, self.rows["section"] = grid.row_of, [grid.row_of.get(place, NO_ROW) for place in self.places]


def _touches_of_nodes(live: Pools, nodes: slice, rows: slice) -> _Touches:
    """Share a node among its blocks by their faces that touch no other fluid block."""
    blocks = live[FluidBlock][rows]
    positions = np.column_stack([blocks[axis] for axis in "xyz"])
    strides = np.array([1 << 36, 1, 1 << 9])
    keys = positions @ strides
    open_faces = (~np.isin(keys[:, None] + np.array(FACES) @ strides, keys)).sum(axis=1)
    lagged = np.flatnonzero((blocks["volume_m3"] > 0.0) & (live[FluidNode]["loss_w_k"][blocks["node"]] > 0.0))
    lagged = lagged[np.argsort(blocks["node"][lagged], kind="stable")]
    return blocks["node"][lagged] - nodes.start, positions[lagged], open_faces[lagged] + _BURIED_FACES


def _touches_of_slices(live: Pools, rows: slice) -> _Touches:
    slices = live[FuelSlice][rows]
    outer = np.flatnonzero(slices["heat"]["outside_w_k"] > 0.0)
    positions = np.column_stack([live[FuelAssembly][axis][slices["assembly"][outer]] for axis in "xyz"])
    return outer, positions, np.ones(len(outer))


def _touches_of_melt(world: World, middle: Position, count: int) -> _Touches:
    """Share a melt among the blocks of its bed by their heat capacities, so that all warm alike and air takes none."""
    reach = (math.isqrt(count) + 1) // 2 + 1
    steps = sorted(itertools.product(range(-reach, reach + 1), repeat=2), key=lambda step: sum(n * n for n in step))
    cells = [add(middle, (x, 0, z)) for x, z in steps[:count]]
    weights = np.array([capacity_j_k(world.block(cell).type) for cell in cells])
    return np.zeros(count, np.int64), np.array(cells, np.int64).reshape(-1, 3), weights


def _bed_of(world: World, melt: Melt) -> tuple[Position, int, int]:
    """Return the middle of a melt's bed, how many blocks it covers, and a value that changes with any block."""
    if not (melt.mass_kg or melt.lost_j):
        return (0, 0, 0), 0, 0
    middle = int(melt.x), max(int(melt.y) - (not melt.in_vessel), 0), int(melt.z)
    return middle, max(math.ceil(melt.bed.area_m2), 1), world.entities.checksum(Section)
