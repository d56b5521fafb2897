"""Temperatures for tags and for the window. Nothing here changes the world."""

from typing import TypeVar

import numpy as np

from components.accidents import Melt
from components.clock import AMBIENT_K
from components.declare import Position, Rows, Vector
from components.fluid import FluidBlock, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.stations import Structure
from systems.physics.places import rows_at
from world.heat_field import block_temperature_k, capacity_j_k, within_rim
from world.kernel import rows_in
from world.space import chunk_of
from world.world import World

PlacedT = TypeVar("PlacedT", Melt, FuelAssembly, FluidBlock)


def temperature_k(world: World, position: Position) -> float:
    """Return a block's temperature, or that of the fluid, fuel or melt in it if that is hotter."""
    return max([block_temperature_k(world, position), *_contents_k(world, position)])


def warm_sections(world: World) -> list[Position]:
    """List the sections in memory that are not all at ambient."""
    return sorted(world.heat.live)


def section_temperatures_k(world: World, place: Position) -> Vector:
    """Return the temperatures of a section's blocks by x, y and z. Machines give their casings', and air its own."""
    blocks, section = world.sections.section(place), world.heat.find(place)
    if section is None:
        return np.full(blocks.cells.shape, AMBIENT_K)
    capacities_j_k = np.array([capacity_j_k(world.catalogue.parse(text).type) for text in blocks.palette])
    return np.asarray(AMBIENT_K + within_rim(section.heat_j) / capacities_j_k[blocks.cells])


def _contents_k(world: World, position: Position) -> list[float]:
    found_k = [world.heat.fuel_temperature_k(position)] if position in world.heat.standing else []
    is_machine, chunk = world.block(position).type.is_machine, chunk_of(position)
    for structure in world.entities.all(Structure):
        if chunk not in structure.chunks and structure.id not in world.plants.running:
            continue
        pools, _ = world.plants.find(structure.id)
        found_k += (melt.temperature_k for melt in _at(pools[Melt], position) if melt.mass_kg > 0.0)
        if is_machine and chunk in structure.chunks:
            for assembly in _at(pools[FuelAssembly], position):
                found_k += rows_in(pools[FuelSlice], assembly.slices)["heat"]["moderator_temperature_k"].tolist()
            found_k += (pools[FluidNode][block.node].temperature_k for block in _at(pools[FluidBlock], position))
    return [float(each) for each in found_k if np.isfinite(each)]


def _at(rows: Rows[PlacedT], position: Position) -> Rows[PlacedT]:
    return rows[rows_at(rows, position)]
