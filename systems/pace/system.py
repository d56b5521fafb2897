"""The pace's place in the schedule, its settings and its tag."""

from blocks.values import Flag, Whole
from components.pace import Shedding
from components.plant import Plant
from systems.pace.kernels import set_pace
from world.pools import Pools
from world.settings import Setting
from world.system import KernelSystem
from world.tags import Tag

LONG_STEPS = Setting(
    "physics.long_steps",
    Flag(),
    True,
    "Whether the heat and fluid of a calm station may take five ticks in one step.",
    rule="long_steps",
)
SHED_LOAD = Setting(
    "physics.shed_load",
    Whole(0, int(max(Shedding))),
    0,
    "How far an overloaded world has cut its work. The window sets it, and takes it back.",
    rule="shed_load",
)


def wake(pools: Pools) -> None:
    """Have one station take single ticks, as it must after any change from outside."""
    pace = pools.one(Plant).pace
    pace.extra_ticks = pace.calm_steps = 0


PACE = KernelSystem(
    "pace",
    set_pace,
    settings=[LONG_STEPS, SHED_LOAD],
    tags=[
        Tag(
            "station",
            "model.calm",
            "",
            "Whether its heat and fluid are taking long steps.",
            lambda world, station: bool(world.plants.find(station.id)[1].pace.extra_ticks),
        )
    ],
)
