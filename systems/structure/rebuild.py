"""Making a station's rows agree with its blocks. It happens once after a burst of edits, and never without one."""

import hashlib
from dataclasses import replace

import msgpack

from components.fluid import FluidBlock
from components.journal import Action, Severity
from components.places import Stowed
from components.players import SERVER
from components.stations import Stale, Station, Structure
from systems.assembly.survey import survey
from systems.building.markers import put_marker
from systems.containment.build import stays_without_shell
from systems.physics.site import Site
from systems.structure.refit import refit
from world import journal
from world.collector import collector_paused
from world.kernel import rows_in
from world.notices import tell_team
from world.space import chunk_of
from world.stations import pack_places, wake
from world.world import World


def rebuild_stale(world: World) -> None:
    for stale in world.entities.all(Stale):
        if stale.only_shell and stays_without_shell(world, stale.id):
            world.entities.remove(Stale, stale.id)
        else:
            _follow_edits(world, world.entities.get(Station, stale.id))
    world.agenda.structure_stale = False


@collector_paused()
def _follow_edits(world: World, station: Station) -> None:
    before, site = world.entities.get(Structure, station.id), resurvey(world, station)
    if (after := rebuild(world, station, site)).formed != before.formed:
        detail = "is formed again" if after.formed else f"is no longer formed: {site.findings[0].rule}"
        journal.record(world, station.id, SERVER, Action.ASSEMBLY, Severity.WARNING, detail)
        tell_team(world, station, f"{station.name} {detail}.")


def resurvey(world: World, station: Station) -> Site:
    pools, plant = world.plants.find(station.id)
    blocks = rows_in(pools[FluidBlock], plant.network.blocks)
    holding = blocks[(blocks["volume_m3"] > 0.0).nonzero()[0]]
    positions = list(zip(*(holding[axis].tolist() for axis in "xyz"), strict=True))
    return survey(world, station, world.entities.get(Structure, station.id), positions)


def rebuild(world: World, station: Station, site: Site) -> Structure:
    wake(world, station.id)
    old, pools = world.entities.get(Structure, station.id), world.plants.copy_of(station.id)
    library, digest = world.catalogue.library, _core_digest(site)
    pools = refit(world, pools, site, digest != old.core_digest)
    site.findings.sort(key=lambda finding: not finding.blocking)
    for part in site.fuel:
        world.entities.remove(Stowed, part.id)
    world.plants.install(station.id, pools)
    world.entities.remove(Stale, station.id)
    world.review_chunks()
    world.agenda.alarms_due_tick = 0
    if site.controller != old.controller:
        put_marker(world, f"{station.name}/controller", site.controller, station.team)
    designs = site.layout.designs if site.layout else []
    return world.entities.put(
        replace(
            old,
            controller=site.controller,
            formed=not any(finding.blocking for finding in site.findings),
            tier=max((library.lattices[design.lattice].tier for design in designs), default=0),
            blocks=pack_places(site.places),
            chunks=tuple(sorted({chunk_of(place) for place, block in site.blocks.items() if not block.type.shell})),
            core_digest=digest,
            bound=tuple((part.position, part.block.text) for part in (*site.sensors, *site.cabinets)),
            findings=tuple((*finding,) for finding in site.findings),
            control_rooms=sum(part.working for part in site.parts("control_room")),
            overgrowth=tuple(sorted(site.overgrowth)),
        )
    )


def _core_digest(site: Site) -> str:
    if (layout := site.layout) is None:
        return ""
    described = repr((layout.media, layout.cells.shape, layout.sources_per_s)).encode()
    fuel = msgpack.packb([(part.id, part.position) for part in site.fuel])
    return hashlib.sha256(described + fuel + layout.cells.astype("<i8").tobytes()).hexdigest()
