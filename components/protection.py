"""The protection cabinet. Worlds store these enumerations by number, so members are only ever added at the end."""

from enum import IntEnum

from components.declare import Integers, Row, Span, fixed, link, state


class TripReason(IntEnum):
    """When several causes arise in one tick, the first here is first out."""

    NONE = 0
    MANUAL = 1
    CABINET_FAILURE = 2
    HIGH_FLUX = 3
    SHORT_PERIOD = 4
    HIGH_COOLANT_TEMP = 5
    HIGH_FUEL_TEMP = 6
    LOSS_OF_DRIVE_POWER = 7
    HIGH_PRIMARY_PRESSURE = 8
    LOW_PRIMARY_PRESSURE = 9
    LOW_COOLANT_FLOW = 10
    LOW_DNBR = 11
    LOW_SG_LEVEL = 12
    TURBINE_TRIP = 13
    SEISMIC = 14
    HIGH_CONTAINMENT_PRESSURE = 15
    LUA_REQUEST = 16


REASON_COUNT = len(TripReason)
INJECTION_BIT = 1 << REASON_COUNT
ROD_BLOCK_BIT = 2 << REASON_COUNT
"""What the cabinet can be asked for is a set of bits: one for each `TripReason`, and these."""


class TripSource(IntEnum):
    NONE = 0
    AUTOMATIC = 1
    OPERATOR_PANEL = 2
    SERVER_POLICY = 3
    ADMIN_COMMAND = 4
    LUA = 5
    WATCHDOG = 6


class TripState(IntEnum):
    NORMAL = 0
    TRIPPED = 1
    TRIP_PENDING = 2
    """A cause is waiting out its delay."""
    RESET_ARMED = 3
    """A reset has been accepted, and the causes must stay away until its hold is over."""
    FAILED_ARMED = 4
    """The cabinet is jammed, and ignores every cause."""


class Function(IntEnum):
    """One comparison of a signal with a setpoint. A trip can have several, and some ask for no trip."""

    HIGH_FLUX = 0
    SHORT_PERIOD = 1
    HIGH_MODERATOR_TEMPERATURE = 2
    HIGH_OUTLET_TEMPERATURE = 3
    HIGH_FUEL_TEMPERATURE = 4
    LOW_PUMP_SPEED = 5
    HIGH_PRESSURE = 6
    LOW_PRESSURE = 7
    LOW_FLOW = 8
    LOW_DNBR = 9
    LOW_LEVEL = 10
    SEISMIC = 11
    INJECTION_PRESSURE = 12
    ROD_BLOCK_FLUX = 13
    ROD_BLOCK_PERIOD = 14
    HIGH_CONTAINMENT_PRESSURE = 15
    INJECTION_CONTAINMENT_PRESSURE = 16


class ChannelState(IntEnum):
    OK = 0
    TRIP = 1
    FAULT = 2
    BYPASS = 3


class Permissive(IntEnum):
    """Whether a function that a stopped plant cannot satisfy is in force."""

    WAITING = 0
    """Blocked until its readings are good."""
    ARMED = 1
    HELD = 2
    """Blocked by an operator while its readings were still good."""


class Voter(Row, pool="voters"):
    """One function's vote among the sensors of one gauge. Its limit is `offset` plus `scale` times the setpoint."""

    function: Function = fixed()
    reason: TripReason = fixed()
    """The trip that it gives, or that disables it."""
    demand: int = fixed()
    """The bit of what it asks for."""
    sensors: Span = link("sensors")
    group: int = fixed()
    trips_high: bool = fixed()
    offset: float = fixed()
    scale: float = fixed()
    cabinet_setpoint: float = fixed()
    """Infinitely loose unless the cabinet has one of its own."""
    delay_ticks: int = fixed()
    has_permissive: bool = fixed()

    permissive: Permissive = state("protection")
    limit: float = state("protection")
    blocked: bool = state("protection")
    """Its readings do not vote, though its faults still do."""
    votes: int = state("protection")
    demanded_ticks: int = state("protection")


class Protection(Row):
    voters: Span = link("voters")
    contacts: Integers = fixed(REASON_COUNT)
    """For each reason, how many switches give it, rather than sensors."""
    cabinets: int = fixed()
    lost_cabinets: int = fixed()
    newest_cabinet_id: int = fixed()
    jammed: bool = fixed()
    """It has failed without losing power, until it is replaced."""
    has_low_flux_trip: bool = fixed()
    has_calculator: bool = fixed()
    has_stepback: bool = fixed()
    containment_design_pa: float = fixed()
    """Zero with no containment."""
    insertion_rate_pcm_s: float = fixed()
    """The fastest that any one bank of rods can add reactivity."""
    start_interlock: bool = state("atmosphere")
    """Its tier needs a containment that is tight and tested, and it has none."""

    trip_state: TripState = state("protection")
    first_out: TripReason = state("protection")
    source: TripSource = state("protection")
    hold_ticks: int = state("protection")
    """What is left of a reset's hold."""
    release_due: bool = state("protection")
    """A trip has yet to open the breakers. Even a reset in the same tick does not stop that."""
    breakers_open: bool = state("protection")
    open_contacts: int = state("protection")
    """One bit for each `TripReason`."""

    at_power: bool = state("protection")
    low_flux_blocked: bool = state("protection")
    injection: bool = state("protection")
    """The safety injection signal, which latches until a reset."""
    rod_block: bool = state("protection")
    pump_was_lost: bool = state("protection")
    stepback: bool = state("protection")
    stepback_release: bool = state("protection")
    """The rods are let fall, and are caught again when this ends."""

    dnbr: float = state("protection")
    stored_power_w: float = state("protection")
    """The fission power as the calculator takes it: it follows a rise at once, and a fall slowly."""
    peak_per_m2: float = state("protection")
    """The part of that power in the hottest eighth of the hot channel, over the channel's surface."""
    calculated_power_w: float = state("protection")
    """The power for which `dnbr` was last worked out."""
    calculator_ticks: int = state("protection")
