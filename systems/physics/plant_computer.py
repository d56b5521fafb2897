"""Figures that no instrument reads, but that a real plant works out from its flux sensors and shows to operators."""

from dataclasses import replace

from blocks.values import Value
from components.sensors import Sensor, Signal
from components.stations import Station
from systems.physics.doubt import shape_doubt
from world.chance import Purpose, uniform
from world.kernel import rows_in
from world.tags import Tag
from world.world import World

OFFSET_PER_PEAK = 0.25
"""The error in a difference between halves of a core, for each unit of error in its peak power. An estimate."""


def by_plant_computer(truth: Tag) -> Tag:
    """Offer a `model` tag under `core` too, where there is a flux sensor. With none in service it reads zero."""

    def read(world: World, station: Station) -> Value:
        return truth.read(world, station) if is_computing(world, station) else 0.0

    name, summary = truth.name.replace("model.", "core.", 1), f"`{truth.name}`, as the plant's computer shows it."
    return replace(truth, name=name, summary=summary, read=read, cell=None, missing=_missing)


def is_computing(world: World, station: Station) -> bool:
    return bool(world.plants.find(station.id)[1].panel.serving[Signal.POWER])


def offset_error(world: World, station: Station, axis: str) -> float:
    """Return the fixed error of a working computer's tilt along an axis, which better instruments make smaller."""
    pools, plant = world.plants.find(station.id)
    luck = uniform(world.seed, station.id, "xyz".index(axis), Purpose.SENSOR_ERROR.value)
    return float(OFFSET_PER_PEAK * shape_doubt(rows_in(pools[Sensor], plant.sensors)) * (2.0 * luck - 1.0))


def _missing(world: World, station: Station) -> str | None:
    has_sensor = world.plants.find(station.id)[1].panel.present[Signal.POWER]
    return None if has_sensor else f"{station.name} has no sensor that measures flux"
