"""Which way fluid moves through each length of pipe, and how fast. Nothing here changes the world.

The network knows only the flows between its nodes. Those between the blocks of one node follow from continuity.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from blocks.catalogue import DIRECTIONS
from components.declare import NO_ROW, Integers, Position, Rows, Vector
from components.fluid import FlowLink, FluidBlock, FluidNode, Network, NodeKind
from world.kernel import rows_in
from world.pools import Pools
from world.space import FACES, add
from world.world import World

_Terms = dict[int, float]
"""A flow, as a factor on that of each of some links."""


class Currents(NamedTuple):
    """A row for each joined face of each pipe, and of each machine in a line."""

    positions: Integers
    faces: Integers
    """As in `world.space.FACES`."""
    bores_m: Vector
    outflows_kg_s: Vector
    outward_m_s: Vector
    voids: Vector
    """The share of the volume that is steam or gas."""


class _Length(NamedTuple):
    node: int
    through: int
    faces: list[int]
    front: Position | None
    is_open: bool
    """It is torn or it ends a line, so that this is where its node can spill."""


class Tracing:
    """How the flow at each face follows from the flows of the links. It holds while the network's rows stay put."""

    def __init__(self, world: World, pools: Pools, network: Network) -> None:
        self._between: dict[tuple[int, int, float], int] = {
            (link.source, link.target, link.height_m): network.links.first + index
            for index, link in enumerate(rows_in(pools[FlowLink], network.links))
        }
        self._lengths = _lengths(world, rows_in(pools[FluidBlock], network.blocks))
        members, kinds = defaultdict(list), pools[FluidNode]["kind"].tolist()
        for position, length in self._lengths.items():
            if kinds[length.node] == NodeKind.MIXED:
                members[length.node].append(position)
        outflows = {
            (position, face): terms
            for positions in members.values()
            for (position, face), terms in self._outflows(positions).items()
            if "bore" in world.block(position).values
        }
        self._positions = np.array([position for position, _ in outflows], np.int64).reshape(-1, 3)
        self._faces = np.array([face for _, face in outflows], np.int64)
        self._nodes = np.array([self._lengths[position].node for position, _ in outflows], np.int64)
        self._bores_m = np.array([world.block(position).number("bore") for position, _ in outflows])
        terms = [(row, *term) for row, each in enumerate(outflows.values()) for term in each.items()]
        rows, links, self._factors = np.array(terms).reshape(-1, 3).T
        self._rows, self._sources = rows.astype(np.int64), links.astype(np.int64)

    def read(self, pools: Pools) -> Currents:
        terms_kg_s = self._factors * pools[FlowLink]["flow_kg_s"][self._sources]
        outflows_kg_s = np.bincount(self._rows, terms_kg_s, len(self._faces)).astype(np.float64)
        densities_kg_m3, voids = (pools[FluidNode][name][self._nodes] for name in ("density_kg_m3", "void"))
        outward_m_s = outflows_kg_s / np.maximum(densities_kg_m3 * np.pi / 4 * self._bores_m**2, 1e-12)
        return Currents(self._positions, self._faces, self._bores_m, outflows_kg_s, outward_m_s, voids)

    def _outflows(self, members: list[Position]) -> dict[tuple[Position, int], _Terms]:
        """Work out what leaves by each joined face of one node's blocks."""
        outflows: dict[tuple[Position, int], _Terms] = {}
        inner = []
        for position in members:
            for face in self._lengths[position].faces:
                if (other := add(position, FACES[face])) not in members:
                    outflows[position, face] = self._crossing(position, other)
                elif position < other:
                    inner.append((position, face, other))
        if not inner:
            return outflows
        links = sorted({link for terms in outflows.values() for link in terms})
        gains = np.zeros((len(members), len(links)))
        for (position, _), terms in outflows.items():
            for link, factor in terms.items():
                gains[members.index(position), links.index(link)] -= factor
        # What the joints do not balance leaves by a hole, or stays.
        spills = np.array([self._lengths[position].is_open for position in members], np.float64)
        spills += not spills.any()
        gains -= np.outer(spills / spills.sum(), gains.sum(axis=0))
        leaves = np.array([[(each == one) - (each == other) for one, _, other in inner] for each in members])
        for (position, face, other), factors in zip(inner, np.linalg.pinv(leaves) @ gains, strict=True):
            outflows[position, face] = dict(zip(links, factors.tolist(), strict=True))
            outflows[other, face ^ 1] = dict(zip(links, (-factors).tolist(), strict=True))
        return outflows

    def _crossing(self, position: Position, other: Position) -> _Terms:
        """Find the link between two blocks. Passages side by side between two nodes are taken to flow alike."""
        for start, end, sign in ((position, other, 1.0), (other, position, -1.0)):
            near, far = self._lengths[start], self._lengths[end]
            if near.front == end:
                return {} if near.through == NO_ROW else {near.through: sign}
            if far.front != start and (key := (near.node, far.node, (start[1] + end[1] + 1) / 2)) in self._between:
                return {self._between[key]: sign}
        return {}


def _lengths(world: World, blocks: Rows[FluidBlock]) -> dict[Position, _Length]:
    lengths = {}
    columns = (blocks[name].tolist() for name in ("x", "y", "z", "node", "through", "joints", "tears"))
    for x, y, z, node, through, joints, tears in zip(*columns, strict=True):
        if joints:
            faces = [face for face in range(len(FACES)) if joints >> face & 1]
            step = DIRECTIONS.get(str(world.block((x, y, z)).values.get("facing")))
            lengths[x, y, z] = _Length(node, through, faces, step and add((x, y, z), step), tears or len(faces) < 2)
    return lengths
