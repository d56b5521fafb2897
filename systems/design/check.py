"""Checking a station, or a build that is not one yet, with no change to the world."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from components.changes import Change
from components.core import Core
from components.declare import NO_ROW, Position
from components.errors import Refused
from components.players import ADMIN, Player
from components.rods import Rod
from components.stations import Station, Structure
from systems.containment.listing import ContainmentReading, read_containment
from systems.design.cost import FuelCost, cost_of
from systems.design.figures import Figures, find_figures
from systems.design.hazards import hazards_of
from systems.design.materials import Mass, count_blocks, weigh
from systems.physics.site import Finding, Site
from systems.structure.founding import enrol
from systems.structure.inspection import findings_of
from systems.structure.rebuild import rebuild, rebuild_stale, resurvey
from world.authority import is_outsider, require_loaded, require_unclaimed
from world.kernel import rows_in
from world.scratch_store import ScratchStore
from world.space import chunk_of, spell
from world.stations import station_at
from world.world import HEAT_FIELD, World


@dataclass(frozen=True)
class DesignCheck:
    name: str
    findings: list[Finding]
    """What assembly finds, faults first."""
    hazards: dict[str, str]
    figures: Figures | None
    """None without a core."""
    blocks: list[tuple[str, int]]
    masses: list[Mass]
    cost: FuelCost
    containment: ContainmentReading

    @property
    def faults(self) -> int:
        return sum(finding.blocking for finding in self.findings)

    @property
    def warnings(self) -> int:
        return len(self.findings) - self.faults + len(self.hazards)


_remembered: WeakKeyDictionary[World, tuple[dict[str, bytes], dict[int, DesignCheck]]] = WeakKeyDictionary()
"""The checks of each world's present state, by station."""


def is_running(world: World, station: Station) -> bool:
    """A core with too little margin to count as shut down is still at rest if it is subcritical with its rods in."""
    pools, plant = world.plants.find(station.id)
    if plant.safety.shut_down or plant.core == NO_ROW:
        return False
    rods = rows_in(pools[Rod], plant.rods)
    return not (pools[Core][plant.core].budget.total < 0.0 and ((rods["insertion"] == 1.0) | rods["stuck"]).all())


def require_checkable(world: World, station: Station, player: Player | None) -> None:
    """The model's truth is for a station's own team, and must not stand in for instruments."""
    if player and is_outsider(station, player):
        raise Refused("NOT_A_MEMBER", f"{player.name} may not check {station.name}, which belongs to {station.team}")
    if is_running(world, station):
        raise Refused("NOT_SHUT_DOWN", f"{station.name} is running; scram it, and check it once its rods are in")


def check_station(world: World, station: Station, player: Player | None = None) -> DesignCheck:
    """Check a station for its team, or for the admin. The answer is kept until the world changes."""
    require_checkable(world, station, player)
    digests = world.digests()
    if world not in _remembered or _remembered[world][0] != digests:
        _remembered[world] = digests, {}
    if station.id not in (checks := _remembered[world][1]):
        with closing((copy := assembled_copy(world)).entities):
            checks[station.id] = _check(copy, station)
    return checks[station.id]


def check_place(world: World, position: Position, player: Player | None = None) -> DesignCheck:
    """Check the station that a block is part of, or else what a controller there would assemble for the player."""
    with closing((copy := assembled_copy(world)).entities):
        if (station := station_at(copy, position)) is None:
            require_unclaimed(world, [chunk_of(position)], player)
            require_loaded(world, [chunk_of(position)], player)
            if (block := world.block(position)).type.part != "controller":
                rule = f"{spell(position)} holds {block.name}; check takes a station or a reactor_controller"
                raise Refused("ASSEMBLY_FAILED", rule)
            draft = enrol_draft(copy, position, player)
            rebuild(copy, draft, resurvey(copy, draft))
            return _check(copy, draft)
    return check_station(world, station, player)


def enrol_draft(copy: World, controller: Position, player: Player | None) -> Station:
    """Give a copy of the world the station that a player would found, with no blocks yet."""
    owner, team = (player.name, player.team) if player else (ADMIN, ADMIN)
    return enrol(copy, Station(copy.entities.new_id(), f"the build at {spell(controller)}", owner, team), controller)


def assembled_copy(world: World) -> World:
    """Return a second world, in which all edits so far are assembled."""
    copy = World(world.settings.declared.values(), ScratchStore(world.store))
    # Records never change, so both worlds can hold the same ones. The log of edits is long, and of no use here.
    for kind in world.entities.kinds():
        for record in world.entities.all(kind) if kind is not Change else ():
            copy.entities.put(record)
    plants, heat = world.plants.encode(), world.heat.encode()
    copy.decode({"next_id": world.entities.next_id, "records": {}, "plants": plants, HEAT_FIELD: heat})
    rebuild_stale(copy)
    return copy


def _check(copy: World, station: Station) -> DesignCheck:
    structure = copy.entities.get(Structure, station.id)
    # What is built on a ruin is no part of it until it is assembled.
    site = resurvey(copy, station) if structure.chunks else Site(structure.controller, {}, set(), [])
    figures = find_figures(copy, station) if site.layout else None
    return DesignCheck(
        station.name,
        findings_of(structure),
        hazards_of(figures) if figures else {},
        figures,
        count_blocks(site),
        weigh(copy.catalogue.library, site),
        cost_of(copy, Counter(site.layout.designs if site.layout else ())),
        read_containment(copy, station),
    )
