"""Making a station's containment row agree with its shell, which is surveyed only after an edit that could matter."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from blocks.catalogue import Block, Catalogue
from components.atmosphere import Atmosphere
from components.containment import Containment, Shell
from components.journal import Action, Severity
from components.plant import Plant
from components.players import ADMIN, SERVER
from components.stations import Station, Structure
from systems.containment.enclosure import Enclosure
from systems.containment.openings import find_crossings, find_seals
from systems.containment.region import Region, bounds_of
from systems.containment.settings import CAPACITY_SCATTER, MAX_VOLUME, ULTIMATE_TO_DESIGN, present_rules
from systems.containment.strength import Strength, analyse
from systems.containment.survey import Closed, Unclosed, survey_shell
from systems.physics.interlock import REQUIRED_FROM_TIER
from systems.physics.site import Finding, Site
from world import journal
from world.alarms import raise_alarm
from world.chance import Purpose, normal
from world.exact import exp
from world.pools import Pools
from world.shells import ShellMap, shell_map
from world.space import Box, add, positions_in, spell
from world.stations import own_row
from world.world import World

_PERCENT = 0.01
_FIGURES = (
    *("volume_m3", "surface_m2", "sphericity", "floor_m", "height_m", "failure_pa", "blast_share", "lost_blocks"),
    *("leak_per_day", "seal_leak_per_day", "open_m2", "weakest_x", "weakest_y", "weakest_z"),
)


def fit_containment(world: World, pools: Pools, site: Site) -> None:
    """Fit a station's row, and tell its site what is indoors."""
    station_id, row = int(pools.one(Plant).station_id), pools.one(Containment)
    lattices, settings = world.catalogue.library.lattices, world.settings
    tiers = [lattices[design.lattice].tier for design in site.layout.designs] if site.layout else []
    row.required = bool(tiers) and max(tiers) >= settings.whole(REQUIRED_FROM_TIER)
    shell = _follow_edits(world, row, site, world.entities.get(Shell, station_id), pools.one(Atmosphere))
    world.entities.put(replace(shell, rules=present_rules(world, shell), refilled=False))
    row.design_pa = row.failure_pa / settings.number(ULTIMATE_TO_DESIGN)
    luck = normal(world.seed, station_id, 0, Purpose.CONTAINMENT_CAPACITY.value)
    row.capacity_pa = row.failure_pa * exp(settings.number(CAPACITY_SCATTER) * luck)
    if shell.closed and (cells := shell_map(world, station_id)):
        site.indoors = cells.is_inside
        site.crossings = find_crossings(site.blocks, site.indoors)
    row.unisolated_m2 = math.fsum(each.area_m2 for each in site.crossings if not each.isolable)
    site.findings += _findings(site, row, shell)


def stays_without_shell(world: World, station_id: int) -> bool:
    """Survey round a station that has no shell. If that finds nothing new, its rows need no fitting."""
    shell, controller = world.entities.get(Shell, station_id), world.entities.get(Structure, station_id).controller
    if shell.closed or shell.content or shell.waiting or shell.rules != present_rules(world, shell):
        return False
    found = survey_shell(world, controller, None, bool(own_row(world, station_id, Containment).required))
    if not isinstance(found, Unclosed) or found.fault != shell.fault:
        return False
    world.entities.put(replace(shell, edited_by="", watched=found.corners))
    return True


def is_loaded(world: World, box: Box) -> bool:
    loaded = world.chunks.loaded
    return all((x, z) in loaded for x, _, z in box.sections())


def _follow_edits(world: World, row: Containment, site: Site, shell: Shell, air: Atmosphere) -> Shell:
    breached = bool(air.breached)
    before, has_moved = (
        shell_map(world, shell.id),
        site.controller != world.entities.get(Structure, shell.id).controller,
    )
    if not (shell.edited_by or has_moved or shell.rules != present_rules(world, shell)):
        if breached or not (shell.refilled and before):
            return shell
        if 0 < (air_m3 := Region.read(world, before.box).air_m3(before.inside)) <= world.settings.whole(MAX_VOLUME):
            row.volume_m3 = air_m3
            return shell
    row.revision += shell.disturbed
    shell = replace(shell, disturbed=False, mendable=shell.mendable and breached)
    found = survey_shell(world, site.controller, before, bool(row.required))
    if isinstance(found, Unclosed):
        if not breached and row.formed and shell.edited_by == SERVER:
            breached = _breach_by_accident(world, row, shell.id, before, air)
        shell = replace(shell, edited_by="", waiting=False, watched=found.corners, fault=found.fault, mendable=breached)
        return _count_losses(world, row, shell, before) if breached else _open(world, row, shell, before)
    box = bounds_of(found.enclosure.wall, found.enclosure.region.box.low)
    # The admin's edits need no loaded chunk, and nor do their surveys.
    if shell.edited_by != ADMIN and not is_loaded(world, box):
        row.open_m2 = find_seals(found.enclosure).open_m2 * row.formed
        return replace(
            shell, edited_by=shell.edited_by or SERVER, waiting=True, watched=(box.low, box.high), fault=None
        )
    shell = replace(shell, edited_by="", waiting=False, watched=None, fault=None)
    if breached and not shell.mendable:
        return _count_losses(world, row, shell, before)
    row.repairs += breached
    return _close(world, row, shell, found)


