"""Following a graph's pipes from hub to hub, and folding the lines that are alike."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from components.sensors import Quantity
from render.control_room.mimic.graph import Arm, Socket, Vertex
from render.control_room.mimic.scheme import PUMPS, VALVES, Flow, Kind
from systems.view.network import NetworkInfo

MOST_ABREAST = 4
"""More lines with machines than this, if they are alike, are drawn as one. Bare pipes always are."""
_INLINE = PUMPS | VALVES | {Kind.CHECK_VALVE, Kind.TURBINE, Kind.PIPE, Kind.BREAK}


@dataclass
class Stop:
    """A place along a line: one vertex, a stretch of several pipes, or the like places of folded lines."""

    vertices: list[Vertex]
    facing: int
    onward: Flow
    perched: bool = False
    sensors: list[int] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        return self.vertices[0].kind


@dataclass
class Run:
    start: Socket
    flow: Flow
    stops: list[Stop]
    end: Socket
    count: int = 1
    twins: list[Vertex] = field(default_factory=list)
    """The far ends of the lines that are folded into it, where each had its own."""


def trace(vertices: list[Vertex], network: NetworkInfo) -> list[Run]:
    """Take out of `vertices` all but the hubs, and return the lines between those."""
    for vertex in list(vertices):
        _tidy(vertex, vertices)
    vertices.sort(key=lambda each: (each.kind is not Kind.REACTOR, _is_inline(each), len(each.arms) < 2, _place(each)))
    hubs, runs, seen = {each for each in vertices if not _is_inline(each)}, [], set[Arm]()
    for vertex in vertices:
        for arm in sorted(vertex.arms, key=lambda arm: _place(arm.other.socket.vertex)):
            if arm not in seen:
                hubs.add(vertex)  # A ring has no hub until it is given one.
                runs.append(_follow(arm, hubs, seen))
                _gather_sensors(runs[-1], network)
    runs = list(_fold(runs))
    hubs.difference_update(twin for run in runs for twin in run.twins)
    vertices[:] = [each for each in vertices if each in hubs]
    for vertex in vertices:
        if vertex.kind is Kind.PIPE:
            vertex.kind = Kind.JUNCTION if len(vertex.arms) > 1 else Kind.CAP
    return runs


def _place(vertex: Vertex) -> tuple[int, ...]:
    """Order things by where they were built, which no renumbering of rows changes."""
    beside = vertex.pieces or [piece for arm in vertex.arms for piece in arm.other.socket.vertex.pieces]
    return min((piece.position for piece in beside), default=())


def _is_inline(vertex: Vertex) -> bool:
    return vertex.kind in _INLINE and len(vertex.arms) == 2


def _tidy(vertex: Vertex, vertices: list[Vertex]) -> None:
    """Drop a stub of bare pipe, and seat on a pipe the holes and valves that only let out of it."""
    if vertex.kind is not Kind.PIPE:
        return
    beside = [arm.other.socket.vertex for arm in vertex.arms]
    if len(beside) < 2 and not vertex.sensors and not any(each.kind in _INLINE for each in beside):
        for arm in vertex.arms:
            arm.other.socket.vertex.arms.remove(arm.other)
        vertices.remove(vertex)
        return
    outlets = {arm: outlet for arm in vertex.arms if (outlet := _outlet(arm))}
    if len(vertex.arms) - len(outlets) == 2:
        for arm, outlet in outlets.items():
            vertex.arms.remove(arm)
            vertex.perches.append(outlet[0])
            for each in outlet:
                vertices.remove(each)


def _outlet(arm: Arm) -> list[Vertex]:
    first = arm.other.socket.vertex
    if first.kind is Kind.BREAK and len(first.arms) == 1:
        return [first]
    beyond = [each.other.socket.vertex for each in first.arms if each is not arm.other]
    return [first, *beyond] if first.kind in VALVES and [each.kind for each in beyond] == [Kind.AIR] else []


def _follow(first: Arm, hubs: set[Vertex], seen: set[Arm]) -> Run:
    arm, stops = first, list[Stop]()
    seen.update((arm, arm.other))
    while (vertex := arm.other.socket.vertex) not in hubs:
        arm = next(each for each in vertex.arms if each is not arm.other)
        seen.update((arm, arm.other))
        if vertex.kind is Kind.PIPE and stops and stops[-1].kind is Kind.PIPE:
            stops[-1].vertices.append(vertex)
        else:
            stops.append(Stop([vertex], 1 if arm.leads else -1, ()))
        stops[-1].sensors += vertex.sensors
        before = stops[-2].onward if len(stops) > 1 else first.flow
        stops[-1].onward = before if vertex.perches else arm.flow
        stops += (Stop([each], 1, arm.flow, True, each.sensors) for each in sorted(vertex.perches, key=_place))
    return Run(first.socket, first.flow, stops, arm.other.socket)


def _gather_sensors(run: Run, network: NetworkInfo) -> None:
    """Keep the stretches that have sensors, or else the only one. A flow is the same all along a tight line."""
    gauges = [stop for stop in run.stops if stop.kind is Kind.PIPE and stop.sensors]
    flows = [stop for stop in gauges if all(network.sensors[row].quantity is Quantity.FLOW for row in stop.sensors)]
    host = next((stop for stop in gauges if stop not in flows), None)
    if host and not any(stop.perched or stop.kind is Kind.BREAK for stop in run.stops):
        for stop in flows:
            host.sensors, stop.sensors = host.sensors + stop.sensors, []
    if len(run.stops) > 1:
        run.stops = [stop for stop in run.stops if stop.kind is not Kind.PIPE or stop.sensors]


def _fold(runs: list[Run]) -> Iterator[Run]:
    alike: dict[Hashable, list[Run]] = defaultdict(list)
    for run in runs:
        far = run.end.vertex
        end = (far.kind, *{piece.block.name for piece in far.pieces}) if len(far.arms) == 1 else run.end
        stops = tuple((stop.kind, stop.perched, stop.facing * (stop.kind is not Kind.PIPE)) for stop in run.stops)
        alike[run.start, stops, end].append(run)
    for first, *rest in alike.values():
        is_bare = len(first.end.vertex.arms) > 1 and all(stop.kind is Kind.PIPE for stop in first.stops)
        if not is_bare and len(rest) < MOST_ABREAST:
            yield from (first, *rest)
            continue
        for run in rest:
            first.flow, first.count = first.flow + run.flow, first.count + 1
            first.twins += [run.end.vertex] * (run.end.vertex is not first.end.vertex)
            for stop, twin in zip(first.stops, run.stops, strict=True):
                stop.vertices, stop.onward = stop.vertices + twin.vertices, stop.onward + twin.onward
                stop.sensors = stop.sensors + twin.sensors
        yield first
