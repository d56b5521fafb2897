"""The dose rate at a place, as the sum of all that shines on it."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from components.declare import Position, Vector
from components.dose import Gauge
from components.packs import StoredPack
from components.places import Section
from components.stations import Structure
from systems.dose.attenuation import Radiation, transmit
from systems.dose.kernels import sum_of
from systems.dose.outdoors import cloud_shine, ground_shine
from systems.dose.rays import cast, versions_on_way
from systems.dose.sources import Source, in_range, loose_sources, station_sources
from world.memo import memo
from world.world import World

Rates = dict[tuple[int, Gauge | None], float]
"""Sv/s by the station that answers for it, or 0 for none, and by the gauge that it follows."""


class Field:
    """The sources in range of some places, as they are in this tick."""

    def __init__(self, world: World, places: list[Position]) -> None:
        self._world = world
        self.stations = {
            structure.id: station_sources(world, structure)
            for structure in world.entities.all(Structure)
            if any(in_range(structure.controller, place) for place in places)
        }
        sources = [(each.controller, source) for each in self.stations.values() for source in each.sources]
        self._sources = [(anchor, each, _Shape.of(each)) for anchor, each in (*sources, *loose_sources(world, places))]

    def rates_sv_s(self, position: Position) -> Rates:
        rates: defaultdict[tuple[int, Gauge | None], float] = defaultdict(float)
        for anchor, source, shape in self._sources:
            if in_range(anchor, position):
                reaching_per_m2 = _reaching_per_m2(self._world, shape, position)
                rates[source.station_id, source.gauge] += sum_of(source.strengths_sv_m2_s * reaching_per_m2)
        for station_id, rate_sv_s in (*ground_shine(self._world, position), *cloud_shine(self._world, position)):
            rates[station_id, None] += rate_sv_s
        return dict(rates)


class _Shape(NamedTuple):
    """All of a source but its strength."""

    packed_cells: bytes
    radiation: Radiation
    shield_kg_m2: float
    own_kg_m2: float | None
    blur_m2: float

    @classmethod
    def of(cls, source: Source) -> "_Shape":
        return cls(source.cells.tobytes(), source.radiation, source.shield_kg_m2, source.own_kg_m2, source.blur_m2)


@memo(Section, StoredPack, size=4096)
def _reaching_per_m2(world: World, shape: _Shape, position: Position) -> Vector:
    """Return what a unit of strength at each point gives. Every command asks again, for players who stand still."""
    return _reaching_through(world, shape, position, versions_on_way(world, shape.packed_cells, position))


@memo(StoredPack, size=4096)
def _reaching_through(world: World, shape: _Shape, position: Position, versions: tuple[str, ...]) -> Vector:
    """An edit leaves alone what does not shine past it."""
    rays = cast(world, np.frombuffer(shape.packed_cells, np.int64).reshape(-1, 3), position)
    shares: Vector = 1.0 / (4.0 * math.pi * (rays.squared_m2 + shape.blur_m2))
    own_kg_m2 = rays.start_kg_m3 if shape.own_kg_m2 is None else np.full(len(shares), float(shape.own_kg_m2))
    transmit(shape.radiation, rays.between_kg_m2 + shape.shield_kg_m2, own_kg_m2, shares)
    return shares


def dose_rate_sv_s(world: World, position: Position) -> float:
    return math.fsum(Field(world, [position]).rates_sv_s(position).values())
