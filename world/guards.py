"""Stopping the compiled loop when a watched field leaves its range."""

import math

from components.guards import Guard
from world.pools import PackedPools
from world.rows import columns_of
from world.tags import Cell

_ROUNDING = 1e-14
"""A tag may round differently from its scaled field, so ranges are narrowed by this share."""


def aim_guard(guard: Guard, live: PackedPools, cell: Cell, low: float | None, high: float | None) -> None:
    guard.word = live.word_index(cell.kind, cell.row, cell.field)
    guard.any_change, guard.bits = low is None and high is None, live.memory[guard.word]
    guard.is_float, guard.scale = columns_of(cell.kind)[cell.field].is_float, cell.scale
    guard.low = -math.inf if low is None else low * (1.0 + math.copysign(_ROUNDING, low))
    guard.high = math.inf if high is None else high * (1.0 - math.copysign(_ROUNDING, high))
