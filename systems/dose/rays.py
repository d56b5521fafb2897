"""The blocks between some places and one other."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.declare import Integers, Position, Vector
from components.packs import StoredPack
from components.places import Section
from systems.dose.attenuation import trace
from world.memo import memo
from world.space import SECTION_SIZE, positions_in
from world.world import World

_SECTION_RADIUS_M = 14.0


class Rays(NamedTuple):
    squared_m2: Vector
    """Each one's length, squared."""
    between_kg_m2: Vector
    start_kg_m3: Vector


def cast(world: World, starts: Integers, end: Position) -> Rays:
    """Trace rays whether or not their chunks are loaded. The result is shared, and must not be changed."""
    packed_starts = starts.tobytes()
    return _traced(world, packed_starts, end, versions_on_way(world, packed_starts, end))


@memo(Section, StoredPack, size=512)
def versions_on_way(world: World, packed_starts: bytes, end: Position) -> tuple[str, ...]:
    """Return a value that changes with any block that some rays may cross."""
    return tuple(map(world.sections.version, _way(packed_starts, end)[2]))


@lru_cache(maxsize=512)
def _way(packed_starts: bytes, end: Position) -> tuple[Integers, Integers, list[Position]]:
    """Return the first section and the shape of a box round the rays, and the sections that they may cross."""
    starts, target = np.frombuffer(packed_starts, np.int64).reshape(-1, 3), np.array(end)
    first = np.minimum(starts.min(axis=0), target) // SECTION_SIZE
    shape = np.maximum(starts.max(axis=0), target) // SECTION_SIZE - first + 1
    sections = np.indices(shape).reshape(3, -1).T + first
    return first, shape, positions_in(sections[_may_cross(starts, target, (sections + 0.5) * SECTION_SIZE - 0.5)])


@memo(StoredPack, size=512)
def _traced(world: World, packed_starts: bytes, end: Position, versions: tuple[str, ...]) -> Rays:
    """An edit leaves alone the rays that do not come near it."""
    starts, target = np.frombuffer(packed_starts, np.int64).reshape(-1, 3), np.array(end)
    first, shape, sections = _way(packed_starts, end)
    tile_at, numbers, tiles = np.zeros(shape, np.int64), dict[int, int](), list[Vector]()
    for place, section, version in zip(positions_in(sections - first), sections, versions, strict=True):
        densities = _densities(world, section, version)
        if id(densities) not in numbers:
            numbers[id(densities)] = len(tiles)
            tiles.append(densities)
        tile_at[place] = numbers[id(densities)]
    rays = Rays(((starts - target) ** 2).sum(axis=1).astype(np.float64), np.empty(len(starts)), np.empty(len(starts)))
    corner = first * SECTION_SIZE
    trace(np.array(tiles), tile_at, starts - corner, target - corner, rays.between_kg_m2, rays.start_kg_m3)
    return rays


def _may_cross(starts: Integers, end: Integers, middles: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Say which sections are near enough to the bundle's axis to hold any ray."""
    origin = starts.mean(axis=0)
    axis, radius_m = end - origin, np.linalg.norm(starts - origin, axis=1).max()
    along = np.clip(((middles - origin) * axis).sum(axis=1) / max((axis * axis).sum(), 1e-9), 0.0, 1.0)
    return np.asarray(np.linalg.norm(middles - origin - along[:, None] * axis, axis=1) <= radius_m + _SECTION_RADIUS_M)


@memo(StoredPack, size=512)
def _densities(world: World, section: Position, version: str) -> NDArray[np.float64]:
    volume = world.sections.at_version(section, version)
    return _shared(world, tuple(volume.palette), volume.cells.astype(np.uint32).tobytes())


@memo(StoredPack, size=128)
def _shared(world: World, palette: tuple[str, ...], cells: bytes) -> NDArray[np.float64]:
    """Sections that are alike, as most of the ground and the sky are, get one array."""
    densities = np.array([world.catalogue.parse(block).type.body.density_kg_m3 for block in palette], np.float64)
    return densities[np.frombuffer(cells, np.uint32)].reshape((SECTION_SIZE,) * 3)
