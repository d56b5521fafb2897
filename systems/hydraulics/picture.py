"""The nodes and links that a station's plumbing contracts to, and where they lie. Nothing here changes the world."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from components.declare import Integers, Rows, Vector
from components.fluid import FlowLink, FluidBlock, FluidNode, NodeKind
from world.kernel import rows_in
from world.world import World


class GraphNode(NamedTuple):
    kind: NodeKind
    volume_m3: float
    pressure_pa: float
    temperature_k: float


class GraphLink(NamedTuple):
    source: int
    target: int
    flow_kg_s: float
    is_shut: bool


@dataclass(frozen=True, eq=False)
class FluidGraph:
    """Nodes are counted from the station's first."""

    nodes: list[GraphNode]
    links: list[GraphLink]
    places: Vector
    """For each node, the middle of its most central block. The room has no block, and so has NaN."""
    cells: Integers
    """The x, y and z of each block."""
    owners: Integers
    """The node of each block. A fuel block may lie in several, and gives that of its top slice."""
    members: Integers
    """A node and a row of `cells`, for every block or slice."""

    def cells_of(self, node: int) -> Integers:
        """List the blocks that lie in a node, wholly or in part."""
        return self.cells.take(np.unique(self.members[self.members[:, 0] == node, 1]), axis=0)


def fluid_graph(world: World, station_id: int) -> FluidGraph:
    pools, plant = world.plants.find(station_id)
    network, first = plant.network, int(plant.network.nodes.first)
    nodes, links = rows_in(pools[FluidNode], network.nodes), rows_in(pools[FlowLink], network.links)
    blocks = rows_in(pools[FluidBlock], network.blocks)
    blocks = blocks[np.lexsort([blocks[name] for name in ("layer", "z", "y", "x")])]
    cells, owners = np.column_stack([blocks[axis] for axis in "xyz"]), blocks["node"] - first
    is_top = np.ones(len(blocks), np.bool_)
    is_top[:-1] = (cells[1:] != cells[:-1]).any(axis=1)
    node_figures = (nodes[name].tolist() for name in ("volume_m3", "pressure_pa", "temperature_k"))
    link_figures = links["source"] - first, links["target"] - first, links["flow_kg_s"], links["opening"] <= 0.0
    return FluidGraph(
        list(map(GraphNode, map(NodeKind, nodes["kind"].tolist()), *node_figures)),
        list(map(GraphLink, *(each.tolist() for each in link_figures))),
        _places(len(nodes), owners, _centres(blocks, cells, is_top)),
        cells[is_top],
        owners[is_top],
        np.column_stack([owners, np.cumsum(is_top) - is_top]),
    )


def _centres(blocks: Rows[FluidBlock], cells: Integers, is_top: np.ndarray) -> Vector:
    """Find the middle of each block or slice, given in order of place and layer."""
    tops = np.flatnonzero(is_top)
    layer_counts = np.repeat(blocks["layer"][tops] + 1, np.diff(tops, prepend=-1))
    centres = cells.astype(np.float64) + 0.5
    centres[:, 1] += (blocks["layer"] + 0.5) / layer_counts - 0.5
    return centres


def _places(count: int, owners: Integers, centres: Vector) -> Vector:
    """Take each node's block that is nearest to their mean, which for a bent pipe lies in the air."""
    sums = np.column_stack([np.bincount(owners, along, count) for along in centres.T])
    means = sums[owners] / np.bincount(owners)[owners, None]
    nearest_first = np.argsort(np.square(centres - means).sum(axis=1), kind="stable")
    built, firsts = np.unique(owners[nearest_first], return_index=True)
    places = np.full((count, 3), np.nan)
    places[built] = centres[nearest_first[firsts]]
    return places
