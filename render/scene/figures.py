"""Players, as figures of boxes."""

import zlib
from functools import lru_cache

import numpy as np

from render.scene.appearances import Appearances
from render.scene.solids import Solid, box

HEIGHT_M = 1.86

_TEAM_COLOURS = ("#e2572b", "#2f7fd6", "#35a854", "#9b59d0", "#18a7a7", "#d9458f", "#c9a21a", "#7b8794")
_FACE, _DARK, _TROUSERS, _HELMET, _STRIPE = "#d9a679", "#22252b", "#39445a", "#ffd23f", "#e8edf2"
_SHIRT = ""
_SINGLE = (
    (_SHIRT, (0.0, 1.06, 0.0), (0.12, 0.32, 0.23)),
    (_STRIPE, (0.0, 0.98, 0.0), (0.125, 0.035, 0.235)),
    (_FACE, (0.0, 1.55, 0.0), (0.19, 0.17, 0.19)),
    (_HELMET, (0.0, 1.79, 0.0), (0.21, 0.07, 0.21)),
    (_HELMET, (0.05, 1.71, 0.0), (0.28, 0.015, 0.23)),
)
_PAIRED = (
    (_TROUSERS, (0.0, 0.43, 0.12), (0.11, 0.31, 0.105)),
    (_DARK, (0.03, 0.06, 0.12), (0.15, 0.06, 0.11)),
    (_SHIRT, (0.0, 1.12, 0.32), (0.09, 0.26, 0.08)),
    (_FACE, (0.0, 0.79, 0.32), (0.07, 0.07, 0.07)),
    (_DARK, (0.19, 1.58, 0.08), (0.005, 0.035, 0.025)),
)
"""The colour, middle and half size of each box. The figure stands at the origin, and faces east."""


@lru_cache(maxsize=len(_TEAM_COLOURS))
def _figure(appearances: Appearances, shirt: str) -> Solid:
    mirrored = [(colour, (x, y, -z), half_m) for colour, (x, y, z), half_m in _PAIRED]
    solid = np.concatenate(
        [
            box(middle, half_m, (appearances.plain_tile(colour or shirt),) * 6)
            for colour, middle, half_m in (*_SINGLE, *_PAIRED, *mirrored)
        ]
    )
    solid[:, 3:5] = 0.5
    return solid


def figure(appearances: Appearances, team: str) -> Solid:
    """A team's members wear one colour."""
    return _figure(appearances, _TEAM_COLOURS[zlib.crc32(team.casefold().encode()) % len(_TEAM_COLOURS)])
