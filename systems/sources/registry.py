"""Keeping the registry true to the world."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated

from blocks.values import Whole
from components.journal import Action, Severity
from components.places import Machine, Stowed
from components.players import SERVER, Player
from components.sources import Blame, Custody, Fate, Holding, Kept
from components.stations import Station, Structure
from systems.handling.transport import is_source, note_move, with_step
from systems.physics.places import squared_distance_m2
from world import journal
from world.alarms import raise_alarm
from world.custody import owner_of, owning_team, was_source
from world.items import describe, locate, relocate
from world.space import spell
from world.world import World

ItemId = Annotated[int, Whole(1, 2**53)]
MAX_CLOSED_PAGES = 1024
_NAMED_IN_AN_ENTRY = 8
_ENDS = {
    Fate.DEMOLISHED: "demolished",
    Fate.LAVA: "destroyed in lava",
    Fate.VOID: "lost in the void",
    Fate.EMPTIED: "emptied into waste",
}


def sources_in(world: World) -> list[Custody]:
    pages = world.entities.all(Custody)
    return [page for page in pages if locate(world, page.id) and is_source(world, page.id)]


def review_registry(world: World) -> None:
    """Find what edits, accidents and deaths have done to the items."""
    entities, demolished = world.entities, defaultdict[str, list[Custody]](list)
    for kept in entities.all(Kept):
        if kept.holder_id and not entities.find(Machine, kept.holder_id):
            where = locate(world, kept.id)
            if where and where.holding is Holding.GROUND and not where.cask_id:
                relocate(world, kept.id, 0, kept.position)
    for stowed in entities.all(Stowed):
        if stowed.content and not entities.find(Custody, stowed.id):
            _adopt(world, stowed.id)
    for page in entities.all(Custody):
        if (team := owning_team(world, page)) != page.team:
            page = entities.put(replace(page, team=team))
        if where := locate(world, page.id):
            carrier = entities.lookup(Player, where.carrier)
            has_moved = page.place != describe(world, where) or (where.position or page.position) != page.position
            if has_moved or page.breaker or (carrier and carrier.team != page.holder_team):
                note_move(world, page.id)
        elif entities.find(Machine, page.id):
            note_move(world, page.id)
        elif not page.place:
            # It went from its core straight into an undo record, and never was an item.
            entities.remove(Custody, page.id)
        elif page.fate is Fate.EXISTS:
            demolished[page.breaker or SERVER].append(page)
    for breaker, pages in demolished.items():
        close_pages(world, pages, Fate.DEMOLISHED, breaker)


def close_pages(world: World, pages: list[Custody], fate: Fate, author: str) -> None:
    """Record the end of some items, and alert the owners of those that were sources."""
    entities, end = world.entities, _ENDS[fate]
    lost = [page for page in pages if was_source(world, page)]
    for page in pages:
        entities.remove(Custody, page.id)
    for page in lost:
        place = f"{end} at {spell(page.position)}"
        entities.put(replace(with_step(world, page, f"{place}, by {author}"), place=place, fate=fate, breaker=""))
    if fate is not Fate.EMPTIED:
        report_loss(world, lost, "SOURCE_LOST", end, author)
    for page in [page for page in entities.all(Custody) if page.fate is not Fate.EXISTS][:-MAX_CLOSED_PAGES]:
        entities.remove(Custody, page.id)


def report_loss(world: World, pages: list[Custody], alarm: str, what: str, author: str) -> None:
    """Give each owner one entry and one alarm, which name the author and the last holders."""
    by_owner = defaultdict[int, list[Custody]](list)
    for page in pages:
        if owner := owner_of(world, page):
            by_owner[owner.id].append(page)
    for station_id, own in by_owner.items():
        names = ", ".join(str(page.id) for page in own[:_NAMED_IN_AN_ENTRY])
        names += f" and {len(own) - _NAMED_IN_AN_ENTRY:,} more" * (len(own) > _NAMED_IN_AN_ENTRY)
        holders = ", ".join(sorted({page.last_holder for page in own} - {""})) or "nobody"
        detail = f"source {names} {what} at {spell(own[0].position)} by {author}; last held by {holders}"
        actor = author if world.entities.lookup(Player, author) else SERVER
        journal.record(world, station_id, actor, Action.SOURCE_LOST, Severity.CRITICAL, detail, count=len(own))
        raise_alarm(world, station_id, alarm, 1, f"{world.entities.get(Station, station_id).name}: {detail}.")
        blame(world, station_id, own[-1], author)


def blame(world: World, station_id: int, page: Custody, author: str) -> None:
    world.entities.put(Blame(station_id, page.last_holder or "NONE", author))


def _adopt(world: World, fuel_id: int) -> None:
    """Give fuel that an undo has brought back without a page to the nearest station."""
    if (where := locate(world, fuel_id)) and (position := where.position):
        structures = world.entities.all(Structure)
        nearest = min(structures, key=lambda each: squared_distance_m2(each.controller, position), default=None)
        team = world.entities.get(Station, nearest.id).team if nearest else ""
        world.entities.put(Custody(fuel_id, nearest.id if nearest else 0, team, position, 0.0))
