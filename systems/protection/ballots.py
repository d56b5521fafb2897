"""Each comparison that a cabinet makes, with what every channel reads. Nothing here changes the world."""

import math
from typing import NamedTuple

from components.clock import TICK_S
from components.declare import Position
from components.protection import Function, Voter
from components.sensors import Sensor
from components.stations import Station, Structure
from systems.protection.functions import FUNCTIONS
from systems.protection.listing import list_channels, listed_name
from systems.protection.settings import SETPOINTS
from systems.protection.voting import VOTES_TO_TRIP, compared_value
from world.kernel import rows_in
from world.world import World


class ChannelReading(NamedTuple):
    position: Position
    state: str
    value: float
    """What is compared with the limit, or NaN if there is no signal."""


class Ballot(NamedTuple):
    """One function's vote among the sensors of one loop, boiler or core."""

    function: Function
    group: int
    """Counted from 1 among those of its function, or 0 for the only one."""
    trip: str
    """Its name in `list_trips`."""
    channels: tuple[ChannelReading, ...]
    votes: int
    needed: int
    blocked: bool
    delay_s: float
    trips_high: bool
    limit: float
    unit: str
    setpoint: float
    """The tighter of the server's and the cabinet's, in the unit of its setting."""
    offset: float
    scale: float

    def limit_at(self, setpoint: float) -> float:
        return self.offset + self.scale * setpoint

    @property
    def deciding(self) -> float:
        """The reading that would cast the last vote needed. A fault has cast its own already."""
        worst = math.inf if self.trips_high else -math.inf
        values = [each.value for each in self.channels if each.state != "BYPASS"]
        values.sort(key=lambda value: worst if math.isnan(value) else value, reverse=self.trips_high)
        return values[self.needed - 1] if values else math.nan


def list_ballots(world: World, station: Station) -> list[Ballot]:
    pools, plant = world.plants.find(station.id)
    voters = rows_in(pools[Voter], plant.protection.voters)
    functions, ballots = voters["function"].tolist(), []
    for row, voter in enumerate(voters):
        function, sensors = Function(voter.function), rows_in(pools[Sensor], voter.sensors)
        channels = tuple(
            ChannelReading(
                *info, float(compared_value(plant, voter, own)) if own.working and info.state != "FAULT" else math.nan
            )
            for info, own in zip(list_channels(world, pools, plant, voter), sensors, strict=True)
        )
        tighter = min if voter.trips_high else max
        ballots.append(
            Ballot(
                function,
                functions[: row + 1].count(function) if functions.count(function) > 1 else 0,
                listed_name(function),
                channels,
                int(voter.votes),
                min(sum(channel.state != "BYPASS" for channel in channels), VOTES_TO_TRIP),
                bool(voter.blocked),
                int(voter.delay_ticks) * TICK_S,
                bool(voter.trips_high),
                float(voter.limit),
                FUNCTIONS[function].unit,
                tighter(world.settings.number(SETPOINTS[function]), float(voter.cabinet_setpoint)),
                float(voter.offset),
                float(voter.scale),
            )
        )
    return ballots


def list_cabinets(world: World, station: Station) -> list[Position]:
    bound = world.entities.get(Structure, station.id).bound
    return [position for position, _ in bound if world.block(position).type.part == "cabinet"]
