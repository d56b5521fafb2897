"""A leak of borated water or of steam eats its own hole wider, and the block that it drips on."""

import math

from blocks.values import Number
from components.clock import AMBIENT_PA, SLOW_CLOCK_FACTOR, TICK_S
from components.damage import DamageKind
from components.declare import Position
from components.fluid import FluidBlock, FluidNode
from components.places import Leak, Machine
from components.ruptures import Wastage
from systems.physics.nuclides.clocks import YEAR_S
from systems.physics.places import rows_at
from systems.ruptures.build import thickness_m
from systems.ruptures.kernels import LOOK_TICKS
from world.damage import request_damage
from world.kernel import rows_in
from world.ruptures import rupture
from world.settings import Setting
from world.world import World

RATE_FACTOR = Setting("corrosion.rate_multiplier", Number(0, 1e6), 1.0, "Scales how fast leaks eat metal and stone.")

ACID_M_S = 0.15 / YEAR_S
"""Where hot boric acid boils down on steel. Davis-Besse's head lost about this; the figure is from memory."""
COLD_ACID_M_S = 0.0004 / YEAR_S
STEAM_M_S = 0.003 / YEAR_S
"""These two are estimates: for acid that does not boil down, and for a wet jet with none."""
FULL_BORON_PPM = 1000.0
"""An estimate of the boron above which more makes no difference."""
DRIP_REACH = 16
_BOILING_K = 373.15
_LEAST_WIDENING = 1.5
"""A hole's area is brought up to date when it has grown by this factor, since each change rebuilds the network."""


def wasting_m_s(node: FluidNode) -> float:
    """Return how fast a leak from a node eats, in physical time. One with no water or no pressure behind it is dry."""
    if not (node.pressure_pa > 1.05 * AMBIENT_PA and node.gas_share < 0.5):
        return 0.0
    acid = min(float(node.boron_ppm) / FULL_BORON_PPM, 1.0)
    return max(acid * ACID_M_S, STEAM_M_S) if node.temperature_k > _BOILING_K else acid * COLD_ACID_M_S


def corrode(world: World, station_id: int) -> None:
    """Move a station's leaks on by the time between two looks."""
    entities, (pools, plant) = world.entities, world.plants.find(station_id)
    physical_s = LOOK_TICKS * TICK_S * SLOW_CLOCK_FACTOR * world.settings.number(RATE_FACTOR)
    before = {each[0]: each[1:] for each in wastage.leaks} if (wastage := entities.find(Wastage, station_id)) else {}
    blocks, now = rows_in(pools[FluidBlock], plant.network.blocks), []
    for leak in entities.all(Leak):
        position = entities.get(Machine, leak.id).position
        if not len(rows := rows_at(blocks, position)):
            continue
        eaten_m = wasting_m_s(pools[FluidNode][blocks[int(rows[0])].node]) * physical_s
        own_m, beneath, beneath_m = before.get(leak.id, (0.0, position, 0.0))
        if eaten_m:
            own_m = _widen(world, station_id, position, leak, own_m + eaten_m)
            drips_on = _beneath(world, position)
            beneath_m = (beneath_m if drips_on == beneath else 0.0) + eaten_m * (drips_on != position)
            beneath, beneath_m = drips_on, _eat(world, station_id, drips_on, beneath_m)
        if own_m or beneath_m:
            now.append((leak.id, own_m, beneath, beneath_m))
    if now:
        entities.put(Wastage(station_id, tuple(now)))
    else:
        entities.remove(Wastage, station_id)


def _widen(world: World, station_id: int, position: Position, leak: Leak, eaten_m: float) -> float:
    radius_m = math.sqrt(leak.area_m2 / math.pi) + eaten_m
    if (area_m2 := math.pi * radius_m * radius_m) < _LEAST_WIDENING * leak.area_m2:
        return eaten_m
    rupture(world, station_id, position, area_m2, "corrosion has widened its leak")
    return 0.0


def _beneath(world: World, position: Position) -> Position:
    """Return the first block that a leak drips on, or its own place if there is none, or water dilutes it."""
    x, y, z = position
    for level in range(y - 1, max(y - DRIP_REACH, 0) - 1, -1):
        if (block := world.block((x, level, z))).type.solid:
            return position if world.catalogue.is_water(block) else (x, level, z)
    return position


def _eat(world: World, station_id: int, position: Position, eaten_m: float) -> float:
    """Hole plumbing whose wall is eaten through, and ask for any other block that is. Return what is left to carry."""
    block = world.block(position)
    if eaten_m < (thickness_m(block) if block.type.ports else 1.0):
        return eaten_m
    if block.type.ports:
        # The pit is taken to be as wide as it is deep.
        rupture(world, station_id, position, math.pi / 4.0 * eaten_m * eaten_m, "a leak has dripped through it")
    else:
        request_damage(world, station_id, DamageKind.CORROSION, position, 0.0, "a leak has dripped on it")
    return 0.0
