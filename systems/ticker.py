"""The two ways to run the schedule: through esper's processors, which is the reference, and fused."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import esper
import numpy as np

from components.declare import Rows
from components.guards import Guard
from systems.fusion import POOLS, WHOLE_TICK, fused_loop
from systems.safety.system import ISOLATION
from systems.schedule import SCHEDULE
from systems.structure.system import STRUCTURE
from world.pools import PackedPools, Pools
from world.system import KernelSystem, PythonSystem
from world.unchecked import bind
from world.world import World

SCRIPTS = "scripts"
_MOST_TICKS_AGAIN = 200


@dataclass
class Timing:
    """What some ticks have cost, by the wall clock. It fills as they run."""

    ticks_left: int
    ticks: int = 0
    seconds: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys([*(system.name for system in SCHEDULE), SCRIPTS], 0.0)
    )
    """The sum over those ticks for each system, in the order of the schedule, and last for the Lua scripts."""


class SystemProcessor(esper.Processor):
    """Runs one system for one tick."""

    def __init__(self, world: World, system: KernelSystem | PythonSystem) -> None:
        self.system = system
        self._world = world
        self._kernel = system.kernel if isinstance(system, KernelSystem) else system.has_work
        self._live: PackedPools | None = None
        self._call: Callable[[], bool | None]

    def process(self, timing: Timing | None = None) -> None:
        if (live := self._world.plants.live) is not self._live:
            self._live, self._call = live, bind(self._kernel, live)
        if timing is None:
            self._run()
        else:
            timing.seconds[self.system.name] += self._run_timed()
        if self.system is STRUCTURE:
            self._world.plants.remember()

    def _run(self) -> None:
        if self._call() and isinstance(self.system, PythonSystem):
            self.system.run(self._world)

    def _run_timed(self) -> float:
        """Leave out what the fused loop does not pay: the call, measured on empty pools once a first has warmed it."""
        on_nothing = bind(self._kernel, Pools())
        on_nothing()
        began_s = time.perf_counter()
        on_nothing()
        called_s = time.perf_counter()
        self._run()
        return max(time.perf_counter() - called_s - (called_s - began_s), 0.0)


class Ticker:
    def __init__(self, world: World) -> None:
        self.processors = [SystemProcessor(world, system) for system in SCHEDULE]
        self._world = world
        self._live: PackedPools | None = None
        self._arguments: list[Any] = []
        self._start = np.empty(0, np.int64)
        """The pools as they were some ticks ago, since when only the fused loop has changed them."""
        self._ticks_since_start: int | None = None
        self._timing = Timing(0)
        self._timed_tick: int | None = None
        world.tick_order = [system.name for system in SCHEDULE]
        world.entities.activate()
        for stage, processor in enumerate(self.processors):
            esper.add_processor(processor, priority=-stage)

    def time_ticks(self, ticks: int) -> Timing:
        """Have the next ticks run through the processors, with a clock round each. The fused loop has none."""
        self._timing, self._timed_tick = Timing(ticks), None
        return self._timing

    def note_change(self) -> None:
        """Something other than a tick may have changed the pools."""
        self._ticks_since_start = None

    def step(self) -> None:
        self.note_change()
        timing = self._timing if self._timing.ticks_left else None
        self._world.entities.activate()
        esper.process(timing)
        if timing:
            timing.ticks_left -= 1
            timing.ticks += 1
            self._timed_tick = self._world.tick

    def note_scripts(self, seconds: float) -> None:
        """Count the scripts that have just run, if the tick before them was timed."""
        if self._timed_tick == self._world.tick:
            self._timing.seconds[SCRIPTS] += seconds

    def advance(self, ticks: int, guards: Rows[Guard]) -> int:
        """Run up to some ticks, and return how many. It stops when a guard fires or a Python system has run."""
        if self._timing.ticks_left and ticks:
            self.step()
            return 1
        if (live := self._world.plants.live) is not self._live:
            self._live, self._arguments = live, [live.memory, *(live[kind] for kind in POOLS)]
            self._start, self._ticks_since_start = np.empty_like(live.memory), None
        if self._ticks_since_start is None or self._ticks_since_start >= _MOST_TICKS_AGAIN:
            self._start[:], self._ticks_since_start = live.memory, 0
        since_start, self._ticks_since_start = self._ticks_since_start, None
        done, stage = fused_loop()(ticks, guards, *self._arguments)
        if stage == WHOLE_TICK:
            self._ticks_since_start = since_start + done
            return done
        if SCHEDULE[stage] is ISOLATION:
            # The last good state is found by running to it again, so that no healthy tick pays for a copy.
            failed, live.memory[:] = live.memory.copy(), self._start
            fused_loop()(since_start + done, guards[:0], *self._arguments)
            self._world.plants.remember()
            live.memory[:] = failed
        for processor in self.processors[stage:]:
            processor.process()
        return done + 1
