"""What a station is built of, and what each part is doing."""

from typing import NamedTuple

from blocks.values import Value
from components.core import Core
from components.declare import NO_ROW, Position
from components.fluid import FlowLink, FluidNode, NodeKind, Package
from components.fuel import FuelAssembly, FuelSlice
from components.places import Failed, Machine
from components.plant import Plant
from components.rods import Rod
from components.sensors import Quantity, Sensor, Signal
from components.stations import Station, Structure
from systems.drives.listing import read_machine
from systems.physics.fluid_map import fluid_block_at
from systems.physics.instruments import PLUMBED
from systems.physics.site import Finding
from world.kernel import rows_in
from world.pools import Pools
from world.stations import station_at
from world.world import World

_SENSOR_UNITS = {
    Quantity.FLUX: "W",
    Quantity.COUNT_RATE: "1/s",
    Quantity.PRESSURE: "Pa",
    Quantity.CONTAINMENT: "Pa",
    Quantity.FLOW: "kg/s",
    Quantity.LEVEL: "%",
    Quantity.SPEED: "%",
    Quantity.LOCAL_POWER: "%",
    Quantity.ACCELERATION: "m/s²",
}
_TRACE = 1e-3
"""A tooltip leaves out gas and boron below this."""


class PartReading(NamedTuple):
    name: str
    value: Value
    unit: str


def findings_of(structure: Structure) -> list[Finding]:
    return [Finding(*finding) for finding in structure.findings]


def fuel_block_count(world: World, station: Station) -> int:
    pools, plant = world.plants.find(station.id)
    return 0 if plant.core == NO_ROW else int(pools[Core][plant.core].assemblies.count)


def read_part(world: World, position: Position) -> list[PartReading]:
    machine = world.entities.lookup(Machine, position)
    if machine and world.entities.find(Failed, machine.id):
        return [PartReading("failed", True, "")]
    if machine is None or (station := station_at(world, position)) is None:
        return []
    pools, plant = world.plants.find(station.id)
    x, y, z = position
    readings = _read_fuel(pools, plant, machine.id)
    readings += (PartReading(*dial) for dial in read_machine(pools, plant, machine.id))
    for rod in rows_in(pools[Rod], plant.rods):
        if (rod.x, rod.z) == (x, z) and rod.bottom_y <= y <= rod.top_y:
            readings.append(PartReading("insertion", 100.0 * float(rod.insertion), "%"))
    for sensor in rows_in(pools[Sensor], plant.sensors):
        if sensor.id == machine.id:
            readings += _read_sensor(sensor)
    named = {reading.name for reading in readings}
    return readings + [reading for reading in _read_fluid(pools, plant, position) if reading.name not in named]


def _read_sensor(sensor: Sensor) -> list[PartReading]:
    quantity = Quantity(sensor.quantity)
    name, unit = quantity.name.lower().replace("_", " "), _SENSOR_UNITS.get(quantity, "K")
    value = float(sensor.reading) * (100.0 if unit == "%" else 1.0)
    readings = [PartReading(name, value, unit) if sensor.working else PartReading(name, "no signal", "")]
    if quantity in PLUMBED:
        readings.append(PartReading("signal", Signal(sensor.signal).name.lower().replace("_", " "), ""))
    return readings + [PartReading("bypassed", True, "")] * int(sensor.bypassed)


def _read_fluid(pools: Pools, plant: Plant, position: Position) -> list[PartReading]:
    if (block := fluid_block_at(pools, plant, position)) is None:
        return []
    readings = []
    if block.node != NO_ROW:
        readings += _read_node(pools[FluidNode][block.node])
    if block.through != NO_ROW:
        link = pools[FlowLink][block.through]
        readings.append(PartReading("flow", abs(float(link.flow_kg_s)), "kg/s"))
        readings += [PartReading("choked", True, "")] * int(link.choked)
    return readings


def _read_node(node: FluidNode) -> list[PartReading]:
    readings = [
        PartReading("pressure", float(node.pressure_pa), "Pa"),
        PartReading("temperature", float(node.temperature_k), "K"),
    ]
    if node.package == Package.AIR:
        return readings
    if node.kind in (NodeKind.VESSEL, NodeKind.SEPARATING):
        readings.append(PartReading("level", 100.0 * float(node.level), "%"))
    elif node.void > _TRACE:
        readings.append(PartReading("steam and gas", 100.0 * float(node.void), "%"))
    if node.split:
        readings.append(PartReading("dome", float(node.dome_temperature_k), "K"))
    if node.boron_ppm > _TRACE:
        readings.append(PartReading("boron", float(node.boron_ppm), "ppm"))
    return readings + [PartReading("beyond the water tables", True, "")] * int(node.out_of_range)


def _read_fuel(pools: Pools, plant: Plant, machine_id: int) -> list[PartReading]:
    if plant.core == NO_ROW:
        return []
    core = pools[Core][plant.core]
    assemblies = rows_in(pools[FuelAssembly], core.assemblies)
    if not len(rows := (assemblies["id"] == machine_id).nonzero()[0]):
        return []
    assembly = assemblies[int(rows[0])]
    heat = rows_in(pools[FuelSlice], assembly.slices)["heat"]
    return [
        PartReading("fission", float(core.kinetics.power_w * assembly.power_share), "W"),
        PartReading("decay heat", float(assembly.decay.power_w), "W"),
        PartReading("fuel", float(heat["fuel_temperature_k"].max()), "K"),
        PartReading("moderator", float(heat["moderator_temperature_k"].max()), "K"),
    ]
