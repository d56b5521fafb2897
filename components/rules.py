"""The settings that kernels read."""

from components.declare import Row, fixed


class Rules(Row, pool="rules", shared=True):
    """A copy of some settings as numbers, rewritten whenever a setting changes."""

    decay_heat_clock_factor: float = fixed()
    """Physical seconds that the long-lived decay heat groups age in a second of play."""
    burn_factor: float = fixed()
    """How much faster than the slow clock fuel burns."""
    fuel_energy_factor: float = fixed()
    sensor_noise_factor: float = fixed()
    sensor_failure_factor: float = fixed()
    sensors_drift: bool = fixed()
    calibration_days: float = fixed()
    valve_stiction: float = fixed()
    bearing_wear_factor: float = fixed()
    clad_threshold_factor: float = fixed()
    clad_scatter: float = fixed()
    safe_margin_pcm: float = fixed()
    safe_quiet_s: float = fixed()
    work_budget: float = fixed()
    long_steps: bool = fixed()
    shed_load: int = fixed()
    """A `Shedding`."""
    containment_can_fail: bool = fixed()
    allowed_leak_percent_day: float = fixed()
    ignition_wait_s: float = fixed()
    controllers_regulate: bool = fixed()
    insertion_rate_limit_pcm_s: float = fixed()
    disabled_trips: int = fixed()
    """One bit for each `TripReason`."""
    # Each of these is in the unit of its setting.
    high_flux_setpoint: float = fixed()
    short_period_setpoint: float = fixed()
    high_moderator_temperature_setpoint: float = fixed()
    high_outlet_temperature_setpoint: float = fixed()
    high_fuel_temperature_setpoint: float = fixed()
    low_pump_speed_setpoint: float = fixed()
    high_pressure_setpoint: float = fixed()
    low_pressure_setpoint: float = fixed()
    low_flow_setpoint: float = fixed()
    low_dnbr_setpoint: float = fixed()
    low_level_setpoint: float = fixed()
    seismic_setpoint: float = fixed()
    injection_pressure_setpoint: float = fixed()
    rod_block_flux_setpoint: float = fixed()
    rod_block_period_setpoint: float = fixed()
    high_containment_pressure_setpoint: float = fixed()
    injection_containment_pressure_setpoint: float = fixed()
    containment_design_share_setpoint: float = fixed()
    low_flux_setpoint: float = fixed()
    turbine_power_setpoint: float = fixed()
    stepback_power_setpoint: float = fixed()
