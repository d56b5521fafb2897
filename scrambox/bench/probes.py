"""What the benchmark measures inside a process of its own. It prints the figure, or why there is none, as JSON."""

import importlib
import json
import statistics
import sys
import time

from components.guards import Guard
from scrambox import Sandbox
from scrambox.bench.timing import BATCH_TICKS, BATCHES, wall_s
from scrambox.bench.worlds import one_plant
from systems.fusion import POOLS, fused_loop
from systems.schedule import SCHEDULE
from world.rows import new_rows
from world.system import PythonSystem

_BREAK_TICKS = 1200


def _tick_s(box: Sandbox) -> float:
    box.run(ticks=BATCH_TICKS)
    return statistics.median(wall_s(lambda: box.run(ticks=BATCH_TICKS)) for _ in range(BATCHES)) / BATCH_TICKS


def fuel_history_share() -> float:
    in_python = [system.name for system in SCHEDULE if isinstance(system, PythonSystem)]

    def seconds(box: Sandbox, *without: str) -> float:
        live, loop = box._simulation.world.plants.live, fused_loop((*in_python, *without))
        arguments = BATCH_TICKS, new_rows(Guard, 0), live.memory, *(live[kind] for kind in POOLS)
        began_s = time.perf_counter()
        loop(*arguments)
        spent_s = time.perf_counter() - began_s
        if box["unit.trip.state"] != "NORMAL":
            raise RuntimeError("the plant did not stay at power")
        return spent_s

    with one_plant("pr300") as whole, one_plant("pr300") as bare:
        return statistics.median(seconds(whole) / seconds(bare, "poisons", "burnup") - 1.0 for _ in range(BATCHES))


def large_break_tick_s() -> float:
    with one_plant("pr300") as box:
        box.do("inject break unit/cold_leg_a area=0.1")
        box.run(ticks=1)
        tick_s = wall_s(lambda: box.run(ticks=_BREAK_TICKS)) / _BREAK_TICKS
        if box["unit.fault"] != "NONE":
            raise RuntimeError("the plant was isolated")
        return tick_s


def recontraction_s() -> float:
    with one_plant("pr300") as box:
        x, y, z = box.view.markers()["unit/hot_leg_a"]
        times_s = []
        for block in ("pipe", "air") * BATCHES:
            box.do(f"as owner setblock {x} {y + 1} {z} {block}")
            times_s.append(wall_s(lambda: box.run(ticks=1)))
        return statistics.median(times_s)


def commissioning_s() -> float:
    with one_plant("pr300") as box:
        return statistics.median(wall_s(lambda: box.do("as owner commission unit power")) for _ in range(3))


def idle_tick_s() -> float:
    with Sandbox.new(seed=1) as box:
        box.do("join owner")
        return _tick_s(box)


def first_tick_time() -> float:
    with one_plant("t0_pile"):
        return time.time()


if __name__ == "__main__":
    module, _, name = sys.argv[1].rpartition(".")
    probes = vars(importlib.import_module(f"scrambox.bench.{module}")) if module else globals()
    print(json.dumps(probes[name](*sys.argv[2:])))
