"""The schedule as one compiled loop. Calling each kernel from Python would cost more than most of them take."""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np

from components.guards import Guard
from systems.schedule import SCHEDULE
from world.kernel_cache import cache_folder
from world.pools import pool_parameters
from world.rows import new_rows
from world.system import KernelSystem

_KERNELS = [system.kernel if isinstance(system, KernelSystem) else system.has_work for system in SCHEDULE]

POOLS = list(dict.fromkeys(kind for function in _KERNELS for kind, _ in pool_parameters(function)))
"""The pools that the loop takes, after its count of ticks, its guards and the memory that they look at."""
WHOLE_TICK = -1


def loop_source(without: tuple[str, ...] = ()) -> str:
    """Write the loop. It returns the ticks that it finished, and the system that must run in Python, if one must."""
    lines = ["from world.guard_check import any_guard_fires", "from world.kernel import kernel"]
    lines += [f"from {function.__module__} import {function.__name__}" for function in _KERNELS]
    lines += ["@kernel", f"def run_ticks(ticks, guards, memory, {', '.join(kind.pool for kind in POOLS)}):"]
    lines += ["    for done in range(ticks):"]
    for stage, (system, function) in enumerate(zip(SCHEDULE, _KERNELS, strict=True)):
        if system.name in without:
            continue
        arguments = (kind.pool if whole else f"{kind.pool}[0]" for kind, whole in pool_parameters(function))
        call = f"{function.__name__}({', '.join(arguments)})"
        lines.append(f"        {call if isinstance(system, KernelSystem) else f'if {call}: return done, {stage}'}")
    lines += [f"        if any_guard_fires(guards, memory): return done + 1, {WHOLE_TICK}"]
    return "\n".join([*lines, f"    return ticks, {WHOLE_TICK}", ""])


@cache
def fused_loop(without: tuple[str, ...] = ()) -> Callable[..., tuple[int, int]]:
    """Compile the loop, or load it. The result checks no types, which saves most of the cost of a call.

    The benchmark leaves systems out, to learn what they cost.
    """
    source = loop_source(without)
    name = f"scrambox_loop_{hashlib.sha256(source.encode()).hexdigest()[:16]}"
    # The kernel cache needs a file, from whose imports it learns what the loop depends on.
    path = cache_folder() / f"{name}.py"
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False, encoding="utf-8") as partial:
        partial.write(source)
    Path(partial.name).replace(path)
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, path, "exec"), vars(module))
    examples: list[Any] = [0, new_rows(Guard, 0), np.zeros(0, np.int64), *(new_rows(kind, 0) for kind in POOLS)]
    loop: Callable[..., tuple[int, int]] = module.run_ticks.compile(tuple(map(numba.typeof, examples)))
    return loop
