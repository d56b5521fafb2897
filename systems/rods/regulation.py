"""Holding a flux with rods. Their speed follows the error, which the prompt jump turns into a first-order response."""

import math

from components.clock import TICK_S
from components.declare import Rows
from components.plant import Plant
from components.protection import Protection
from components.rods import RodRegulator
from components.rules import Rules
from components.sensors import Sensor, Signal
from systems.physics.mean_reading import mean_reading
from systems.physics.trips import STEPBACK_MARGIN, is_latched
from world.kernel import fragment, kernel

APPROACH_S = 10.0
"""The time constant with which the reference closes on the level."""
MOST_GROWTH_PER_S = 1.0 / 60.0
MOST_LEAD = 0.02
"""The reference waits this far ahead of a reading that cannot keep up, so that no withdrawal is stored up."""
MOST_SAG = 0.1
"""A reading that falls further takes the reference down with it."""
FILTER_S = 0.25
TREND_S, TREND_GAIN = 2.0, 2.0
"""A tilt has little prompt jump and is seen late, so a region's weight is led by its change over the last seconds."""
STOPPING_SHARE = 0.25
"""Rods that have begun to move go on until the error is this share of the dead band."""


@kernel
def steer(regulators: Rows[RodRegulator], rules: Rules, plant: Plant, sensors: Rows[Sensor]) -> None:
    """Give the steps of one station's regulators. A region that runs hotter than the others makes its own read high."""
    total, regions = 0.0, 0
    for regulator in regulators:
        local = mean_reading(regulator.detectors, sensors) if regulator.level > 0.0 else 0.0
        if local > 0.0:
            total, regions = total + local, regions + 1
    for regulator in regulators:
        if regulator.level > 0.0:
            local = mean_reading(regulator.detectors, sensors)
            weight = local * regions / total if local > 0.0 else 1.0
            slow = regulator.slow_weight if regulator.reference else weight
            regulator.slow_weight = slow + (weight - slow) * TICK_S / TREND_S
            weight = max(weight + TREND_GAIN * (weight - slow), 0.5 * weight)
            _act(regulator, rules, plant.protection, weight * _reading(regulator, plant, sensors))


@fragment
def _act(regulator: RodRegulator, rules: Rules, protection: Protection, reading: float) -> None:
    """A trip turns a regulator off, and so does the loss of its sensors."""
    is_allowed = regulator.id != 0 or rules.controllers_regulate != 0
    if is_latched(protection) or protection.breakers_open or not (reading > 0.0 and is_allowed):
        regulator.level = 0.0
    elif protection.stepback:
        regulator.level = min(regulator.level, STEPBACK_MARGIN * rules.stepback_power_setpoint)
    if regulator.level == 0.0 or not regulator.running or protection.stepback_release:
        regulator.reference = regulator.error = regulator.step = 0.0
        return
    _lead(regulator, reading)
    regulator.error += (reading / regulator.reference - 1.0 - regulator.error) * TICK_S / FILTER_S
    threshold = regulator.dead_band * (STOPPING_SHARE if regulator.step * regulator.error > 0.0 else 1.0)
    is_blocked = protection.rod_block and regulator.error < 0.0
    moves = abs(regulator.error) > threshold and not is_blocked
    regulator.step = regulator.gain_per_s * regulator.error * TICK_S if moves else 0.0


@fragment
def _reading(regulator: RodRegulator, plant: Plant, sensors: Rows[Sensor]) -> float:
    if regulator.id:
        return mean_reading(regulator.sensors, sensors)
    return plant.panel.power_w if plant.panel.serving[Signal.POWER.value] else math.nan


@fragment
def _lead(regulator: RodRegulator, reading: float) -> None:
    """Move the reference towards the level, from the reading at which the regulator took over."""
    reference, goal = regulator.reference or reading, regulator.level * regulator.setpoint
    growth_per_s = min(max((goal / reference - 1.0) / APPROACH_S, -MOST_GROWTH_PER_S), MOST_GROWTH_PER_S)
    lead = 1.0 + MOST_LEAD + regulator.dead_band
    if reference < lead * reading if growth_per_s > 0.0 else reading < lead * reference:
        reference *= 1.0 + growth_per_s * TICK_S
    regulator.reference = min(reference, (lead + MOST_SAG) * reading)
