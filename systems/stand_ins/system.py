"""The stand-ins' two places in the schedule, and their tag."""

from components.core import Core
from components.declare import NO_ROW
from components.stations import Station
from systems.stand_ins.kernels import choose_stand_ins, hand_back, weigh_stand_ins
from world.pools import Pools
from world.system import KernelSystem
from world.tags import Tag
from world.world import World


def dismiss_stand_ins(pools: Pools) -> None:
    """Bring the slices of one station up to date, for any code outside the tick."""
    if pools[Core]["heat"]["stand_ins"]["active"].any():
        pools.call(hand_back)


def _count(world: World, station: Station) -> int:
    pools, plant = world.plants.find(station.id)
    return 0 if plant.core == NO_ROW else int(pools[Core][plant.core].heat.stand_ins.channels.count)


STAND_INS = KernelSystem(
    "stand_ins",
    choose_stand_ins,
    tags=[Tag("station", "model.column_groups", "", "The groups that a large core's columns form, or 0.", _count)],
)
STAND_IN_WORTH = KernelSystem("stand_in_worth", weigh_stand_ins)
