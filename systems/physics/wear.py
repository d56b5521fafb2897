"""The laws by which sensors and bearings age. docs/settings.md has their sources."""

from components.clock import SLOW_CLOCK_FACTOR, Clock
from components.drives import Drive, DriveKind
from components.rules import Rules
from components.sensors import Quantity, Sensor
from components.upkeep import Bearing
from world.chance import Purpose, uniform
from world.exact import log, power
from world.kernel import fragment, kernel

HOURS_A_SECOND = SLOW_CLOCK_FACTOR / 3600.0
"""The physical hours in a second of play."""

# Failures an hour of sensors with their transmitters, from memory of NUREG/CR-6928.
FLOW_AND_LEVEL_FAILURES_PER_H = 1.0e-7
PRESSURE_FAILURES_PER_H = 8.2e-7
OTHER_FAILURES_PER_H = 8.4e-7
"""Its figure for temperature, which we also give to the kinds that it does not list."""
DRIFT_ALLOWANCE = 0.5
"""The most that a sensor drifts in a calibration interval, over its grade's error. An estimate."""
MOST_DRIFT = 0.05

RATING_LIFE_H = 100_000.0
"""L10, which nine bearings in ten outlast. From memory, the least that makers advise for power stations."""
WEIBULL_SLOPE = 1.5
SURE_SHARE = 0.05
"""No bearing spalls before this share of L10. With the slope, it gives ISO 281's factors for reliability."""
SPALLING_H = 0.3 * RATING_LIFE_H
"""From the first spall to seizure. An estimate."""
SMOOTH_M_S = 1.8e-3
SEIZING_M_S = 18e-3
"""Vibration at rated speed, as a root mean square. Both are estimates."""


@fragment
def _failures_per_h(quantity: Quantity) -> float:
    if quantity == Quantity.FLOW or quantity == Quantity.LEVEL:
        return FLOW_AND_LEVEL_FAILURES_PER_H
    if quantity == Quantity.PRESSURE or quantity == Quantity.CONTAINMENT:
        return PRESSURE_FAILURES_PER_H
    return OTHER_FAILURES_PER_H


@kernel
def age_sensor(clock: Clock, rules: Rules, sensor: Sensor) -> None:
    """Give a sensor a second of service."""
    age = sensor.age
    if age.life_h == 0.0:
        luck = uniform(clock.seed, sensor.id, age.renewals, Purpose.SENSOR_FAILURE.value)
        age.life_h = -log(luck) / _failures_per_h(sensor.quantity)
        lean = 2.0 * uniform(clock.seed, sensor.id, age.renewals, Purpose.SENSOR_DRIFT.value) - 1.0
        age.drift_rate = lean * DRIFT_ALLOWANCE * sensor.error_share
    age.served_h += rules.sensor_failure_factor * HOURS_A_SECOND
    if rules.sensors_drift:
        age.intervals += HOURS_A_SECOND / (24.0 * rules.calibration_days)
        age.drift = min(max(age.drift_rate * age.intervals, -MOST_DRIFT), MOST_DRIFT)


@fragment
def has_bearings(drive: Drive) -> bool:
    return not (drive.kind == DriveKind.VALVE or drive.kind == DriveKind.RELIEF or drive.kind == DriveKind.HEATER)


@fragment
def shaft_speed(drive: Drive) -> float:
    """Return a share of the rated speed. A turbine keeps step with the grid, however far its governor is open."""
    return 1.0 if drive.kind == DriveKind.TURBINE and drive.position > 0.0 else drive.position


@kernel
def fatigue_life_h(reliability: float) -> float:
    """Return the time that a share of all bearings outlast."""
    return RATING_LIFE_H * (SURE_SHARE + (1.0 - SURE_SHARE) * power(log(reliability) / log(0.9), 1.0 / WEIBULL_SLOPE))


@kernel
def wear_bearing(clock: Clock, rules: Rules, drive: Drive) -> None:
    """Count a second's revolutions."""
    bearing = drive.bearing
    if has_bearings(drive) and drive.position > 0.0:
        if bearing.fatigue_h == 0.0:
            luck = uniform(clock.seed, drive.id, bearing.renewals, Purpose.BEARING_WEAR.value)
            bearing.fatigue_h = fatigue_life_h(luck)
        bearing.run_h += rules.bearing_wear_factor * HOURS_A_SECOND * shaft_speed(drive)


@fragment
def spalled_share(bearing: Bearing) -> float:
    """Return how far a bearing is on its way from the first spall to seizure."""
    return min(max((bearing.run_h - bearing.fatigue_h) / SPALLING_H, 0.0), 1.0)


@fragment
def rated_vibration_m_s(bearing: Bearing) -> float:
    """Return the vibration at rated speed. A spall grows in proportion to the pounding that it causes."""
    share = spalled_share(bearing)
    return SMOOTH_M_S * power(SEIZING_M_S / SMOOTH_M_S, share) if share > 0.0 else SMOOTH_M_S
