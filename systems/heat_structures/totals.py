"""What a core's air-cooled and liquid-cooled parts each add to its totals."""

from typing import NamedTuple

from components.heat import CoreHeat
from world.kernel import fragment


class Totals(NamedTuple):
    thermal_w: float
    fuel_gain_w: float
    """What the fuel would gain with no fission."""
    fuel_share: float
    """The part of the fission power that heats it at once."""
    peak_fuel_k: float
    peak_clad_k: float
    peak_moderator_k: float


NO_TOTALS = Totals(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


@fragment
def add_up(heat: CoreHeat, air: Totals, liquid: Totals) -> None:
    heat.thermal_power_w = air.thermal_w + liquid.thermal_w
    heat.peak_fuel_temperature_k = max(air.peak_fuel_k, liquid.peak_fuel_k)
    heat.peak_clad_temperature_k = max(air.peak_clad_k, liquid.peak_clad_k)
    heat.peak_moderator_temperature_k = max(air.peak_moderator_k, liquid.peak_moderator_k)
    fuel_share = air.fuel_share + liquid.fuel_share
    heat.balanced_power_w = -(air.fuel_gain_w + liquid.fuel_gain_w) / fuel_share if fuel_share > 0.0 else 0.0
