"""The commands that turn blocks into a station."""

import itertools
import math
from typing import Annotated, get_args

from blocks.values import Choice, Whole
from components.access import BypassKey, Offer, OnBackup
from components.accidents import Escape, Melt
from components.containment import Shell
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Action, Journal, Severity
from components.players import Player
from components.stations import Permission, Residency, Station, Structure
from systems.building.blueprints import AnyBlueprint, blueprint_of
from systems.building.builds import PasteMapping
from systems.building.design import Design, cells_in
from systems.building.history import describe, place
from systems.building.markers import adopt_labels, leave_labels, put_marker, rename_markers
from systems.physics.site import Site
from systems.structure.rebuild import rebuild, rebuild_stale, resurvey
from systems.structure.refit import bare_plant
from world import journal
from world.arguments import Place, StationName
from world.authority import require, require_loaded, require_unclaimed
from world.cards import cards_of
from world.collector import collector_paused
from world.commands import Call, command
from world.controls import controls_of
from world.settings import Setting
from world.space import Box, chunk_of, positions_in, spell
from world.stations import own_row, station_at
from world.words import counted
from world.world import World

MAX_STATIONS = Setting(
    "limits.max_stations_per_team", Whole(1, 1024), 4, "Ruins and the admin's stations do not count."
)
_TRACE_BQ = 1e6
"""So little is never handed to the land, and would hold a ruin's name for ever."""


@command("assemble", sees_structure=True)
def assemble(call: Call, controller: Place, *, name: StationName) -> str:
    """Make a station of the core that a controller touches, or rename one. Every fault is listed at once."""
    return _assemble(call, controller, name)[1]


