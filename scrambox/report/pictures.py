"""Before and after, from one camera.

They are drawn by another process. So this one never loads GL, and outlives a driver that crashes or hangs.
"""

import base64
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from scrambox.report.study import Study
from systems.inquiry.events import Kind
from world.space import Box, positions_in

SIZE = (800, 500)
_PATIENCE_S = 300
"""For each pair."""
_HARMS = (Kind.ACCIDENT, Kind.DAMAGE, Kind.RELEASE)


@dataclass
class Pair:
    world: Path
    ticks: tuple[int, int]
    station: str | None
    harm: Box | None
    images: Sequence[str] = ()
    """As data URLs."""
    trouble: str = ""
    """Why there are none."""


def plan_pair(world: Path, study: Study) -> Pair | None:
    """Before is the last tick without harm or, if none came, the first in which the station stood."""
    if (land := study.land) is None:
        return None
    harmed_tick = next((each.tick for each in study.events if each.kind in _HARMS), study.first_tick)
    tick, station = max(harmed_tick - 1, study.first_tick), next(iter(study.stations), None)
    harm = land.harm_near(station.info.controller) if station else None
    if not harm and len(land.lost):  # It is far from the station, and more worth seeing.
        return Pair(world, (tick, study.last_tick), None, land.harm_near(positions_in(land.lost[:1])[0]))
    if not station or not (points := station.formed.points()):
        return None
    whole = (when for when, value in points if value >= 0 and station.formed.words[int(value)] == "true")
    return Pair(world, (max(tick, next(whole, points[0][0])), study.last_tick), station.info.name, harm)


def take_pictures(pairs: Sequence[Pair]) -> None:
    with TemporaryDirectory(prefix="scrambox-") as folder:
        outs = [[Path(folder, f"{index}-{side}.png") for side in range(2)] for index in range(len(pairs))]
        orders = [
            (pair.world, dict(zip(paths, pair.ticks, strict=True)), SIZE, pair.station, pair.harm)
            for pair, paths in zip(pairs, outs, strict=True)
        ]
        trouble = _run_photographer(pickle.dumps(orders), len(pairs)) if pairs else ""
        for pair, paths in zip(pairs, outs, strict=True):
            if all(path.exists() for path in paths):
                pair.images = [_as_url(path) for path in paths]
            else:
                excuse = paths[0].with_suffix(".txt")
                pair.trouble = excuse.read_text(encoding="utf-8") if excuse.exists() else trouble


def _run_photographer(orders: bytes, count: int) -> str:
    """Return what to say of any picture that it leaves neither drawn nor excused."""
    # It finds its modules where this process does, and not among the user's files.
    command = [sys.executable, "-P", "-m", "scrambox.report.photographer"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        ended = subprocess.run(command, input=orders, env=environment, capture_output=True, timeout=_PATIENCE_S * count)
    except subprocess.TimeoutExpired:
        return f"drawing took more than {_PATIENCE_S * count} s"
    except OSError as error:
        return f"drawing could not start: {error}"
    last_words = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"drawing ended with status {ended.returncode}{f': {last_words}' if last_words else ''}"


def _as_url(path: Path) -> str:
    stream = io.BytesIO()
    with Image.open(path) as image:
        image.convert("RGB").save(stream, "JPEG", quality=80, optimize=True)
    return f"data:image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}"
