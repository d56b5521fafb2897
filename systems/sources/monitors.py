"""Radiation monitors, which sample the dose rate, and portal monitors, which see what is moved past them."""

import math
from dataclasses import replace
from typing import Annotated

from blocks.values import Number, Whole
from components.clock import NEVER, TICKS_PER_SECOND
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.players import SERVER, Player
from components.sources import Monitor, Passage
from components.stations import Permission, Shelved, Station
from systems.dose.field import Field
from systems.handling.transport import activity_of
from world import journal
from world.alarms import clear_alarm, raise_alarm
from world.arguments import AnyStation, Place
from world.authority import require_member
from world.commands import Call, command
from world.custody import review_sources
from world.items import locate
from world.settings import Setting
from world.space import chunk_of, spell, subtract
from world.territory import is_territory
from world.words import nearest_tick
from world.world import World

PERIOD = Setting("dose.monitor_period_s", Number(1, 3600, "s"), 10.0, "The time between a radiation monitor's samples.")
MAX_MONITORS = Setting("limits.max_monitors_per_station", Whole(0, 256), 32, "Radiation and portal monitors together.")


def monitors_of(world: World, station_id: int) -> list[Monitor]:
    return [monitor for monitor in world.entities.all(Monitor) if monitor.station_id == station_id]


def state_of(monitor: Monitor | None) -> str:
    return "NONE" if monitor is None else "LOST" if monitor.lost else "HIGH" if monitor.high else "NORMAL"


@command("monitor set", needs=Permission.MONITOR, action=Action.COMMAND)
def set_monitor(
    call: Call, station: AnyStation, position: Place, *, limit: Annotated[float | None, Number(0, 1e24)] = None
) -> str:
    """Give a station a monitor on its territory, or change its limit: in Sv/s, or in Bq for a portal."""
    world, block = call.world, call.world.block(position)
    if block.type.part != "monitor":
        raise BadInput(f"{spell(position)} holds {block.name}, and not a radiation_monitor or a portal_monitor")
    if not is_territory(world, station, chunk_of(position)):
        raise Refused("OFF_SITE", f"{spell(position)} is not on the territory of {station.name}", station.id)
    old = world.entities.lookup(Monitor, position)
    if old and old.station_id != station.id and (other := world.entities.find(Station, old.station_id)):
        raise Refused("OCCUPIED", f"the monitor at {spell(position)} reports to {other.name}", station.id)
    if not old and len(monitors_of(world, station.id)) >= (most := world.settings.whole(MAX_MONITORS)):
        raise Refused("MONITOR_LIMIT", f"a station has at most {most} monitors", station.id)
    is_portal = _is_portal(world, position)
    if limit is None:
        limit = block.type.figures.get("limit_bq" if is_portal else "limit_sv_s", 0.0)
    kept = old or Monitor(world.entities.new_id(), position, station.id, is_portal, limit)
    monitor = replace(kept, station_id=station.id, is_portal=is_portal, limit=limit, due_tick=0, lost=False)
    world.entities.put(replace(monitor, high=monitor.high and not is_portal))
    _clear_alarms(world, station.id)
    review_sources(world)
    return f"The {block.name} at {spell(position)} alerts {station.name} above {limit:g} {_unit(monitor)}."


@command("monitor remove", needs=Permission.MONITOR, action=Action.COMMAND)
def remove_monitor(call: Call, station: AnyStation, position: Place) -> str:
    """Have a station give up a monitor, present or lost."""
    monitor = call.world.entities.lookup(Monitor, position)
    if monitor is None or monitor.station_id != station.id:
        raise BadInput(f"{station.name} has no monitor at {spell(position)}; 'monitor list' shows those that it has")
    call.world.entities.remove(Monitor, monitor.id)
    _clear_alarms(call.world, station.id)
    return f"{station.name} no longer has a monitor at {spell(position)}."


@command("monitor list", logged=False)
def list_monitors(call: Call, station: AnyStation) -> str:
    """List a station's monitors, with their readings and limits."""
    require_member(station, call.player)
    lines = [
        f"{'portal' if each.is_portal else 'radiation'}_monitor at {spell(each.position)}: {state_of(each)}, "
        f"{each.reading:.3g} against {each.limit:g} {_unit(each)}" + f", detections: {each.detections}" * each.is_portal
        for each in monitors_of(call.world, station.id)
    ]
    return "\n".join(lines) or f"{station.name} has no monitors."