@command("paste")
def paste(
    call: Call,
    blueprint: AnyBlueprint,
    corner: Place,
    *,
    name: Annotated[str | None, get_args(StationName)[1]] = None,
    rotate: Annotated[str, Choice(("0", "90", "180", "270"))] = "0",
    mapping: PasteMapping = None,
    with_air: bool = False,
) -> str:
    """Build a blueprint or Minecraft file from its lowest corner, turned clockwise. With a name, assemble it too."""
    blueprint = blueprint_of(call, blueprint, mapping, with_air)
    design = blueprint.design.moved(call.world.catalogue, blueprint.frame, int(rotate) // 90, corner)
    controller = None if name is None else _controller_of(call, design)
    pasted = f"Pasted {describe(place(call, design))}.{blueprint.losses}"
    if name is None or controller is None:
        leave_labels(call.world, design.marks)
        return pasted
    rebuild_stale(call.world)
    station, assembled = _assemble(call, controller, name)
    for mark, position in design.marks.items():
        put_marker(call.world, f"{station.name}/{mark}", position, station.team)
    return f"{pasted} {assembled}"


def _controller_of(call: Call, design: Design) -> Position:
    controllers = []
    for section, (blocks, mask) in sorted(design.patches.items()):
        mask = mask & blocks.where(lambda text: call.world.catalogue.parse(text).type.part == "controller")
        controllers += positions_in(cells_in(section, mask))
    if (marked := design.marks.get("controller")) in controllers:
        return marked
    if len(controllers) != 1:
        raise BadInput(f"name= needs one controller, or one marked 'controller'; this design has {len(controllers)}")
    return controllers[0]


@collector_paused()
def _assemble(call: Call, controller: Position, name: str) -> tuple[Station, str]:
    world, entities = call.world, call.world.entities
    standing, namesake = station_at(world, controller), entities.lookup(Station, name)
    if standing:
        require(world, standing, call.player, Permission.BUILD if standing == namesake else Permission.RENAME)
    require_unclaimed(world, [chunk_of(controller)], call.player)
    if (block := world.block(controller)).type.part != "controller":
        rule = f"{spell(controller)} holds {block.name}; assemble takes the place of a reactor_controller"
        raise Refused("ASSEMBLY_FAILED", rule)
    if standing and (own := entities.get(Structure, standing.id).controller) != controller:
        message = f"that is part of {standing.name}, whose controller is at {spell(own)}"
        raise Refused("SECOND_CONTROLLER", message, standing.id)
    if namesake and namesake != standing and (standing or not _is_own_ruin(call, namesake)):
        raise Refused("NAME_TAKEN", f"there is already a station called {namesake.name}")

    if standing:
        station = entities.update(Station, standing.id, name=name)
        rename_markers(world, standing.name, station)
    else:
        station = _found(call, name, controller, namesake)
    site = resurvey(world, station)
    # Some faults show only when the plumbing is contracted. A refusal takes all this back.
    if not rebuild(world, station, site).formed:
        message = "\n".join([f"{name} does not form:", *map(str, site.findings)])
        raise Refused("ASSEMBLY_FAILED", message, standing.id if standing else None)
    require_loaded(world, [chunk_of(controller)], call.player)
    adopt_labels(world, station, Box.around(site.places).grown(1))
    put_marker(world, f"{name}/controller", site.controller, station.team)
    journal.record(world, station.id, call.actor, Action.ASSEMBLY, Severity.NOTICE, f"{name}: {_contents(site)}")
    return station, "\n".join([f"Assembled {name}: {_contents(site)}.", *map(str, site.findings)])


def _is_own_ruin(call: Call, station: Station) -> bool:
    is_ruin = not call.world.entities.get(Structure, station.id).chunks
    return is_ruin and (call.player is None or call.team == station.team)


def _found(call: Call, name: str, controller: Position, ruin: Station | None) -> Station:
    """Make a station with no blocks yet. One built on a ruin's name goes on with its journal."""
    world, entities = call.world, call.world.entities
    if call.player:
        require_room_for_station(world, call.player)
    if ruin:
        _require_cleared(world, ruin)
        # Whatever the last crew had was for the station that is gone.
        for kind in (Offer, BypassKey, OnBackup):
            entities.remove(kind, ruin.id)
        for record in (*cards_of(world, ruin.id), *controls_of(world, ruin.id)):
            entities.remove(type(record), record.id)
    return enrol(world, Station(ruin.id if ruin else entities.new_id(), name, call.actor, call.team), controller)


def require_room_for_station(world: World, player: Player) -> None:
    entities, team = world.entities, player.team
    own = [each for each in entities.all(Station) if each.team == team and entities.get(Structure, each.id).chunks]
    if len(own) >= world.settings.whole(MAX_STATIONS):
        raise Refused("STATION_LIMIT", f"{team} has {counted(len(own), 'station')}, the most that a team may")


def _require_cleared(world: World, ruin: Station) -> None:
    """A new station starts with new rows, so whatever the ruin's still held would vanish."""
    escape = own_row(world, ruin.id, Escape)
    stocks_bq = escape.circuit_bq, escape.airborne_bq, escape.settled_bq, escape.leaving_bq
    if own_row(world, ruin.id, Melt).mass_kg or math.fsum(itertools.chain(*stocks_bq)) > _TRACE_BQ:
        message = f"the ruin of {ruin.name} holds corium or loose activity; use another name, or 'clean wreckage' first"
        raise Refused("NAME_TAKEN", message)


def enrol(world: World, station: Station, controller: Position) -> Station:
    """Give a world the records and rows of a station that has no blocks yet."""
    entities = world.entities
    entities.put(station)
    entities.put(Structure(station.id, controller))
    entities.put(Residency(station.id))
    entities.put(Shell(station.id, edited_by=station.owner))
    if entities.find(Journal, station.id) is None:
        entities.put(Journal(station.id))
    world.plants.install(station.id, bare_plant(station.id))
    return station


def _contents(site: Site) -> str:
    counts = {"fuel block": len(site.fuel), "rod": len(site.rods), "fan": len(site.fans), "sensor": len(site.sensors)}
    return ", ".join(counted(count, noun) for noun, count in counts.items())
