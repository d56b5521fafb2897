"""Which blocks a blast, a whipping pipe or a missile is strong enough to break."""

import itertools
import math

import numpy as np

from components.damage import DamageKind, Incident
from components.declare import Integers, Position, Vector
from systems.damage.rules import protected_names
from systems.damage.settings import TNT_REFERENCE
from systems.physics.blast import explosion_power
from world.chance import Purpose, uniform
from world.space import WORLD_HEIGHT, Box, positions_in
from world.volume import AIR, Mask
from world.world import World

STEP_M = 0.3
FADING_PER_M = 0.75
"""The power that a ray loses even in air."""
LEAST_RESISTANCE = 0.3
"""Is added to that of every block."""
SCATTER = 0.3

PERFORATION_J = 3e6
"""What a missile spends on a block, for each unit of blast resistance. It is an estimate: 19 MJ for a metre of rock."""
REACH_M = {DamageKind.PIPE_WHIP: 3.0, DamageKind.MISSILE: 64.0}


def _directions() -> Vector:
    """Return a unit vector to each outer cell of a 16³ cube."""
    cells = np.array([cell for cell in itertools.product(range(-15, 16, 2), repeat=3) if 15 in map(abs, cell)])
    return np.asarray(cells / np.sqrt(np.square(cells).sum(axis=1))[:, None])


_RAYS = _directions()
RAY_COUNT = len(_RAYS)


def reach_m(strength: float) -> float:
    """Return how far the strongest ray of a blast goes in air."""
    return strength * (1.0 + SCATTER) / FADING_PER_M


def cast_rays(world: World, incident: Incident, first: int, count: int) -> Integers:
    """Return the blocks that some of a blast's rays break, with repeats, and the protected ones that stop them."""
    strength, seed = explosion_power(incident.energy_j, world.settings.number(TNT_REFERENCE)), world.seed
    draws = np.array([uniform(seed, incident.id, ray, Purpose.BLAST_RAY.value) for ray in range(first, first + count)])
    starting = strength * (1.0 - SCATTER + 2.0 * SCATTER * draws)
    cells = _march(incident.origin, _RAYS[first : first + count], reach_m(strength))
    resistance, protected = _look_up(world, cells)
    if incident.damage is DamageKind.OVERPRESSURE_BREACH:
        # The wall there has already failed, so it holds back nothing.
        resistance[(cells == incident.origin).all(axis=2) & (resistance > 0.0) & ~protected] = LEAST_RESISTANCE
    spent = np.cumsum(STEP_M * (resistance + FADING_PER_M), axis=1)
    left = starting[:, None] - (spent - STEP_M * FADING_PER_M)
    return np.asarray(cells[_struck(resistance, protected, left, left + STEP_M * resistance)])


def fly(world: World, incident: Incident) -> Integers:
    """Return the blocks that a whip or a missile goes through. It starts clear of the block that it came from."""
    if any(incident.direction):
        x, y, z = incident.direction
        direction = np.array([x, y, z]) / math.sqrt(x * x + y * y + z * z)
    else:
        direction = _RAYS[int(RAY_COUNT * uniform(world.seed, incident.id, 0, Purpose.MISSILE.value))]
    path = _march(incident.origin, direction[None], REACH_M[incident.damage])[0]
    cells = path[1:][(path[1:] != path[:-1]).any(axis=1)][None]
    resistance, protected = _look_up(world, cells)
    left_j = incident.energy_j - PERFORATION_J * np.cumsum(resistance, axis=1)
    return np.asarray(cells[_struck(resistance, protected, left_j, left_j + PERFORATION_J * resistance)])


def _march(origin: Position, directions: Vector, length_m: float) -> Integers:
    """Return the cell of each step along each ray."""
    distances_m = STEP_M * np.arange(int(length_m / STEP_M) + 1)
    return np.asarray(np.floor(0.5 + directions[:, None, :] * distances_m[None, :, None]).astype(np.int64) + origin)


def _struck(resistance: Vector, protected: Mask, left: Vector, arriving: Vector) -> Mask:
    unshielded = np.cumsum(protected, axis=1) == protected
    return np.asarray(unshielded & (resistance > 0.0) & np.where(protected, arriving > 0.0, left > 0.0))


def _look_up(world: World, cells: Integers) -> tuple[Vector, Mask]:
    """Return each cell's resistance, which only air has none of, and whether it is protected."""
    inside = (cells[..., 1] >= 0) & (cells[..., 1] < WORLD_HEIGHT)
    resistance, protected = np.zeros(inside.shape), np.zeros(inside.shape, np.bool_)
    if len(within := cells[inside]):
        box = Box(*positions_in(np.array([within.min(axis=0), within.max(axis=0)])))
        volume, names = world.sections.read(box), protected_names(world)
        blocks = [world.catalogue.parse(text) for text in volume.palette]
        indexes = volume.cells[tuple((within - box.low).T)]
        by_block = [
            0.0 if block.name == AIR else block.type.body.blast_resistance + LEAST_RESISTANCE for block in blocks
        ]
        resistance[inside] = np.array(by_block)[indexes]
        protected[inside] = np.array([block.name in names and block.name != AIR for block in blocks])[indexes]
    return resistance, protected
