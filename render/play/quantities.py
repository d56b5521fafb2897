"""Numbers as people type them into a field: with a prefix and a unit, in Celsius, or as a percentage."""

import re
from decimal import Decimal

from blocks.catalogue import Block
from blocks.values import Number, Value, show
from components.declare import Position
from components.sensors import Quantity
from render.play.figures import ZERO_CELSIUS_K
from systems.physics.instruments import quantity_of
from systems.view import View
from world.space import neighbours

_QUANTITY = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)\s*(.+)")
_POWERS = {"k": 3, "M": 6, "G": 9}
_PREFIXED = ("Pa", "W")
_OTHER_UNITS = {"Pa": {"bar": 5}, "m": {"mm": -3, "cm": -2}, "m²": {"cm2": -4, "mm2": -6}, "": {"%": -2}}
"""By the unit of the property, each with its power of ten."""
_SETPOINT_UNITS = {
    Quantity.LEVEL: "",  # It comes before flow, whose sensor only helps a level regulator.
    Quantity.LOCAL_POWER: "",
    Quantity.PRESSURE: "Pa",
    Quantity.FLOW: "kg/s",
    **dict.fromkeys((Quantity.MODERATOR, Quantity.FUEL, Quantity.COOLANT, Quantity.FLUID_TEMPERATURE), "K"),
}


def unit_of(view: View, block: Block, position: Position | None, key: str) -> str:
    """A regulator's setpoint is in the unit of its sensors: those that it is wired to, or else touches."""
    if position and block.type.part == "regulator" and key in ("setpoint", "band"):
        for places in (view.wired_to(position), neighbours(position)):
            read = {quantity_of(each) for each in map(view.block, places) if each.type.part == "sensor"}
            if units := [unit for quantity, unit in _SETPOINT_UNITS.items() if quantity in read]:
                return "" if (key, units[0]) == ("band", "K") else units[0]  # A difference is never in Celsius.
    return block.type.properties[key].unit


def plain_number(text: str, unit: str) -> str:
    """Rewrite `7 MPa` or `180 C` as a command takes it. Whatever is not understood is left for that to refuse."""
    if (match := _QUANTITY.fullmatch(text := text.strip())) is None:
        return text
    number, suffix = Decimal(match[1]), _typed(match[2])
    if unit == "K" and suffix in ("C", "°C"):
        return show(float(number + Decimal(str(ZERO_CELSIUS_K))))
    powers = {_typed(unit): 0, **_OTHER_UNITS.get(unit, {})}
    if unit in _PREFIXED:
        powers |= {prefix + ending: power for prefix, power in _POWERS.items() for ending in ("", unit)}
    return show(float(number.scaleb(powers[suffix]))) if suffix in powers else text


def written(value: Value, unit: str) -> str:
    """Write a value with its unit and with every digit, in a form that `plain_number` reads back."""
    if isinstance(value, float) and unit in _PREFIXED:
        for prefix, power in reversed(_POWERS.items()):
            if abs(value) >= 10**power:
                return f"{Decimal(repr(value)).scaleb(-power).normalize():f} {prefix}{unit}"
    return f"{show(value)} {unit}".rstrip()


def written_range(kind: Number, unit: str) -> str:
    """Give the unit once, unless the ends differ in their prefix."""
    low, high = (written(float(end), unit) for end in (kind.low, kind.high))
    return f"{low.removesuffix(f' {unit}') if high.endswith(f' {unit}') or not kind.low else low} to {high}"


def _typed(unit: str) -> str:
    return unit.replace("²", "2").replace("³", "3")
