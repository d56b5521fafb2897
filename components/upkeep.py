"""How far instruments and machines have aged."""

from components.declare import Row, fixed, state


class SensorAge(Row):
    """Hours are physical ones, times the multiplier that was in force."""

    renewals: int = fixed()
    served_h: float = state("sensors")
    life_h: float = state("sensors")
    """Zero until it is drawn, in its first second of service."""
    drift_rate: float = state("sensors")
    """The change of its gain in a calibration interval."""
    intervals: float = state("sensors")
    """How many of those have passed since it was calibrated."""
    drift: float = state("sensors")


class Bearing(Row):
    """Hours are physical ones at rated speed, times the multiplier that was in force."""

    renewals: int = state("drives")
    run_h: float = state("drives")
    fatigue_h: float = state("drives")
    """When it begins to spall. Zero until it is drawn, in its first second of turning."""


class Complaints(Row):
    """How many of a station's parts its standing alarms are about."""

    overdue_sensors: int = fixed()
    rough_bearings: int = fixed()
    failing_bearings: int = fixed()
