"""Running a probe in a process of its own, with bounds checks off and bytecode kept, as an installed copy has it."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

_TIMEOUT_S = 1200


class Unavailable(Exception):
    """This machine cannot give the figure, for the reason in the message."""


def _answer(words: Sequence[str], launcher: Sequence[str], environment: dict[str, str]) -> Any:
    finished = subprocess.run(
        [*launcher, sys.executable, "-P", "-m", "scrambox.bench.probes", *words],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "0", "PYTHONDONTWRITEBYTECODE": "", **environment},
        capture_output=True,
        text=True,
        timeout=_TIMEOUT_S,
    )
    lines = finished.stdout.splitlines()
    if finished.returncode or not lines:
        raise RuntimeError(f"the probe {words[0]} failed:\n{finished.stdout}{finished.stderr}")
    if isinstance(answer := json.loads(lines[-1]), str):
        raise Unavailable(answer)
    return answer


def probe(name: str, launcher: Sequence[str] = (), **environment: str) -> float:
    """Run a function of `probes`, or a `module.function` beside it, and return its figure."""
    return float(_answer([name], launcher, environment))


@cache
def figures(name: str, *arguments: str, **environment: str) -> dict[str, float]:
    """Run one that gives several, once for all the rows that need them."""
    return dict(_answer([name, *arguments], (), environment))
