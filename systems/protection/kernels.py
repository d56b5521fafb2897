"""What the cabinet does with its votes. It sees readings and switches, and the flux's shape to within an allowance."""

from components.chf import ChfTable
from components.clock import AMBIENT_K, Clock
from components.core import Core
from components.declare import Rows
from components.events import EventKind, Events
from components.plant import Plant
from components.protection import INJECTION_BIT, REASON_COUNT, ROD_BLOCK_BIT, TripReason, TripSource, TripState, Voter
from components.rods import Rod
from components.rules import Rules
from components.sensors import Sensor, Signal
from systems.physics.trips import STEPBACK_MARGIN, clear_trip, is_latched, trip
from systems.protection.calculator import run_calculator
from systems.protection.voting import poll
from world.events import post_event
from world.kernel import fragment, kernel, rows_in

AT_POWER_SHARE = 0.1
_OFF_POWER_SHARE = 0.09
COLD_SHARE = 0.25
"""A plant is cold while its legs have risen less than this part of the way from ambient to nominal."""

TRIP_BITS = INJECTION_BIT - 1


@kernel
def protect(
    clock: Clock,
    rules: Rules,
    events: Events,
    chf: ChfTable,
    plants: Rows[Plant],
    cores: Rows[Core],
    voters: Rows[Voter],
    sensors: Rows[Sensor],
    rods: Rows[Rod],
) -> None:
    for plant in plants:
        protection = plant.protection
        if protection.has_calculator:
            run_calculator(chf, cores[plant.core].heat.hot_channel, plant, sensors)
        demands, due = find_demands(clock.tick, rules, plant, voters, sensors, rods, 1)
        if protection.jammed:
            protection.rod_block = protection.stepback = protection.stepback_release = False
        else:
            _follow_causes(events, plant, demands, due)
            _step_back(rules, events, plant)
            protection.rod_block = protection.stepback or (due & ROD_BLOCK_BIT) != 0
            if due & INJECTION_BIT and not protection.injection:
                protection.injection = True
                post_event(events, plant.station_id, EventKind.INJECTION, plant.panel.pressure_pa)
        # This one is the controller's, so it needs no cabinet and outlasts a jammed one.
        protection.rod_block = protection.rod_block or protection.start_interlock
        protection.pump_was_lost = plant.pump_lost
        protection.breakers_open = protection.release_due or is_latched(protection)
        protection.release_due = False


@kernel
def find_demands(
    tick: int, rules: Rules, plant: Plant, voters: Rows[Voter], sensors: Rows[Sensor], rods: Rows[Rod], ticks: int
) -> tuple[int, int]:
    """Let some ticks pass, and return bits for the trips and actions that have the votes, and those now due."""
    protection = plant.protection
    threshold = _OFF_POWER_SHARE if protection.at_power else AT_POWER_SHARE
    protection.at_power = plant.panel.power_w > threshold * plant.rated_power_w
    protection.low_flux_blocked = protection.low_flux_blocked and protection.at_power
    protection.open_contacts = _read_contacts(rules, plant, rods)
    demands = due = protection.open_contacts & ~rules.disabled_trips
    cold = _is_cold(plant)
    for voter in rows_in(voters, protection.voters):
        if poll(tick, rules, plant, voter, sensors, cold) and not (rules.disabled_trips >> voter.reason) & 1:
            voter.demanded_ticks = min(voter.demanded_ticks + ticks, voter.delay_ticks + 1)
            demands |= voter.demand
            due |= voter.demand if voter.demanded_ticks > voter.delay_ticks else 0
        else:
            voter.demanded_ticks = 0
    return demands, due


@kernel
def first_reason(bits: int) -> int:
    for reason in range(REASON_COUNT):
        if (bits >> reason) & 1:
            return reason
    return TripReason.NONE.value


@fragment
def _read_contacts(rules: Rules, plant: Plant, rods: Rows[Rod]) -> int:
    protection, bits = plant.protection, 0
    if protection.cabinets and (protection.lost_cabinets or not plant.electric.instruments_powered):
        bits |= 1 << TripReason.CABINET_FAILURE.value
    if protection.contacts[TripReason.LOSS_OF_DRIVE_POWER.value]:
        lost = not plant.electric.rod_drives_powered
        for rod in rows_in(rods, plant.rods):
            lost |= rod.ever_driven != 0 and rod.drive_speed_m_s == 0.0
        bits |= int(lost) << TripReason.LOSS_OF_DRIVE_POWER.value
    if protection.contacts[TripReason.TURBINE_TRIP.value] and plant.turbine_stopped:
        above = plant.panel.power_w > rules.turbine_power_setpoint * plant.rated_power_w
        bits |= int(above) << TripReason.TURBINE_TRIP.value
    return bits


@fragment
def _is_cold(plant: Plant) -> bool:
    panel = plant.panel
    if panel.serving[Signal.INLET_TEMPERATURE.value] + panel.serving[Signal.OUTLET_TEMPERATURE.value] == 0:
        return False
    rise_k = max(panel.inlet_temperature_k, panel.outlet_temperature_k) - AMBIENT_K
    return rise_k < COLD_SHARE * (plant.ratings.outlet_temperature_k - AMBIENT_K)


@fragment
def _follow_causes(events: Events, plant: Plant, demands: int, due: int) -> None:
    protection = plant.protection
    holding = protection.trip_state == TripState.RESET_ARMED
    # A cause that comes back during a reset's hold has no delay to wait out.
    causes = (demands if holding else due) & TRIP_BITS
    if causes:
        if trip(protection, first_reason(causes), TripSource.AUTOMATIC):
            post_event(events, plant.station_id, EventKind.TRIP, float(protection.first_out))
    elif holding:
        protection.hold_ticks -= 1
        if protection.hold_ticks <= 0:
            clear_trip(protection)
    elif protection.trip_state != TripState.TRIPPED:
        protection.trip_state = TripState.TRIP_PENDING if demands & TRIP_BITS else TripState.NORMAL


@fragment
def _step_back(rules: Rules, events: Events, plant: Plant) -> None:
    protection, ceiling_w = plant.protection, rules.stepback_power_setpoint * plant.rated_power_w
    if not (plant.pump_lost and protection.has_stepback) or is_latched(protection):
        protection.stepback = False
    elif plant.pump_left and not protection.pump_was_lost and plant.panel.power_w > ceiling_w:
        protection.stepback = True
        post_event(events, plant.station_id, EventKind.STEPBACK, plant.panel.power_w)
    protection.stepback_release = protection.stepback and plant.panel.power_w > STEPBACK_MARGIN * ceiling_w
