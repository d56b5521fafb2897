"""The nodes and links of the coolant's ways up through a core."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from blocks.materials import MaterialLibrary
from components.declare import Position
from components.fluid import LinkKind, NodeKind, Package
from components.fuel import FuelAssembly, FuelSlice
from systems.contraction.plan import BlockPlan, Key, LinkPlan, NodePlan, Plan
from systems.physics.column_groups import Column, group_columns
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice import BlockGeometry, block_geometry
from systems.physics.site import Finding, Site
from world.pools import Pools

MOST_CORE_NODES = 8
NODES_PER_M = 4
MOST_PARALLEL_CHANNELS = 16
"""More columns than this share their ways in groups."""
CHANNEL_FRICTION = 0.02
"""Darcy's factor for smooth channels at the Reynolds numbers of a core."""
ENTRY_LOSS, EXIT_LOSS = 0.5, 1.0


class Slice(NamedTuple):
    row: int
    key: Key
    bottom_m: float
    height_m: float
    geometry: BlockGeometry
    walled: bool
    """Whether its coolant is kept from that of the next column."""

    @property
    def column(self) -> Column:
        return self.key[0], self.key[2]


class _Layer(NamedTuple):
    node: int
    slices: list[Slice]
    area_m2: float
    inertia_per_m: float
    resistance_per_m4: float
    diameter_m: float


def slices_by_package(library: MaterialLibrary, pools: Pools, site: Site) -> dict[Package, list[Slice]]:
    """The result is shared, and must not be changed."""
    if site.layout is None:
        return {}
    spans, places = pools[FuelAssembly]["slices"].tolist(), tuple(part.position for part in site.fuel)
    return _slices_of(library, places, tuple(site.layout.designs), tuple(spans))


@lru_cache(maxsize=8)  # Most edits leave the core as it was.
def _slices_of(
    library: MaterialLibrary,
    places: tuple[Position, ...],
    designs: tuple[FuelDesign, ...],
    spans: tuple[tuple[int, int], ...],
) -> dict[Package, list[Slice]]:
    geometries = {design: block_geometry(library, design) for design in set(designs)}
    groups: dict[Package, list[Slice]] = {}
    for place, design, (first, count) in zip(places, designs, spans, strict=True):
        geometry, lattice = geometries[design], library.lattices[design.lattice]
        own = groups.setdefault(Package[str(geometry.coolant.package).upper()], [])
        walled = lattice.boxed or lattice.channel is not None
        own += (
            Slice(first + n, (*place, n), place[1] + n / count, 1.0 / count, geometry, walled) for n in range(count)
        )
    return groups


def plumbed_package(site: Site, groups: dict[Package, list[Slice]]) -> Package | None:
    """Return the coolant that the nozzles serve: a liquid if there is one."""
    liquids = [package for package in groups if package is not Package.AIR]
    if len(liquids) > 1 and site.parts("inlet", "outlet"):
        rule = "fuel for light and for heavy water would share the core's nozzles"
        site.findings.append(Finding(True, groups[liquids[1]][0].key[:3], rule, "Keep one coolant to a core"))
    return next(iter(liquids or groups), None)


def add_core_paths(plan: Plan, pools: Pools, site: Site, package: Package, slices: list[Slice], plumbed: bool) -> None:
    inlet, outlet = (plan.plenums.get(part) if plumbed else None for part in ("inlet", "outlet"))
    is_pot = package is not Package.AIR and inlet is None and outlet is None
    is_parallel = package is not Package.AIR and inlet is not None and outlet is not None
    paths = [
        [
            _add_layer(plan, package, part, is_pot)
            for part in ([way] if package is Package.AIR or is_pot else _layers_of(way))
        ]
        for way in (_ways_of(slices) if is_parallel else [slices])
    ]
    whole_m2 = math.fsum(layers[0].area_m2 for layers in paths)
    for number, layers in enumerate(paths):
        orifice_m2 = plan.orifice_m2 * (layers[0].area_m2 / whole_m2)
        _enter_slices(plan, pools, layers, _join_layers(plan, (package, number), layers, inlet, outlet, orifice_m2))
    if package is Package.AIR:
        _add_fans(plan, site, paths[0][0])


def _ways_of(slices: list[Slice]) -> list[list[Slice]]:
    """Give each walled column a way of its own, or each group of them. The open ones mix, and share one."""
    walled = {piece.column for piece in slices} - {piece.column for piece in slices if not piece.walled}
    if len(walled) > MOST_PARALLEL_CHANNELS:
        numbers = group_columns(walled)
    else:
        numbers = {column: number for number, column in enumerate(sorted(walled))}
    ways: dict[int | None, list[Slice]] = {}
    for piece in slices:
        ways.setdefault(numbers.get(piece.column), []).append(piece)
    return list(ways.values())


