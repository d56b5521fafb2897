"""What a regulator makes of its sensors."""

import math

from components.declare import NO_ROW, Integers, Rows
from components.sensors import Sensor
from world.kernel import kernel


@kernel
def mean_reading(rows: Integers, sensors: Rows[Sensor]) -> float:
    """Return the mean of those that work, or NaN if none does. Unused places come last."""
    total, count = 0.0, 0
    for row in rows:
        if row == NO_ROW:
            break
        if sensors[row].working:
            total, count = total + sensors[row].reading, count + 1
    return total / count if count else math.nan
