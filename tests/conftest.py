"""What holds for the whole run. A test marked `graphics` skips without Xvfb and GL, and fails without them in CI."""

import ctypes.util
import gc
import os
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

from dev import OTHER_PROCESSOR
from tests.child import in_a_child
from world.collector import collect_seldom

collect_seldom()
# Numba reads this once, when it is first imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# The workers fill the cores already, so pools of threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("LP_NUM_THREADS", "0")
# Container images often forbid bytecode, and each of the many child processes would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool"}
LIBRARIES = {"EGL": "libegl1", "GL": "libgl1", "GLX_mesa": "libglx-mesa0", "fontconfig": "libfontconfig1"}


@cache
def missing_graphics_packages():
    programs = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    return programs + [package for library, package in LIBRARIES.items() if not ctypes.util.find_library(library)]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("graphics") and (missing := missing_graphics_packages()):
        reason = f"needs these system packages (Debian's names): {' '.join(missing)}"
        if os.environ.get("CI", "").casefold() in ("true", "1"):
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)


def pytest_collection_finish():
    """Spare the collector from going through all modules and tests again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _remembered_steady_states():
    from tests.commissioning import remember_steady_states  # It imports numba.

    with pytest.MonkeyPatch.context() as patch:
        remember_steady_states(patch)
        yield


@pytest.fixture(scope="session")
def replay_on_another_processor():
    """Do `replay_to_end` in a process without fused multiply-add or wide vectors. It has kernels of its own."""
    from tests.saves.worlds import replay_to_end  # It imports numba.

    with in_a_child(replay_to_end, os.environ | OTHER_PROCESSOR) as replay:
        yield lambda path: tuple(replay(Path(path)))
