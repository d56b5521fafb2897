"""A quick look at a build while it is being laid: its faults and its cold k_eff. It changes nothing in the world."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import esper
import numpy as np

from blocks.block_types import CORE_PARTS
from components.declare import Position
from components.errors import Refused
from components.players import Player
from components.stations import Stale, Station, Structure
from systems.assembly.flood import MAX_CORE_BLOCKS, MAX_MACHINES, block_reader
from systems.assembly.survey import CONTROLLER_GONE, survey
from systems.design.check import assembled_copy, enrol_draft, require_checkable
from systems.design.states import boron_in, fill_cold, without_xenon
from systems.design.trial import RodRange, Trial
from systems.physics.core_layout import CoreLayout
from systems.physics.diffusion.mesh import SHORT_MIGRATION_SLICES
from systems.physics.lattice.design import lattice_of
from systems.physics.site import Finding
from systems.structure.inspection import findings_of, fuel_block_count
from systems.structure.rebuild import rebuild
from world.authority import require_loaded, require_unclaimed
from world.space import WORLD_HEIGHT, Box, chunk_of, neighbours, positions_in
from world.stations import places_of
from world.wires import wired_to
from world.world import World

ResultT = TypeVar("ResultT")
Steps: TypeAlias = Generator[None, None, ResultT]
"""Work that pauses often, so that a window can draw between its steps. Drop it if a block changes meanwhile."""

MOST_QUICK_CELLS = 1_000
"""The flux is solved in one step, whose time grows with the cells and the slices of fuel that it is solved in."""
_MOST_SEARCHED_CELLS = 262_144
_BLOCKS_A_STEP = 1_000


@dataclass(frozen=True)
class Appraisal:
    station: str | None
    """None for a build that has not been assembled."""
    anchor: Position
    """Its controller, or with none a block of its fuel."""
    box: Box
    findings: list[Finding]
    """Faults first."""
    fuel_blocks: int
    k_eff: RodRange | None = None
    """Cold, full of coolant and free of xenon. None without fuel, or if it is withheld or put off."""
    boron_ppm: float = 0.0
    withheld: str = ""
    """The reason for which `check` would refuse."""
    is_put_off: bool = False
    """The core is too large to solve unasked, so its k_eff and the findings of its plumbing are missing."""


def why_withheld(world: World, station: Station, player: Player | None) -> str:
    try:
        require_checkable(world, station, player)
    except Refused as refusal:
        return refusal.reason
    return ""


def appraise(world: World, near: Box, player: Player | None, at_any_size: bool) -> Steps[Appraisal | None]:
    """Appraise the station or the build that is in or against a box, if there is one that the player may look at."""
    found = yield from _find_build(world, near)
    if isinstance(found, Station):
        return (yield from _appraise_station(world, found, player))
    with suppress(Refused):
        if found:
            require_unclaimed(world, [chunk_of(found[0])], player)
            require_loaded(world, [chunk_of(found[0])], player)
            return (yield from _appraise_draft(world, *found, player, at_any_size))
    return None


def _find_build(world: World, near: Box) -> Steps[Station | tuple[Position, list[Position]] | None]:
    """Spread through parts to a station. Failing that, return an anchor, and fuel if no controller leads to it."""
    block, entities = block_reader(world), world.entities
    owners = {place: each.id for each in entities.all(Structure) for place in positions_in(places_of(each))}
    seen = set(pending := _parts_in(world, near))
    for count, position in enumerate(pending, 1):
        if position in owners:
            return entities.get(Station, owners[position])
        if count > MAX_CORE_BLOCKS + MAX_MACHINES:
            break
        around = [place for place in (*neighbours(position), *wired_to(world, position)) if place not in seen]
        seen.update(around)
        pending += (place for place in around if block(place).type.part)
        if count % _BLOCKS_A_STEP == 0:
            yield
    controllers, fuel = ([at for at in pending if block(at).type.part == part] for part in ("controller", "fuel"))
    for controller in controllers:
        if any(block(place).type.part in CORE_PARTS for place in neighbours(controller)):
            return controller, []
    anchors = controllers or sorted(fuel, key=lambda place: (-place[1], place))
    return (anchors[0], fuel[:1]) if anchors else None


def _parts_in(world: World, near: Box) -> list[Position]:
    """List some parts in a box, or else those round it, as where a block has just been broken."""
    for margin in (0, 1):
        grown = near.grown(margin)
        box = grown.overlap(Box((grown.low[0], 0, grown.low[2]), (grown.high[0], WORLD_HEIGHT - 1, grown.high[2])))
        if box and box.cell_count <= _MOST_SEARCHED_CELLS:
            parts = world.sections.read(box).where(lambda text: world.catalogue.parse(text).type.part is not None)
            if parts.any():
                return positions_in(np.argwhere(parts)[:_BLOCKS_A_STEP] + box.low)
    return []


@contextmanager
def _copy_across_steps(world: World) -> Iterator[World]:
    """Dropped steps may be collected in the middle of another world's work, so esper's world is left as it was."""
    copy = assembled_copy(world)
    try:
        yield copy
    finally:
        in_use = esper.current_world
        copy.entities.close()
        if in_use in esper.list_worlds():
            esper.switch_world(in_use)


def _appraise_station(world: World, station: Station, player: Player | None) -> Steps[Appraisal]:
    """Anybody may have the findings, as from `status`."""
    withheld = why_withheld(world, station, player)
    if world.entities.find(Stale, station.id) is None:
        return (yield from _read(world, station, withheld))
    with _copy_across_steps(world) as copy:
        yield
        return (yield from _read(copy, station, withheld))


def _appraise_draft(
    world: World, anchor: Position, loose_fuel: list[Position], player: Player | None, at_any_size: bool
) -> Steps[Appraisal]:
    yield
    with _copy_across_steps(world) as copy:
        yield
        draft = enrol_draft(copy, anchor, player)
        site = survey(copy, draft, copy.entities.get(Structure, draft.id), loose_fuel)
        if copy.block(anchor).type.part != "controller":  # Assembly knows only of controllers that have gone.
            site.findings = [
                each._replace(rule="it has no controller yet") if each.rule == CONTROLLER_GONE else each
                for each in site.findings
            ]
        if site.layout and _cells_to_solve(copy, site.layout) > MOST_QUICK_CELLS and not at_any_size:
            findings = sorted(site.findings, key=lambda finding: not finding.blocking)
            return Appraisal(None, anchor, Box.around(site.places), findings, len(site.fuel), is_put_off=True)
        yield
        rebuild(copy, draft, site)
        yield
        return replace((yield from _read(copy, draft)), station=None)


def _cells_to_solve(world: World, layout: CoreLayout) -> int:
    """Fuel that only its coolant moderates is cut into slices."""
    sliced = sum(lattice_of(world.catalogue.library, design).moderator is None for design in layout.designs)
    return layout.cells.size + (SHORT_MIGRATION_SLICES - 1) * sliced


def _read(world: World, station: Station, withheld: str = "") -> Steps[Appraisal]:
    structure, fuel_blocks = world.entities.get(Structure, station.id), fuel_block_count(world, station)
    box = Box.around([structure.controller, *positions_in(places_of(structure))])
    appraisal = Appraisal(
        station.name, structure.controller, box, findings_of(structure), fuel_blocks, withheld=withheld
    )
    if withheld or not fuel_blocks:
        return appraisal
    standing = world.plants.copy_of(station.id)
    cold, boron_ppm = without_xenon(standing, standing), boron_in(standing) or 0.0
    fill_cold(cold)
    trial = Trial(cold, standing, boron_ppm)
    rods_out = trial.k_without(trial.movable)
    yield
    return replace(appraisal, k_eff=RodRange(rods_out, trial.k_without(trial.movable[:0])), boron_ppm=boron_ppm)
