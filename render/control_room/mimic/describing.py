"""From a station's network to its scheme."""

from collections.abc import Mapping
from dataclasses import replace

from components.declare import Position
from components.sensors import Quantity
from render.control_room.mimic.circuits import tell_circuits, tell_vessels
from render.control_room.mimic.graph import Graph, Socket, Vertex
from render.control_room.mimic.scheme import Circuit, End, Kind, Line, Scheme, Unit
from render.control_room.mimic.tracing import trace
from systems.view.network import NetworkInfo

_ORDER = (
    *(Quantity.FLUX, Quantity.COUNT_RATE, Quantity.PRESSURE, Quantity.FUEL, Quantity.MODERATOR, Quantity.COOLANT),
    *(Quantity.FLUID_TEMPERATURE, Quantity.LEVEL, Quantity.SPEED, Quantity.FLOW),
    *(Quantity.CONTAINMENT, Quantity.ACCELERATION),
)
_DUCTS = {Kind.INTAKE: "natural draught", Kind.AIR: "air out"}


def place_names(markers: Mapping[str, Position]) -> dict[Position, str]:
    """Spell each marked place's name without its station's."""
    return {place: name.rpartition("/")[2].replace("_", " ") for name, place in sorted(markers.items(), reverse=True)}


def describe(network: NetworkInfo, names: Mapping[Position, str]) -> Scheme:
    hubs = Graph(network).vertices
    runs = trace(hubs, network)
    twins = {run.end.vertex: run.twins for run in runs if run.twins}
    units, lines = [], []

    def add_unit(vertices: list[Vertex], sensors: list[int], count: int) -> int:
        pieces = tuple(sorted((piece for each in vertices for piece in each.pieces), key=lambda piece: piece.position))
        named = [names[piece.position] for piece in pieces if piece.position in names]
        dials = {kind: tuple(row for row in sensors if network.sensors[row].quantity is kind) for kind in _ORDER}
        units.append(
            Unit(
                vertices[0].kind,
                min(named) if named and count == 1 and vertices[0].kind is not Kind.REACTOR else "",
                tuple(quantity for quantity, rows in dials.items() if rows),
                count,
                sensors=tuple(filter(None, dials.values())),
                pieces=pieces,
                nodes=tuple(node for each in vertices for node in each.nodes),
                flow=tuple(link for each in vertices for link in each.flow),
            )
        )
        return len(units) - 1

    def end_at(socket: Socket) -> End:
        coils = sorted({arm.socket.coil for arm in socket.vertex.arms} | {0})
        return End(indices[socket.vertex], socket.tier, coils.index(socket.coil))

    indices = {}
    for hub in hubs:
        alike = [hub, *twins.get(hub, ())]
        count = len(hub.pieces) if hub.kind in (Kind.MOTOR, Kind.DIESEL, Kind.BATTERY) else len(alike)
        indices[hub] = add_unit(alike, [row for each in alike for row in each.sensors], count)
    for run in runs:
        items = []
        for stop in run.stops:
            items.append((add_unit(stop.vertices, stop.sensors, run.count), stop.facing))
            units[-1] = replace(units[-1], perched=stop.perched, flow=units[-1].flow or stop.onward)
        is_air = any(network.nodes[network.links[link].source].is_air for link, _ in run.flow)
        circuit = Circuit.WIRE if run.end.vertex.kind is Kind.HEATER else Circuit.AIR if is_air else Circuit.WATER
        flows = run.flow, *(stop.onward for stop in run.stops)
        line = Line(end_at(run.start), end_at(run.end), tuple(items), circuit, flows)
        if is_air and not items and (far := units[line.end.unit]).kind in _DUCTS:
            units[line.end.unit] = replace(far, name=_DUCTS[far.kind])
        if run.start.vertex is run.end.vertex:
            # A line that comes back to its own hub needs somewhere to turn.
            units.append(Unit(Kind.JUNCTION))
            lines.append(Line(End(len(units) - 1), line.end, (), circuit, flows[-1:]))
            line = replace(line, end=End(len(units) - 1))
        lines.append(line)
    units.append(Unit(Kind.GRID))
    scheme = tell_vessels(Scheme(tuple(units), tuple(lines)), network)
    return tell_circuits(scheme, network)
