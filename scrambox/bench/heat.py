"""The benchmark's probes of the heat field."""

import statistics
import time

import numpy as np

from components.clock import NEVER
from components.declare import Vector
from components.heat_field import STILL_K
from scrambox import Sandbox
from scrambox.bench.timing import BATCHES, added_tick_s, cpu_s
from systems.heat_sections.grid import Grid
from systems.heat_sections.stencil import BRISK_K_S, conduct, read_temperatures
from systems.heat_sections.system import HEAT_SECTIONS
from systems.heat_sections.workings import grid_of
from systems.schedule import SCHEDULE
from world.heat_field import capacity_j_k, within_rim
from world.space import SECTION_SIZE, Box

_STEPS = 50
_BLOCK = Box((0, 32, 0), (47, 79, 47))
"""Twenty-seven sections: rock, soil and air, with a wall of copper."""


class Stopwatch:
    """Times all that a sandbox spends on the field: its hashes, and the rest of each tick in which its system runs."""

    def __init__(self, box: Sandbox) -> None:
        self.cpu_s = 0.0
        for processor in box._simulation.ticker.processors[SCHEDULE.index(HEAT_SECTIONS) :]:
            self._time(processor, "process")
        self._time(box._simulation.world.heat, "digest")

    def _time(self, owner: object, name: str) -> None:
        work = getattr(owner, name)

        def timed() -> object:
            began_s, result = time.process_time(), work()
            self.cpu_s += time.process_time() - began_s
            return result

        setattr(owner, name, timed)


def numpy_step(
    heat_j: Vector, rise_k_j: Vector, faces_w_k: list[Vector], resilience_per_s: Vector
) -> tuple[Vector, float, bool, bool]:
    """Take the stencil's step of one second on a single array, which spares NumPy the borders between sections."""
    rise_k, conducted_j = heat_j * rise_k_j, heat_j.copy()
    for axis, face_w_k in enumerate(faces_w_k):
        low, high = ((*[slice(None)] * axis, part) for part in (slice(0, -1), slice(1, None)))
        difference_k = rise_k[high] - rise_k[low]
        flow_w = face_w_k[low] * difference_k
        flow_w *= np.abs(difference_k) > STILL_K
        conducted_j[low] += flow_w
        conducted_j[high] -= flow_w
    new_j = conducted_j / (1.0 + resilience_per_s * (np.abs(rise_k) > STILL_K))
    fastest_k = (np.abs(new_j - heat_j) * rise_k_j).max()
    return new_j, float((new_j - conducted_j).sum()), fastest_k > 0.0, fastest_k > BRISK_K_S


def as_one_array(grid: Grid, layer: str, box: Box) -> Vector:
    whole = np.zeros(box.shape)
    for place, row in grid.row_of.items():
        whole[Box.of_section(place).slices_in(box)] = within_rim(grid.rows[layer][row])
    return whole


def stencil_speedup() -> float:
    with Sandbox.new(seed=1) as box:
        box.do("fill 0 60 20 47 79 27 copper")
        world, noise = box._simulation.world, np.random.default_rng(1)
        for place in _BLOCK.sections():
            heat_j = within_rim(world.heat.open(place, world.sections.version(place)).heat_j)
            heat_j[:] = noise.uniform(0.0, 500.0 * capacity_j_k(world.catalogue.types["stone"]), (SECTION_SIZE,) * 3)
        grid = grid_of(world)
        heat_j, rise_k_j, resilience_per_s, *faces_w_k = (
            as_one_array(grid, layer, _BLOCK)
            for layer in ("heat_j", "rise_k_j", "resilience_per_s", "east_w_k", "up_w_k", "south_w_k")
        )
        grid.brisk_until[:] = NEVER

        def ours() -> None:
            grid.awake[:] = True
            read_temperatures(grid.rows)
            conduct(grid.rows, 0, grid.room)

        ours()
        expected_j = numpy_step(heat_j, rise_k_j, faces_w_k, resilience_per_s)[0]
        if not np.allclose(as_one_array(grid, "heat_j", _BLOCK), expected_j, rtol=1e-12, atol=1e-6):
            raise RuntimeError("the two steps differ")
        return statistics.median(
            cpu_s(lambda: numpy_step(heat_j, rise_k_j, faces_w_k, resilience_per_s), _STEPS) / cpu_s(ours, _STEPS)
            for _ in range(BATCHES)
        )


def settled_tick_s() -> float:
    """Return what a field adds to an idle tick, once a hot block has cooled."""
    with Sandbox.new(seed=1) as box, Sandbox.new(seed=1) as bare:
        for line in ("join owner", "setblock 0 64 0 copper"):
            box.do(line)
            bare.do(line)
        box.do("inject heat 0 64 0 kelvin=900")
        while box["world.heat.active_sections"]:
            box.run(seconds=600)
        return added_tick_s(box, bare)
