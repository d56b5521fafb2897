"""Finding ways for pipes over the grid: short, with few bends and crossings, and shared only by those of one port."""

import math
from collections.abc import Hashable, Iterable
from heapq import heappop, heappush
from itertools import pairwise
from typing import TypeAlias

from render.control_room.mimic.geometry import GRID, Point, Rect, around

_Cell: TypeAlias = tuple[int, int]
_Passage: TypeAlias = tuple[int, int, bool]
"""A cell, and whether a pipe runs upright through it."""

_CLEARANCE = 3.0
_MARGIN_CELLS = 4
_SHARED, _FRESH, _BEND, _CROSSING, _CLASH = 8, 12, 60, 100, 5000
"""The cost of a step along a pipe of the same port, and along none; then what is added for each blemish."""


class Router:
    def __init__(self, obstacles: Iterable[Rect]) -> None:
        rects = list(obstacles)
        self._blocked = {
            (x, y) for rect in rects for x in _between(rect.left, rect.right) for y in _between(rect.top, rect.bottom)
        }
        self._field = Rect(*(each / GRID for each in around(rects))).grown(_MARGIN_CELLS)
        self._owners: dict[_Passage, Hashable] = {}
        self._laid: dict[_Passage, Hashable] = {}
        """The same, less what is only reserved."""

    def reserve_trunk(self, start: Point, goals: list[Point], owner: Hashable) -> None:
        """Keep the clearest upright track for a port's pipes, so that they branch from it like a comb's teeth."""
        (x, y), cells = _cell_at(start), list(map(_cell_at, goals))
        for each in cells:
            self._owners[*each, False] = self._laid[*each, False] = owner
        levels = range(min(y, *(each[1] for each in cells)), max(y, *(each[1] for each in cells)) + 1)
        limit = min((each[0] for each in cells), key=lambda each: abs(each - x))
        step = 1 if limit > x else -1
        free = [
            track
            for track in range(x, limit + step, step)
            if not any((track, level) in self._blocked or (track, level, True) in self._owners for level in levels)
        ]
        if free and len(levels) > 1:
            track = min(
                free, key=lambda at: sum(self._owners.get((at, level, False), owner) != owner for level in levels)
            )
            self._owners |= {(track, level, True): owner for level in levels}
            for along in range(x, track + step, step):
                self._owners.setdefault((along, y, False), owner)

    def claim(self, points: Iterable[Point], owner: Hashable) -> None:
        for (x, y), (to_x, to_y) in pairwise(points):
            for across in range(math.ceil(min(x, to_x) / GRID), math.floor(max(x, to_x) / GRID) + 1):
                for down in range(math.ceil(min(y, to_y) / GRID), math.floor(max(y, to_y) / GRID) + 1):
                    self._owners.setdefault((across, down, x == to_x), owner)
                    self._laid.setdefault((across, down, x == to_x), owner)

    def crossings(self) -> tuple[Point, ...]:
        return tuple(
            (x * GRID, y * GRID)
            for (x, y, upright), owner in sorted(self._laid.items(), key=lambda item: item[0])
            if upright and self._laid.get((x, y, False), owner) != owner
        )

    def route(self, start: Point, goal: Point, owner: Hashable) -> list[Point]:
        """Return the corners of the best way, and claim it. It leaves and arrives along the level."""
        first, last = _cell_at(start), _cell_at(goal)
        cells = self._search(first, last, owner)
        bends = (
            here
            for before, here, after in zip(cells, cells[1:], cells[2:], strict=False)
            if before[0] != after[0] and before[1] != after[1]
        )
        corners: list[Point] = [(x * GRID, y * GRID) for x, y in (first, *bends, last)]
        self.claim(dict.fromkeys(corners), owner)
        return corners

    def _search(self, first: _Cell, last: _Cell, owner: Hashable) -> list[_Cell]:
        """This is A*, over cells and the two ways of running through each."""
        owners, blocked, (left, top, right, bottom) = self._owners, self._blocked, self._field
        state = *first, False
        costs, came, queue = {state: 0}, dict[_Passage, _Passage](), [(0, 0, state)]
        while True:
            _, credit, state = heappop(queue)
            x, y, upright = state
            if (x, y) == last:
                break
            if -credit > costs[state]:
                continue
            bend = _BEND + _CLASH * (owners.get((x, y, not upright), owner) != owner)
            for to_x, to_y, rises in ((x + 1, y, False), (x - 1, y, False), (x, y + 1, True), (x, y - 1, True)):
                if not (left <= to_x <= right and top <= to_y <= bottom):
                    continue
                along = owners.get(following := (to_x, to_y, rises))
                cost = -credit + (_FRESH if along is None else _SHARED if along == owner else _CLASH)
                cost += bend * (rises != upright) + _CROSSING * (owners.get((to_x, to_y, not rises), owner) != owner)
                cost += _BEND * rises if (to_x, to_y) == last else _CLASH * ((to_x, to_y) in blocked)
                if cost < costs.get(following, math.inf):
                    costs[following], came[following] = cost, state
                    bends = ((to_x, to_y) != last) if rises else 2 * (to_y != last[1])
                    least = _SHARED * (abs(to_x - last[0]) + abs(to_y - last[1])) + _BEND * bends
                    heappush(queue, (cost + least, -cost, following))
        way = [state]
        while way[-1] in came:
            way.append(came[way[-1]])
        return [(x, y) for x, y, _ in way[::-1]]


def _cell_at(point: Point) -> _Cell:
    return round(point[0] / GRID), round(point[1] / GRID)


def _between(low: float, high: float) -> range:
    return range(math.floor((low - _CLEARANCE) / GRID) + 1, math.ceil((high + _CLEARANCE) / GRID))
