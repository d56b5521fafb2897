"""The instruments that the reactor panel can show."""

from typing import NamedTuple

from blocks.values import Value
from render.play.figures import figure


class Meter(NamedTuple):
    name: str
    tag: str
    unit: str
    """The tag's own, or % for a share."""
    least_span: float = 0.0
    """A trend covers at least this much, so that noise does not look like a transient."""

    def show(self, value: Value | None) -> str:
        return figure(100.0 * value if self.unit == "%" and isinstance(value, float) else value, self.unit)


POWER = Meter("POWER", "core.power", "W")
PERIOD = Meter("PERIOD", "core.period", "s")
NEUTRONS = (POWER, PERIOD, Meter("COUNT RATE", "core.count_rate", "/s"))
HEAT = tuple(Meter(part.upper(), f"core.{part}_temperature", "K", 5.0) for part in ("fuel", "moderator", "coolant"))
PLANT = (
    Meter("PRESSURE", "core.pressure", "Pa", 2e5),
    Meter("FLOW", "core.flow", "kg/s", 1.0),
    Meter("DNBR", "core.dnbr", "", 0.5),
    Meter("COLD LEG", "core.inlet_temperature", "K", 5.0),
    Meter("HOT LEG", "core.outlet_temperature", "K", 5.0),
    Meter("PUMP SPEED", "core.pump_speed", "%", 0.1),
    Meter("PRESSURIZER", "core.pressurizer_level", "%", 0.1),
    Meter("BOILER LEVEL", "core.boiler_level", "%", 0.1),
    Meter("STEAM", "core.steam_pressure", "Pa", 2e5),
    Meter("ELECTRIC", "electric.output", "W", 1e3),
    Meter("AS STRESS", "electric.output.su", "SU", 1.0),
    Meter("AS FORGE ENERGY", "electric.output.fe", "FE/t", 20.0),
    Meter("BATTERY", "electric.battery", "%", 0.1),
    Meter("GROUND", "core.acceleration", "m/s²", 1.0),
)
RODS = Meter("RODS INSERTED", "rods", "%", 0.1)
CONTAINMENT = Meter("CONTAINMENT PRESSURE", "core.containment_pressure", "Pa", 5e3)
RECORDED = (*NEUTRONS, *HEAT, *PLANT, RODS, CONTAINMENT)
"""These are quick to read, and have a history before anybody asks for it."""
