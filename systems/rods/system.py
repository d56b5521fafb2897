"""The rods' place in the schedule, their command and their tag."""

from typing import Annotated

from blocks.values import Number, Whole
from components.atmosphere import Atmosphere
from components.declare import NO_ROW, Position
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.protection import TripReason
from components.rods import Rod, RodRegulator
from components.stations import Permission, Station
from systems.physics.interlock import require_integrity
from systems.physics.places import rod_at
from systems.physics.trips import is_latched
from systems.rods.control import hold_level
from systems.rods.kernels import move_rods
from world import journal
from world.arguments import AnyStation
from world.commands import Call, command
from world.controls import backup_panel, require_in_service
from world.kernel import rows_in
from world.space import spell
from world.stations import own_row, require_formed, running_plant, station_at
from world.system import KernelSystem
from world.tags import Tag
from world.words import join_words
from world.world import World


@command("rods", needs=Permission.OPERATE)
def drive_rods(
    call: Call,
    station: AnyStation,
    insertion: Annotated[float, Number(0, 1)],
    *,
    bank: Annotated[int | None, Whole(1, 16)] = None,
) -> str:
    """Drive rods to an insertion, from 0 (out) to 1 (in), at their motor's speed."""
    require_in_service(call.world, station, call.player, None)
    if not (on_backup := backup_panel(call.world, station)):
        require_formed(call.world, station)
    plant = running_plant(call.world, station)
    rods = rows_in(call.world.plants.live[Rod], plant.rods)
    chosen = [rod for rod in rods if bank in (None, rod.bank)]
    if len(rods) and not chosen:
        banks = ", ".join(map(str, sorted(set(rods["bank"].tolist()))))
        raise BadInput(f"{station.name} has no bank {bank}; it has {banks}")
    if is_latched(plant.protection) and insertion < 1.0:
        message = f"{station.name} has tripped on {TripReason(plant.protection.first_out).name}; reset it first"
        raise Refused("TRIPPED", message, station.id)
    if not (driven := [rod for rod in chosen if rod.drive_speed_m_s > 0.0]):
        raise Refused("NO_DRIVE", f"{station.name} has no such rod with shafts to a running motor", station.id)
    if not plant.electric.rod_drives_powered:
        raise Refused("NO_DRIVE", f"the rod drives of {station.name} have no power", station.id)
    if withdraws := any(insertion < rod.insertion for rod in driven):
        if on_backup:
            raise Refused("ON_BACKUP", f"the backup panel of {station.name} only drives rods in", station.id)
        is_tested = own_row(call.world, station.id, Atmosphere).leak_tested
        require_integrity(call.world, station, leaky=None if is_tested else "its containment needs a leak test")
    waits = plant.protection.rod_block and withdraws
    # Orders that are given while the rods still move are one movement, and share an entry.
    fold_ticks = journal.MINUTE_TICKS if any(rod.target != rod.insertion for rod in driven) else 0
    detail = join_words(call.words)
    journal.record(call.world, station.id, call.actor, Action.ROD_MOVE, Severity.INFO, detail, fold_ticks=fold_ticks)
    regulators = (call.world.plants.live[RodRegulator][row] for row in {rod.regulator for rod in driven} - {NO_ROW})
    hold_level(overruled := [regulator for regulator in regulators if regulator.level], 0.0)
    for rod in driven:
        rod.target = insertion
    seconds = max(abs(rod.insertion - insertion) * rod.stroke_m / rod.drive_speed_m_s for rod in driven)
    after = " once the rod block clears" if waits else ""
    off = " Their regulator is off." if overruled else ""
    return f"Driving {len(driven)} of {len(rods)} rods to {insertion:g}, which takes {seconds:.0f} s{after}.{off}"


def _mean_insertion(world: World, station: Station) -> float:
    pools, plant = world.plants.find(station.id)
    insertions = rows_in(pools[Rod], plant.rods)["insertion"]
    return float(insertions.mean()) if len(insertions) else 0.0


def _rod_at(world: World, position: Position) -> Rod | None:
    if (station := station_at(world, position)) is None:
        return None
    pools, plant = world.plants.find(station.id)
    return rod_at(rows_in(pools[Rod], plant.rods), position)


def _insertion_at(world: World, position: Position) -> float:
    return 0.0 if (rod := _rod_at(world, position)) is None else float(rod.insertion)


def _lacks_rod(world: World, position: Position) -> str | None:
    return f"no station has a rod at {spell(position)}" if _rod_at(world, position) is None else None


RODS = KernelSystem(
    "rods",
    move_rods,
    commands=[drive_rods],
    tags=[
        Tag("station", "model.rods", "", "Mean insertion, from 0 (out) to 1 (in).", _mean_insertion),
        Tag("station", "rods", "", "Mean insertion, as the drives show it.", _mean_insertion),
        Tag("block", "insertion", "", "Of the rod there, as its drive shows it.", _insertion_at, missing=_lacks_rod),
    ],
)
