"""What moves: rods, shafts, and the water in pipes and vessels."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from components.declare import NO_ROW, Position
from components.drives import Drive, DriveKind
from components.fluid import FluidBlock, FluidNode, NodeKind
from components.fuel import FuelAssembly, FuelSlice
from components.places import Machine
from components.rods import Finger, Rod
from components.stations import Stale, Structure
from systems.hydraulics.currents import Currents, Tracing
from systems.view.base import Viewpoint
from world.kernel import rows_in
from world.space import Box
from world.stations import places_of

_MOST_TRACINGS = 8
_DAMP = 0.01
"""The level of a vessel that holds only a film of water."""
_TURNING = (DriveKind.PUMP, DriveKind.FEED_PUMP, DriveKind.FAN)


class RodInfo(NamedTuple):
    head: Position
    """The top block of its stack."""
    bottom_y: int
    """Of its stack."""
    stroke_m: float
    seat_m: float
    """The height of its absorber's tip when it is fully in."""
    insertion: float
    segments_m: tuple[float, float, float]
    """The lengths of its absorber, and of the link and the displacer below that."""


class MachinesView(Viewpoint):
    def extent(self, station: str) -> Box:
        """Return the box round a station's controller and parts."""
        structure = self._world.entities.get(Structure, self._station(station).id)
        places = np.vstack([places_of(structure), structure.controller])
        return Box.around([places.min(axis=0).tolist(), places.max(axis=0).tolist()])

    def rods(self, station: str) -> list[RodInfo]:
        pools, plant = self._plant(station)
        rods, fingers = rows_in(pools[Rod], plant.rods), rows_in(pools[Finger], plant.fingers)
        seats_m = np.full(len(rods), np.inf)
        levels = pools[FuelAssembly]["y"][pools[FuelSlice]["assembly"][fingers["slice"]]]
        np.minimum.at(seats_m, fingers["rod"] - plant.rods.first, levels)
        heads = zip(*(rods[name].tolist() for name in ("x", "top_y", "z")), strict=True)
        columns = rods["bottom_y"], rods["stroke_m"], seats_m, rods["insertion"]
        lengths_m = ((rods[f"{name}_share"] * rods["stroke_m"]).tolist() for name in ("absorber", "link", "displacer"))
        return list(map(RodInfo, heads, *(each.tolist() for each in columns), zip(*lengths_m, strict=True)))

    def shaft_speeds(self, station: str) -> dict[Position, float]:
        """Return the share of its rated speed at which each pump, fan and turbine turns. A frozen station has none."""
        world, speeds = self._world, {}
        if (station_id := self._station(station).id) not in world.plants.running:
            return {}
        pools, plant = world.plants.find(station_id)
        drives = rows_in(pools[Drive], plant.machinery.drives)
        columns = (drives[name].tolist() for name in ("id", "kind", "position", "power_w"))
        for machine_id, kind, share, power_w in zip(*columns, strict=True):
            if (kind in _TURNING or kind == DriveKind.TURBINE) and (
                machine := world.entities.find(Machine, machine_id)
            ):
                speeds[machine.position] = share if kind in _TURNING else float(power_w > 0.0)
        return speeds

    def currents(self, station: str) -> Currents | None:
        """Say how fluid moves in a station's pipes, unless it is frozen or has yet to take in an edit."""
        world = self._world
        if (station_id := self._station(station).id) not in world.plants.running:
            return None
        pools, plant = world.plants.find(station_id)
        network = plant.network
        key = (
            np.asarray(rows_in(pools[FluidBlock], network.blocks)).tobytes(),
            int(network.links.first),
            int(network.links.count),
        )
        if key not in self._tracings:
            if world.entities.find(Stale, station_id):
                return None
            if len(self._tracings) >= _MOST_TRACINGS:
                self._tracings.clear()
            self._tracings[key] = Tracing(world, pools, network)
        return self._tracings[key].read(pools)

    def water_levels_m(self, station: str) -> dict[Position, float]:
        """Return the height of the water in each block of a vessel that its surface passes through."""
        pools, plant = self._plant(station)
        blocks, nodes = rows_in(pools[FluidBlock], plant.network.blocks), pools[FluidNode]
        blocks = blocks[np.flatnonzero((blocks["node"] != NO_ROW) & (blocks["volume_m3"] > 0.0))]
        kinds, bottoms_m, heights_m, levels = (
            nodes[name][blocks["node"]] for name in ("kind", "bottom_m", "height_m", "level")
        )
        surfaces_m = bottoms_m + heights_m * levels
        rows = np.flatnonzero((kinds == NodeKind.VESSEL) & (levels > _DAMP) & (np.ceil(surfaces_m) - 1 == blocks["y"]))
        positions = zip(*(blocks[axis][rows].tolist() for axis in "xyz"), strict=True)
        return dict(zip(positions, surfaces_m[rows].tolist(), strict=True))

    @cached_property
    def _tracings(self) -> dict[tuple[bytes, int, int], Tracing]:
        return {}