def work_monitors(world: World) -> int:
    """Return the tick of the next sample. A frozen station takes none, but its portals still see."""
    entities = world.entities
    for monitor in entities.all(Monitor):
        _check_presence(world, monitor)
    present = [monitor for monitor in entities.all(Monitor) if not monitor.lost]
    for passage in entities.all(Passage):
        entities.remove(Passage, passage.id)
        for portal in present:
            if portal.is_portal and _passes(world, passage, portal.position):
                _detect(world, entities.get(Monitor, portal.id), passage)
    running = [each for each in present if not each.is_portal and not entities.find(Shelved, each.station_id)]
    if due := [monitor for monitor in running if monitor.due_tick <= world.tick]:
        field = Field(world, [monitor.position for monitor in due])
        for monitor in due:
            _sample(world, monitor, math.fsum(field.rates_sv_s(monitor.position).values()))
    return min((entities.get(Monitor, monitor.id).due_tick for monitor in running), default=NEVER)


def _check_presence(world: World, monitor: Monitor) -> None:
    if (station := world.entities.find(Station, monitor.station_id)) is None:
        world.entities.remove(Monitor, monitor.id)
        return
    position = monitor.position
    lost = world.block(position).type.part != "monitor" or _is_portal(world, position) != monitor.is_portal
    if lost != monitor.lost:
        world.entities.put(replace(monitor, lost=lost, high=False, due_tick=0))
        _clear_alarms(world, station.id)
        if lost:
            text = f"{station.name} has lost its monitor at {spell(position)}."
            raise_alarm(world, station.id, "MONITOR_LOST", 2, text, lasting=True)


def _sample(world: World, monitor: Monitor, rate_sv_s: float) -> None:
    period_ticks, high = nearest_tick(world.settings.number(PERIOD) * TICKS_PER_SECOND), rate_sv_s > monitor.limit
    # Samples fall on multiples of the period, so that all monitors share one survey of the sources.
    due_tick = (world.tick // period_ticks + 1) * period_ticks
    world.entities.put(replace(monitor, reading=rate_sv_s, high=high, due_tick=due_tick))
    if high and not monitor.high:
        text = f"The monitor at {spell(monitor.position)} reads {rate_sv_s:.3g} Sv/s, over {monitor.limit:g}."
        raise_alarm(world, monitor.station_id, "HIGH_RADIATION", 2, text, lasting=True)
    elif monitor.high and not high:
        _clear_alarms(world, monitor.station_id)


def _passes(world: World, passage: Passage, portal: Position) -> bool:
    """Say whether the straight way between two places comes within a portal's reach."""
    way, offset = subtract(passage.end, passage.start), subtract(portal, passage.start)
    along = sum(a * b for a, b in zip(way, offset, strict=True)) / sum(step * step for step in way)
    gaps_m = [b - min(max(along, 0.0), 1.0) * a for a, b in zip(way, offset, strict=True)]
    reach_m = world.block(portal).type.figures["reach_m"]
    return math.fsum(gap_m * gap_m for gap_m in gaps_m) <= reach_m * reach_m


def _detect(world: World, portal: Monitor, passage: Passage) -> None:
    activity_bq = activity_of(world, passage.item_id) if locate(world, passage.item_id) else passage.activity_bq
    is_over = activity_bq > portal.limit
    world.entities.put(replace(portal, reading=activity_bq, detections=portal.detections + is_over))
    if is_over:
        actor = passage.actor if world.entities.lookup(Player, passage.actor) else SERVER
        detail = (
            f"{passage.actor} moved item {passage.item_id}, with {activity_bq:.3g} Bq, "
            f"past the portal at {spell(portal.position)}"
        )
        action = Action.SOURCE_TRANSFER
        journal.record(
            world, portal.station_id, actor, action, Severity.WARNING, detail, fold_ticks=journal.MINUTE_TICKS
        )
        raise_alarm(world, portal.station_id, "PORTAL", 2, f"{detail}.")


def _clear_alarms(world: World, station_id: int) -> None:
    states = set(map(state_of, monitors_of(world, station_id)))
    for state, alarm in (("HIGH", "HIGH_RADIATION"), ("LOST", "MONITOR_LOST")):
        if state not in states:
            clear_alarm(world, station_id, alarm)


def _is_portal(world: World, position: Position) -> bool:
    return "reach_m" in world.block(position).type.figures


def _unit(monitor: Monitor) -> str:
    return "Bq" if monitor.is_portal else "Sv/s"
