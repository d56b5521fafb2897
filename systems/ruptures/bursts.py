"""A wall gives way: the hole, and what the stored energy throws about."""

import math

from blocks.catalogue import Block
from components.atmosphere import Atmosphere
from components.clock import AMBIENT_PA
from components.damage import DamageKind
from components.declare import Position
from components.fluid import FluidNode
from components.places import Leak
from components.plant import Plant
from components.ruptures import Strain, Wall
from systems.physics.places import place_of
from systems.ruptures.build import bore_m
from systems.ruptures.kernels import load_pa
from world.chance import Purpose, uniform
from world.damage import request_damage
from world.exact import log, power
from world.kernel import rows_in
from world.ruptures import rupture
from world.space import FACES, add
from world.world import World

REST_TICKS = 10
VESSEL_HOLE_M2 = 0.1
"""An estimate of a split in a ductile vessel."""
THRUST_FACTOR = 1.26
"""Of a jet of steam or flashing water, over pressure times area (ANS 58.2, from memory)."""
SWING_M = 3.0
MISSILE_SHARE = 0.04
"""An estimate of the part of a vessel's stored energy that its largest fragment takes."""

_BOILING_K, _WATER_J_KG_K, _WATER_STIFFNESS_PA, _STEAM_GAMMA = 373.15, 4400.0, 2.2e9, 1.3


def burst(world: World, strain: Strain) -> None:
    """Open the wall that is worst off. One that is still overloaded after its rest tears twice as wide."""
    live = world.plants.live
    nodes, room_pa = live[FluidNode], live[Atmosphere][strain.plant].pressure_pa
    wall = max(
        rows_in(live[Wall], strain.walls),
        key=lambda each: max(load_pa(each, nodes, room_pa) / each.burst_pa, each.creep_used),
    )
    station_id, pushing_pa = int(live[Plant][strain.plant].station_id), float(load_pa(wall, nodes, room_pa))
    position = place_of(wall)
    block, leak = world.block(position), world.entities.find(Leak, int(wall.machine_id))
    how = "overpressure" if pushing_pa > wall.burst_pa else "creep"
    cause = f"{how} at {pushing_pa / 1e6:.1f} MPa and {wall.metal_k:.0f} K"
    strain.bursting, strain.rest_until_tick, wall.creep_used = False, world.tick + REST_TICKS, 0.0
    hole_m2, was_m2 = _hole_m2(block), leak.area_m2 if leak else 0.0
    if not rupture(world, station_id, position, max(hole_m2, 2.0 * was_m2), cause) or was_m2 >= hole_m2:
        return
    if block.type.ports == "all" and block.type.part != "pipe":
        energy_j = MISSILE_SHARE * stored_energy_j(nodes[wall.node])
        request_damage(world, station_id, DamageKind.MISSILE, position, energy_j, f"a burst {block.name}")
    elif block.type.part != "tubes":
        own = rows_in(nodes, live[Plant][strain.plant].network.nodes)
        circuit_j = math.fsum(stored_energy_j(node) for node in own if node.circuit == nodes[wall.node].circuit)
        energy_j = min(THRUST_FACTOR * pushing_pa * hole_m2 * SWING_M, circuit_j)
        way = _way_of_whip(world, position, int(wall.machine_id))
        request_damage(world, station_id, DamageKind.PIPE_WHIP, position, energy_j, f"a burst {block.name}", way)


def stored_energy_j(node: FluidNode) -> float:
    """Return the work of a node's gas expanding, its water flashing and its water springing back, down to 1 atm."""
    pressure_pa, temperature_k = float(node.pressure_pa), float(node.temperature_k)
    if not pressure_pa > AMBIENT_PA:
        return 0.0
    pool_m3 = float(node.pool_m3 if node.split else node.volume_m3)
    liquid_m3 = pool_m3 * (1.0 - float(node.void))
    left = power(AMBIENT_PA / pressure_pa, (_STEAM_GAMMA - 1.0) / _STEAM_GAMMA)
    gas_j = pressure_pa * (float(node.volume_m3) - liquid_m3) / (_STEAM_GAMMA - 1.0) * (1.0 - left)
    excess_pa, hot_k = pressure_pa - AMBIENT_PA, max(temperature_k, _BOILING_K)
    liquid_kg = min(float(node.lower.water_kg), 1000.0 * liquid_m3)
    flashing_j = liquid_kg * _WATER_J_KG_K * (hot_k - _BOILING_K - _BOILING_K * log(hot_k / _BOILING_K))
    return gas_j + flashing_j + liquid_m3 * excess_pa * excess_pa / (2.0 * _WATER_STIFFNESS_PA)


def _hole_m2(block: Block) -> float:
    """A line splits by its own flow area, and a bundle loses one tube, which is open at both ends."""
    if "bore" not in block.values and block.type.part != "tubes":
        return VESSEL_HOLE_M2
    return math.pi / 4.0 * bore_m(block) * bore_m(block) * (2.0 if block.type.part == "tubes" else 1.0)


def _way_of_whip(world: World, position: Position, machine_id: int) -> Position:
    """Return a way across the line."""
    free = [face for face in FACES if not world.block(add(position, face)).type.ports] or list(FACES)
    return free[int(len(free) * uniform(world.seed, machine_id, world.tick, Purpose.MISSILE.value))]
