"""Finding the blocks that belong to a station."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from blocks.block_types import CORE_PARTS
from blocks.catalogue import Block
from components.declare import ChunkKey, Position
from components.places import Claim, Terminal
from components.players import ADMIN
from components.stations import Station, Structure
from systems.physics.site import Finding
from world.authority import foreign_claim
from world.space import SECTION_SIZE, WORLD_HEIGHT, chunk_of, neighbours, positions_in
from world.stations import places_of
from world.volume import Volume
from world.wires import wired_to
from world.world import World

MAX_CORE_BLOCKS = 16_384
MAX_MACHINES = 6_144
_NO_MACHINES = CORE_PARTS | {"rack", "mischief", "container", "monitor"}
"""These belong to the core, or to no station."""


class TooLarge(Exception):
    def __init__(self, position: Position, rule: str) -> None:
        self.finding = Finding(True, position, rule, "Take some away, or part the build in two with a gap")


def block_reader(world: World) -> Callable[[Position], Block]:
    """Return a fast way to read many single blocks, valid until the next edit."""

    @cache
    def section(x: int, y: int, z: int) -> tuple[list[Block], Callable[[int, int, int], int]]:
        is_in_world = 0 <= y * SECTION_SIZE < WORLD_HEIGHT
        volume = world.sections.section((x, y, z)) if is_in_world else Volume.filled((SECTION_SIZE,) * 3)
        return list(map(world.catalogue.parse, volume.palette)), volume.cells.item

    def read(position: Position) -> Block:
        x, y, z = position
        palette, cell = section(x // SECTION_SIZE, y // SECTION_SIZE, z // SECTION_SIZE)
        return palette[cell(x % SECTION_SIZE, y % SECTION_SIZE, z % SECTION_SIZE)]

    return read


class Flood:
    """Spreads through touching blocks, but never into another station or another team's claim."""

    def __init__(self, world: World, station: Station, within: set[Position] | None = None) -> None:
        self.findings: dict[str, Finding] = {}
        self.chunks: set[ChunkKey] = set()
        self._world = world
        self._station = station
        self._within = within
        self.block = block_reader(world)
        self._others = [each for each in world.entities.all(Structure) if each.id != station.id]
        self._rights: dict[ChunkKey, tuple[dict[Position, int], Claim | None]] = {}

    def core(self, seeds: Iterable[Position]) -> dict[Position, Block]:
        """Return the moderator, fuel and rod channels that are joined to the seeds by their faces."""
        rule = f"a core has at most {MAX_CORE_BLOCKS:,} blocks"
        return self._spread(seeds, lambda block: block.type.part in CORE_PARTS, neighbours, MAX_CORE_BLOCKS, rule)

    def machines(self, seeds: Iterable[Position], core: Collection[Position]) -> dict[Position, Block]:
        """Return the other machines that touch the core or one another, or are wired to either."""
        terminals = self._world.entities.keys(Terminal)

        def reach(position: Position) -> list[Position]:
            around = neighbours(position)
            return [*around, *wired_to(self._world, position)] if position in terminals else around

        def belongs(block: Block) -> bool:
            return block.type.is_machine and block.type.part not in _NO_MACHINES

        starts = [*seeds, *[place for position in core for place in reach(position) if place not in core]]
        return self._spread(starts, belongs, reach, MAX_MACHINES, f"a station has at most {MAX_MACHINES:,} machines")

    def _spread(
        self,
        seeds: Iterable[Position],
        belongs: Callable[[Block], bool],
        reach: Callable[[Position], list[Position]],
        limit: int,
        rule: str,
    ) -> dict[Position, Block]:
        found: dict[Position, Block] = {}
        pending = list(dict.fromkeys(seeds))
        seen, read = set(pending), self.block
        for position in pending:
            if belongs(block := read(position)) and self._is_free(position, chunk := chunk_of(position)):
                if len(found) == limit:
                    raise TooLarge(position, rule)
                found[position] = block
                self.chunks.add(chunk)
                for place in reach(position):
                    if place not in seen:
                        seen.add(place)
                        pending.append(place)
        return {position: found[position] for position in sorted(found)}

    def _is_free(self, position: Position, chunk: ChunkKey) -> bool:
        taken, claim = self._rights.get(chunk) or self._rights.setdefault(chunk, self._rights_in(chunk))
        if position in taken:
            rule = f"this block is part of {self._world.entities.get(Station, taken[position]).name}, so it is left out"
        elif claim:
            rule = f"this block is on the land of {claim.team}, so it is left out"
        else:
            return self._within is None or position in self._within
        self.findings.setdefault(rule, Finding(False, position, rule, "Leave a gap between the two"))
        return False

    def _rights_in(self, chunk: ChunkKey) -> tuple[dict[Position, int], Claim | None]:
        """Return the places that other stations have in a chunk, and another team's claim to it."""
        taken: dict[Position, int] = {}
        for structure in self._others:
            places = places_of(structure)
            inside = (places[:, ::2] // SECTION_SIZE == chunk).all(axis=1)
            taken |= dict.fromkeys(positions_in(places[inside]), structure.id)
        team = self._station.team
        return taken, None if team == ADMIN else foreign_claim(self._world, chunk, team)
