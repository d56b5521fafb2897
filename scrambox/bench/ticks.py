"""Whole ticks through `Sandbox.run`, with their slow steps, hashes and autosaves."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.clock import TICK_S
from saves.recorder import SNAPSHOT_TICKS
from scrambox import Sandbox
from scrambox.bench.heat import Stopwatch
from scrambox.bench.launching import figures
from scrambox.bench.timing import cpu_s, wall_s
from scrambox.bench.worlds import one_plant, reference_world, require_power

_RUNS = 5
_PACED_TICKS = 400
_UNCOMPILED_TICKS = 20


def _measure(make: Callable[[], Sandbox]) -> dict[str, float]:
    with make() as box, tempfile.TemporaryDirectory() as folder:
        box.run(ticks=SNAPSHOT_TICKS)
        box.save(path := Path(folder, "warm.world"))
        mean_s = wall_s(lambda: box.run(ticks=_RUNS * SNAPSHOT_TICKS)) / (_RUNS * SNAPSHOT_TICKS)
        singles_s = [wall_s(lambda: box.run(ticks=1)) for _ in range(SNAPSHOT_TICKS)]
        paced_s = [_paced_tick_s(box) for _ in range(_PACED_TICKS)]
        watch = Stopwatch(box)
        whole_s = cpu_s(lambda: box.run(ticks=SNAPSHOT_TICKS))
        heat_share = watch.cpu_s / whole_s
        box.do("config physics.long_steps false")
        restless_s = wall_s(lambda: box.run(ticks=SNAPSHOT_TICKS)) / SNAPSHOT_TICKS
        require_power(box)
        return {
            "mean_s": mean_s,
            "slowest_s": statistics.quantiles(singles_s, n=100)[-1],
            "paced_s": statistics.mean(paced_s),
            "heat_share": heat_share,
            "restless_s": restless_s,
            **figures("ticks.uncompiled", str(path), NUMBA_DISABLE_JIT="1"),
        }


def _paced_tick_s(box: Sandbox) -> float:
    time.sleep(TICK_S)
    return wall_s(lambda: box.run(ticks=1))


def uncompiled(path: str) -> dict[str, float]:
    """Time a second of the same world with the same code, run by Python."""
    with Sandbox.open(path, readonly=True) as box:
        box._simulation.step()
        return {"uncompiled_s": cpu_s(box._simulation.step, _UNCOMPILED_TICKS) / _UNCOMPILED_TICKS}


def pile() -> dict[str, float]:
    return _measure(lambda: one_plant("t0_pile"))


def plant() -> dict[str, float]:
    return _measure(lambda: one_plant("pr300"))


def reference() -> dict[str, float]:
    return _measure(reference_world)


def stalls() -> dict[str, float]:
    """Time what a frame must wait for in the reference world, each with the tick after it."""
    with reference_world() as box:

        def median_s(work: Callable[[int], object]) -> float:
            def with_tick(turn: int) -> None:
                work(turn)
                box.run(ticks=1)

            return statistics.median(wall_s(partial(with_tick, turn)) for turn in range(9))

        def set_pump(station: str, turn: int) -> None:
            box.do(f"as player0 set {station}/pump_a speed {1.0 - 1e-3 * (1 + turn % 2)}")

        return {
            "save_s": median_s(lambda _: box.save()),
            "block_s": median_s(lambda turn: box.do(f"as player0 setblock {490 + turn} 64 490 brick")),
            "plant_s": median_s(partial(set_pump, "unit0_0")),
            "channel_s": median_s(partial(set_pump, "unit0_2")),
        }
