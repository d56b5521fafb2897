"""Setpoints, and the rule for outsiders' scrams."""

from blocks.values import Choices, Number, Value
from components.protection import Function, TripReason
from world.settings import Setting


def _trip_bits(names: Value) -> int:
    return sum(1 << TripReason[name] for name in str(names).split(",") if name)


def _setpoint(name: str, kind: Number, default: float, summary: str) -> Setting:
    return Setting(f"protection.{name}", kind, default, summary, rule=f"{name}_setpoint")


DISABLED = Setting(
    "protection.disabled",
    Choices.of(reason.name for reason in TripReason if reason not in (TripReason.NONE, TripReason.MANUAL)),
    "",
    "Trips that never act, separated by commas.",
    rule="disabled_trips",
    as_rule=_trip_bits,
)

_POWER, _PERIOD, _HEAT = Number(0.01, 10, "× rated"), Number(0.1, 100, "s"), Number(300, 3000, "K")
_SHARE, _INDOORS = Number(0, 1, "× nominal"), Number(102e3, 10e6, "Pa")
SETPOINTS = {
    Function[name.upper()]: _setpoint(name, kind, default, summary)
    for name, kind, default, summary in (
        ("high_flux", _POWER, 1.07, "HIGH_FLUX trips above this."),
        ("short_period", _PERIOD, 10.0, "SHORT_PERIOD trips below this."),
        (
            "high_moderator_temperature",
            _HEAT,
            653.15,
            "HIGH_COOLANT_TEMP trips above this in the moderator, 20 K short of where graphite burns in air.",
        ),
        ("high_outlet_temperature", Number(0, 1000, "K"), 10.0, "HIGH_COOLANT_TEMP trips this far above nominal."),
        ("high_fuel_temperature", _HEAT, 723.15, "HIGH_FUEL_TEMP trips above this."),
        ("low_pump_speed", Number(0, 1, "× rated"), 0.93, "LOSS_OF_DRIVE_POWER trips with a main pump below this."),
        ("high_pressure", Number(1, 10, "× nominal"), 1.071, "HIGH_PRIMARY_PRESSURE trips above this."),
        ("low_pressure", _SHARE, 0.884, "LOW_PRIMARY_PRESSURE trips below this."),
        ("low_flow", _SHARE, 0.9, "LOW_COOLANT_FLOW trips with any loop below this."),
        ("low_dnbr", Number(0, 10), 1.45, "LOW_DNBR trips below this."),
        ("low_level", Number(0, 1, "× narrow range"), 0.25, "LOW_SG_LEVEL trips with any boiler or drum below this."),
        ("seismic", Number(0.001, 10, "g"), 0.1, "SEISMIC trips above this."),
        ("injection_pressure", _SHARE, 0.8065, "Safety injection starts below this."),
        ("rod_block_flux", _POWER, 1.04, "Rods cannot be withdrawn above this."),
        ("rod_block_period", _PERIOD, 20.0, "Rods cannot be withdrawn below this."),
        ("high_containment_pressure", _INDOORS, 130e3, "HIGH_CONTAINMENT_PRESSURE trips above this."),
        ("injection_containment_pressure", _INDOORS, 130e3, "Safety injection starts with the containment above this."),
    )
}
LOW_FLUX = _setpoint("low_flux", _POWER, 0.25, "HIGH_FLUX trips above this in a start-up, if the cabinet says so.")
TURBINE_POWER = _setpoint("turbine_power", _POWER, 0.5, "TURBINE_TRIP acts above this.")
STEPBACK_POWER = _setpoint("stepback_power", _POWER, 0.5, "Losing a main pump cuts the power to this.")
CONTAINMENT_SHARE = _setpoint(
    "containment_design_share",
    Number(0.01, 100, "× design"),
    0.3,
    "A containment's two setpoints are at most this far above ambient.",
)
INSERTION_RATE = Setting(
    "protection.insertion_rate",
    Number(0.01, 1e6, "pcm/s"),
    10.0,
    "A bank of rods that can add reactivity faster is flagged, and withdrawal is blocked sooner.",
    rule="insertion_rate_limit_pcm_s",
)
OUTSIDER_SCRAM_WAIT = Setting(
    "protection.outsider_scram_minutes",
    Number(0, 1440, "min"),
    10.0,
    "How long a player of another team must wait to scram the same station again.",
)
