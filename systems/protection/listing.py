"""Which trips and other actions a station's cabinet has, and how each stands."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from components.clock import TICK_S
from components.declare import Position
from components.plant import Plant
from components.protection import INJECTION_BIT, ROD_BLOCK_BIT, ChannelState, Function, TripReason, Voter
from components.sensors import Sensor
from components.stations import Station
from systems.protection.functions import FUNCTIONS
from systems.protection.settings import DISABLED, STEPBACK_POWER, TURBINE_POWER
from systems.protection.voting import VOTES_TO_TRIP, read_channels
from world.kernel import rows_in
from world.pools import Pools
from world.world import World

Status = Literal["armed", "missing", "disabled", "blocked", "bypassed", "failed", "active"]
STATUSES: tuple[str, ...] = get_args(Status)
ACTIONS = ("SAFETY_INJECTION", "ROD_BLOCK", "STEPBACK")
LISTED = (*list(TripReason.__members__)[1:], *ACTIONS)


class ChannelInfo(NamedTuple):
    position: Position
    state: str


class TripInfo(NamedTuple):
    reason: str
    status: Status
    channels: tuple[ChannelInfo, ...]
    """Its sensors. Switches are not listed."""
    votes: int
    """The most in any one group."""
    voting: str
    """Such as "2 of 3", or "2 of 3 in 2 groups" for two loops."""
    setpoint: str
    delay_s: float


def listed_name(function: Function) -> str:
    design = FUNCTIONS[function]
    return {INJECTION_BIT: "SAFETY_INJECTION", ROD_BLOCK_BIT: "ROD_BLOCK"}.get(design.action, design.reason.name)


_NAMES = [listed_name(function) for function in Function]


def list_trips(world: World, station: Station) -> list[TripInfo]:
    return [describe_trip(world, station, name) for name in LISTED]


def describe_trip(world: World, station: Station, name: str) -> TripInfo:
    pools, plant = world.plants.find(station.id)
    protection, reason = plant.protection, TripReason.__members__.get(name, TripReason.NONE)
    own = rows_in(pools[Voter], protection.voters)
    voters = [own[row] for row, function in enumerate(own["function"].tolist()) if _NAMES[function] == name]
    groups = [list_channels(world, pools, plant, voter) for voter in voters]
    counts = [sum(channel.state != ChannelState.BYPASS.name for channel in group) for group in groups]
    switches = int(protection.has_stepback if name == "STEPBACK" else protection.contacts[reason])
    setpoints = [_spell_limit(voter) for voter in voters]
    blocked = [bool(voter.blocked) for voter in voters]
    if switches and (setting := {"TURBINE_TRIP": TURBINE_POWER, "STEPBACK": STEPBACK_POWER}.get(name)):
        setpoints = [f"{(power_w := world.settings.number(setting) * plant.rated_power_w):.5g} W"]
        blocked = [plant.panel.power_w <= power_w]

    disabled = str(world.settings[DISABLED]).split(",")
    active = dict(zip(ACTIONS, (protection.injection, protection.rod_block, protection.stepback), strict=True))
    statuses: dict[Status, object] = {
        "active": active.get(name),
        "missing": not (voters or switches),
        "disabled": name in disabled or (voters and all(TripReason(each.reason).name in disabled for each in voters)),
        "failed": protection.jammed,
        "bypassed": not (any(counts) or switches),
        "blocked": any(blocked),
        "armed": True,
    }
    return TripInfo(
        name,
        next(status for status, holds in statuses.items() if holds),
        tuple(dict.fromkeys(channel for group in groups for channel in group)),
        max([switches * (int(protection.open_contacts) >> reason & 1), *(int(voter.votes) for voter in voters)]),
        _spell_voting([switches, *(counts[:1] if name == "ROD_BLOCK" else counts)]),
        ", ".join(dict.fromkeys(setpoints)),
        max((int(voter.delay_ticks) for voter in voters), default=0) * TICK_S,
    )


def list_channels(world: World, pools: Pools, plant: Plant, voter: Voter) -> list[ChannelInfo]:
    sensors = rows_in(pools[Sensor], voter.sensors)
    states = np.zeros(len(sensors), np.int64)
    read_channels(world.tick, plant, voter, sensors, states)
    columns = zip(*(sensors[axis].tolist() for axis in "xyz"), states.tolist(), strict=True)
    return [ChannelInfo((x, y, z), ChannelState(state).name) for x, y, z, state in columns]


def _spell_limit(voter: Voter) -> str:
    return f"{voter.limit:.5g} {FUNCTIONS[Function(voter.function)].unit}".rstrip()


def _spell_voting(counts: list[int]) -> str:
    return " or ".join(
        f"{min(count, VOTES_TO_TRIP)} of {count}" + f" in {counts.count(count)} groups" * (counts.count(count) > 1)
        for count in dict.fromkeys(filter(None, counts))
    )
