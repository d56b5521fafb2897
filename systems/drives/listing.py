"""What one machine is doing."""

from blocks.values import Value
from components.declare import NO_ROW, Position
from components.drives import Drive, DriveKind, Regulator
from components.electric import Battery, Generator
from components.fluid import FlowLink
from components.places import Machine
from components.plant import Plant
from components.rods import Rod, RodRegulator
from world.kernel import rows_in
from world.pools import Pools
from world.stations import station_at
from world.world import World

_POSITIONS = {DriveKind.PUMP: "speed", DriveKind.FEED_PUMP: "speed", DriveKind.FAN: "speed", DriveKind.HEATER: "heat"}


def read_machine(pools: Pools, plant: Plant, machine_id: int) -> list[tuple[str, Value, str]]:
    """List a name, a value and a unit for each of a machine's dials. The first is its output, in per cent."""
    for drive in rows_in(pools[Drive], plant.machinery.drives):
        if drive.id == machine_id:
            return _read_drive(pools, drive)
    for regulator in rows_in(pools[Regulator], plant.machinery.regulators):
        if regulator.id == machine_id:
            return [("output", 100.0 * float(regulator.output), "%"), ("in control", not regulator.tracking, "")]
    for row, holder in enumerate(rows_in(pools[RodRegulator], plant.rod_regulators), plant.rod_regulators.first):
        if holder.id and holder.id == machine_id:
            rods = rows_in(pools[Rod], plant.rods)
            withdrawn = 1.0 - float(rods["insertion"][rods["regulator"] == row].mean())
            level = ("level", 100.0 * float(holder.level), "%")
            return [("output", 100.0 * withdrawn, "%"), level, ("in control", bool(holder.reference), "")]
    for battery in rows_in(pools[Battery], plant.electric.batteries):
        if battery.id == machine_id:
            return [
                ("charge", float(100.0 * battery.charge_j / battery.capacity_j) if battery.capacity_j else 0.0, "%")
            ]
    for generator in rows_in(pools[Generator], plant.electric.generators):
        if generator.id == machine_id:
            return [("speed", 100.0 * float(generator.started_ticks / (generator.delay_ticks + 1)), "%")]
    return []


def output_at(world: World, position: Position) -> float | None:
    machine, station = world.entities.lookup(Machine, position), station_at(world, position)
    dials = read_machine(*world.plants.find(station.id), machine.id) if machine and station else []
    return float(dials[0][1]) / 100.0 if dials else None


def _read_drive(pools: Pools, drive: Drive) -> list[tuple[str, Value, str]]:
    kind = DriveKind(drive.kind)
    dials: list[tuple[str, Value, str]] = [(_POSITIONS.get(kind, "opening"), 100.0 * float(drive.position), "%")]
    if kind is DriveKind.FAN and drive.through != NO_ROW:
        dials.append(("flow", float(pools[FlowLink][drive.through].flow_kg_s), "kg/s"))
    if kind not in (DriveKind.FAN, DriveKind.VALVE, DriveKind.RELIEF):
        dials.append(("power", float(drive.power_w), "W"))
    if drive.cut_out:
        dials.append(("cut out", True, ""))
    return dials
