"""The overlays of fluid networks: their pressures, and the graphs that they contract to."""

from collections import Counter, defaultdict
from functools import partial

import numpy as np

from components.clock import AMBIENT_PA
from components.declare import Integers, Position, Vector
from components.fluid import NodeKind
from render.overlays.overlay import Detail, Dots, Lines, Mark, Reading, Vantage, row_of
from render.overlays.scales import NAVY, PLUM, RUST, SKY, TEAL, WHITE, YELLOW, Palette
from render.overlays.wording import title_of
from render.play.figures import figure
from systems.hydraulics.picture import FluidGraph
from world.space import Box, positions_in
from world.words import counted

NODE_COLOURS = Palette(
    {"sky": SKY, "rust": RUST, "yellow": YELLOW, "navy": NAVY, "teal": TEAL, "plum": PLUM, "boundary": WHITE}
)
_BOUNDARY = NODE_COLOURS.value_of("boundary")
_KINDS = {
    NodeKind.MIXED: "well mixed",
    NodeKind.SEPARATING: "gas over liquid",
    NodeKind.VESSEL: "pool and dome",
    NodeKind.BOUNDARY: "a boundary",
}
_NO_PLUMBING = "No station in sight has pipes or vessels."
_DOT_RADIUS_M = 0.2
_NOTICEABLE_PA = 2e3
_TO_THE_ROOM = (0.0, 1.5, 0.0)
"""The room is nowhere in particular, so a link to it points up."""


def read_pressure(vantage: Vantage) -> Reading:
    graphs = [vantage.view.fluid_graph(station.name) for station in vantage.stations]
    reading, dots = Reading(detail_at=partial(_describe_block, graphs)), []
    for station, graph in zip(vantage.stations, graphs, strict=True):
        room, facts = vantage.view.containment(station.name), []
        # The shell comes first, so that a penetration shows the pressure of its pipe.
        if room.air and room.cells:
            if abs(room.air.pressure_pa - AMBIENT_PA) > _NOTICEABLE_PA:
                wall = np.argwhere(room.cells.wall) + room.cells.box.low
                reading.add_blocks(wall, np.full(len(wall), room.air.pressure_pa))
            facts.append(f"containment {figure(room.air.pressure_pa, 'Pa')}")
        if len(graph.cells):
            by_node_pa = np.array([node.pressure_pa for node in graph.nodes])
            reading.add_blocks(graph.cells, pressures_pa := by_node_pa[graph.owners])
            reading.lines.append(link_lines(graph, is_shut=False)._replace(is_faint=True))
            dots.append(_node_dots(graph, by_node_pa).highest_on_top())
            low, high = figure(float(pressures_pa.min()), "Pa"), figure(float(pressures_pa.max()), "Pa")
            facts.append(f"plumbing {low}" if low == high else f"plumbing {low} to {high}")
            if low != high:
                [place] = positions_in(
                    np.floor(graph.places[graph.owners[pressures_pa.argmax()], None]).astype(np.int64)
                )
                reading.marks.append(Mark(place, f"Highest: {high}"))
        if facts:
            reading.remarks.append(f"{title_of(station)}: {', '.join(facts)}.")
    reading.add_dots(dots)
    return reading if reading.remarks else Reading(remarks=[_NO_PLUMBING])


def read_graph(vantage: Vantage) -> Reading:
    graphs = {title_of(each): vantage.view.fluid_graph(each.name) for each in vantage.stations}
    graphs = {name: graph for name, graph in graphs.items() if len(graph.cells)}
    if not graphs:
        return Reading(remarks=[_NO_PLUMBING])
    reading = Reading(detail_at=partial(_describe_block, list(graphs.values())))
    dots = []
    for name, graph in graphs.items():
        colours = _colour_nodes(graph)
        reading.add_blocks(graph.cells, colours[graph.owners])
        dots.append(_node_dots(graph, colours))
        reading.lines += [link_lines(graph, is_shut=True), link_lines(graph, is_shut=False)]
        boundaries = sum(node.kind is NodeKind.BOUNDARY for node in graph.nodes)
        reading.remarks.append(
            f"{name}: {counted(len(graph.cells), 'block')} make {counted(len(graph.nodes) - boundaries, 'node')}, "
            f"{boundaries:,} {'boundary' if boundaries == 1 else 'boundaries'} and {counted(len(graph.links), 'link')}."
        )
    reading.add_dots(dots)
    return reading


def _node_dots(graph: FluidGraph, values: Vector) -> Dots:
    """Make a dot of each node that has a place."""
    nodes = np.flatnonzero(~np.isnan(graph.places[:, 0]))
    return Dots(graph.places[nodes], values[nodes], _DOT_RADIUS_M, partial(_describe_dot, graph, nodes))


def link_lines(graph: FluidGraph, *, is_shut: bool) -> Lines:
    pairs = [(link.source, link.target) for link in graph.links if link.is_shut == is_shut]
    ends = graph.places[np.array(pairs, np.intp).reshape(-1, 2)]
    return Lines(np.where(np.isnan(ends), ends[:, ::-1] + _TO_THE_ROOM, ends), is_shut)


def _colour_nodes(graph: FluidGraph) -> Vector:
    """Go round the palette, passing over the colours that linked nodes have."""
    linked: dict[int, list[int]] = defaultdict(list)
    for link in graph.links:
        linked[max(link.source, link.target)].append(min(link.source, link.target))
    colours: list[int] = []
    for index, node in enumerate(graph.nodes):
        taken = Counter(colours[other] for other in linked[index] if other < index)
        turns = ((index + step) % _BOUNDARY for step in range(_BOUNDARY))
        colours.append(_BOUNDARY if node.kind is NodeKind.BOUNDARY else min(turns, key=taken.__getitem__))
    return np.array(colours, np.float64)


def _describe_block(graphs: list[FluidGraph], position: Position) -> Detail | None:
    for graph in graphs:
        if (row := row_of(graph.cells, position)) is not None:
            return _describe_node(graph, int(graph.owners[row]))
    return None


def _describe_dot(graph: FluidGraph, nodes: Integers, dot: int) -> Detail:
    return _describe_node(graph, int(nodes[dot]))


def _describe_node(graph: FluidGraph, index: int) -> Detail:
    node, cells = graph.nodes[index], graph.cells_of(index)
    inflows_kg_s = [
        link.flow_kg_s if link.target == index else -link.flow_kg_s
        for link in graph.links
        if index in (link.source, link.target)
    ]
    size = [counted(len(cells), "block"), counted(len(inflows_kg_s), "link")]
    size += [figure(node.volume_m3, "m³")] * (node.kind is not NodeKind.BOUNDARY)
    rows = [
        ("Size", ", ".join(size)),
        ("State", f"{figure(node.pressure_pa, 'Pa')}, {figure(node.temperature_k, 'K')}"),
        ("Inflow", figure(round(sum((max(each, 0.0) for each in inflows_kg_s), 0.0), 3), "kg/s")),
    ]
    return Detail(f"Node {index}: {_KINDS[node.kind]}", rows, Box.around(positions_in(cells)))
