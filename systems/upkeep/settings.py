"""The rows of the difficulty presets that are about ageing and help."""

from blocks.values import Flag, Number
from world.settings import Setting

SENSOR_FAILURES = Setting(
    "sensor.failure_multiplier",
    Number(0, 1e9),
    1.0,
    "Scales how often sensors fail by themselves.",
    by_preset={"TRAINING": 0.0, "HARDCORE": 3.0},
    rule="sensor_failure_factor",
)
SENSOR_DRIFT = Setting(
    "sensor.drift", Flag(), True, "Whether sensors drift.", by_preset={"TRAINING": False}, rule="sensors_drift"
)
CALIBRATION = Setting(
    "sensor.calibration_days",
    Number(1e-3, 1e5, "physical days"),
    540.0,
    "How long sensors take to drift through their allowance, after which calibration is due.",
    by_preset={"HARDCORE": 15.0},
    rule="calibration_days",
)
STICTION = Setting(
    "valve.stiction",
    Number(0, 0.5),
    0.0,
    "The share of its stroke by which a control valve's demand must differ before its stem moves.",
    by_preset={"HARDCORE": 0.02},
    rule="valve_stiction",
)
BEARING_WEAR = Setting(
    "bearing.wear_multiplier",
    Number(0, 1e9),
    20.0,
    "Scales how fast the bearings of pumps, fans and turbines wear.",
    by_preset={"TRAINING": 0.0, "HARDCORE": 40.0},
    rule="bearing_wear_factor",
)
POWER_REGULATOR = Setting(
    "controller.power_regulator",
    Flag(),
    False,
    "Whether each reactor controller has a built-in power regulator.",
    by_preset={"TRAINING": True},
    rule="controllers_regulate",
)

SETTINGS = (SENSOR_FAILURES, SENSOR_DRIFT, CALIBRATION, STICTION, BEARING_WEAR, POWER_REGULATOR)
