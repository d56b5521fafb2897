"""From readings to votes."""

import math

from components.clock import AMBIENT_PA
from components.declare import Integers, Rows
from components.plant import Plant
from components.protection import INJECTION_BIT, ROD_BLOCK_BIT, ChannelState, Function, Permissive, Voter
from components.rules import Rules
from components.sensors import Sensor
from systems.physics.trips import has_fast_drive
from systems.protection.calculator import has_inputs, heating_power_w
from world.kernel import fragment, kernel, rows_in

VOTES_TO_TRIP = 2
"""Out of three or more channels, or out of two. A lone channel trips by itself."""
ARMING_MARGIN = 1.03
"""A waiting function arms this far above its limit, so that noise cannot arm it and then trip it."""
FAST_DRIVE_FACTOR = 2.0
"""With a fast drive, withdrawal is blocked at this many times the period, and at this many times less overpower."""


@fragment
def poll(tick: int, rules: Rules, plant: Plant, voter: Voter, sensors: Rows[Sensor], cold: bool) -> bool:
    """Count a voter's votes, and return whether they are enough. No time passes."""
    voter.limit = _limit(rules, plant, voter)
    channels, tripped, faulty, tested, lowest = 0, 0, 0, 0, math.inf
    for sensor in rows_in(sensors, voter.sensors):
        if sensor.bypassed:
            continue
        channels += 1
        if _is_faulty(plant, voter, sensor):
            faulty += 1
        elif tick < sensor.test_end_tick:
            tested += 1
        else:
            value = compared_value(plant, voter, sensor)
            tripped += _is_beyond(voter, value)
            lowest = min(lowest, value)

    if voter.has_permissive:
        _follow_permissive(voter, plant.protection.at_power, cold, lowest)
        voter.blocked = voter.permissive != Permissive.ARMED
    else:
        voter.blocked = voter.function == Function.LOW_DNBR and not plant.protection.at_power
    if voter.demand == INJECTION_BIT:
        # Flooding a sound plant is no safe way to fail, so only real readings ask for it.
        channels, faulty, tested = channels - faulty - tested, 0, 0
    voter.votes = faulty + tested + (0 if voter.blocked else tripped)
    return channels > 0 and voter.votes >= min(channels, VOTES_TO_TRIP)


@kernel
def read_channels(tick: int, plant: Plant, voter: Voter, own: Rows[Sensor], states: Integers) -> None:
    for index in range(len(own)):
        states[index] = _channel_state(tick, plant, voter, own[index]).value


@fragment
def _channel_state(tick: int, plant: Plant, voter: Voter, sensor: Sensor) -> ChannelState:
    if sensor.bypassed:
        return ChannelState.BYPASS
    if _is_faulty(plant, voter, sensor):
        return ChannelState.FAULT
    if tick < sensor.test_end_tick or (not voter.blocked and _is_beyond(voter, compared_value(plant, voter, sensor))):
        return ChannelState.TRIP
    return ChannelState.OK


@fragment
def _is_faulty(plant: Plant, voter: Voter, sensor: Sensor) -> bool:
    return not sensor.working or (voter.function == Function.LOW_DNBR and not has_inputs(plant.panel))


@fragment
def _is_beyond(voter: Voter, value: float) -> bool:
    return not (value <= voter.limit if voter.trips_high else value >= voter.limit)


@fragment
def compared_value(plant: Plant, voter: Voter, sensor: Sensor) -> float:
    if voter.function == Function.SHORT_PERIOD or voter.function == Function.ROD_BLOCK_PERIOD:
        return 1.0 / sensor.growth_per_s if sensor.growth_per_s > 0.0 else math.inf
    if voter.function == Function.LOW_FLOW:
        return sensor.reading / sensor.flow_share
    if voter.function == Function.LOW_DNBR:
        # Each calculator has a flux sensor of its own, and shares the slower signals with the others.
        return plant.protection.dnbr * plant.protection.calculated_power_w / heating_power_w(plant, sensor.reading)
    return sensor.reading


@fragment
def _follow_permissive(voter: Voter, at_power: bool, cold: bool, lowest: float) -> None:
    if at_power:
        voter.permissive = Permissive.ARMED
    elif cold or (voter.permissive == Permissive.HELD and lowest < voter.limit):
        voter.permissive = Permissive.WAITING
    elif voter.permissive == Permissive.WAITING and ARMING_MARGIN * voter.limit < lowest < math.inf:
        voter.permissive = Permissive.ARMED


@fragment
def _limit(rules: Rules, plant: Plant, voter: Voter) -> float:
    setpoint, own = _server_setpoint(rules, voter.function), voter.cabinet_setpoint
    if voter.function == Function.HIGH_FLUX and plant.protection.has_low_flux_trip:
        setpoint = setpoint if plant.protection.low_flux_blocked else min(setpoint, rules.low_flux_setpoint)
    if voter.demand == ROD_BLOCK_BIT and has_fast_drive(plant.protection, rules):
        setpoint = (
            min(setpoint, 1.0 + (setpoint - 1.0) / FAST_DRIVE_FACTOR)
            if voter.trips_high
            else setpoint * FAST_DRIVE_FACTOR
        )
    design_pa = plant.protection.containment_design_pa
    if _watches_containment(voter.function) and design_pa > 0.0:
        setpoint = min(setpoint, AMBIENT_PA + rules.containment_design_share_setpoint * design_pa)
    return voter.offset + voter.scale * (min(setpoint, own) if voter.trips_high else max(setpoint, own))


@fragment
def _watches_containment(function: Function) -> bool:
    return function == Function.HIGH_CONTAINMENT_PRESSURE or function == Function.INJECTION_CONTAINMENT_PRESSURE


@fragment
def _server_setpoint(rules: Rules, function: Function) -> float:
    if function == Function.HIGH_FLUX:
        return rules.high_flux_setpoint
    if function == Function.SHORT_PERIOD:
        return rules.short_period_setpoint
    if function == Function.HIGH_MODERATOR_TEMPERATURE:
        return rules.high_moderator_temperature_setpoint
    if function == Function.HIGH_OUTLET_TEMPERATURE:
        return rules.high_outlet_temperature_setpoint
    if function == Function.HIGH_FUEL_TEMPERATURE:
        return rules.high_fuel_temperature_setpoint
    if function == Function.LOW_PUMP_SPEED:
        return rules.low_pump_speed_setpoint
    if function == Function.HIGH_PRESSURE:
        return rules.high_pressure_setpoint
    if function == Function.LOW_PRESSURE:
        return rules.low_pressure_setpoint
    if function == Function.LOW_FLOW:
        return rules.low_flow_setpoint
    if function == Function.LOW_DNBR:
        return rules.low_dnbr_setpoint
    if function == Function.LOW_LEVEL:
        return rules.low_level_setpoint
    if function == Function.SEISMIC:
        return rules.seismic_setpoint
    if function == Function.INJECTION_PRESSURE:
        return rules.injection_pressure_setpoint
    if function == Function.ROD_BLOCK_FLUX:
        return rules.rod_block_flux_setpoint
    if function == Function.ROD_BLOCK_PERIOD:
        return rules.rod_block_period_setpoint
    if function == Function.HIGH_CONTAINMENT_PRESSURE:
        return rules.high_containment_pressure_setpoint
    return rules.injection_containment_pressure_setpoint
