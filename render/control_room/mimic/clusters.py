"""The rigid parts of a diagram: a hub with the straight lanes that stick out of it. Outwards is to the right."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from render.control_room.mimic.geometry import GRID, Point, Rect, Symbol, around, moved, snap, snap_up, spaced, span
from render.control_room.mimic.ranking import Ranking
from render.control_room.mimic.scheme import VESSELS, Circuit, End, Kind, Line, Scheme, Tier
from render.control_room.mimic.sizes import symbol_of

_BARE_PIPE = 12.0
_TEXT_GAP = 5.0
_ABOVE_TUBES = 60.0
"""Room for a vessel's readings."""
_HEIGHTS = {Tier.HIGH: -0.7, Tier.MIDDLE: 0.0, Tier.LOW: 0.7}
"""Where lines would best meet a body, in halves of its height."""
_PLENUMS = {Tier.HIGH: -48.0, Tier.MIDDLE: 0.0, Tier.LOW: 56.0}


class Lane(NamedTuple):
    """A line's straight part. Its points run outwards: its inner end, each item, and its outer end."""

    points: tuple[Point, ...]
    open_end: int | None
    """The index of the end from which a pipe has yet to be routed."""


class Port(NamedTuple):
    wall: Point
    tip: Point
    """Of the stub from which pipes are routed."""


@dataclass
class Cluster:
    symbols: list[Symbol] = field(default_factory=list)
    lanes: dict[int, Lane] = field(default_factory=dict)
    ports: dict[int, Port] = field(default_factory=dict)
    """For each line whose lane is elsewhere."""

    @property
    def bounds(self) -> Rect:
        ways = [*(lane.points for lane in self.lanes.values()), *self.ports.values()]
        pipes = (span(way[0], way[-1]) for way in ways)
        rects = (rect for symbol in self.symbols for rect in symbol.rects)
        return around([*rects, *(each._replace(top=each.top - 3, bottom=each.bottom + 3) for each in pipes)])

    def moved(self, x: float, y: float, side: int = 1) -> "Cluster":
        return Cluster(
            [symbol.moved(x, y, side) for symbol in self.symbols],
            {index: lane._replace(points=moved(lane.points, x, y, side)) for index, lane in self.lanes.items()},
            {index: Port(*moved(port, x, y, side)) for index, port in self.ports.items()},
        )


class _Slot(NamedTuple):
    """A place on one side of a hub: a lane, or a port that some lines share."""

    end: End
    circuit: Circuit
    content: Cluster

    def order(self) -> tuple[int, ...]:
        return -self.end.tier, -self.end.coil, self.circuit


