"""Instruments that are too hot to work, and rods whose channels have warped."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from blocks.catalogue import Catalogue
from components.clock import AMBIENT_K
from components.declare import Integers, Position
from components.places import Machine
from components.rods import Rod
from components.stations import Structure
from systems.physics.places import head_of
from systems.ruptures.kernels import HARSH_K
from world.chance import Purpose, normal
from world.heat_field import block_temperature_k, capacity_j_k, cell_of
from world.kernel import rows_in
from world.ruptures import fail_machines
from world.shells import is_indoors
from world.space import section_of
from world.world import World

FAILING_K = {"sensor": 520.0, "cabinet": 470.0}
FAILING_SPREAD_K = 15.0
"""Estimates. Equipment for a containment is qualified to about 445 K, and mostly lasts somewhat beyond."""


def fail_hot_instruments(world: World, station_id: int, soak_k: float) -> None:
    bound, catalogue = world.entities.get(Structure, station_id).bound, world.catalogue
    if soak_k <= HARSH_K and not any(
        (section := world.heat.find(place)) is not None and section.heat_j[cells].max() > harsh_j
        for place, cells, harsh_j in _by_section(catalogue, bound)
    ):
        return
    too_hot = []
    for position, text in bound:
        if machine_id := world.entities.id_of(Machine, position):
            deviations = normal(world.seed, machine_id, 0, Purpose.EQUIPMENT_FAILURE.value)
            limit_k = max(FAILING_K[str(catalogue.parse(text).type.part)] + FAILING_SPREAD_K * deviations, HARSH_K)
            is_cooked = soak_k > limit_k and is_indoors(world, station_id, position)
            if world.block(position).text == text and (is_cooked or block_temperature_k(world, position) > limit_k):
                too_hot.append(position)
    fail_machines(world, station_id, too_hot, "its surroundings are too hot")


def jam_rods(world: World, station_id: int) -> None:
    pools, plant = world.plants.find(station_id)
    rods = (rod for rod in rows_in(pools[Rod], plant.rods) if rod.friction_share + rod.binding_share >= 1.0)
    fail_machines(world, station_id, list(map(head_of, rods)), "the channel has warped, and its rod sticks")


@lru_cache(maxsize=64)
def _by_section(
    catalogue: Catalogue, bound: tuple[tuple[Position, str], ...]
) -> list[tuple[Position, Integers, float]]:
    """List the sections with instruments, their cells there, and the least heat that could be too much for one."""
    cells, capacities_j_k = defaultdict[Position, list[int]](list), []
    for position, text in bound:
        cells[section_of(position)].append(cell_of(position))
        capacities_j_k.append(capacity_j_k(catalogue.parse(text).type))
    return [(place, np.array(own), min(capacities_j_k) * (HARSH_K - AMBIENT_K)) for place, own in cells.items()]
