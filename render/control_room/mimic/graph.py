"""A network's nodes and links, regrouped into the things that an operator would name."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from components.declare import NO_ROW, Position
from components.fluid import NodeKind
from components.sensors import Quantity
from render.control_room.mimic.scheme import Flow, Kind, Tier
from systems.view.network import NetworkInfo, PieceInfo
from world.space import neighbours

_MACHINES = {
    "pump": Kind.PUMP,
    "feed_pump": Kind.FEED_PUMP,
    "fan": Kind.FAN,
    "turbine": Kind.TURBINE,
    "valve": Kind.VALVE,
    "check_valve": Kind.CHECK_VALVE,
    "relief": Kind.RELIEF,
}
_SERVICES = {"motor": Kind.MOTOR, "generator": Kind.DIESEL, "battery": Kind.BATTERY}
_AROUND = {Quantity.CONTAINMENT: Kind.CONTAINMENT, Quantity.ACCELERATION: Kind.GROUND}
_IN_CORE = (Quantity.FLUX, Quantity.COUNT_RATE, Quantity.FUEL, Quantity.MODERATOR, Quantity.COOLANT)


@dataclass(eq=False)
class Vertex:
    kind: Kind
    pieces: list[PieceInfo] = field(default_factory=list)
    nodes: list[int] = field(default_factory=list)
    sensors: list[int] = field(default_factory=list)
    flow: Flow = ()
    arms: list["Arm"] = field(default_factory=list)
    perches: list["Vertex"] = field(default_factory=list)


class Socket(NamedTuple):
    vertex: Vertex
    tier: Tier = Tier.MIDDLE
    coil: int = 0


@dataclass(eq=False)
class Arm:
    """A joint, as seen from one side. A heater's wire has no flow."""

    socket: Socket
    flow: Flow
    """Outwards."""
    leads: bool
    """Whether this is the side of the link's source."""
    other: "Arm" = field(init=False)


def join(one: Socket, other: Socket, links: list[int]) -> None:
    near = Arm(one, tuple((link, 1) for link in links), True)
    far = Arm(other, tuple((link, -1) for link in links), False)
    near.other, far.other = far, near
    one.vertex.arms.append(near)
    other.vertex.arms.append(far)


