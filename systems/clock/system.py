"""The clock's place in the schedule."""

from components.clock import TICKS_PER_SECOND, Clock
from systems.clock.kernels import count_tick
from world.system import KernelSystem
from world.tags import Cell, Tag

CLOCK = KernelSystem(
    "clock",
    count_tick,
    tags=[
        Tag(
            "world",
            "tick",
            "",
            "Ticks since the world was made.",
            lambda world, _: world.tick,
            cell=lambda world, _: Cell(Clock, 0, "tick"),
        ),
        Tag(
            "world",
            "time",
            "s",
            "Seconds of play since the world was made.",
            lambda world, _: world.tick / TICKS_PER_SECOND,
            cell=lambda world, _: Cell(Clock, 0, "tick", 1 / TICKS_PER_SECOND),
        ),
    ],
)
