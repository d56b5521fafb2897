"""Rod motion: driven, steered by a regulator, or let go."""

from components.clock import GRAVITY_M_S2, TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.flux import FluxNode, FluxWeight
from components.fuel import FuelSlice
from components.plant import Plant
from components.rods import Finger, Rod, RodRegulator
from components.rules import Rules
from components.sensors import Sensor
from systems.physics.nuclides.clocks import burnup_clock_factor
from systems.rods.fingers import effect_of, spread_rod, wear_rods
from systems.rods.regulation import steer
from world.kernel import fragment, kernel, rows_in

LATCH_TICKS = 3
"""A latch lets go 0.15 s after it loses power."""
DASHPOT_START = 0.9
DASHPOT_DRAG_FACTOR = 20.0
WEAR_TICKS = 4 * TICKS_PER_SECOND
_FALL_SUBSTEPS = 25


@kernel
def move_rods(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    cores: Rows[Core],
    rods: Rows[Rod],
    fingers: Rows[Finger],
    regulators: Rows[RodRegulator],
    sensors: Rows[Sensor],
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    weights: Rows[FluxWeight],
) -> None:
    for core in cores:
        plant, travel = plants[core.plant], 0.0
        steer(rows_in(regulators, plant.rod_regulators), rules, plant, sensors)
        for rod in rows_in(rods, plant.rods):
            if rod.stuck:
                continue
            before = rod.insertion
            if rod.regulator != NO_ROW and regulators[rod.regulator].reference > 0.0:
                # Its step stays within the drive's reach, so that the rod stops when the regulator does.
                reach = rod.drive_speed_m_s * TICK_S / rod.stroke_m
                rod.target = min(max(before + min(max(regulators[rod.regulator].step, -reach), reach), 0.0), 1.0)
            _move(rod, plant, slices)
            if rod.insertion != before:
                travel = max(travel, abs(rod.insertion - before))
                effect = effect_of(core, rod, fingers, slices, weights)
                spread_rod(rod, fingers, rods, slices)
                core.rod_effect += effect_of(core, rod, fingers, slices, weights) - effect
        if travel > 0.0:
            core.rod_travel += travel
        if clock.tick % WEAR_TICKS == 0:
            physical_s = WEAR_TICKS * TICK_S * burnup_clock_factor(rules)
            wear_rods(core, rows_in(fingers, plant.fingers), rods, nodes, physical_s)
            for rod in rows_in(rods, plant.rods):
                spread_rod(rod, fingers, rods, slices)


@fragment
def _move(rod: Rod, plant: Plant, slices: Rows[FuelSlice]) -> None:
    protection, before = plant.protection, rod.insertion
    unlatched = protection.breakers_open or not plant.electric.rod_drives_powered or rod.drive_speed_m_s == 0.0
    if unlatched:
        rod.stepping_back = False
    elif protection.stepback_release:
        rod.stepping_back = rod.stepping_back or rod.released_ticks == 0
    elif rod.stepping_back:
        rod.stepping_back, rod.released_ticks, rod.fall_speed_m_s, rod.target = False, 0, 0.0, before
    if unlatched or rod.stepping_back or rod.released_ticks > 0:
        release_rod(rod, slices[rod.fluid_slice].coolant.density_kg_m3)
    elif rod.target > before or (rod.target < before and not protection.rod_block):
        reach = rod.drive_speed_m_s * TICK_S / rod.stroke_m
        rod.insertion = min(max(rod.target, before - reach), before + reach)


@kernel
def release_rod(rod: Rod, fluid_kg_m3: float) -> None:
    """Let a rod fall for a tick against buoyancy, friction and drag, unless a servo takes it in."""
    rod.target = 1.0
    rod.released_ticks += 1
    if rod.servo_speed_m_s > 0.0:
        rod.fall_speed_m_s = rod.servo_speed_m_s
        rod.insertion += rod.servo_speed_m_s * TICK_S / rod.stroke_m
    elif rod.released_ticks > LATCH_TICKS:
        step_s = TICK_S / _FALL_SUBSTEPS
        held_share = rod.friction_share + rod.binding_share + fluid_kg_m3 * rod.volume_m3 / rod.mass_kg
        pull_m_s2 = GRAVITY_M_S2 * (1.0 - held_share)
        if pull_m_s2 <= 0.0:
            pull_m_s2 = rod.fall_speed_m_s = 0.0
        for _ in range(_FALL_SUBSTEPS):
            # The dashpot only multiplies drag, so in a dry channel it does next to nothing.
            dashpot = DASHPOT_DRAG_FACTOR if rod.insertion > DASHPOT_START else 1.0
            drag_per_m = dashpot * 0.5 * fluid_kg_m3 * rod.drag_area_m2 / rod.mass_kg
            speed_m_s = (rod.fall_speed_m_s + pull_m_s2 * step_s) / (1.0 + drag_per_m * rod.fall_speed_m_s * step_s)
            rod.insertion += 0.5 * (rod.fall_speed_m_s + speed_m_s) * step_s / rod.stroke_m
            rod.fall_speed_m_s = speed_m_s
    if rod.insertion >= 1.0:
        rod.insertion, rod.fall_speed_m_s, rod.released_ticks = 1.0, 0.0, 0
