"""Upkeep's place in the schedule, and its tags."""

from components.clock import NEVER
from components.declare import Position
from components.places import Failed, Machine
from components.stations import Station
from systems.upkeep.kernels import STROKE_LOOK_TICKS, upkeep_is_due
from systems.upkeep.regulator import regulate, regulators_of, report_regulators, review_strokes
from systems.upkeep.settings import SETTINGS
from systems.upkeep.wear import calibrate, list_upkeep, parts_of, repair, review_wear, vibration_m_s
from world.stations import station_at
from world.system import PythonSystem
from world.tags import Tag
from world.world import World


def keep_up(world: World) -> None:
    due_tick = NEVER
    for station_id in world.plants.running:
        review_wear(world, station := world.entities.get(Station, station_id))
        report_regulators(world, station)
        if review_strokes(world, station):
            due_tick = (world.tick // STROKE_LOOK_TICKS + 1) * STROKE_LOOK_TICKS
    world.agenda.upkeep_due_tick = due_tick


def _vibration_m_s(world: World, position: Position) -> float:
    station, machine_id = station_at(world, position), world.entities.id_of(Machine, position)
    drives = parts_of(world, station.id)[1] if station else []
    return next((vibration_m_s(drive) for drive in drives if drive.id == machine_id), 0.0)


def _drift(world: World, position: Position) -> float:
    station, machine_id = station_at(world, position), world.entities.id_of(Machine, position)
    sensors = parts_of(world, station.id)[0] if station else []
    return next((float(sensor.age.drift) for sensor in sensors if sensor.id == machine_id), 0.0)


def _has_failed(world: World, position: Position) -> bool:
    return world.entities.find(Failed, world.entities.id_of(Machine, position) or 0) is not None


def _level(world: World, station: Station) -> float:
    return float(regulators_of(world, station)["level"].max(initial=0.0))


UPKEEP = PythonSystem(
    "upkeep",
    upkeep_is_due,
    keep_up,
    commands=[calibrate, repair, list_upkeep, regulate],
    settings=SETTINGS,
    tags=[
        Tag("block", "vibration", "m/s", "Of the pump, fan or turbine there, as a root mean square.", _vibration_m_s),
        Tag("block", "model.drift", "", "The share by which the sensor there has drifted.", _drift),
        Tag("block", "failed", "", "Whether the machine there has failed.", _has_failed, steady=True),
        Tag("station", "regulator", "", "The level that its rods are regulated to, or 0.", _level),
    ],
)
