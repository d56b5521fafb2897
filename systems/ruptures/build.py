"""Giving a station's nodes their walls."""

import math
from typing import NamedTuple

from blocks.catalogue import Block
from components.clock import AMBIENT_K
from components.declare import NO_ROW
from components.fluid import FluidNode, NodeKind
from components.rods import Rod
from components.ruptures import Strain, Wall
from components.tubes import TubeWall
from systems.physics.fluid_map import FluidMap
from systems.physics.places import head_of
from systems.physics.site import Part, Site
from systems.ruptures.kernels import strength_pa
from systems.ruptures.steel import TENSILE_PA
from world.chance import Purpose, normal
from world.pools import Pools
from world.rows import new_rows
from world.ruptures import MAX_HOLE_M2
from world.world import World

DESIGN_PA = 17.2e6
TENSILE_MARGIN = 3.0
"""All plumbing is built for a pressurised-water reactor, with the ASME code's margin on tensile strength."""
TUBE_WALL_M = 1.2e-3
SCATTER = 0.05
"""The deviation of a block's strength, as a share. It is cut off at three of them."""


class _Piece(NamedTuple):
    burst_pa: float
    thickness_m: float
    left_share: float
    part: Part


def bore_m(block: Block) -> float:
    return float(block.values.get("bore", block.type.figures.get("diameter_m", 1.0)))


def thickness_m(block: Block) -> float:
    """Return the wall that a block is built with."""
    return TUBE_WALL_M if block.type.part == "tubes" else TENSILE_MARGIN * DESIGN_PA * bore_m(block) / (2 * TENSILE_PA)


def fit_strengths(world: World, pools: Pools, site: Site) -> None:
    """A wall's warmth, creep and flaw stay with its weakest block, until that is replaced."""
    if not len(pools[Strain]):
        pools[Strain] = new_rows(Strain, 1)
        pools.one(Strain).plant, pools.one(Strain).soak_k = 0, AMBIENT_K
    pools.one(Strain).leaks = bool(site.leaks)
    _fit_walls(world, pools, site)
    for rod in pools[Rod]:
        if (channel_id := world.entity_at(head_of(rod))) != rod.channel_id:
            rod.channel_id, rod.binding_share = channel_id, 0.0


def _fit_walls(world: World, pools: Pools, site: Site) -> None:
    nodes, fluid, seed = pools[FluidNode], FluidMap(pools), world.seed
    old = {int(wall.machine_id): wall for wall in pools[Wall]}
    is_boundary = (nodes["kind"] == NodeKind.BOUNDARY).tolist()
    pieces: dict[int, list[_Piece]] = {}
    for part in site.machines:
        if part.block.type.ports and (row := fluid.at(part.position)) is not None and not is_boundary[row.node]:
            left_share = float(old[part.id].left_share) if part.id in old else 1.0
            pieces.setdefault(int(row.node), []).append(_piece(seed, part, left_share))
    # A node that lies wide open has nothing left to burst.
    closed = {
        node: own
        for node, own in pieces.items()
        if all(site.leaks.get(each.part.position, 0) < MAX_HOLE_M2 for each in own)
    }
    bundles = {inside: row for row, inside in enumerate(pools[TubeWall]["inside"].tolist())}
    walls = pools.allot(Wall, len(closed), pools.one(Strain).walls)
    for wall, (node, own) in zip(walls, closed.items(), strict=True):
        weakest = min(own, key=lambda piece: piece.burst_pa)
        wall.node, wall.machine_id, wall.indoors = node, weakest.part.id, site.indoors(weakest.part.position)
        wall.x, wall.y, wall.z = weakest.part.position
        wall.cold_burst_pa, wall.thickness_m, wall.left_share = weakest[:3]
        wall.tubes = bundles.get(node, NO_ROW)
        wall.beyond = pools[TubeWall][bundles[node]].outside if node in bundles else NO_ROW
        before = [old[piece.part.id] for piece in own if piece.part.id in old]
        wall.metal_k = max((each.metal_k for each in before), default=nodes[node].temperature_k)
        wall.creep_used = max((each.creep_used for each in before), default=0.0)
        wall.burst_pa = strength_pa(wall)


def _piece(seed: int, part: Part, left_share: float) -> _Piece:
    """Barlow's formula, with a strength that is drawn once for each block."""
    deviations = normal(seed, part.id, 0, Purpose.RUPTURE.value)
    tensile_pa = TENSILE_PA * (1.0 + SCATTER * math.copysign(min(abs(deviations), 3.0), deviations))
    wall_m = thickness_m(part.block)
    return _Piece(2.0 * tensile_pa * wall_m * left_share / bore_m(part.block), wall_m, left_share, part)
