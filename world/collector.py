"""Python's collector of cycles, whose full search holds everything up for a tenth of a second once numba is loaded."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a process that is all ours. Python's own setting would search several times in each import and each edit."""
    gc.set_threshold(50_000)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and few cycles. Counting its objects would only bring on a full search."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
