"""Giving a station the rows of its network."""

import hashlib
import math
from collections import defaultdict
from dataclasses import fields

from blocks.materials import MaterialLibrary
from components.declare import Rows
from components.fluid import FlowLink, FluidBlock, FluidNode, NodeKind, Package
from components.plant import Plant
from components.tubes import TubeWall
from systems.contraction.cells import find_cells
from systems.contraction.core_paths import add_core_paths, plumbed_package, slices_by_package
from systems.contraction.first_fill import fill_new_nodes
from systems.contraction.handover import OldNetwork, Shares, blend, complete_flows
from systems.contraction.plan import LinkPlan, Plan
from systems.contraction.plumbing import Plumbing
from systems.contraction.tears import find_tears
from systems.physics.site import Site
from world.pools import Pools
from world.rows import columns_of

_LINK_FIELDS = [each.name for each in fields(LinkPlan) if each.name in columns_of(FlowLink)]


def fit_network(library: MaterialLibrary, pools: Pools, site: Site) -> None:
    """Contract a station's blocks. Whatever no edit touched keeps every bit. The ledger is the caller's to book."""
    old = OldNetwork(pools[FluidNode], pools[FluidBlock])
    plan = _plan(library, pools, site, old)
    shares = [old.shares_for(node) for node in plan.nodes]
    same = [old.untouched(node, own) for node, own in zip(plan.nodes, shares, strict=True)]
    nodes = _write_nodes(pools, plan, old, same)
    links = _write_links(pools, plan, nodes)
    for node, own, twin in zip(nodes, shares, same, strict=True):
        if own and twin is None:
            blend(node, old, own)
    fill_new_nodes(plan, nodes, links, {index for index, own in enumerate(shares) if not own})
    _write_blocks(pools, plan)
    _write_walls(pools, plan, shares, same)


def _plan(library: MaterialLibrary, pools: Pools, site: Site, old: OldNetwork) -> Plan:
    plan = Plan(room_height_m=site.controller[1] + 0.5, indoors=site.indoors)
    groups = slices_by_package(library, pools, site)
    plumbed = plumbed_package(site, groups)
    cells = find_cells(site, plumbed)
    plumbing = Plumbing(plan, site, cells)
    plumbing.add_nodes({key[:3]: node for key, (node, _) in old.held.items()}, old.alike)
    for package, slices in groups.items():
        add_core_paths(plan, pools, site, package, slices, package is plumbed)
    plumbing.add_links(find_tears(site, cells, pools[FluidBlock]))
    return plan


def _write_nodes(pools: Pools, plan: Plan, old: OldNetwork, same: list[int | None]) -> Rows[FluidNode]:
    nodes = pools.allot(FluidNode, len(plan.nodes), pools.one(Plant).network.nodes)
    for index, twin in enumerate(same):
        if twin is not None:
            nodes[index] = old.nodes[twin]
    for name in ("kind", "package", "bottom_m", "height_m", "loss_w_k", "indoors"):
        nodes[name] = [getattr(node, name) for node in plan.nodes]
    nodes["volume_m3"] = [math.fsum(node.volumes_m3.values()) or 1.0 for node in plan.nodes]
    nodes["circuit"], nodes["primary"] = _circuits(plan), False
    nodes["primary"][_primary(plan)] = True
    return nodes


def _primary(plan: Plan) -> list[int]:
    """List the nodes that the core's coolant can reach, which leaves out an accumulator behind its check valve."""
    onward: dict[int, list[int]] = defaultdict(list)
    for link in plan.links:
        onward[link.source].append(link.target)
        onward[link.target] += [link.source] * (not link.one_way)
    cores = [(node.package is Package.AIR, index) for index, node in enumerate(plan.nodes) if node.in_core]
    reached = [index for _, index in sorted(cores)[:1]]
    seen = {*reached, *(index for index, node in enumerate(plan.nodes) if node.kind is NodeKind.BOUNDARY)}
    for here in reached:
        reached += (fresh := sorted(set(onward[here]) - seen))
        seen.update(fresh)
    return reached


def _circuits(plan: Plan) -> list[int]:
    """Number each circuit by its first node."""
    roots = [-1 if node.kind is NodeKind.BOUNDARY else index for index, node in enumerate(plan.nodes)]

    def root(index: int) -> int:
        while roots[index] not in (index, -1):
            roots[index] = index = roots[roots[index]]
        return roots[index]

    for link in plan.links:
        low, high = sorted((root(link.source), root(link.target)))
        if low >= 0:
            roots[high] = low
    return [root(index) for index in range(len(roots))]


def _write_links(pools: Pools, plan: Plan, nodes: Rows[FluidNode]) -> Rows[FlowLink]:
    old = pools[FlowLink]
    old_rows = {face: row for row, face in enumerate(old["face"].tolist())}
    links = pools.allot(FlowLink, len(plan.links), pools.one(Plant).network.links)
    faces = [int.from_bytes(hashlib.sha256(repr(link.name).encode()).digest()[:7]) for link in plan.links]
    unknown = set()
    for index, (face, link) in enumerate(zip(faces, plan.links, strict=True)):
        if face in old_rows:
            links[index] = old[old_rows[face]]
        elif not link.has_machine:
            unknown.add(index)
        if face not in old_rows or not link.throat_m2:
            links[index].opening = 1.0
    for name in _LINK_FIELDS:
        links[name] = [getattr(link, name) for link in plan.links]
    links["face"] = faces
    if len(old):
        complete_flows(nodes, links, unknown)
    return links


def _write_blocks(pools: Pools, plan: Plan) -> None:
    blocks = pools.allot(FluidBlock, len(plan.blocks), pools.one(Plant).network.blocks)
    for axis, name in enumerate(("x", "y", "z", "layer")):
        blocks[name] = [key[axis] for key in plan.blocks]
    for name in ("node", "through", "line", "joints", "tears"):
        blocks[name] = [getattr(block, name) for block in plan.blocks.values()]
    blocks["volume_m3"] = [plan.nodes[block.node].volumes_m3.get(key, 0.0) for key, block in plan.blocks.items()]


def _write_walls(pools: Pools, plan: Plan, shares: list[Shares], same: list[int | None]) -> None:
    old = {int(wall.inside): wall for wall in pools[TubeWall]}
    walls = pools.allot(TubeWall, len(plan.walls), pools.one(Plant).tube_walls)
    for index, each in enumerate(plan.walls):
        if (twin := same[each.inside]) in old:
            walls[index] = old[twin]
        wall, figures = walls[index], each.blocks[0].type.figures
        wall.inside, wall.through, wall.outside = each.inside, each.through, each.outside
        wall.bottom_m, wall.top_m = each.bottom_m, each.top_m
        wall.surface_m2 = math.fsum(block.number("area") for block in each.blocks)
        wall.diameter_m, wall.wall_m2_k_w = figures["diameter_m"], figures["wall_m2_k_w"]
        wall.flow_area_m2 = wall.surface_m2 / len(each.blocks) * wall.diameter_m / 4.0
        capacity_j_k = wall.surface_m2 * figures["wall_j_m2_k"]
        if twin not in old or wall.heat_capacity_j_k != capacity_j_k:
            # New metal is as warm as the rest of its wall.
            parts = [(old[node], share) for node, share in shares[each.inside].items() if node in old]
            held_j_k = math.fsum(share * part.heat_capacity_j_k for part, share in parts)
            held_j = math.fsum(share * part.energy_j for part, share in parts)
            wall.energy_j = capacity_j_k * held_j / held_j_k if parts else 0.0
        wall.heat_capacity_j_k = capacity_j_k
