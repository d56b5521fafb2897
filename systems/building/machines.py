"""Taking machines out of the world with their state, and putting them in."""

from typing import NamedTuple

import numpy as np

from components.computers import Program
from components.declare import Position
from components.mischief import Armed, Device
from components.places import Failed, Leak, Machine, Stowed, Wrecked
from systems.building.stowage import stow
from world.space import Box
from world.volume import Volume
from world.world import World


class Removed(NamedTuple):
    """All that a machine needs to come back. Three fields are those of `Stowed`, for fuel, which waits in air."""

    id: int
    position: Position
    failed: bool
    leak_m2: float
    content: str = ""
    block: str = ""
    since_tick: int = 0
    wrecked: bool = False


def take_machines(world: World, positions: list[Position], station_ids: list[int]) -> list[Removed]:
    """Remove the machines at some positions. Their stations keep the rows until they are next assembled."""
    entities, removed = world.entities, []
    machines = [machine for position in positions if (machine := entities.lookup(Machine, position))]
    fuel = stow(world, machines, station_ids)
    for machine in machines:
        failed, leak = entities.find(Failed, machine.id) is not None, entities.find(Leak, machine.id)
        wrecked = entities.find(Wrecked, machine.id) is not None
        removed.append(Removed(machine.id, machine.position, failed, leak.area_m2 if leak else 0.0, wrecked=wrecked))
        if stowed := fuel.get(machine.id):
            removed[-1] = removed[-1]._replace(content=stowed.content, block=stowed.block, since_tick=stowed.since_tick)
        for kind in (Stowed, Failed, Leak, Wrecked, Armed, Device, Program, Machine):
            entities.remove(kind, machine.id)
    return removed


def put_machine(world: World, position: Position, returning: Removed | None) -> int:
    """Make the entity of a machine that has just been placed, and return its id."""
    if returning is None:
        return world.entity_at(position)
    world.entities.put(Machine(returning.id, position))
    if returning.failed:
        world.entities.put(Failed(returning.id))
    if returning.leak_m2:
        world.entities.put(Leak(returning.id, returning.leak_m2))
    if returning.wrecked:
        world.entities.put(Wrecked(returning.id))
    if returning.block:
        world.entities.put(Stowed(returning.id, returning.content, returning.block, returning.since_tick))
    return returning.id


def rewrite_block(world: World, position: Position, block: str) -> None:
    """Change one block without an edit, so that no machine comes or goes with it."""
    world.sections.write(Box(position, position), Volume.filled((1, 1, 1), block), np.ones((1, 1, 1), np.bool_))
