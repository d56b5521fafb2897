"""The benchmark's rows. A new one is a function here, and a probe if it needs a world."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from scrambox.bench.launching import Unavailable, figures, probe

_STARTS = 5


@dataclass(frozen=True)
class Row:
    name: str
    summary: str
    aim: float | None
    """None where the aim is the baseline."""
    unit: str
    higher_is_better: bool
    measure: Callable[[], float]
    baseline: tuple[str, Callable[[], float]] | None = None
    """What it is set beside, and how that is measured, in the same unit."""


ROWS: dict[str, Row] = {}


def row(aim: float, unit: str, higher_is_better: bool = False) -> Callable[[Callable[[], float]], None]:
    """Add a row, named and described by its function."""

    def add(measure: Callable[[], float]) -> None:
        ROWS[measure.__name__] = Row(measure.__name__, measure.__doc__ or "", aim, unit, higher_is_better, measure)

    return add


@cache
def _fill_cache() -> None:
    probe("first_tick_time")


def _start_s(**environment: str) -> float:
    began = time.time()
    return probe("first_tick_time", (), **environment) - began


def _figure(name: str, key: str, scale: float, *arguments: str) -> Callable[[], float]:
    def measure() -> float:
        if sys.platform == "win32" and name in ("growth.reactors", "growth.long_run"):
            raise Unavailable("memory is measured on Linux and macOS only")
        return figures(name, *arguments)[key] * scale

    return measure


def _add_ticks(world: str, what: str, mean_us: float, limit_us: float) -> None:
    """Add the rows of one world's ticks. The limit is what no tick should pass."""
    figure = partial(_figure, f"ticks.{world}")
    uncompiled = "the same code uncompiled", figure("uncompiled_s", 1e6)
    for name, summary, aim, key in (
        ("tick", f"The mean tick of {what}, back to back", mean_us, "mean_s"),
        ("restless", "The same with no long steps, as in a transient", limit_us, "restless_s"),
        ("p99", "The 99th percentile, with a call for each tick", limit_us, "slowest_s"),
        ("paced", "The mean at 20 ticks a second", limit_us, "paced_s"),
    ):
        ROWS[f"{world}_{name}"] = Row(f"{world}_{name}", summary, aim, "µs", False, figure(key, 1e6), uncompiled)
    ROWS[f"{world}_heat"] = Row(
        f"{world}_heat", "Block heat's share of the mean", 10, "%", False, figure("heat_share", 100)
    )


def _add_growth(name: str, summary: str, probe_name: str, size: int, key: str = "time_s", unit: str = "ms") -> None:
    """Add a row for a large size. Its baseline is ten times the figure for a tenth of that size."""
    scale = {"ms": 1e3, "s": 1.0, "MB": 1e-6}[unit]
    large, small = (
        _figure(f"growth.{probe_name}", key, *each) for each in ((scale, str(size)), (10 * scale, str(size // 10)))
    )
    ROWS[name] = Row(name, summary, None, unit, False, large, ("ten times a tenth of it", small))


_add_ticks("pile", "the pile at power", 10, 150)
_add_ticks("plant", "PR-300 at power", 25, 150)
_add_ticks("reference", "two PR-300s, the channel reactor, a pile and 20 players", 142, 2000)
_add_growth("many_reactors", "A tick of 40 reactors: the reference world's, on ten sites", "reactors", 40)
_add_growth("many_reactors_memory", "What they add to the peak memory", "reactors", 40, "bytes", "MB")
_add_growth("large_network", "A tick of the largest network: 4,096 blocks, nearly each a node", "network", 4096)
_add_growth("many_sections", "A step of 1,000 warm sections", "sections", 1000)
_add_growth("many_players", "A second in which each of 200 players takes a step", "players", 200)
_add_growth("long_log", "Recording and replaying a day with a command each second", "log", 86_400, unit="s")
for _name, _summary in (
    ("save", "A snapshot of the reference world"),
    ("block", "Placing a plain block there"),
    ("plant", "Changing a block of a PR-300 there"),
    ("channel", "Changing a block of the channel reactor there"),
):
    ROWS[f"{_name}_stall"] = Row(
        f"{_name}_stall", _summary, 100, "ms", False, _figure("ticks.stalls", f"{_name}_s", 1e3)
    )
ROWS["reference_memory"] = Row(
    "reference_memory",
    "The peak resident size after an hour of the reference world",
    600,
    "MB",
    False,
    _figure("growth.long_run", "bytes", 1e-6),
    ("after ten minutes", _figure("growth.long_run", "early_bytes", 1e-6)),
)


@row(20, "MB")
def recording_size() -> float:
    """An hour's recording of PR-300, snapshots apart"""
    return probe("replaying.recording_bytes") / 1e6


@row(0.3, "s")
def help_time() -> float:
    """scrambox --help, in a new process"""
    command = [sys.executable, "-P", "-m", "scrambox", "--help"]
    return statistics.median(timeit.repeat(lambda: subprocess.run(command, capture_output=True, check=True), number=1))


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


@row(2, "s")
def warm_start() -> float:
    """From a new process to the first tick of a pile at power"""
    _fill_cache()
    return statistics.median(_start_s() for _ in range(_STARTS))


@row(180, "s")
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


@row(1, "× scipy")
def flood_fill() -> float:
    """A flood fill of 200,000 cells, over the time of scipy.ndimage.label on the same array"""
    return probe("shells.flood_over_scipy")


@row(0.3, "s")
def dome_analysis() -> float:
    """Finding and rating a containment of 87,000 m³"""
    return probe("shells.dome_analysis_s")
