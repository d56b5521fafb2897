"""What the storm sees of a world between two steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from blocks.values import Value
from components.access import Card
from components.damage import Loss
from components.declare import ChunkKey, Position
from components.fuel import FuelAssembly
from components.places import Claim
from components.players import Override, Player
from components.stations import Station
from systems.physics.fuel_rows import fuel_mass_kg, lift_assembly
from world.pools import Pools

STATION_TAGS = (
    "formed",
    "state",
    "fault",
    "safe",
    "tickets",
    "trip.state",
    "journal.last_actor",
    "model.reactivity",
    "model.rods",
    "model.power",
    "model.heavy_metal",
)


@dataclass(frozen=True)
class StationScene:
    name: str
    controller: Position
    cells: frozenset[Position]
    """Its blocks, counting edits that assembly has yet to see. A ruin has none."""
    chunks: tuple[ChunkKey, ...]
    stale: bool
    """Whether its tags and chunks still lag behind an edit."""
    rod_targets: dict[int, float]
    tags: dict[str, Value]
    """By their names in `STATION_TAGS`."""
    melted_kg: float = 0.0
    """The heavy metal and fission products in its melt."""

    @property
    def has_fuel(self) -> bool:
        """Without any, its reactivity reads zero and means nothing."""
        return self.tags["model.heavy_metal"] != 0


@dataclass(frozen=True)
class FuelScene:
    """The id of every assembly, by each way in which the world knows of one."""

    standing: dict[Position, int]
    """In a fuel block or a rack. Zero if the block has no entity."""
    wrecks: dict[Position, int]
    """The fuel blocks whose assemblies have collapsed, and which hold none."""
    carried: dict[str, int]
    dropped: dict[int, Position]
    kept: frozenset[int]
    """In a container, or in a cask that nobody carries."""
    recorded: tuple[int, ...]
    """Waiting in undo and redo records."""
    stowed: frozenset[int]
    in_cores: tuple[int, ...]
    """In the rows of stations that are not stale."""
    cores: tuple[Pools, ...]
    """Copies of those rows."""

    @property
    def present(self) -> list[int]:
        return [*self.standing.values(), *self.carried.values(), *self.dropped, *self.kept]

    def mass_kg(self, fuel_id: int) -> float | None:
        """Return the heavy metal and fission products of an assembly, if it is in one of the cores."""
        for pools in self.cores:
            if fuel_id in (ids := pools[FuelAssembly]["id"].tolist()):
                return fuel_mass_kg(lift_assembly(pools, ids.index(fuel_id)))
        return None


@dataclass(frozen=True)
class Scene:
    tick: int
    digests: dict[str, bytes]
    settings: dict[str, Value]
    tags: dict[str, Value]
    """Those of the world, the players and the stations, by their full names."""
    stations: dict[int, StationScene]
    """By id, which outlasts a change of name."""
    players: dict[str, Player]
    markers: dict[str, Position]
    loaded: frozenset[ChunkKey]
    sections: dict[Position, str]
    wires: frozenset[tuple[Position, Position]]
    fuel: FuelScene
    items: dict[int, Position]
    """Where each assembly outside a core, each drum and each cask is, unless the admin holds it."""
    next_id: int
    """Whatever is made later has this id or a higher one."""
    losses: frozenset[Loss]
    open_requests: frozenset[int]
    """The ids of those that are still searching, queued or burning."""
    dirtied: frozenset[tuple[int, ChunkKey]]
    """Each station's id, with each chunk on which its latest release has fallen."""

    def station_id(self, name: str) -> int | None:
        return next((key for key, station in self.stations.items() if station.name == name), None)


@dataclass(frozen=True)
class Register:
    """Who has what, in the world that a storm starts in. From then on the oracle keeps its own account."""

    overrides: Sequence[Override]
    players: Sequence[Player]
    stations: Sequence[Station]
    claims: Sequence[Claim]
    cards: Sequence[Card]
