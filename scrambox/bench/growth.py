"""Probes that take a size, so that the same work can be timed at ten times that."""

import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np

from components.clock import NEVER
from saves.recorder import SNAPSHOT_TICKS
from scrambox import Recording, Sandbox
from scrambox.bench.timing import cpu_s, wall_s
from scrambox.bench.worlds import reference_world, require_power
from systems.heat_sections.stencil import conduct, read_temperatures
from systems.heat_sections.workings import grid_of
from world.heat_field import within_rim

_LINE_VALVES = 128


def peak_bytes() -> float:
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def reactors(count: str) -> dict[str, float]:
    with Sandbox.new(seed=1) as bare:
        bare.run(ticks=1)
    empty_bytes = peak_bytes()
    with reference_world(sites=int(count) // 4) as box:
        box.run(ticks=400)
        tick_s = wall_s(lambda: box.run(ticks=SNAPSHOT_TICKS)) / SNAPSHOT_TICKS
        require_power(box)
    return {"time_s": tick_s, "bytes": peak_bytes() - empty_bytes}


def players(count: str) -> dict[str, float]:
    """Time a second in the reference world in which every player takes a step."""
    with reference_world(players=int(count)) as box:

        def stroll(step: int) -> None:
            for number in range(int(count)):
                box.do(f"as player{number} tp ~ ~ ~{step}")
            box.run(seconds=1)

        return {"time_s": statistics.median(wall_s(lambda: stroll(-1)) for _ in range(5))}


def network(blocks: str) -> dict[str, float]:
    """Time a tick of water that is pumped round parallel lines of open valves, each of which is a node."""
    lines = int(blocks) // (_LINE_VALVES + 4)
    last_z, end_x = 2 * lines - 2, _LINE_VALVES + 1
    with Sandbox.new(seed=1, settings={"physics.long_steps": False}) as box:
        for line in (
            "join owner",
            f"as owner tp {end_x // 2} 70 {lines}",
            *(f"fill 1 64 {z} {_LINE_VALVES} 64 {z} valve[open=true]" for z in range(0, last_z + 1, 2)),
            *(f"fill {x} 64 0 {x} 64 {last_z} pipe[bore=1]" for x in (0, end_x)),
            "setblock 1 64 0 pump[facing=west,flow=0.5]",
            f"fill {end_x} 65 0 {end_x} 67 0 vessel[fill=0.6]",
            "setblock -1 64 0 fuel_channel",
            "setblock -2 64 0 reactor_controller",
            "assemble -2 64 0 name=unit",
        ):
            box.do(line)
        box.run(ticks=100)
        if box["unit.model.hydraulic_nodes"] < lines * _LINE_VALVES or not abs(box["model.flow@5,64,2"]) > 0.1:
            raise RuntimeError("the network is too small, or nothing flows in it")
        return {"time_s": wall_s(lambda: box.run(ticks=400)) / 400}


def sections(count: str) -> dict[str, float]:
    """Time a step of the heat field, with every cell of a slab of rock warm."""
    with Sandbox.new(seed=1) as box:
        world, noise = box._simulation.world, np.random.default_rng(1)
        for number in range(int(count)):
            place = number // 20, number % 2, number % 20 // 2
            heat_j = within_rim(world.heat.open(place, world.sections.version(place)).heat_j)
            heat_j[:] = noise.uniform(0.0, 1e8, heat_j.shape)
        grid = grid_of(world)
        grid.brisk_until[:] = NEVER

        def step() -> None:
            grid.awake[:] = True
            read_temperatures(grid.rows)
            conduct(grid.rows, 0, grid.room)

        step()
        return {"time_s": cpu_s(step, 10) / 10}


def log(count: str) -> dict[str, float]:
    """Time the recording and then the replay of a player who takes a step each second."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.world")

        def record() -> None:
            with Sandbox.new(seed=1) as box:
                box.do("join owner")
                for second in range(int(count)):
                    box.do(f"as owner tp {second % 13} 64 {second % 7}")
                    box.run(seconds=1)
                box.save(path)

        def replay() -> None:
            with Recording.open(path) as recording:
                recording.run(int(count))

        return {"time_s": wall_s(record) + wall_s(replay)}


def long_run() -> dict[str, float]:
    """Note the peak memory after ten minutes of the reference world, and after an hour."""
    with reference_world() as box:
        box.run(seconds=600)
        early_bytes = peak_bytes()
        box.run(seconds=3000)
        return {"early_bytes": early_bytes, "bytes": peak_bytes()}
