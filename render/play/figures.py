"""Numbers as instruments show them."""

import math

from blocks.values import Value, show
from components.clock import TICKS_PER_SECOND

_PREFIXES = {-3: "n", -2: "µ", -1: "m", 0: "", 1: "k", 2: "M", 3: "G", 4: "T", 5: "P"}
ZERO_CELSIUS_K = 273.15


def figure(value: Value | None, unit: str = "") -> str:
    """Write a reading with its unit, which may get a prefix. Temperatures are in Celsius, and a dead one reads 0 K."""
    if value is None:
        return "no sensor"
    if not isinstance(value, float):
        return f"{show(value)} {unit}".rstrip()
    unit = unit.removeprefix("1")
    if math.isnan(value):
        return "FAULT"
    if math.isinf(value):
        return "∞"
    if unit == "K":
        return f"{value - ZERO_CELSIUS_K:.1f} °C" if value else "no signal"
    if unit == "Pa" and abs(value) >= 999.5e3:
        return f"{value / 1e6:.2f} MPa"
    if unit in ("W", "Pa", "Sv", "Sv/h", "Bq", "Bq/m²") and value:
        value = float(f"{value:.3g}")
        thousands = min(max(math.floor(math.log10(abs(value)) / 3), min(_PREFIXES)), max(_PREFIXES))
        value, unit = value / 1000.0**thousands, _PREFIXES[thousands] + unit
    if unit == "%":
        value = round(value, 3) + 0.0  # An empty vessel keeps a trace, which is no reading.
    digits = f"{value:,.0f}" if 99.95 <= abs(value) < 1e8 else f"{value:.3g}"
    return f"{digits} {unit}".rstrip()


def spell_setpoints(setpoints: str) -> str:
    """Give a trip's limits, such as "603 K, 653 K", as the meters do."""
    pieces = (each.partition(" ") for each in setpoints.split(", ") if each)
    return ", ".join(figure(float(number), unit) for number, _, unit in pieces)


def clock_time(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
