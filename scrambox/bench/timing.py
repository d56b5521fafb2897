"""Timing that several probes share."""

import statistics
import time
from collections.abc import Callable

from scrambox import Sandbox

BATCHES = 9
BATCH_TICKS = 20_000


def wall_s(work: Callable[[], object]) -> float:
    began_s = time.perf_counter()
    work()
    return time.perf_counter() - began_s


def cpu_s(work: Callable[[], object], times: int = 1) -> float:
    began_s = time.process_time()
    for _ in range(times):
        work()
    return time.process_time() - began_s


def added_tick_s(box: Sandbox, bare: Sandbox) -> float:
    """Return how much longer a tick takes in one world than in its twin. They take turns, to meet the same noise."""
    ticks = 5 * BATCH_TICKS
    extra_s = (cpu_s(lambda: box.run(ticks=ticks)) - cpu_s(lambda: bare.run(ticks=ticks)) for _ in range(BATCHES))
    return statistics.median(extra_s) / ticks
