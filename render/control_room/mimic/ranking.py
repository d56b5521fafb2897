"""Which way each line of a connected scheme runs on the page, counted outwards from its first hub."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush

from render.control_room.mimic.scheme import Kind, Line, Scheme, Tier

_CARRIES_HEAT = frozenset({Kind.PUMP, Kind.TURBINE, Kind.CONDENSER, Kind.BOILER, Kind.COOLER, Kind.DRUM})
_JUNCTION_STEP = 0.01
"""A junction is hardly any further out than what it is joined to, so that it stands before the vessels."""


@dataclass(frozen=True)
class Ranking:
    root: int
    lines: dict[int, Line]
    """Each is turned to start at its inner end."""
    ranks: dict[int, int]
    """For each hub, in an order that puts it after all that lead to it."""
    sides: dict[int, int]
    """1 for the hubs to the right of the root, and −1 for those to its left."""
    leaves: frozenset[int]
    """The hubs that have only one line, and are drawn as the last thing in it."""


def rank_from(root: int, scheme: Scheme) -> Ranking:
    beside: dict[int, list[int]] = defaultdict(list)
    for line in scheme.lines:
        beside[line.start.unit].append(line.end.unit)
        beside[line.end.unit].append(line.start.unit)
    order: dict[int, int] = {}
    queue = [(0.0, root)]
    while queue:
        distance, hub = heappop(queue)
        if hub not in order:
            order[hub] = len(order)
            for other in beside[hub]:
                heappush(
                    queue, (distance + (_JUNCTION_STEP if scheme.units[other].kind is Kind.JUNCTION else 1), other)
                )
    lines = {
        index: line if order[line.start.unit] < order[line.end.unit] else line.turned()
        for index, line in enumerate(scheme.lines)
        if line.start.unit in order
    }
    ranks = dict.fromkeys(order, 0)
    for line in sorted(lines.values(), key=lambda line: order[line.start.unit]):
        ranks[line.end.unit] = max(ranks[line.end.unit], ranks[line.start.unit] + 1)
    sides = {root: 1}
    for hub in order:
        if hub not in sides:
            for each in (branch := [hub]):
                branch += sorted(set(beside[each]).difference(branch, [root]))
            own = [line for line in lines.values() if line.end.unit in branch]
            sides |= dict.fromkeys(branch, _side_of(own, root, scheme))
    leaves = frozenset(hub for hub in order if hub != root and len(beside[hub]) == 1)
    return Ranking(root, lines, ranks, sides, leaves)


def _side_of(lines: list[Line], root: int, scheme: Scheme) -> int:
    """Heat leaves a reactor to the right, and whatever only serves its inlet stands to the left."""
    tiers = Counter(line.start.tier for line in lines if line.start.unit == root)
    units = [unit for line in lines for unit in (line.end.unit, *(item for item, _ in line.items))]
    carries_heat = tiers[Tier.HIGH] and any(scheme.units[unit].kind in _CARRIES_HEAT for unit in units)
    return -1 if scheme.units[root].kind is Kind.REACTOR and tiers[Tier.LOW] and not carries_heat else 1
