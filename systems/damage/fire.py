"""Fire, block by block. It burns on the slow clock, and what it has burnt goes through the queue."""

import math
from collections import Counter

import numpy as np

from blocks.block_types import Body
from blocks.catalogue import Block
from components.clock import AMBIENT_K, SLOW_CLOCK_FACTOR, TICKS_PER_SECOND
from components.damage import DenyReason, Fire, Incident
from components.declare import Position
from systems.damage.books import Books
from systems.damage.cells import as_set, pack, squared_distances
from systems.damage.queue import conclude, enqueue
from systems.damage.rules import Judge
from world.chance import Purpose, uniform
from world.heat_field import add_heat, block_temperature_k
from world.space import WORLD_HEIGHT, Box, chunk_of, neighbours, positions_in
from world.volume import AIR
from world.world import World

# All of these are estimates, of the size that the fire protection handbooks give.
FLAME_K = 1300.0
"""A block that does not break down below this gives no vapour to feed a flame, and can only glow."""
GLOW_K = 923.15
"""Graphite goes on oxidising only from 650 °C."""
IGNITION_J_M2 = 4e5
"""The radiant exposure that sets cloth alight."""
BURNING_W = 3e6
"""Of one block: 500 kW/m² on six faces."""
FLAME_FLUX_W_M2 = 5e4
"""On a cold face next to a burning block."""
SPREAD_PER_S = {1: 0.6, 0: 0.3, -1: 0.15}
"""The chance in a second of play that a flame reaches the next block: above, beside or below."""

MAX_IGNITION_M = 8.0
MAX_BURNING = 256
"""Blocks alight in all the world. At the limit, fire spreads only as others burn out."""


def ignition_radius_m(heat_j: float) -> float:
    return min(math.sqrt(heat_j / (4.0 * math.pi * IGNITION_J_M2)), MAX_IGNITION_M)


def kindle(books: Books, incident: Incident) -> None:
    """Light what a request's heat can, as a point source."""
    world, radius_m = books.world, ignition_radius_m(incident.energy_j)
    box = Box(incident.origin, incident.origin).grown(int(radius_m))
    box = Box(
        (box.low[0], max(box.low[1], 0), box.low[2]), (box.high[0], min(box.high[1], WORLD_HEIGHT - 1), box.high[2])
    )
    cells = np.argwhere(world.sections.read(box).where(lambda text: _body(world, text).burning_j_kg > 0.0)) + box.low
    squares = squared_distances(cells, incident.origin)
    blaze = _Blaze(books, incident, Fire(incident.id, (), b"", 0))
    for index in np.argsort(squares, kind="stable")[: 4 * MAX_BURNING].tolist():
        position = positions_in(cells[index : index + 1])[0]
        if not squares[index] or blaze.is_exposed(position):
            blaze.offer(position, incident.energy_j / max(4.0 * math.pi * squares[index], 1.0))
    blaze.keep()


def burn(books: Books) -> None:
    """Move every fire on by a second."""
    world = books.world
    for fire in world.entities.all(Fire):
        blaze = _Blaze(books, world.entities.get(Incident, fire.id), fire)
        blaze.advance()
        blaze.keep()
        conclude(world, fire.id)


def _body(world: World, text: str) -> Body:
    return world.catalogue.parse(text).type.body


def _capacity_j_k(body: Body) -> float:
    return body.density_kg_m3 * body.heat_capacity_j_kg_k


def _burning_s(body: Body) -> float:
    """Return the physical time for which a block burns."""
    return body.density_kg_m3 * body.burning_j_kg / BURNING_W


