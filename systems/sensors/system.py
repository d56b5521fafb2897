"""The sensors' place in the schedule, and the readings that they give."""

from dataclasses import replace
from typing import Annotated

from blocks.values import Number
from components.clock import GRAVITY_M_S2
from components.declare import NO_ROW, Position
from components.errors import BadInput
from components.journal import Action
from components.plant import Plant
from components.sensors import Sensor, Signal
from components.stations import Station
from systems.physics.places import rows_at
from systems.sensors.kernels import read_sensors
from world.arguments import AnyStation
from world.commands import Call, command
from world.kernel import rows_in
from world.pools import Pools
from world.settings import Setting
from world.space import spell
from world.stations import running_plant, station_at
from world.system import KernelSystem
from world.tags import Cell, Tag, field_tag
from world.world import World

NOISE = Setting(
    "sensor.noise_multiplier",
    Number(0, 10),
    1.0,
    "Scales the noise of every sensor.",
    by_preset={"TRAINING": 0.5, "HARDCORE": 1.5},
    rule="sensor_noise_factor",
)


@command("inject quake", admin_only=True, action=Action.ADMIN)
def inject_quake(call: Call, station: AnyStation, g: Annotated[float, Number(0, 5, "g")]) -> str:
    """Shake the ground under a station, with a peak acceleration in g. A strong quake warps its rod channels."""
    if (plant := running_plant(call.world, station)).core == NO_ROW:
        raise BadInput(f"{station.name} has no fuel")
    plant.ground_acceleration_m_s2 = max(plant.ground_acceleration_m_s2, g * GRAVITY_M_S2)
    return f"The ground under {station.name} shakes at {plant.ground_acceleration_m_s2 / GRAVITY_M_S2:.3g} g."


def _reading(signal: Signal, unit: str, summary: str, field: str, name: str = "") -> Tag:
    def missing(world: World, station: Station) -> str | None:
        if world.plants.find(station.id)[1].panel.present[signal]:
            return None
        measured = "flux" if signal == Signal.POWER else signal.name.lower().replace("_", " ")
        return f"{station.name} has no sensor that measures {measured}"

    tag = field_tag(f"core.{name or signal.name.lower()}", unit, summary, Plant, f"panel.{field}")
    return replace(tag, missing=missing)


def _sensor_at(world: World, position: Position) -> tuple[Pools, int] | None:
    """Return the pools and the row of the sensor that is bound to a place."""
    if (station := station_at(world, position)) is None:
        return None
    pools, plant = world.plants.find(station.id)
    rows = rows_at(rows_in(pools[Sensor], plant.sensors), position)
    return (pools, int(plant.sensors.first + rows[0])) if len(rows) else None


def _read_at(world: World, position: Position) -> float:
    found = _sensor_at(world, position)
    return float(found[0][Sensor][found[1]].reading) if found else 0.0


def _cell_at(world: World, position: Position) -> Cell | None:
    found = _sensor_at(world, position)
    return Cell(Sensor, found[1], "reading") if found and found[0] is world.plants.live else None


def _lacks_sensor(world: World, position: Position) -> str | None:
    return None if _sensor_at(world, position) else f"no station has a sensor at {spell(position)}"


_READING = Tag("block", "reading", "", "What the sensor there reads, in its own unit; 0 if it is dead.", _read_at)

SENSORS = KernelSystem(
    "sensors",
    read_sensors,
    commands=[inject_quake],
    settings=[NOISE],
    tags=[
        _reading(Signal.POWER, "W", "Fission power, by the flux sensors.", "power_w"),
        _reading(Signal.POWER, "s", "The period over the last second; inf beyond 1000 s.", "period_s", "period"),
        _reading(Signal.COUNT_RATE, "1/s", "By the fission counters.", "count_rate_per_s"),
        _reading(Signal.FUEL_TEMPERATURE, "K", "By the thermocouples.", "fuel_temperature_k"),
        _reading(Signal.MODERATOR_TEMPERATURE, "K", "By the thermocouples.", "moderator_temperature_k"),
        _reading(Signal.COOLANT_TEMPERATURE, "K", "By the thermocouples.", "coolant_temperature_k"),
        _reading(Signal.PRESSURE, "Pa", "In the primary circuit.", "pressure_pa"),
        _reading(Signal.FLOW, "kg/s", "Through the core, from the loops' flow sensors.", "flow_kg_s"),
        _reading(Signal.INLET_TEMPERATURE, "K", "In the cold legs.", "inlet_temperature_k"),
        _reading(Signal.OUTLET_TEMPERATURE, "K", "In the hot legs.", "outlet_temperature_k"),
        _reading(Signal.PUMP_SPEED, "", "In the slowest loop, as a share of rated.", "pump_speed"),
        _reading(Signal.BOILER_LEVEL, "", "In the emptiest boiler or drum, from 0 to 1.", "boiler_level"),
        _reading(Signal.PRESSURIZER_LEVEL, "", "From 0 to 1.", "pressurizer_level"),
        _reading(Signal.STEAM_PRESSURE, "Pa", "In the boilers and their steam lines.", "steam_pressure_pa"),
        _reading(Signal.ACCELERATION, "m/s²", "Of the ground.", "acceleration_m_s2"),
        _reading(Signal.CONTAINMENT_PRESSURE, "Pa", "Absolute.", "containment_pressure_pa"),
        replace(_READING, cell=_cell_at, missing=_lacks_sensor),
    ],
)
