"""From a scheme to its drawing. The same scheme and page always give the same one."""

import itertools
import math
from collections import defaultdict

from render.control_room.mimic.clusters import Cluster, Clusters, Port
from render.control_room.mimic.geometry import GRID, Drawing, Pipe, Point, Rect, around, snap, snap_up, span
from render.control_room.mimic.placing import place
from render.control_room.mimic.ranking import Ranking, rank_from
from render.control_room.mimic.routing import Router
from render.control_room.mimic.scheme import Kind, Scheme
from render.control_room.mimic.sizes import symbol_of

_GAPS = (1.0, 6.0, 12.0, 20.0)
_ROOMY = 0.85
"""A diagram that takes less of the page than this gains nothing by being packed tighter."""
_EXCESS_STEP = 0.04
_SERVICES = (Kind.GRID, Kind.DIESEL, Kind.BATTERY, Kind.MOTOR, Kind.CONTAINMENT, Kind.GROUND)
_ISLAND_GAP = 14.0


def lay_out(scheme: Scheme, page: Point) -> Drawing:
    """Shape a diagram to suit a page of some width and height. It may still need scaling to fit."""
    done = {unit for line in scheme.lines for unit, _ in line.items}
    services = [index for kind in _SERVICES for index, unit in enumerate(scheme.units) if unit.kind is kind]
    drawing = Drawing(())
    for root in range(len(scheme.units)):
        if root not in done and root not in services:
            ranking = rank_from(root, scheme)
            done.update(ranking.ranks)
            drawing = _with_island(drawing, [_join(scheme, ranking, _arrange(scheme, ranking, page))], page)
    drawing = _with_island(drawing, [_grid(scheme, services, columns) for columns in (len(services), 3, 2, 1)], page)
    bounds = drawing.bounds
    return drawing.moved(snap_up(-bounds.left), snap_up(-bounds.top))


def _excess(bounds: Rect, page: Point) -> float:
    return max(bounds.width / page[0], bounds.height / page[1])


def _arrange(scheme: Scheme, ranking: Ranking, page: Point) -> list[Cluster]:
    """Break the captions of either side in two if the whole then fits better, and spread out into any spare height."""

    def trial(left: bool, right: bool, gap: float) -> tuple[float, bool, bool, list[Cluster]]:
        clusters = place(Clusters(scheme, ranking, {-1: left, 1: right}, gap).all(), ranking, gap)
        return max(_excess(around(each.bounds for each in clusters), page), _ROOMY), left, right, clusters

    tight = (trial(left, right, _GAPS[0]) for left, right in itertools.product((False, True), repeat=2))
    excess, *wraps, best = min(tight, key=lambda each: (round(each[0] / _EXCESS_STEP), each[1:3]))
    for gap in _GAPS[1:]:
        wider, *_, clusters = trial(wraps[0], wraps[1], gap)
        best = clusters if wider <= excess else best
    return best


def _join(scheme: Scheme, ranking: Ranking, clusters: list[Cluster]) -> Drawing:
    symbols = tuple(symbol for cluster in clusters for symbol in cluster.symbols)
    lanes = {index: lane for cluster in clusters for index, lane in cluster.lanes.items()}
    ports = {index: port for cluster in clusters for index, port in cluster.ports.items()}
    router = Router(rect for symbol in symbols for rect in symbol.rects)
    for index, lane in lanes.items():
        router.claim(lane.points, index)
    parts = {index: [list(pair) for pair in itertools.pairwise(lane.points)] for index, lane in lanes.items()}
    loose = {index: lane.points[lane.open_end] for index, lane in lanes.items() if lane.open_end is not None}
    goals: dict[Port, list[Point]] = defaultdict(list)
    for index, port in _straightened(ranking, clusters, ports, loose).items():
        ports[index] = port
        goals[port].append(loose[index])
        router.claim(port, port)
    # Short trunks take the inner tracks, where the long ones need not cross them.
    for port in sorted(goals, key=lambda port: around(span(port.tip, goal) for goal in goals[port]).height):
        router.reserve_trunk(port.tip, goals[port], port)
    for index in sorted(loose, key=lambda index: (-math.dist(loose[index], ports[index].tip), index)):
        wall, tip = ports[index]
        way = [wall, *router.route(tip, loose[index], ports[index])]
        if lanes[index].open_end == 0:
            parts[index][0][:1] = way
        else:
            parts[index][-1][-1:] = way[::-1]
    pipes: list[Pipe] = []
    for index, own in sorted(parts.items()):
        if ranking.lines[index] != scheme.lines[index]:
            own = [points[::-1] for points in own[::-1]]
        pipes += (Pipe(index, part, _corners(points)) for part, points in enumerate(own))
    return Drawing(symbols, tuple(pipes), router.crossings())