class _Blaze:
    """One fire, open for one tick."""

    def __init__(self, books: Books, incident: Incident, fire: Fire) -> None:
        self._books, self._world, self._id = books, books.world, incident.id
        self._judge = Judge(books, incident)
        self._read, self._parse = self._world.sections.reader(), self._world.catalogue.parse
        self._tick = self._world.tick
        self._burning, self._caught = dict(fire.burning), fire.caught
        self._reached_before, self._reached = fire.reached, dict[Position, None]()
        self._room = MAX_BURNING - sum(
            len(each.burning) for each in self._world.entities.all(Fire) if each.id != fire.id
        )
        self._denied: Counter[DenyReason] = Counter()
        self._burnt: list[Position] = []

    def is_exposed(self, position: Position) -> bool:
        return any(block.name == AIR for _, block in self._around(position))

    def offer(self, position: Position, exposure_j_m2: float) -> None:
        """Set a block alight, if it will burn and the rules let it."""
        if position in self._reached or position in as_set(self._reached_before) or len(self._burning) >= self._room:
            return
        world, block = self._world, self._parse(self._read(position))
        body = block.type.body
        if body.melting_k < FLAME_K:
            needed_j_m2 = IGNITION_J_M2
        else:
            needed_j_m2 = _capacity_j_k(body) * (GLOW_K - block_temperature_k(world, position))
        if exposure_j_m2 < needed_j_m2 or any(world.catalogue.is_water(each) for _, each in self._around(position)):
            return
        self._reached[position] = None
        if reason := self._judge.denial(position, block.name, self._caught):
            self._denied[reason] += 1
            return
        self._caught += 1
        self._burning[position] = self._tick + math.ceil(_burning_s(body) / SLOW_CLOCK_FACTOR * TICKS_PER_SECOND)
        self._warm(position, body, min(body.melting_k, GLOW_K), body.density_kg_m3 * body.burning_j_kg / 2.0)

    def advance(self) -> None:
        seed = self._world.seed
        for serial, (position, out_tick) in enumerate(list(self._burning.items())):
            body = self._parse(self._read(position)).type.body
            if not body.burning_j_kg:
                # Somebody has broken or replaced it, which puts it out.
                del self._burning[position]
                continue
            around = self._around(position)
            if self._tick >= out_tick:
                del self._burning[position]
                self._burnt.append(position)
                self._scorch(body, around)
            for face, (place, block) in enumerate(around):
                if block.type.body.burning_j_kg:
                    draw = uniform(seed, self._id, (self._tick * MAX_BURNING + serial) * 6 + face, Purpose.FIRE.value)
                    if draw < SPREAD_PER_S[place[1] - position[1]]:
                        self.offer(place, IGNITION_J_M2)

    def keep(self) -> None:
        entities = self._world.entities
        if self._burning:
            reached = self._reached_before + pack(list(self._reached))
            entities.put(Fire(self._id, tuple(self._burning.items()), reached, self._caught))
        else:
            entities.remove(Fire, self._id)
        self._books.deny(self._id, self._denied)
        if self._burnt:
            enqueue(self._books, self._id, np.array(self._burnt))

    def _around(self, position: Position) -> list[tuple[Position, Block]]:
        return [
            (place, self._parse(self._read(place))) for place in neighbours(position) if 0 <= place[1] < WORLD_HEIGHT
        ]

    def _scorch(self, body: Body, around: list[tuple[Position, Block]]) -> None:
        """Give the blocks round one that has burnt away what they took from it while it burned."""
        source_k = FLAME_K if body.melting_k < FLAME_K else GLOW_K
        for place, block in around:
            if block.name != AIR and place not in self._burning:
                # Half way at most, so that no run of fires brings a block to the temperature of its source.
                self._warm(place, block.type.body, (source_k + AMBIENT_K) / 2.0, FLAME_FLUX_W_M2 * _burning_s(body))

    def _warm(self, position: Position, body: Body, towards_k: float, most_j: float) -> None:
        if chunk_of(position) in self._world.chunks.loaded:
            heat_j = min(_capacity_j_k(body) * (towards_k - block_temperature_k(self._world, position)), most_j)
            if heat_j > 0.0:
                add_heat(self._world, position, heat_j)