class Clusters:
    def __init__(self, scheme: Scheme, ranking: Ranking, wraps: dict[int, bool], gap: float) -> None:
        self._units, self._ranking, self._wraps, self._gap = scheme.units, ranking, wraps, gap
        self._outer: dict[int, set[int]] = defaultdict(set)
        self._inner: dict[int, set[int]] = defaultdict(set)
        for line in ranking.lines.values():
            if line.end.unit not in ranking.leaves:
                self._outer[line.start.unit].add(line.end.unit)
                self._inner[line.end.unit].add(line.start.unit)

    def all(self) -> dict[int, Cluster]:
        """Return the cluster of each hub. A leaf of the root is a cluster of its own, which is only a lane."""
        ranking, slots = self._ranking, defaultdict[tuple[int, int], list[_Slot]](list)
        clusters: dict[int, Cluster] = {}
        for index, line in ranking.lines.items():
            inner, outer = line.start.unit, line.end.unit
            outwards = ranking.sides[outer] if inner == ranking.root else 1
            if self._keeps(line):
                slots[inner, 1].append(_Slot(line.start, line.circuit, self._lane(index, line, 1)))
            else:
                _add_port(slots[inner, outwards], index, line.start, line.circuit)
            if outer in ranking.leaves:
                clusters |= {outer: self._lane(index, line, 1, 0)} if inner == ranking.root else {}
            elif self._keeps(line):
                _add_port(slots[outer, -1], index, line.end, line.circuit)
            else:
                slots[outer, -1].append(_Slot(line.end, line.circuit, self._lane(index, line, -1)))
        hubs = (hub for hub in ranking.ranks if hub not in ranking.leaves)
        return clusters | {hub: self._hub(hub, {side: slots[hub, side] for side in (-1, 1)}) for hub in hubs}

    def _keeps(self, line: Line) -> bool:
        """Whether a line's lane sticks out of its inner hub. Lanes lie where lines are apart, not where they meet."""
        inner, outer = line.start.unit, line.end.unit
        gathers = outer in self._ranking.leaves or len(self._inner[outer]) > len(self._outer[inner])
        return gathers and inner != self._ranking.root

    def _lane(self, index: int, line: Line, way: int, open_end: int | None = None) -> Cluster:
        """Pack a line's items side by side, from the origin to the right. With a way of −1 they run inwards."""
        is_leaf = line.end.unit in self._ranking.leaves
        items = [*line.items, *[(line.end.unit, 1)] * is_leaf][::way]
        symbols, taken, reach = [], list[Rect](), 0.0
        for unit, facing in items:
            symbol = symbol_of(unit, self._units[unit], self._wraps[self._ranking.sides[line.end.unit]])
            x = reach + _BARE_PIPE - symbol.body.left
            for rect in symbol.rects:
                level = (each.right for each in taken if each.top < rect.bottom and rect.top < each.bottom)
                x = max(x, max(level, default=0.0) + _TEXT_GAP - rect.left)
            symbols.append(replace(symbol, facing=facing * way).moved(round(x + 0.5), 0))
            taken, reach = taken + symbols[-1].rects, symbols[-1].body.right
        points: list[Point] = [(0, 0), *(symbol.at for symbol in symbols)]
        if not is_leaf:
            points.append((snap_up(max((each.right for each in taken), default=0.0) + 4), 0))
            open_end = 0 if way < 0 else -1
        return Cluster(symbols, {index: Lane(tuple(points[::way]), open_end)})

    def _hub(self, hub: int, slots: dict[int, list[_Slot]]) -> Cluster:
        unit, wraps = self._units[hub], self._wraps[self._ranking.sides[hub]]
        body = symbol_of(hub, unit, wraps).body
        placed: list[tuple[int, int, _Slot]] = []
        for side, own in slots.items():
            own.sort(key=_Slot.order)
            wanted = [_wanted(unit.kind, slot, body) for slot in own]
            extents = [slot.content.bounds for slot in own]
            pitches = [
                max(snap_up(upper.bottom - lower.top + self._gap * (upper.height + lower.height > 4 * GRID)), 2 * GRID)
                for upper, lower in pairwise(extents)
            ]
            placed += ((side, y, slot) for y, slot in zip(spaced(wanted, pitches), own, strict=True))
        rim = 16 if unit.kind in VESSELS or unit.kind is Kind.REACTOR else min(body.bottom, 12)
        levels = [y for _, y, _ in placed] or [0]
        top = min([min(levels) - rim, *(y - _ABOVE_TUBES for _, y, slot in placed if slot.end.coil)])
        symbol = symbol_of(hub, unit, wraps, top, max(levels) + rim)
        cluster, coils = Cluster(), defaultdict[int, list[Point]](list)
        for side, y, slot in placed:
            # What sticks out above or below the body must clear its caption and its readings.
            band = slot.content.bounds.moved(0, y)
            level = (each for each in symbol.rects if each.top < band.bottom and band.top < each.bottom)
            edge = max(each.right for each in level)
            if slot.content.ports:  # A pipe that turns at the stub's tip must clear them too.
                edge = max(edge + GRID * (unit.kind is Kind.REACTOR), *(each.right - GRID / 2 for each in symbol.rects))
            wall, content = (side * body.right, y), slot.content.moved(side * snap_up(edge), y, side)
            cluster.symbols += content.symbols
            cluster.ports |= {index: Port(wall, tip) for index, (_, tip) in content.ports.items()}
            for index, (points, open_end) in content.lanes.items():
                cluster.lanes[index] = Lane((wall, *points[1:]) if side > 0 else (*points[:-1], wall), open_end)
            coils[slot.end.coil].append(wall)
        bundles = tuple(tuple(walls) for coil, walls in sorted(coils.items()) if coil)
        cluster.symbols.insert(0, replace(symbol, coils=bundles))
        return cluster


def _add_port(slots: list[_Slot], index: int, end: End, circuit: Circuit) -> None:
    slot = next((each for each in slots if each.content.ports and each[:2] == (end, circuit)), None)
    if slot is None:
        slots.append(slot := _Slot(end, circuit, Cluster()))
    slot.content.ports[index] = Port((0, 0), (GRID, 0))


def _wanted(kind: Kind, slot: _Slot, body: Rect) -> float:
    if kind is Kind.REACTOR:
        return _PLENUMS[slot.end.tier]
    if slot.end.coil and slot.circuit is Circuit.HOT:
        return snap(0.1 * body.bottom)
    return _HEIGHTS[slot.end.tier] * body.bottom if kind in VESSELS else 0.0
