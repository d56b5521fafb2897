"""The benchmark's rows. A new one is a function here, and a probe if it needs a world."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

_PROBE_TIMEOUT_S = 1200
_STARTS = 5


class Unavailable(Exception):
    """This machine cannot give the figure, for the reason in the message."""


@dataclass(frozen=True)
class Row:
    name: str
    summary: str
    aim: float
    unit: str
    higher_is_better: bool
    measure: Callable[[], float]


ROWS: dict[str, Row] = {}


def row(aim: float, unit: str, higher_is_better: bool = False) -> Callable[[Callable[[], float]], None]:
    """Add a row, named and described by its function."""

    def add(measure: Callable[[], float]) -> None:
        ROWS[measure.__name__] = Row(measure.__name__, measure.__doc__ or "", aim, unit, higher_is_better, measure)

    return add


def probe(name: str, launcher: Sequence[str] = (), **environment: str) -> float:
    """Run a function of `probes`, or a `module.function` beside it, in a new process, and return its figure."""
    finished = subprocess.run(
        [*launcher, sys.executable, "-P", "-m", "scrambox.bench.probes", name],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "0", **environment},
        capture_output=True,
        text=True,
        timeout=_PROBE_TIMEOUT_S,
    )
    lines = finished.stdout.splitlines()
    if finished.returncode or not lines:
        raise RuntimeError(f"the probe {name} failed:\n{finished.stdout}{finished.stderr}")
    answer = json.loads(lines[-1])
    if isinstance(answer, str):
        raise Unavailable(answer)
    return float(answer)


@cache
def _fill_cache() -> None:
    probe("first_tick_time")


def _start_s(**environment: str) -> float:
    began = time.time()
    return probe("first_tick_time", (), **environment) - began


@row(10, "µs")
def pile_tick() -> float:
    """A tick with the pile at power, back to back"""
    return probe("pile_tick_s") * 1e6


@row(50, "µs")
def plant_tick() -> float:
    """A tick with PR-300 at power, back to back"""
    return probe("plant_tick_s") * 1e6


@row(200, "µs")
def reference_tick() -> float:
    """A tick of the reference world: two PR-300s, the channel reactor, a pile and 20 players"""
    return probe("reference_world.reference_tick_s") * 1e6


@row(20, "%")
def fuel_history() -> float:
    """What poisons and burnup add to that tick"""
    return probe("fuel_history_share") * 100.0


@row(1000, "µs")
def large_break_tick() -> float:
    """The mean tick in the first minute after a break of 0.1 m² in PR-300"""
    return probe("large_break_tick_s") * 1e6


@row(1, "ms")
def damage_tick() -> float:
    """A tick in which the damage queue removes its 64 blocks"""
    return probe("damage.damage_tick_s") * 1e3


@row(10, "ms")
def recontraction() -> float:
    """Assembling and contracting PR-300 again, at power, after one edit"""
    return probe("recontraction_s") * 1e3


@row(2, "s")
def commissioning() -> float:
    """Bringing PR-300 to power with commission"""
    return probe("commissioning_s")


@row(1, "µs")
def idle_tick() -> float:
    """A tick with a player and no station, back to back"""
    return probe("idle_tick_s") * 1e6


@row(0.1, "µs")
def frozen_stations() -> float:
    """What 100 frozen stations add to an idle tick"""
    return probe("absence.frozen_tick_s") * 1e6


@row(8, "×", higher_is_better=True)
def heat_stencil() -> float:
    """How much faster a step of 27 warm sections is than the same step in NumPy, on one array"""
    return probe("heat.stencil_speedup")


@row(0.02, "µs")
def settled_field() -> float:
    """What a heat field that has settled adds to an idle tick"""
    return probe("heat.settled_tick_s") * 1e6


@row(10, "%")
def heat_field() -> float:
    """The heat field's share of a tick with PR-300 at power"""
    return probe("heat.plant_share") * 100.0


@row(2, "s")
def warm_start() -> float:
    """From a new process to the first tick of a pile at power"""
    _fill_cache()
    return statistics.median(_start_s() for _ in range(_STARTS))


@row(60, "s")
def cold_compile() -> float:
    """The same start, with no compiled kernels on disk"""
    with tempfile.TemporaryDirectory() as empty:
        return _start_s(SCRAMBOX_CACHE=empty)


@row(2, "s")
def seek() -> float:
    """Opening an hour's recording of PR-300, and going to the worst place in it"""
    return probe("replaying.seek_s")


@row(1000, "× real time", higher_is_better=True)
def replay() -> float:
    """Replaying that whole hour, with every hash checked"""
    return probe("replaying.replay_speed")


def _window_probe(name: str) -> float:
    launcher = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
    return probe(f"window.{name}", launcher if shutil.which("xvfb-run") else (), LIBGL_ALWAYS_SOFTWARE="1")


@row(30, "fps", higher_is_better=True)
def frame_rate() -> float:
    """Frames at 1280x720 on software GL, with PR-300 at power and the panel open"""
    return _window_probe("frames_per_s")


@row(30, "fps", higher_is_better=True)
def control_room() -> float:
    """The same, with the control room open on its mimic"""
    return _window_probe("control_room_frames_per_s")


@row(1, "frames")
def edit_delay() -> float:
    """The most frames from a click until its block shows"""
    return _window_probe("edit_frames")


@row(100, "ms")
def edit_frame() -> float:
    """The time from that click until then"""
    return _window_probe("edit_s") * 1e3


@row(100, "× real time", higher_is_better=True)
def fast_forward() -> float:
    """Game time in that window, when it runs as fast as it can"""
    return _window_probe("fast_forward")


@row(500, "MB")
def peak_memory() -> float:
    """Resident memory over an hour of the pile at power, a save and a replay, without a window"""
    _fill_cache()
    return probe("peak_bytes") / 1e6


@row(1, "× scipy")
def flood_fill() -> float:
    """A flood fill of 200,000 cells, over the time of scipy.ndimage.label on the same array"""
    return probe("shells.flood_over_scipy")


@row(0.3, "s")
def dome_analysis() -> float:
    """Finding and rating a containment of 87,000 m³"""
    return probe("shells.dome_analysis_s")
