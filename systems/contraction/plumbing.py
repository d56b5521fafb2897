"""The nodes and links of pipes, vessels, machines and holes."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from components.declare import NO_ROW, Position
from components.fluid import LinkKind, NodeKind, Package
from systems.contraction import grouping
from systems.contraction.cells import BOUNDARY_PARTS, Cell, Cells
from systems.contraction.plan import BlockPlan, LinkPlan, NodePlan, Plan, WallPlan
from systems.contraction.tears import face_bits
from systems.physics.site import Finding, Site
from world.space import neighbours, subtract

AREA_CHANGE_LOSS = 0.75
"""Between a sharp entry's 0.5 and an exit's 1, since the flow may run either way."""

_HUB_KINDS = {"vessel": NodeKind.VESSEL, "inlet": NodeKind.SEPARATING, "outlet": NodeKind.SEPARATING}


class _Half(NamedTuple):
    """The way from a node's middle to one of its faces."""

    inertia_per_m: float = 0.5
    resistance_per_m4: float = 0.0
    area_m2: float = 1.0


class Plumbing:
    def __init__(self, plan: Plan, site: Site, cells: Cells) -> None:
        self._plan = plan
        self._site = site
        self._cells = cells
        self._halves: dict[Cell, _Half] = {}
        self._rows: dict[Cell, BlockPlan] = {}
        self._lines: list[list[Cell]] = []

    def add_nodes(self, origins: Mapping[Position, int], alike: Callable[[int, int], bool]) -> None:
        for hub in grouping.hubs(self._cells):
            self._add_hub(hub)
        for cell in self._cells.values():
            if cell.front and (hub_cell := grouping.mounting(cell)):
                self._rows[cell] = self._plan.blocks[*cell.position, 0] = BlockPlan(self._rows[hub_cell].node)
                self._halves[cell] = _Half(1.0 / cell.area_m2, _resistance_per_m4(cell), cell.area_m2)
        self._lines = list(grouping.lines(self._cells, origins, alike))
        for group in self._lines:
            self._add_line(group)
        in_lines = [cell for cell in self._cells.values() if not cell.is_hub]
        for number, line in enumerate(grouping.clusters(in_lines, lambda cell: cell.joints)):
            for cell in line:
                self._rows[cell].line = number

    def add_links(self, tears: Mapping[Position, list[Position]]) -> None:
        widest: dict[int, int] = {}
        for cell, row in self._rows.items():
            row.joints = face_bits(cell.position, [other.position for other in cell.joints])
            for other in cell.joints:
                if self._rows[other].node == row.node:
                    continue
                is_source = cell.front == other.position or (
                    other.front != cell.position and cell.position < other.position
                )
                if is_source and (link := self._join(cell, other)) != NO_ROW:
                    for node in (row.node, self._rows[other].node):
                        best = widest.setdefault(node, link)
                        widest[node] = max(best, link, key=lambda index: self._plan.links[index].area_m2)
            if cell.front:
                self._open_ends(cell)
        self._add_holes(tears)
        for group in self._lines:
            through = widest.get(self._rows[group[0]].node, NO_ROW)
            for cell in group:
                if not cell.front:
                    self._rows[cell].through = through
            if group[0].part == "tubes" and through != NO_ROW:
                self._add_wall(group, through)

    def _add_node(self, kind: NodeKind, group: list[Cell], reach_m: float, surface_m2: float) -> int:
        levels = [cell.position[1] + 0.5 for cell in group]
        node = NodePlan(
            kind,
            group[0].package or Package.LIGHT_WATER,
            min(levels) - reach_m,
            max(levels) - min(levels) + 2.0 * reach_m,
            {(*cell.position, 0): cell.area_m2 for cell in group},
            surface_m2 * group[0].block.type.figures.get("lagging_w_m2_k", 0.0),
        )
        index = self._plan.add_node(node)
        self._rows.update((cell, self._plan.blocks[*cell.position, 0]) for cell in group)
        return index

    def _add_hub(self, hub: list[Cell]) -> None:
        part, surface_m2 = hub[0].part, sum(6 - len(cell.joints) for cell in hub)
        index = self._add_node(_HUB_KINDS.get(part, NodeKind.BOUNDARY), hub, 0.5, surface_m2)
        self._plan.nodes[index].block = max(
            (cell.block for cell in hub), key=lambda block: block.values.get("fill", 0.0)
        )
        self._halves.update(dict.fromkeys(hub, _Half()))
        if part in ("inlet", "outlet"):
            self._plan.plenums[part] = index
        if part == "inlet":
            self._plan.orifice_m2 = math.fsum(cell.block.number("orifice") for cell in hub)

    def _add_line(self, group: list[Cell]) -> None:
        area_m2 = min(cell.area_m2 for cell in group)
        self._add_node(
            NodeKind.MIXED, group, 0.5 * _bore_m(area_m2), math.pi * math.fsum(cell.diameter_m for cell in group)
        )
        for way in ([cell] for cell in group) if len(group[0].joints) > 2 else [group]:
            inertia_per_m = 0.5 * math.fsum(1.0 / cell.area_m2 for cell in way)
            half = _Half(
                inertia_per_m, 0.5 * math.fsum(map(_resistance_per_m4, way)), min(cell.area_m2 for cell in way)
            )
            self._halves.update(dict.fromkeys(way, half))

    def _join(self, cell: Cell, other: Cell) -> int:
        source, target = self._rows[cell].node, self._rows[other].node
        if all(self._plan.nodes[node].kind is NodeKind.BOUNDARY for node in (source, target)):
            return NO_ROW
        far = self._halves[other] if not (cell.is_hub and other.is_hub) else _Half(0.5, 2.0 * AREA_CHANGE_LOSS)
        return self._add_link(cell, other.position, target, far)

    def _add_link(self, cell: Cell, place: Position, target: int, far: _Half) -> int:
        near, row = self._halves[cell], self._rows[cell]
        area_m2 = min(near.area_m2, far.area_m2)
        link = LinkPlan(
            (cell.position, place),
            row.node,
            target,
            0.5 * (cell.position[1] + place[1] + 1),
            _bore_m(area_m2),
            area_m2,
            near.inertia_per_m + far.inertia_per_m,
            near.resistance_per_m4 + far.resistance_per_m4,
        )
        if cell.front != place:
            return self._plan.add_link(link)
        row.through = self._plan.add_link(_with_machine(link, cell))
        return row.through

    def _open_ends(self, cell: Cell) -> None:
        joined = {other.position for other in cell.joints}
        if cell.front is not None and cell.front in self._site.air:
            outlet = _Half(resistance_per_m4=1.0 / (cell.area_m2 * cell.area_m2))
            self._add_link(cell, cell.front, self._plan.room(self._rows[cell].node, cell.front), outlet)
        if cell.back is not None and cell.back in self._site.air:
            self._add_hole(cell, cell.back, cell.area_m2)
        for name, end in (("front", cell.front), ("back", cell.back)):
            if end not in joined and (end not in self._site.air or name == "back"):
                rule = f"the {name} of this {cell.block.name} joins nothing"
                self._site.findings.append(Finding(False, cell.position, rule, "Check which way it is facing"))

    def _add_holes(self, tears: Mapping[Position, list[Position]]) -> None:
        opened = set()
        for position, gaps in tears.items():
            cell, row = self._cells[position], self._rows[self._cells[position]]
            row.tears = face_bits(position, gaps)
            for gap in gaps:
                if (
                    cell.part not in BOUNDARY_PARTS
                    and gap not in (cell.front, cell.back)
                    and (row.node, gap) not in opened
                ):
                    opened.add((row.node, gap))
                    self._add_hole(cell, gap, cell.area_m2)
        for gap in sorted({gap for _, gap in opened}):
            self._site.findings.append(Finding(False, gap, "the line is broken here", "Lay it again, or plug the gap"))
        for position, area_m2 in self._site.leaks.items():
            self._add_hole(self._cells[position], position, area_m2)
            rule = f"this has a hole of {area_m2:g} m²"
            self._site.findings.append(Finding(False, position, rule, "Repair or replace it"))

    def _add_hole(self, cell: Cell, place: Position, area_m2: float) -> None:
        """Open a cell to the room by two links, one above the other, so that air can enter while water leaves."""
        node, bore_m = self._rows[cell].node, _bore_m(area_m2)
        if self._plan.nodes[node].kind is NodeKind.BOUNDARY:
            return
        room = self._plan.room(node, place)
        for side in (-1, 1):
            height_m = 0.5 * (cell.position[1] + place[1] + 1) + side * bore_m / 4.0
            half_m2, name = 0.5 * area_m2, ("hole", cell.position, place, side)
            link = LinkPlan(name, node, room, height_m, 0.5 * bore_m, half_m2, bore_m / half_m2, 0.0, half_m2)
            self._plan.add_link(replace(link, shut=True, has_machine=True))

    def _add_wall(self, group: list[Cell], through: int) -> None:
        around = {cell: {self._rows[other].node for other in self._vessels_beside(cell)} for cell in group}
        if touches := Counter(node for nodes in around.values() for node in sorted(nodes)):
            vessel = touches.most_common(1)[0][0]
            wetted = [cell for cell in group if vessel in around[cell]]
            levels = [cell.position[1] for cell in wetted]
            blocks = [cell.block for cell in wetted]
            self._plan.walls.append(
                WallPlan(self._rows[group[0]].node, through, vessel, blocks, min(levels), max(levels) + 1)
            )

    def _vessels_beside(self, cell: Cell) -> list[Cell]:
        return [other for other in map(self._cells.get, neighbours(cell.position)) if other and other.part == "vessel"]


