"""A station as assembly finds it: all that each system needs in order to make its rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from blocks.catalogue import Block
from components.declare import ChunkKey, Position
from systems.physics.core_layout import CoreLayout
from world.space import spell


class Finding(NamedTuple):
    """Something wrong with a build. One that is not blocking is a warning."""

    blocking: bool
    position: Position
    rule: str
    remedy: str

    def __str__(self) -> str:
        return f"{'Fault' if self.blocking else 'Warning'} at {spell(self.position)}: {self.rule}. {self.remedy}."


class Part(NamedTuple):
    id: int
    """Zero for a part that is lost."""
    position: Position
    block: Block
    working: bool


class Crossing(NamedTuple):
    """A line that passes through a containment. A side that is a capped stub has no valves, and needs none."""

    position: Position
    area_m2: float
    inner_valves: tuple[Position, ...]
    outer_valves: tuple[Position, ...]
    isolable: bool
    """Whether every way from it, on either side, ends at a valve or a cap."""


@dataclass(frozen=True)
class RodStack:
    x: int
    z: int
    bottom_y: int
    top_y: int
    motor: Position | None
    drive_speed_m_s: float
    servo_speed_m_s: float
    stuck: bool
    entered: tuple[tuple[Position, Block, float], ...]
    """Each fuel block that it enters, the rod channel that gives the fingers, and its share of them."""
    head: Block
    """The top block, which decides the bank and the segments."""


class RodLoop(NamedTuple):
    """A regulator of flux, with the rows of its sensors and of its rods."""

    part: Part
    sensors: list[int]
    detectors: list[int]
    rods: list[int]


@dataclass
class Site:
    controller: Position
    blocks: dict[Position, Block]
    places: set[Position]
    """Its blocks, and the places that it is wired or bound to."""
    findings: list[Finding]
    overgrowth: set[ChunkKey] = field(default_factory=set)
    layout: CoreLayout | None = None
    fuel: list[Part] = field(default_factory=list)
    """In the order of the assemblies' rows."""
    rods: list[RodStack] = field(default_factory=list)
    rod_loops: list[RodLoop] = field(default_factory=list)
    fans: list[Part] = field(default_factory=list)
    coolers: list[Part] = field(default_factory=list)
    sensors: list[Part] = field(default_factory=list)
    cabinets: list[Part] = field(default_factory=list)
    machines: list[Part] = field(default_factory=list)
    """Every machine block outside the core, pipes too. Each works unless it has failed."""
    wires: dict[Position, tuple[Position, ...]] = field(default_factory=dict)
    """The places that each of its wired places leads to."""
    air: set[Position] = field(default_factory=set)
    """The empty cells beside its fluid blocks."""
    leaks: dict[Position, float] = field(default_factory=dict)
    """The area of each hole that is in a block, in m²."""
    indoors: Callable[[Position], bool] = lambda position: False
    """Whether a place is inside its containment."""
    crossings: list[Crossing] = field(default_factory=list)

    def parts(self, *kinds: str) -> list[Part]:
        return [part for part in self.machines if part.block.type.part in kinds]
