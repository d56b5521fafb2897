"""A station's fluid network with its machines and sensors, and how they stand. Rows count from the station's first."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from blocks.catalogue import Block
from components.declare import NO_ROW, Position, Rows
from components.drives import Drive, Regulator
from components.fluid import FlowLink, FluidBlock, FluidNode, NodeKind, Package
from components.fuel import FuelSlice
from components.places import Leak, Machine, Marker, Section
from components.plant import Plant
from components.sensors import Quantity, Sensor
from components.stations import Structure
from components.tubes import TubeWall
from systems.contraction.tears import faces_in
from systems.view.base import Viewpoint
from world.kernel import rows_in
from world.pools import Pools
from world.stations import places_of

_SERVICES = ("motor", "generator", "battery")


class NodeInfo(NamedTuple):
    kind: NodeKind
    in_core: bool
    primary: bool
    is_air: bool
    bottom_m: float
    height_m: float
    around: int
    """The vessel that it heats, if it is tubes."""


class LinkInfo(NamedTuple):
    source: int
    target: int
    height_m: float


class PieceInfo(NamedTuple):
    """A block of plumbing, a fan, a heater, or a motor, diesel or battery. What it lacks is `NO_ROW`."""

    position: Position
    block: Block
    node: int = NO_ROW
    through: int = NO_ROW
    gaps: tuple[Position, ...] = ()
    """Where a block has been broken from it, and its own place if it has a hole."""
    drive: int = NO_ROW
    regulator: Position | None = None


class SensorInfo(NamedTuple):
    position: Position
    quantity: Quantity
    node: int
    through: int


class NetworkInfo(NamedTuple):
    nodes: list[NodeInfo]
    links: list[LinkInfo]
    pieces: list[PieceInfo]
    """In order of position."""
    sensors: list[SensorInfo]


class DriveState(NamedTuple):
    position: float
    power_w: float
    failed: bool
    cut_out: bool
    regulated: bool


class NetworkState(NamedTuple):
    """The first four lists are the model's truth."""

    pressures_pa: list[float]
    temperatures_k: list[float]
    levels: list[float]
    flows_kg_s: list[float]
    readings: list[float | None]
    """None for a sensor that is out of service."""
    drives: list[DriveState]


class NetworkView(Viewpoint):
    def network_version(self, station: str) -> Hashable:
        """Return something that changes whenever `network` or the markers would."""
        pools, plant = self._plant(station)
        own = (FluidBlock, plant.network.blocks, "node"), (FlowLink, plant.network.links, "face")
        own_ids = (Sensor, plant.sensors, "id"), (Drive, plant.machinery.drives, "id")
        rows = (rows_in(pools[kind], span)[column].tobytes() for kind, span, column in (*own, *own_ids))
        return station, *rows, *map(self._world.entities.checksum, (Section, Structure, Marker, Leak))

    def network(self, station: str) -> NetworkInfo:
        pools, plant = self._plant(station)
        node_0, link_0 = int(plant.network.nodes.first), int(plant.network.links.first)
        core = set(pools[FuelSlice]["coolant"]["node"].tolist())
        around = dict(_table(rows_in(pools[TubeWall], plant.tube_walls), "inside", "outside"))
        nodes = _table(
            rows_in(pools[FluidNode], plant.network.nodes), "kind", "primary", "package", "bottom_m", "height_m"
        )
        links = _table(rows_in(pools[FlowLink], plant.network.links), "source", "target", "height_m")
        sensors = _table(rows_in(pools[Sensor], plant.sensors), "x", "y", "z", "quantity", "node", "through")
        return NetworkInfo(
            [
                NodeInfo(
                    NodeKind(kind),
                    row in core,
                    bool(primary),
                    package == Package.AIR,
                    bottom_m,
                    height_m,
                    _own(around.get(row, NO_ROW), node_0),
                )
                for row, (kind, primary, package, bottom_m, height_m) in enumerate(nodes, node_0)
            ],
            [LinkInfo(source - node_0, target - node_0, height_m) for source, target, height_m in links],
            self._pieces(pools, plant, core),
            [
                SensorInfo((x, y, z), Quantity(quantity), _own(node, node_0), _own(through, link_0))
                for x, y, z, quantity, node, through in sensors
            ],
        )

    def network_state(self, station: str) -> NetworkState:
        pools, plant = self._plant(station)
        nodes, first = rows_in(pools[FluidNode], plant.network.nodes), int(plant.machinery.drives.first)
        sensors = _table(rows_in(pools[Sensor], plant.sensors), "reading", "working", "bypassed")
        drives = _table(rows_in(pools[Drive], plant.machinery.drives), "position", "power_w", "failed", "cut_out")
        loops = _table(rows_in(pools[Regulator], plant.machinery.regulators), "drives", "tracking")
        regulated = {start + each for (start, count), tracking in loops if not tracking for each in range(count)}
        return NetworkState(
            nodes["pressure_pa"].tolist(),
            nodes["temperature_k"].tolist(),
            nodes["level"].tolist(),
            rows_in(pools[FlowLink], plant.network.links)["flow_kg_s"].tolist(),
            [reading if working and not bypassed else None for reading, working, bypassed in sensors],
            [
                DriveState(position, power_w, bool(failed), bool(cut_out), row in regulated)
                for row, (position, power_w, failed, cut_out) in enumerate(drives, first)
            ],
        )

    def _pieces(self, pools: Pools, plant: Plant, core: set[int]) -> list[PieceInfo]:
        world, entities = self._world, self._world.entities
        node_0, link_0 = int(plant.network.nodes.first), int(plant.network.links.first)
        holes = {machine.position for leak in entities.all(Leak) if (machine := entities.find(Machine, leak.id))}
        pieces: dict[Position, PieceInfo] = {}
        blocks = rows_in(pools[FluidBlock], plant.network.blocks)
        for x, y, z, node, through, tears in _table(blocks, "x", "y", "z", "node", "through", "tears"):
            if node not in core:
                place = x, y, z
                gaps = (*(faces_in(place, tears) if tears else ()), *[place] * (place in holes))
                pieces[place] = PieceInfo(place, world.block(place), node - node_0, _own(through, link_0), gaps)
        regulators = {
            start + each: machine.position
            for own_id, (start, count) in _table(rows_in(pools[Regulator], plant.machinery.regulators), "id", "drives")
            if (machine := entities.find(Machine, own_id))
            for each in range(count)
        }
        for row, (own_id, node) in enumerate(_table(rows_in(pools[Drive], plant.machinery.drives), "id", "node")):
            if machine := entities.find(Machine, own_id):
                place = machine.position
                piece = pieces.get(place) or PieceInfo(place, world.block(place), _own(node, node_0))
                pieces[place] = piece._replace(drive=row, regulator=regulators.get(row + plant.machinery.drives.first))
        for x, y, z in places_of(entities.get(Structure, int(plant.station_id))).tolist():
            if (x, y, z) not in pieces and (block := world.block((x, y, z))).type.part in _SERVICES:
                pieces[x, y, z] = PieceInfo((x, y, z), block)
        return [pieces[place] for place in sorted(pieces)]


def _table(rows: Rows[Any], *names: str) -> list[Any]:
    return list(zip(*(rows[name].tolist() for name in names), strict=True))


def _own(row: int, first: int) -> int:
    return NO_ROW if row == NO_ROW else row - first
