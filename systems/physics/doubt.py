"""What a station's instruments leave unknown. Each function takes its own sensors, of which some must serve."""

import math

from components.declare import Rows
from components.sensors import Sensor, Signal
from world.kernel import kernel

SHAPE_ERRORS = 25.0
"""A flux sensor sees the peak of the power's shape this many times worse than its total: to 10 % if it is standard."""


@kernel
def doubt(sensors: Rows[Sensor], signal: Signal) -> float:
    """Return the error of a signal as a share, which for n like sensors is that of one over √n."""
    weight = 0.0
    for sensor in sensors:
        if sensor.signal == signal and sensor.working and not sensor.bypassed:
            weight += 1.0 / (sensor.error_share * sensor.error_share)
    return 1.0 / math.sqrt(weight)


@kernel
def shape_doubt(sensors: Rows[Sensor]) -> float:
    """Return the error of the peak power as a share. Where an in-core detector watches, its own error counts."""
    outside = SHAPE_ERRORS * doubt(sensors, Signal.POWER)
    error = outside
    for sensor in sensors:
        if sensor.watched_share > 0.0 and sensor.working:
            error -= sensor.watched_share * max(outside - sensor.error_share, 0.0)
    return error