class Graph:
    def __init__(self, network: NetworkInfo) -> None:
        self._network = network
        self._keyed: dict[Hashable, Vertex] = {}
        self._pieces: dict[int, list[PieceInfo]] = defaultdict(list)
        self._machines: dict[int, Vertex] = {}
        """By link."""
        self._roots = list(range(len(network.nodes)))
        self._coils: dict[int, int] = {}
        for piece in network.pieces:
            self._pieces[piece.node].append(piece)
            if (kind := _kind_of(piece)) and piece.through != NO_ROW:
                machine = self._machines[piece.through] = self._vertex(piece.position, kind)
                machine.pieces, machine.flow = [piece], ((piece.through, 1),)
        self._merge_nodes()
        self._owners = [self._owner(node) for node in range(len(network.nodes))]
        self._add_links()
        self._add_fittings()
        self._add_sensors()
        self.vertices = list(self._keyed.values())

    def _vertex(self, key: Hashable, kind: Kind) -> Vertex:
        return self._keyed.setdefault(key, Vertex(kind))

    def _root(self, node: int) -> int:
        while self._roots[node] != node:
            self._roots[node] = node = self._roots[self._roots[node]]
        return node

    def _merge_nodes(self) -> None:
        """Join pipes that no machine parts, but for runs with sensors, and supplies or condensers that touch."""
        nodes, links, arms = self._network.nodes, self._network.links, [0] * len(self._roots)
        for link in links:
            arms[link.source] += 1
            arms[link.target] += 1
        sensed = {each.node for each in self._network.sensors if each.node != NO_ROW and arms[each.node] <= 2}
        pairs = [
            (one, other)
            for row, (one, other, _) in enumerate(links)
            if row not in self._machines
            and all(nodes[each].kind is NodeKind.MIXED and not nodes[each].in_core for each in (one, other))
            and nodes[one].around == nodes[other].around
            and (nodes[one].around != NO_ROW or sensed.isdisjoint((one, other)))
        ]
        endless = {each.position: each for each in self._network.pieces if _is_endless(each)}
        for piece in endless.values():
            beside = (endless[place] for place in neighbours(piece.position) if place in endless)
            pairs += ((piece.node, other.node) for other in beside if other.block.name == piece.block.name)
        for one, other in pairs:
            self._roots[self._root(one)] = self._root(other)

    def _owner(self, node: int) -> Vertex | None:
        """Return the vertex that a node is part of. The room has none."""
        info = self._network.nodes[node]
        pieces = [each for each in self._pieces[node] if not _kind_of(each) and each.block.type.ports]
        if info.around != NO_ROW:
            self._coils.setdefault(self._root(node), len(self._coils) + 1)
            return self._vertex(info.around, Kind.TANK)
        if info.in_core or info.kind is NodeKind.SEPARATING:
            vertex = self._vertex(Kind.REACTOR, Kind.REACTOR)
        elif info.kind is not NodeKind.BOUNDARY:
            vertex = self._vertex(self._root(node), Kind.TANK if info.kind is NodeKind.VESSEL else Kind.PIPE)
        elif pieces:
            vertex = self._vertex(
                self._root(node), Kind.SUPPLY if pieces[0].block.type.part == "supply" else Kind.CONDENSER
            )
        else:
            return None
        vertex.nodes.append(node)
        vertex.pieces += pieces
        return vertex

    def _socket(self, node: int, height_m: float, leaves: bool) -> Socket:
        info, vertex = self._network.nodes[node], self._owners[node]
        if vertex is None:
            return Socket(self._vertex(("air", len(self._keyed)), Kind.INTAKE if leaves else Kind.AIR))
        if info.around != NO_ROW:
            return Socket(vertex, Tier.LOW, self._coils[self._root(node)])
        if vertex.kind is Kind.REACTOR:
            is_high = leaves if info.in_core else any(each.block.type.part == "outlet" for each in self._pieces[node])
            return Socket(vertex, Tier.HIGH if is_high else Tier.LOW)
        if vertex.kind is Kind.TANK:
            return Socket(vertex, Tier(min(max(int(3 * (height_m - info.bottom_m) / info.height_m), 0), 2)))
        return Socket(vertex)

    def _add_links(self) -> None:
        spills: dict[int, list[int]] = defaultdict(list)
        for row, (source, target, height_m) in enumerate(self._network.links):
            machine = self._machines.get(row)
            if not machine and self._owners[target] is None:
                spills[source].append(row)
                continue
            one, other = self._socket(source, height_m, True), self._socket(target, height_m, False)
            if machine:
                join(one, Socket(machine), [row])
                join(Socket(machine), other, [row])
            elif one.vertex is not other.vertex or one.coil != other.coil:
                join(one, other, [row])
        for node, links in spills.items():
            gaps: list[Position] = sorted({gap for piece in self._pieces[node] for gap in piece.gaps})
            for gap in gaps:
                # Both ends of a broken line share its gap, so that the line keeps its place in the picture.
                hole = self._vertex(("break", gap), Kind.BREAK)
                hole.flow = (*hole.flow, *((link, 1) for link in links))
                join(self._socket(node, gap[1] + 0.5, True), Socket(hole), links)
            if not gaps:
                socket = self._socket(node, self._network.links[links[0]].height_m, True)
                join(socket, Socket(self._vertex(("air", len(self._keyed)), Kind.AIR)), links)

    def _add_fittings(self) -> None:
        for piece in self._network.pieces:
            part, kind = str(piece.block.type.part), _kind_of(piece)
            if part in _SERVICES:
                self._vertex(part, _SERVICES[part]).pieces.append(piece)
            elif part == "heater" or (kind and piece.through == NO_ROW):
                fitting = self._vertex(piece.position, kind or Kind.HEATER)
                fitting.pieces.append(piece)
                if piece.node != NO_ROW:
                    join(self._socket(piece.node, piece.position[1] + 0.5, True), Socket(fitting), [])

    def _add_sensors(self) -> None:
        for row, (_, quantity, node, through) in enumerate(self._network.sensors):
            host = None if node == NO_ROW else self._owners[node]
            in_pipe = host is not None and host.kind is Kind.PIPE
            if quantity in _AROUND:
                host = self._vertex(_AROUND[quantity], _AROUND[quantity])
            elif quantity in _IN_CORE:
                host = self._keyed.get(Kind.REACTOR)
            elif quantity is Quantity.SPEED or (quantity is Quantity.FLOW and not in_pipe):
                host = self._machines.get(through, host)
            if host:
                host.sensors.append(row)


def _kind_of(piece: PieceInfo) -> Kind | None:
    kind = _MACHINES.get(str(piece.block.type.part))
    return Kind.CONTROL_VALVE if kind is Kind.VALVE and "opening" in piece.block.values else kind


def _is_endless(piece: PieceInfo) -> bool:
    return piece.block.type.part in ("supply", "condenser")
