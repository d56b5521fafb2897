"""Seeking in, and replaying, an hour of PR-300 at power."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from components.clock import TICK_S, TICKS_PER_SECOND
from saves.recorder import SNAPSHOT_TICKS
from saves.world_file import WorldFile
from scrambox import Recording, Sandbox

_HOUR_S = 3600
_STROLL_S = 5


@contextmanager
def _recorded_hour() -> Iterator[Path]:
    """Its owner walks about, and moves a bank of rods each minute."""
    with tempfile.TemporaryDirectory() as folder:
        with Sandbox.new(seed=1, path=(path := Path(folder, "hour.world"))) as box:
            for line in ("join owner", "as owner paste pr300 16 64 16 name=unit", "as owner commission unit power"):
                box.do(line)
            for second in range(0, _HOUR_S, _STROLL_S):
                box.do(f"as owner tp {second % 13} 64 {second % 7}")
                if second % 60 == 0:
                    box.do(f"as owner rods unit {0.02 * (second % 120 == 0)} bank=1")
                box.run(_STROLL_S)
            if not float(box["unit.model.fission"]) > 0.9:
                raise RuntimeError("the plant did not stay at power")
        yield path


def seek_s() -> float:
    """The slowest of opening the file and going to the last tick before a snapshot, which is as far as can be."""
    with _recorded_hour() as path:
        return max(
            _seconds_to(path, tick - 1)
            for tick in range(SNAPSHOT_TICKS, _HOUR_S * TICKS_PER_SECOND + 1, SNAPSHOT_TICKS)
        )


def _seconds_to(path: Path, tick: int) -> float:
    began_s = time.perf_counter()
    with Recording.open(path) as recording:
        recording.seek(ticks=tick)
        return time.perf_counter() - began_s


def replay_speed() -> float:
    with _recorded_hour() as path:
        began_s = time.perf_counter()
        with Recording.open(path) as recording:
            recording.run(_HOUR_S)
            return recording.tick * TICK_S / (time.perf_counter() - began_s)


def recording_bytes() -> float:
    """The size of that hour's file, less that of its snapshots."""
    with (
        _recorded_hour() as path,
        closing(sqlite3.connect(path)) as database,
        closing(WorldFile.private_copy(path)) as file,
    ):
        query = "SELECT length(data) FROM content WHERE digest = ?"
        states = {snapshot.state for snapshot in file.snapshots()}
        return float(path.stat().st_size - sum(database.execute(query, (each,)).fetchone()[0] for each in states))
