"""What the benchmark measures inside a process of its own. It prints the figure, or why there is none, as JSON."""

import importlib
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from components.guards import Guard
from saves.replay import Replay
from scrambox import Sandbox
from scrambox.bench.timing import BATCH_TICKS, BATCHES, wall_s
from systems.fusion import POOLS, fused_loop
from systems.schedule import SCHEDULE
from world.rows import new_rows
from world.system import PythonSystem

_BREAK_TICKS = 1200


def _world(with_pile: bool) -> Sandbox:
    box = Sandbox.new(seed=1)
    box.do("join owner team=north")
    if with_pile:
        box.do("as owner paste t0_pile 16 64 16 name=pile")
        box.do("as owner commission pile power")
    return box


def _tick_s(box: Sandbox) -> float:
    box.run(ticks=BATCH_TICKS)
    return statistics.median(wall_s(lambda: box.run(ticks=BATCH_TICKS)) for _ in range(BATCHES)) / BATCH_TICKS


def pile_tick_s() -> float:
    with _world(with_pile=True) as box:
        tick_s = _tick_s(box)
        if not float(box["pile.model.fission"]) > 0.9:
            raise RuntimeError("the pile did not stay at power")
        return tick_s


def _plant() -> Sandbox:
    box = _world(with_pile=False)
    box.do("as owner paste pr300 16 64 16 name=unit")
    box.do("as owner commission unit power")
    box.run(ticks=1)
    return box


def plant_tick_s() -> float:
    with _plant() as box:
        tick_s = _tick_s(box)
        if box["unit.trip.state"] != "NORMAL":
            raise RuntimeError("the plant did not stay at power")
        return tick_s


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

    with _plant() as whole, _plant() as bare:
        return statistics.median(seconds(whole) / seconds(bare, "poisons", "burnup") - 1.0 for _ in range(BATCHES))


def large_break_tick_s() -> float:
    with _plant() as box:
        box.do("inject break unit/cold_leg_a area=0.1")
        box.run(ticks=1)
        tick_s = wall_s(lambda: box.run(ticks=_BREAK_TICKS)) / _BREAK_TICKS
        if box["unit.fault"] != "NONE":
            raise RuntimeError("the plant was isolated")
        return tick_s


def recontraction_s() -> float:
    with _plant() as box:
        x, y, z = box.view.markers()["unit/hot_leg_a"]
        times_s = []
        for block in ("pipe", "air") * BATCHES:
            box.do(f"as owner setblock {x} {y + 1} {z} {block}")
            times_s.append(wall_s(lambda: box.run(ticks=1)))
        return statistics.median(times_s)


def commissioning_s() -> float:
    with _plant() as box:
        return statistics.median(wall_s(lambda: box.do("as owner commission unit power")) for _ in range(3))


def idle_tick_s() -> float:
    with _world(with_pile=False) as box:
        return _tick_s(box)


def first_tick_time() -> float:
    with _world(with_pile=True) as box:
        box.run(ticks=1)
        return time.time()


def peak_bytes() -> float | str:
    if sys.platform == "win32":
        return "peak memory is measured on Linux and macOS only"
    import resource

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hour.world"
        with _world(with_pile=True) as box:
            box.run(seconds=3600)
            box.save(path)
        with Replay(path) as replay:
            while not replay.finished:
                replay.advance(BATCH_TICKS)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    module, _, name = sys.argv[1].rpartition(".")
    probes = vars(importlib.import_module(f"scrambox.bench.{module}")) if module else globals()
    print(json.dumps(probes[name]()))
