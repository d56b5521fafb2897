"""From the truth to what the instruments read."""

import math

from components.clock import AMBIENT_PA, TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import FISSION_ENERGY_J
from components.plant import Plant
from components.rules import Rules
from components.sensors import Gauge, Quantity, Sensor
from systems.physics.wear import age_sensor
from systems.sensors.panel import fill_panel
from world.chance import Purpose, normal, uniform
from world.exact import log
from world.kernel import fragment, kernel, rows_in

# The instruments' design figures are ours, chosen to be like those of real ones.
DARK_CURRENT_W = 0.01
"""An ion chamber's leakage current, as the fission power that would give it."""
COUNTS_PER_NEUTRON = 1e-4
"""The share of the neutrons born in a core that a counter registers."""
DEAD_TIME_S = 1e-7
PERIOD_FILTER_S = 0.4
SHAKING_TIME_S = 5.0
"""An earthquake dies away with this time constant."""
_STILL_M_S2 = 1e-3


@kernel
def read_sensors(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    cores: Rows[Core],
    sensors: Rows[Sensor],
    gauges: Rows[Gauge],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    if clock.tick % TICKS_PER_SECOND == 0:
        for sensor in sensors:
            if sensor.working:
                age_sensor(clock, rules, sensor)
    for plant in plants:
        for sensor in rows_in(sensors, plant.sensors):
            signal = _true_signal(sensor, plant, cores, assemblies, slices, nodes, links)
            if sensor.working and math.isfinite(signal):
                _follow(sensor, signal, rules.sensor_noise_factor * _draw_noise(clock, sensor))
            else:
                _restart(sensor, signal)
        fill_panel(plant.panel, gauges, sensors)
        shaking_m_s2 = plant.ground_acceleration_m_s2 * (1.0 - TICK_S / SHAKING_TIME_S)
        plant.ground_acceleration_m_s2 = shaking_m_s2 if shaking_m_s2 > _STILL_M_S2 else 0.0


@kernel
def settle_readings(
    plant: Plant,
    cores: Rows[Core],
    sensors: Rows[Sensor],
    gauges: Rows[Gauge],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    """Start or stop those of one station's sensors that are due to, with no time passing."""
    for sensor in sensors:
        signal = _true_signal(sensor, plant, cores, assemblies, slices, nodes, links)
        if not (sensor.working and math.isfinite(signal)):
            _restart(sensor, signal)
    fill_panel(plant.panel, gauges, sensors)


@fragment
def _true_signal(
    sensor: Sensor,
    plant: Plant,
    cores: Rows[Core],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> float:
    """Return what a sensor would read without noise or lag, or NaN if it is dead."""
    quantity = sensor.quantity
    if not (sensor.intact and plant.electric.instruments_powered):
        truth = math.nan
    elif quantity == Quantity.FLUX:
        truth = DARK_CURRENT_W if plant.core == NO_ROW else cores[plant.core].kinetics.power_w + DARK_CURRENT_W
    elif quantity == Quantity.COUNT_RATE and plant.core == NO_ROW:
        truth = 0.0
    elif quantity == Quantity.COUNT_RATE:
        core = cores[plant.core]
        born_per_s = (
            (core.kinetics.power_w + core.kinetics.source_w) * core.flux.neutrons_per_fission / FISSION_ENERGY_J
        )
        truth = COUNTS_PER_NEUTRON * born_per_s / (1.0 + COUNTS_PER_NEUTRON * born_per_s * DEAD_TIME_S)
    elif quantity == Quantity.MODERATOR:
        truth = slices[sensor.slice].heat.moderator_temperature_k
    elif quantity == Quantity.FUEL:
        truth = slices[sensor.slice].heat.fuel_temperature_k
    elif quantity == Quantity.COOLANT:
        truth = slices[sensor.slice].coolant.temperature_k
    elif quantity == Quantity.PRESSURE:
        truth = nodes[sensor.node].pressure_pa
    elif quantity == Quantity.FLOW:
        flow_kg_s = links[sensor.through].flow_kg_s
        truth = flow_kg_s * sensor.direction if sensor.direction else abs(flow_kg_s)
    elif quantity == Quantity.LEVEL:
        truth = nodes[sensor.node].level
    elif quantity == Quantity.FLUID_TEMPERATURE:
        truth = nodes[sensor.node].temperature_k
    elif quantity == Quantity.SPEED:
        truth = abs(links[sensor.through].speed)
    elif quantity == Quantity.CONTAINMENT:
        truth = plant.network.room.pressure_pa if sensor.indoors else AMBIENT_PA
    elif quantity == Quantity.LOCAL_POWER:
        core = cores[plant.core]
        block_w = core.kinetics.power_w * assemblies[slices[sensor.slice].assembly].power_share
        truth = block_w * core.assemblies.count / plant.rated_power_w
    else:
        truth = plant.ground_acceleration_m_s2
    return (sensor.gain + sensor.age.drift) * truth


@kernel
def _restart(sensor: Sensor, signal: float) -> None:
    sensor.working = math.isfinite(signal)
    sensor.lagged = signal if sensor.working else 0.0
    sensor.reading = sensor.smoothed_w = max(sensor.lagged, 0.0)
    for tick in range(TICKS_PER_SECOND):
        sensor.last_second_w[tick] = sensor.reading
    sensor.growth_per_s = 0.0


@fragment
def _draw_noise(clock: Clock, sensor: Sensor) -> float:
    """Return a number of deviation 1. Counting neutrons is Gaussian; a transmitter's noise is taken as uniform."""
    if sensor.quantity == Quantity.FLUX or sensor.quantity == Quantity.COUNT_RATE:
        return normal(clock.seed, sensor.id, clock.tick, Purpose.SENSOR_NOISE.value)
    return math.sqrt(12.0) * (uniform(clock.seed, sensor.id, clock.tick, Purpose.SENSOR_NOISE.value) - 0.5)


@fragment
def _follow(sensor: Sensor, signal: float, noise: float) -> None:
    if sensor.quantity == Quantity.COUNT_RATE:
        # Counting is a Poisson process, and the meter's lag is what averages it.
        signal += noise * math.sqrt(signal / TICK_S)
    sensor.lagged += sensor.response * (signal - sensor.lagged)
    if abs(sensor.lagged) < 1e-100:
        sensor.lagged = 0.0  # Left to decay, it would end among the subnormal numbers, which are slow.
    sensor.reading = max(sensor.lagged * (1.0 + sensor.noise_share * noise), 0.0)
    if sensor.quantity == Quantity.FLUX:
        sensor.smoothed_w += (sensor.reading - sensor.smoothed_w) * TICK_S / PERIOD_FILTER_S
        sensor.growth_per_s = log(sensor.smoothed_w / sensor.last_second_w[sensor.oldest])
        sensor.last_second_w[sensor.oldest] = sensor.smoothed_w
        sensor.oldest = (sensor.oldest + 1) % TICKS_PER_SECOND