def _straightened(
    ranking: Ranking, clusters: list[Cluster], ports: dict[int, Port], loose: dict[int, Point]
) -> dict[int, Port]:
    """Slide a port that has one line a little way along its wall, if that saves the line a kink."""
    ports = dict(ports)
    for cluster in clusters:
        for index, (wall, tip) in cluster.ports.items():
            if list(cluster.ports.values()).count(Port(wall, tip)) > 1:
                continue
            line, y, hub = ranking.lines[index], loose[index][1], cluster.symbols[0]
            stub = span((wall[0], y), (tip[0], y))
            others = [
                *(ports[each] for each in cluster.ports if each != index),
                *(each.points for each in cluster.lanes.values()),
            ]
            taken = [
                *(span(way[0], way[-1]).grown(GRID) for way in others),
                *(rect for each in cluster.symbols for rect in each.rects if rect != hub.body),
            ]
            is_free = not any(each.meets(stub.grown(4)) for each in taken)
            is_on_wall = hub.body.top + 2 * GRID <= y <= hub.body.bottom - 2 * GRID
            if (
                abs(y - wall[1]) <= 2 * GRID
                and is_free
                and is_on_wall
                and not (line.start if line.start.unit == hub.unit else line.end).coil
            ):
                ports[index] = Port((wall[0], y), (tip[0], y))
    return ports


def _corners(points: list[Point]) -> tuple[Point, ...]:
    kept = points[:1]
    for point in points[1:]:
        if len(kept) > 1 and any(kept[-2][axis] == kept[-1][axis] == point[axis] for axis in (0, 1)):
            kept.pop()
        kept += [point] * (point != kept[-1])
    return tuple(kept)


def _grid(scheme: Scheme, units: list[int], columns: int) -> Drawing:
    symbols = [symbol_of(unit, scheme.units[unit], False) for unit in units]
    cell = around(rect for symbol in symbols for rect in symbol.rects).grown(2)
    width, height = math.ceil(cell.width), math.ceil(cell.height)
    return Drawing(tuple(each.moved(at % columns * width, at // columns * height) for at, each in enumerate(symbols)))


def _with_island(drawing: Drawing, shapes: list[Drawing], page: Point) -> Drawing:
    """Add whichever shape of a part that joins nothing fits best: in a corner that is free, or beside the rest."""
    if not drawing.symbols:
        return shapes[0]
    whole, taken, trials = drawing.bounds, list(drawing.rects()), []
    for shape in shapes:
        own = shape.bounds
        for right, low, sinks in itertools.product((True, False), repeat=3):
            x = snap(whole.right - own.right if right else whole.left - own.left)
            y = snap(whole.bottom - own.bottom if low else whole.top - own.top)
            while hits := [each for each in taken if each.meets(own.moved(x, y).grown(_ISLAND_GAP))]:
                obstacle, spot = around(hits), own.moved(x, y).grown(_ISLAND_GAP)
                if sinks:
                    y += snap_up(obstacle.bottom - spot.top) if low else -snap_up(spot.bottom - obstacle.top)
                else:
                    x += snap_up(obstacle.right - spot.left) if right else -snap_up(spot.right - obstacle.left)
            grown = around([whole.grown(GRID / 2), own.moved(x, y)])
            trials.append(((max(_excess(grown, page), _ROOMY), grown.width * grown.height), shape, x, y))
    _, shape, x, y = min(trials, key=lambda trial: trial[0])
    return drawing + shape.moved(x, y)
