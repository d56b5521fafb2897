"""Latching a trip, which the cabinet, players and the server's policy all do."""

from components.protection import Protection, TripReason, TripSource, TripState
from components.rules import Rules
from world.kernel import fragment

STEPBACK_MARGIN = 0.98
"""A stepback aims at this share of its setpoint, which covers the flux sensors' error."""


@fragment
def trip(protection: Protection, reason: TripReason | int, source: TripSource) -> bool:
    """Trip a station, and return whether that changed anything. Only the server gets past a jammed cabinet."""
    if protection.trip_state == TripState.TRIPPED:
        return False
    is_server = source == TripSource.SERVER_POLICY or source == TripSource.WATCHDOG
    if protection.trip_state == TripState.FAILED_ARMED and not is_server:
        return False
    protection.trip_state = TripState.TRIPPED
    protection.first_out = reason  # type: ignore[assignment]  # A kernel cannot turn a number into an enumeration.
    protection.source = source
    protection.release_due = True
    protection.hold_ticks = 0
    return True


@fragment
def is_latched(protection: Protection) -> bool:
    return protection.trip_state == TripState.TRIPPED or protection.trip_state == TripState.RESET_ARMED


@fragment
def clear_trip(protection: Protection) -> None:
    """Let go of all that the cabinet latches."""
    protection.trip_state = TripState.FAILED_ARMED if protection.jammed else TripState.NORMAL
    protection.first_out = TripReason.NONE
    protection.source = TripSource.NONE
    protection.hold_ticks = 0
    protection.breakers_open = False
    protection.injection = False
    protection.stepback = False
    protection.stepback_release = False


@fragment
def has_fast_drive(protection: Protection, rules: Rules) -> bool:
    return protection.insertion_rate_pcm_s > rules.insertion_rate_limit_pcm_s
