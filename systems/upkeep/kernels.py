"""When something has worn far enough for the upkeep system to act."""

from components.agenda import Agenda
from components.clock import TICKS_PER_SECOND, Clock
from components.declare import Rows
from components.drives import Drive
from components.plant import Plant
from components.rods import Rod, RodRegulator
from components.sensors import Sensor
from systems.physics.wear import spalled_share
from world.kernel import fragment, kernel, rows_in

ROUGH_SHARE, FAILING_SHARE = 0.4, 0.8
"""Of the way to seizure. They give 4.5 and 11 mm/s, where ISO 10816's zones C and D begin for large machines."""
STROKE_LOOK_TICKS = 10 * TICKS_PER_SECOND


@fragment
def is_spent(sensor: Sensor) -> bool:
    return sensor.intact and sensor.age.served_h > sensor.age.life_h > 0.0


@fragment
def has_seized(drive: Drive) -> bool:
    return not drive.failed and drive.bearing.fatigue_h > 0.0 and spalled_share(drive.bearing) >= 1.0


@kernel
def count_complaints(plant: Plant, sensors: Rows[Sensor], drives: Rows[Drive]) -> tuple[int, int, int, int]:
    """Count the parts that are worn out, the sensors that are overdue, and the rough and the failing bearings."""
    ended, overdue, rough, failing = 0, 0, 0, 0
    for sensor in rows_in(sensors, plant.sensors):
        ended += is_spent(sensor)
        overdue += sensor.intact and sensor.age.intervals >= 1.0
    for drive in rows_in(drives, plant.machinery.drives):
        ended += has_seized(drive)
        rough += spalled_share(drive.bearing) >= ROUGH_SHARE
        failing += spalled_share(drive.bearing) >= FAILING_SHARE
    return ended, overdue, rough, failing


@kernel
def rest_at(insertion: float, regulator_row: int, rods: Rows[Rod]) -> bool:
    """Say whether a regulator has rods that can move, and all of them are at one insertion."""
    there, elsewhere = 0, 0
    for rod in rods:
        if rod.regulator == regulator_row and rod.drive_speed_m_s > 0.0 and not rod.stuck:
            there, elsewhere = there + (rod.insertion == insertion), elsewhere + (rod.insertion != insertion)
    return there > 0 and elsewhere == 0


@kernel
def is_out_of_stroke(regulator: RodRegulator, row: int, rods: Rows[Rod]) -> bool:
    """Say whether it pushes its rods against an end. Noise does that too in a start-up, but away from the level."""
    excess = regulator.reference * (1.0 + regulator.error) - regulator.level * regulator.setpoint
    return regulator.step * excess > 0.0 and rest_at(1.0 if excess > 0.0 else 0.0, row, rods)


@kernel
def upkeep_is_due(
    clock: Clock,
    agenda: Agenda,
    plants: Rows[Plant],
    sensors: Rows[Sensor],
    drives: Rows[Drive],
    regulators: Rows[RodRegulator],
    rods: Rows[Rod],
) -> bool:
    due = clock.tick >= agenda.upkeep_due_tick
    if clock.tick % TICKS_PER_SECOND == 0:
        for plant in plants:
            known = plant.machinery.complaints
            counts = 0, known.overdue_sensors, known.rough_bearings, known.failing_bearings
            due = due or count_complaints(plant, sensors, drives) != counts
        for regulator in regulators:
            due = due or (regulator.was_on != 0 and regulator.level == 0.0)
    if clock.tick % STROKE_LOOK_TICKS == 0:
        for plant in plants:
            for row in range(plant.rod_regulators.first, plant.rod_regulators.first + plant.rod_regulators.count):
                due = due or is_out_of_stroke(regulators[row], row, rows_in(rods, plant.rods))
    return due
