"""A plant as a mimic tells it: units, and the lines between them. Two schemes are equal if they would look alike."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple, TypeAlias

from components.sensors import Quantity
from systems.view.network import PieceInfo


class Kind(Enum):
    REACTOR = "reactor"
    BOILER = "boiler"
    COOLER = "cooler"
    DRUM = "drum"
    PRESSURIZER = "pressurizer"
    ACCUMULATOR = "accumulator"
    TANK = "tank"
    HEADER = "header"
    SUPPLY = "supply"
    CONDENSER = "condenser"
    PUMP = "pump"
    FEED_PUMP = "feed pump"
    FAN = "fan"
    VALVE = "valve"
    CONTROL_VALVE = "control valve"
    CHECK_VALVE = "check valve"
    RELIEF = "relief valve"
    TURBINE = "turbine"
    HEATER = "heater"
    PIPE = "pipe"
    JUNCTION = "junction"
    INTAKE = "air in"
    AIR = "open air"
    CAP = "dead end"
    BREAK = "break"
    MOTOR = "rod motor"
    GRID = "grid"
    DIESEL = "diesel"
    BATTERY = "battery"
    CONTAINMENT = "containment"
    GROUND = "ground"


VESSELS = frozenset({Kind.BOILER, Kind.COOLER, Kind.DRUM, Kind.PRESSURIZER, Kind.ACCUMULATOR, Kind.TANK})
PUMPS = frozenset({Kind.PUMP, Kind.FEED_PUMP, Kind.FAN})
VALVES = frozenset({Kind.VALVE, Kind.CONTROL_VALVE, Kind.RELIEF})


class Circuit(IntEnum):
    """What a line is built to carry, in the order in which lines meet a vessel from the top."""

    STEAM = 0
    HOT = 1
    COLD = 2
    WATER = 3
    AIR = 4
    WIRE = 5


class Tier(IntEnum):
    """The third of a vessel's height at which a line joins it. A reactor's inlet is low, and its outlet high."""

    LOW = 0
    MIDDLE = 1
    HIGH = 2


Flow: TypeAlias = tuple[tuple[int, int], ...]
"""Links whose flows add up, each with the sign that it counts with."""


@dataclass(frozen=True)
class Unit:
    kind: Kind
    name: str = ""
    quantities: tuple[Quantity, ...] = ()
    """What its sensors measure."""
    count: int = 1
    """How many alike it stands for."""
    perched: bool = False
    """It is a valve or a hole that lets out of its line, which runs on beneath it."""
    sensors: tuple[tuple[int, ...], ...] = field(default=(), compare=False)
    """The rows of those of each quantity."""
    pieces: tuple[PieceInfo, ...] = field(default=(), compare=False)
    nodes: tuple[int, ...] = field(default=(), compare=False)
    flow: Flow = field(default=(), compare=False)


class End(NamedTuple):
    unit: int
    tier: Tier = Tier.MIDDLE
    coil: int = 0
    """Which of the vessel's bundles of tubes it joins, counted from 1, or 0 for the vessel itself."""


@dataclass(frozen=True)
class Line:
    start: End
    end: End
    items: tuple[tuple[int, int], ...]
    """The units along it, each with 1 if it faces the end and −1 if it faces the start."""
    circuit: Circuit = Circuit.WATER
    flows: tuple[Flow, ...] = field(default=(), compare=False)
    """Towards the end, before each item and after the last."""

    def turned(self) -> "Line":
        items = tuple((unit, -facing) for unit, facing in self.items[::-1])
        flows = tuple(tuple((link, -sign) for link, sign in flow) for flow in self.flows[::-1])
        return Line(self.end, self.start, items, self.circuit, flows)


@dataclass(frozen=True)
class Scheme:
    """A unit is an item of one line, or else a hub. The reactor comes first."""

    units: tuple[Unit, ...]
    lines: tuple[Line, ...]