def _breach_by_accident(
    world: World, row: Containment, station_id: int, before: ShellMap | None, air: Atmosphere
) -> bool:
    """A shell that an accident holes keeps its atmosphere, which leaves through the hole as from any breach."""
    if before is None or not (lost := before.wall & ~Region.read(world, before.box).shell).any():
        return False
    place = add(before.box.low, positions_in(np.argwhere(lost))[0])
    row.weakest_x, row.weakest_y, row.weakest_z = place
    air.breached, air.leak_tested = True, False
    detail = f"an accident has holed the containment at {spell(place)}"
    journal.record(world, station_id, SERVER, Action.CONTAINMENT_BREACH, Severity.CRITICAL, detail)
    name = world.entities.get(Station, station_id).name
    raise_alarm(world, station_id, Action.CONTAINMENT_BREACH, 1, f"At {name}, {detail}.")
    return True


def _count_losses(world: World, row: Containment, shell: Shell, before: ShellMap | None) -> Shell:
    if before:
        row.lost_blocks = int((before.wall & ~Region.read(world, before.box).shell).sum())
    return shell


def _open(world: World, row: Containment, shell: Shell, before: ShellMap | None) -> Shell:
    row.revision += row.formed
    row.formed = False
    for name in _FIGURES:
        setattr(row, name, 0)
    content = ""
    if before and (left := before.wall & Region.read(world, before.box).shell).any():
        content = world.store.put(replace(before, wall=left, stress=np.zeros_like(before.stress)).encode())
    return replace(shell, content=content, closed=False, geometry="", blocks="", weakest="")


def _close(world: World, row: Containment, shell: Shell, found: Closed) -> Shell:
    shell, seals = _rate(world, row, shell, found.enclosure), find_seals(found.enclosure)
    row.formed, row.lost_blocks, row.volume_m3, row.open_m2 = True, 0, found.air_m3, seals.open_m2
    row.seal_leak_per_day = _PERCENT * seals.hatches_percent_per_day
    fixed_percent_per_day = shell.material_leak_percent_per_day + seals.penetrations_percent_per_day
    row.leak_per_day = _PERCENT * fixed_percent_per_day + row.seal_leak_per_day
    return replace(shell, closed=True, mendable=False)


def _rate(world: World, row: Containment, shell: Shell, enclosure: Enclosure) -> Shell:
    blocks = enclosure.block_digest()
    if (geometry := enclosure.geometry_digest(blocks)) == shell.geometry:
        return shell
    region = enclosure.region
    strength = _analysed(_Geometry(world.catalogue, geometry, tuple(region.blocks), region.cells.tobytes(), enclosure))
    room = bounds_of(enclosure.inside, region.box.low)
    row.revision += blocks != shell.blocks
    row.floor_m, row.height_m = room.low[1], room.shape[1]
    row.surface_m2, row.sphericity = strength.surface_m2, strength.sphericity
    row.failure_pa, row.blast_share = strength.failure_pa, strength.blast_share
    row.weakest_x, row.weakest_y, row.weakest_z = strength.weakest
    return replace(
        shell,
        content=world.store.put(strength.cells.encode()),
        geometry=geometry,
        blocks=blocks,
        weakest=strength.described,
        material_leak_percent_per_day=strength.leak_percent_per_day,
    )


@dataclass(frozen=True)
class _Geometry:
    """Every block counts, even those that the digest leaves out, or a result could depend on what ran before."""

    catalogue: Catalogue
    digest: str
    blocks: tuple[Block, ...]
    cells: bytes
    enclosure: Enclosure = field(compare=False)


@lru_cache(maxsize=8)
def _analysed(geometry: _Geometry) -> Strength:
    """An undo, a design check or a replay brings a shell that has been analysed before."""
    return analyse(geometry.enclosure)


def _findings(site: Site, row: Containment, shell: Shell) -> list[Finding]:
    findings = [Finding(False, *shell.fault)] if shell.fault else []
    if shell.waiting:
        rule = "part of the containment is not loaded, so its last survey stands"
        findings.append(Finding(False, site.controller, rule, "Go nearer"))
    elif row.required and not row.formed and not shell.fault:
        rule = "a core of this tier cannot start without a containment"
        findings.append(Finding(False, site.controller, rule, "Close containment_wall round it, floor and all"))
    rule, remedy = "this line passes the containment and cannot be shut on both sides", "Put a valve on each"
    return findings + [Finding(False, each.position, rule, remedy) for each in site.crossings if not each.isolable]
