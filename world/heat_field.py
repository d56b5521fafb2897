"""The heat of plain blocks, as other systems see it. The model is in docs/physics/heat-field.md."""

import math

import numpy as np

from blocks.block_types import BlockType
from components.clock import AMBIENT_K, SLOW_CLOCK_FACTOR
from components.declare import Position, Vector
from components.heat_field import COLDEST_K, HOTTEST_K, LONG_STEP_TICKS, PLANE, SIDE, Flow
from components.places import Stowed
from world.space import SECTION_SIZE, WORLD_HEIGHT, Box, neighbours, section_of
from world.world import World

FILM_W_M2_K = 10.0
"""From a surface to room air, by convection and radiation together: a usual round figure for warm surfaces."""


def capacity_j_k(block: BlockType) -> float:
    """Return a block's heat capacity in play."""
    return block.body.density_kg_m3 * block.body.heat_capacity_j_kg_k / SLOW_CLOCK_FACTOR


def film_w_k(block: BlockType) -> float:
    """Return the conductance from a block's middle through one face to the air."""
    half_w_k = 2.0 * block.body.conductivity_w_m_k
    return FILM_W_M2_K * half_w_k / (FILM_W_M2_K + half_w_k) if block.solid else 0.0


def cell_of(position: Position) -> int:
    """Return a block's place in its section's layers."""
    x, y, z = position
    return (y % SECTION_SIZE + 1) * PLANE + (x % SECTION_SIZE + 1) * SIDE + z % SECTION_SIZE + 1


def within_rim(layer: Vector) -> Vector:
    """View a section's own cells of a layer by x, y and z."""
    return layer.reshape(SIDE, SIDE, SIDE)[1:-1, 1:-1, 1:-1].transpose(1, 0, 2)


def block_temperature_k(world: World, position: Position) -> float:
    """Return a block's mean temperature. For a machine that is its casing's, outside the lagging."""
    block, rise_k = world.block(position).type, _rise_k(world, position)
    if not block.solid:
        # Air holds so little that it follows the faces round it at once.
        draught_w_k = capacity_j_k(block) * block.body.resilience_per_s * SLOW_CLOCK_FACTOR
        faces = [(film_w_k(world.block(place).type), _rise_k(world, place)) for place in neighbours(position)]
        if gained_w := math.fsum(face_w_k * face_k for face_w_k, face_k in faces):
            rise_k += gained_w / (draught_w_k + math.fsum(face_w_k for face_w_k, _ in faces))
    return min(max(AMBIENT_K + rise_k, COLDEST_K), HOTTEST_K)


def add_heat(world: World, position: Position, heat_j: float) -> None:
    """Give a block heat from outside the field, and book it. It warms by that over its mass and specific heat."""
    if not 0 <= position[1] < WORLD_HEIGHT or not heat_j or not math.isfinite(heat_j):
        return
    field, place, cell = world.heat, section_of(position), cell_of(position)
    follow_blocks(world, place)
    section, capacity = field.open(place, world.sections.version(place)), capacity_j_k(world.block(position).type)
    wanted_j = float(section.heat_j[cell]) + heat_j / SLOW_CLOCK_FACTOR
    held_j = min(max(wanted_j, capacity * (COLDEST_K - AMBIENT_K)), capacity * (HOTTEST_K - AMBIENT_K))
    section.heat_j[cell], section.bears_heat = held_j, True
    field.book(Flow.GIVEN, heat_j / SLOW_CLOCK_FACTOR)
    field.book(Flow.CLAMPED, held_j - wanted_j)
    field.brisk[place] = (world.tick // LONG_STEP_TICKS + 2) * LONG_STEP_TICKS
    world.review_heat_soon()


def review_heat(world: World, changed: Box) -> None:
    """Have the heat field look again at blocks that have changed."""
    field, reach = world.heat, changed.grown(1)
    near = Box(section_of(reach.low), section_of(reach.high))
    if near.cell_count < len(field.live) + len(field.parked):
        places = [place for place in reach.sections() if place in field.live or place in field.parked]
    else:
        places = sorted(place for place in (*field.live, *field.parked) if place in near)
    for place in places:
        field.open(place, "")
        follow_blocks(world, place)
    if places or field.standing or world.entities.checksum(Stowed):
        world.review_heat_soon()


def follow_blocks(world: World, place: Position) -> None:
    """Let each block that has left a section take its heat along. One whose properties were set has not left."""
    section, version = world.heat.find(place), world.sections.version(place)
    if section is None or section.blocks == version:
        return
    section = world.heat.open(place, version)
    heat_j = within_rim(section.heat_j)
    gone = _replaced(world, place, section.blocks)
    world.heat.book(Flow.REMOVED, -math.fsum(heat_j[gone].tolist()))
    heat_j[gone], section.blocks = 0.0, version


def _replaced(world: World, place: Position, version: str) -> np.typing.NDArray[np.bool_]:
    numbers: dict[str, int] = {}
    old, new = (
        np.array([numbers.setdefault(text.partition("[")[0], len(numbers)) for text in blocks.palette])[blocks.cells]
        for blocks in (world.sections.at_version(place, version), world.sections.section(place))
    )
    return np.asarray(old != new)


def _rise_k(world: World, position: Position) -> float:
    section = world.heat.find(section_of(position))
    heat_j = 0.0 if section is None else float(section.heat_j[cell_of(position)])
    return heat_j and heat_j / capacity_j_k(world.block(position).type)