def _join_layers(
    plan: Plan,
    name: tuple[Package, int],
    layers: list[_Layer],
    inlet: int | None,
    outlet: int | None,
    orifice_m2: float,
) -> list[int]:
    """Link one way from end to end. Return, for each layer, the link whose flow is its own."""
    first, last, is_air = layers[0], layers[-1], name[0] is Package.AIR
    entries = []
    if inlet is not None:
        entries.append(_add_link(plan, ("in", *name), inlet, first.node, [first], ENTRY_LOSS))
        plan.links[-1].throat_m2 = orifice_m2 if orifice_m2 < first.area_m2 else 0.0
    elif is_air:
        # A louvre, which the fans' pressure shuts.
        entries.append(_add_link(plan, ("in", *name), plan.room(first.node), first.node, [first], ENTRY_LOSS))
        plan.links[-1].one_way = True
    for index in range(1, len(layers)):
        pair = layers[index - 1 : index + 1]
        entries.append(_add_link(plan, ("core", *name, index), pair[0].node, pair[1].node, pair, 0.0))
    above = plan.room(last.node) if outlet is None else outlet
    exit_link = _add_link(plan, ("out", *name), last.node, above, [last], EXIT_LOSS)
    plan.links[exit_link].height_m = plan.nodes[last.node].bottom_m + plan.nodes[last.node].height_m
    return [*entries, exit_link][-len(layers) :] if is_air or len(entries) < len(layers) else entries


def _enter_slices(plan: Plan, pools: Pools, layers: list[_Layer], entries: list[int]) -> None:
    coolant = pools[FuelSlice]["coolant"]
    for layer, through in zip(layers, entries, strict=True):
        rows = [piece.row for piece in layer.slices]
        coolant["node"][rows], coolant["through"][rows] = layer.node, through
        coolant["flow_share"][rows] = [piece.geometry.flow_area_m2 / layer.area_m2 for piece in layer.slices]
        for piece in layer.slices:
            plan.blocks[piece.key].through = through


def _layers_of(slices: list[Slice]) -> list[list[Slice]]:
    """Cut a way into layers as nearly equal as can be, since the thinnest sets the time step."""
    ranks = {bottom_m: rank for rank, bottom_m in enumerate(sorted({piece.bottom_m for piece in slices}))}
    most = min(MOST_CORE_NODES, NODES_PER_M * len({piece.key[1] for piece in slices}))
    count = math.ceil(len(ranks) / math.ceil(len(ranks) / most))
    layers: list[list[Slice]] = [[] for _ in range(count)]
    for piece in slices:
        layers[ranks[piece.bottom_m] * count // len(ranks)].append(piece)
    return layers


def _add_layer(plan: Plan, package: Package, slices: list[Slice], is_pot: bool) -> _Layer:
    bottom_m = min(piece.bottom_m for piece in slices)
    height_m = max(piece.bottom_m + piece.height_m for piece in slices) - bottom_m
    volumes_m3 = {piece.key: piece.geometry.flow_area_m2 * piece.height_m for piece in slices}
    kind = NodeKind.SEPARATING if is_pot else NodeKind.MIXED
    node = plan.add_node(NodePlan(kind, package, bottom_m, height_m, volumes_m3, in_core=True, starts_flooded=is_pot))
    area_m2 = math.fsum({piece.column: piece.geometry.flow_area_m2 for piece in slices}.values())
    length_m = math.fsum(volumes_m3.values()) / area_m2
    diameter_m = Counter(piece.geometry.hydraulic_diameter_m for piece in slices).most_common(1)[0][0]
    resistance_per_m4 = CHANNEL_FRICTION * length_m / (diameter_m * area_m2 * area_m2)
    return _Layer(node, slices, area_m2, length_m / area_m2, resistance_per_m4, diameter_m)


def _add_link(plan: Plan, name: tuple[object, ...], source: int, target: int, layers: list[_Layer], loss: float) -> int:
    """Join two nodes at the foot of the last of some layers, with half the length of each."""
    area_m2, upper = min(layer.area_m2 for layer in layers), plan.nodes[layers[-1].node]
    inertia_per_m = 0.5 * math.fsum(layer.inertia_per_m for layer in layers)
    resistance_per_m4 = 0.5 * math.fsum(layer.resistance_per_m4 for layer in layers) + loss / (area_m2 * area_m2)
    bore_m = min(0.1, upper.height_m)
    link = LinkPlan(name, source, target, upper.bottom_m, bore_m, area_m2, inertia_per_m, resistance_per_m4)
    link.hydraulic_diameter_m = layers[-1].diameter_m
    return plan.add_link(link)


def _add_fans(plan: Plan, site: Site, layer: _Layer) -> None:
    room_kg_m3 = layer.slices[0].geometry.coolant.density_kg_m3
    for fan in site.fans:
        index = _add_link(plan, ("fan", fan.position), plan.room(layer.node), layer.node, [layer], ENTRY_LOSS)
        link = plan.links[index]
        link.kind, link.one_way, link.has_machine = LinkKind.DISPLACEMENT, True, True
        link.rated_flow_m3_s = fan.block.number("flow") / room_kg_m3
        link.pressure_limit_pa = fan.block.type.figures["pressure_limit_pa"]
        plan.blocks[*fan.position, 0] = BlockPlan(link.source, index)
