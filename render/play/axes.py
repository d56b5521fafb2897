"""The scale on which an instrument's readings are plotted."""

import math

from components.declare import Vector
from render.play.figures import ZERO_CELSIUS_K
from render.play.meters import Meter

_LEAST_SHARE = 0.05
"""Of the reading, for a meter whose size depends on the plant's."""


def limits(meter: Meter, values: Vector) -> tuple[float, float]:
    """Choose a scale that holds all the readings, with a margin."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    least = max(meter.least_span, _LEAST_SHARE * abs(high) * (meter.unit in ("W", "kg/s") or not meter.least_span))
    middle, reach = (low + high) / 2, max(0.6 * (high - low), least / 2) or 1.0
    return middle - reach, middle + reach


def round_marks(low: float, high: float, unit: str) -> list[float]:
    """Choose two or a few more values on a scale that are round as a meter shows them."""
    zero = ZERO_CELSIUS_K * (unit == "K")
    decade = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(factor * decade for factor in (1, 2, 2.5, 5, 10) if factor * decade > (high - low) / 4)
    return [
        zero + count * step for count in range(math.ceil((low - zero) / step), math.floor((high - zero) / step) + 1)
    ]