def _bore_m(area_m2: float) -> float:
    return math.sqrt(4.0 * area_m2 / math.pi)


def _resistance_per_m4(cell: Cell) -> float:
    figures = cell.block.type.figures
    loss = figures["friction_factor"] / cell.diameter_m
    if len(cell.joints) > 1 and not cell.front:
        one, other = (subtract(joint.position, cell.position) for joint in cell.joints[:2])
        is_straight = len(cell.joints) == 2 and one == subtract((0, 0, 0), other)
        loss += 0.0 if is_straight else figures["bend_loss"]
    for joint in cell.joints:
        narrowing = 1.0 if joint.is_hub else max(1.0 - cell.area_m2 / joint.area_m2, 0.0)
        loss += AREA_CHANGE_LOSS * narrowing * narrowing
    return loss / (cell.area_m2 * cell.area_m2)


def _with_machine(link: LinkPlan, cell: Cell) -> LinkPlan:
    block, values = cell.block, cell.block.values
    link.has_machine = True
    if cell.part == "pump":
        link.kind, link.rated_flow_m3_s, link.rated_head_m = (
            LinkKind.CENTRIFUGAL,
            block.number("flow"),
            block.number("head"),
        )
    elif cell.part == "feed_pump":
        link.kind, link.rated_flow_m3_s = LinkKind.DISPLACEMENT, block.number("flow")
        link.pressure_limit_pa, link.one_way, link.shut = block.number("pressure_limit"), True, True
    else:
        link.throat_m2 = min(float(values.get("throat", cell.area_m2)), cell.area_m2)
        link.one_way = cell.part != "valve"
        link.shut = cell.part != "check_valve" and not (values.get("open") or values.get("opening"))
    return link
