"""The cabinet's estimate of the margin to the boiling crisis, which errs on the safe side."""

from components.chf import ChfTable
from components.clock import TICK_S
from components.declare import Rows
from components.heat import AXIAL_POINTS, HotChannel
from components.plant import Plant
from components.sensors import Panel, Sensor, Signal
from systems.physics.doubt import doubt, shape_doubt
from systems.physics.hot_channel import minimum_dnbr
from world.kernel import fragment, kernel, rows_in

PRESSURE_BIAS_PA = -0.2e6
FLOW_BIAS = 0.95
INLET_BIAS_K = 2.0
POWER_BIAS = 1.02
DECAY_HEAT_SHARE = 0.07
"""Of the rated power. No flux sensor sees it, so it is always allowed for."""
STORED_HEAT_S = 8.0
"""Longer than an oxide pin takes to give up its heat after the fission power has fallen."""
_LEAST_PRESSURE_PA = 1e4
_INTERVAL_TICKS = 4
_RISE_TO_REPEAT = 1.05


@kernel
def has_inputs(panel: Panel) -> bool:
    temperatures = panel.serving[Signal.INLET_TEMPERATURE.value] + panel.serving[Signal.OUTLET_TEMPERATURE.value]
    others = min(panel.serving[Signal.POWER.value], panel.serving[Signal.PRESSURE.value])
    return bool(min(temperatures, others, panel.serving[Signal.FLOW.value]) > 0)


@fragment
def heating_power_w(plant: Plant, reading_w: float) -> float:
    """Return the most that the pins can be giving the water, by one reading of the fission power."""
    fission_w = reading_w + max(plant.protection.stored_power_w - plant.panel.power_w, 0.0)
    return max(fission_w, DECAY_HEAT_SHARE * plant.rated_power_w + (1.0 - DECAY_HEAT_SHARE) * fission_w)


@kernel
def run_calculator(chf: ChfTable, channel: HotChannel, plant: Plant, sensors: Rows[Sensor]) -> None:
    """Work the margin out five times a second, and at once if the power has jumped or the inputs have come back."""
    protection = plant.protection
    protection.calculator_ticks += 1
    peak_share = 0.0
    for point in range(AXIAL_POINTS):
        peak_share = max(peak_share, channel.shares[point])
    # The hot channel may pass from one group of columns to a smaller one.
    peak_per_m2 = peak_share / channel.surface_m2 if channel.surface_m2 > 0.0 else 0.0
    if peak_per_m2 > 0.0 and peak_per_m2 != protection.peak_per_m2:
        # Falling rods flatten the flux at once, but the heat stays where it was made.
        protection.stored_power_w *= protection.peak_per_m2 / peak_per_m2
        protection.peak_per_m2 = peak_per_m2
    excess_w = max(protection.stored_power_w - plant.panel.power_w, 0.0)
    protection.stored_power_w = plant.panel.power_w + excess_w * (1.0 - TICK_S / STORED_HEAT_S) * (excess_w > 1e-6)
    has_jumped = heating_power_w(plant, plant.panel.power_w) > _RISE_TO_REPEAT * protection.calculated_power_w
    if protection.calculator_ticks >= _INTERVAL_TICKS or has_jumped or not has_inputs(plant.panel):
        calculate(chf, channel, plant, sensors)


@kernel
def calculate(chf: ChfTable, channel: HotChannel, plant: Plant, sensors: Rows[Sensor]) -> None:
    """Move each reading the unsafe way, by its fixed bias and by what its instruments leave unknown."""
    protection, panel, own = plant.protection, plant.panel, rows_in(sensors, plant.sensors)
    protection.calculator_ticks = 0
    if not has_inputs(panel):
        protection.dnbr = protection.calculated_power_w = 0.0
        return
    if panel.serving[Signal.INLET_TEMPERATURE.value]:
        inlet_k = panel.inlet_temperature_k * (1.0 + doubt(own, Signal.INLET_TEMPERATURE))
    else:
        inlet_k = panel.outlet_temperature_k * (1.0 + doubt(own, Signal.OUTLET_TEMPERATURE))
    protection.calculated_power_w = heating_power_w(plant, panel.power_w)
    protection.dnbr = minimum_dnbr(
        chf,
        channel,
        max(panel.pressure_pa * (1.0 - doubt(own, Signal.PRESSURE)) + PRESSURE_BIAS_PA, _LEAST_PRESSURE_PA),
        panel.flow_kg_s * (1.0 - doubt(own, Signal.FLOW)) * FLOW_BIAS,
        inlet_k + INLET_BIAS_K,
        protection.calculated_power_w * (1.0 + shape_doubt(own)) * POWER_BIAS,
    )
