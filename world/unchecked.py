"""Calling a system's kernel from Python. Finding the type of each pool would take longer than most of them run."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numba

from world.pools import Pools


def bind(kernel: Callable[..., Any], pools: Pools) -> Callable[[], Any]:
    """Return a call of a kernel on some pools, each of which must hold rows of just the kind that it is kept under."""
    return partial(_entry(kernel), *pools.arguments_for(kernel))


@cache
def _entry(kernel: Any) -> Any:
    if numba.config.DISABLE_JIT:
        return kernel
    return kernel.compile(tuple(map(numba.typeof, Pools().arguments_for(kernel))))
