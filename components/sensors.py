"""Sensors, and what a station's panel shows."""

from enum import IntEnum

from components.clock import TICKS_PER_SECOND
from components.declare import Integers, Row, Span, Vector, fixed, link, state
from components.upkeep import SensorAge


class Quantity(IntEnum):
    """What a sensor measures, in SI units. Moderator, fuel and coolant are temperatures in a fuel block."""

    FLUX = 0
    COUNT_RATE = 1
    MODERATOR = 2
    FUEL = 3
    COOLANT = 4
    PRESSURE = 5
    FLOW = 6
    LEVEL = 7
    """From 0 to 1, over a vessel's height."""
    FLUID_TEMPERATURE = 8
    SPEED = 9
    """As a share of a pump's rated speed."""
    ACCELERATION = 10
    CONTAINMENT = 11
    """The pressure of the air round it."""
    LOCAL_POWER = 12
    """The fission power of one fuel block, over that of the mean block at rated power."""


class Signal(IntEnum):
    """What a sensor means to the station, which follows from its quantity and from where it sits."""

    POWER = 0
    COUNT_RATE = 1
    MODERATOR_TEMPERATURE = 2
    FUEL_TEMPERATURE = 3
    COOLANT_TEMPERATURE = 4
    PRESSURE = 5
    FLOW = 6
    INLET_TEMPERATURE = 7
    OUTLET_TEMPERATURE = 8
    PUMP_SPEED = 9
    BOILER_LEVEL = 10
    PRESSURIZER_LEVEL = 11
    STEAM_PRESSURE = 12
    ACCELERATION = 13
    LOCAL = 14
    """It serves only its own dial and any regulator."""
    CONTAINMENT_PRESSURE = 15


SIGNAL_COUNT = len(Signal)


class Sensor(Row, pool="sensors"):
    """An instrument channel. It is bound to its place, and stays as a fault when its block is lost."""

    id: int = fixed()
    x: int = fixed()
    y: int = fixed()
    z: int = fixed()
    quantity: Quantity = fixed()
    signal: Signal = fixed()
    group: int = fixed()
    """Tells apart the loops or boilers that have the same signal."""
    slice: int = link("slices")
    node: int = link("fluid_nodes")
    through: int = link("flow_links")
    direction: float = fixed()
    """The sign of that link's flow when a loop runs forwards. Zero off the loops, where either way counts."""
    flow_share: float = fixed()
    """The part of the core's flow that should pass it."""
    watched_share: float = fixed()
    """The part of the core's power shape that an in-core detector tells."""
    indoors: bool = fixed()
    intact: bool = fixed()
    bypassed: bool = fixed()
    test_end_tick: int = fixed()
    gain: float = fixed()
    error_share: float = fixed()
    """The most by which a gain of its grade differs from 1."""
    noise_share: float = fixed()
    response: float = fixed()
    """The share of a step that it follows in a tick."""

    working: bool = state("sensors")
    """Intact, powered and on scale. One that is not reads zero."""
    lagged: float = state("sensors")
    reading: float = state("sensors")
    age: SensorAge

    # A flux sensor's period meter.
    smoothed_w: float = state("sensors")
    last_second_w: Vector = state("sensors", TICKS_PER_SECOND)
    oldest: int = state("sensors")
    growth_per_s: float = state("sensors")


class Gauge(Row, pool="gauges"):
    """The sensors of one signal and group. A station's gauges are in order of signal."""

    signal: Signal = fixed()
    sensors: Span = link("sensors")


class Panel(Row):
    """A gauge shows the mean of its sensors in service, less the highest and lowest if there are three or more.

    Of several gauges with one signal the panel shows the lowest, but it adds up the loops' flows.
    """

    gauges: Span = link("gauges")
    present: Integers = fixed(SIGNAL_COUNT)
    serving: Integers = state("sensors", SIGNAL_COUNT)
    """How many sensors of each signal work and are not bypassed."""
    power_w: float = state("sensors")
    period_s: float = state("sensors")
    count_rate_per_s: float = state("sensors")
    moderator_temperature_k: float = state("sensors")
    fuel_temperature_k: float = state("sensors")
    coolant_temperature_k: float = state("sensors")
    pressure_pa: float = state("sensors")
    flow_kg_s: float = state("sensors")
    inlet_temperature_k: float = state("sensors")
    outlet_temperature_k: float = state("sensors")
    pump_speed: float = state("sensors")
    boiler_level: float = state("sensors")
    pressurizer_level: float = state("sensors")
    steam_pressure_pa: float = state("sensors")
    acceleration_m_s2: float = state("sensors")
    containment_pressure_pa: float = state("sensors")
