"""The commands that ask the registry, and that change a source's legal owner."""

from dataclasses import replace
from typing import Annotated, get_args

from blocks.values import Number
from components.clock import TICK_S
from components.errors import BadInput, Refused
from components.journal import Action, Severity
from components.sources import Custody, Holding
from components.stations import Permission, Station
from systems.handling.listing import MAX_LISTED
from systems.handling.transport import activity_of, note_move, report_transfer, with_step
from systems.physics.places import squared_distance_m2
from systems.sources.registry import ItemId, sources_in
from world import journal
from world.arguments import AnyStation, Place
from world.authority import require
from world.commands import Call, command
from world.custody import owner_of, owning_team
from world.items import describe, locate, name_of, relocate
from world.notices import tell_team
from world.space import spell
from world.world import World


@command("sources list", logged=False)
def list_sources(call: Call, radius: Annotated[float | None, Number(0, 1e8, "m")] = None) -> str:
    """List your team's sources, nearest first, or only those within a radius. The admin sees all, from spawn."""
    world = call.world
    pages = [page for page in sources_in(world) if _may_see(call, page)]
    ranked = sorted((squared_distance_m2(page.position, call.origin), page.id) for page in pages)
    near = [page_id for square_m2, page_id in ranked if radius is None or square_m2 <= radius * radius]
    lines = [_line(world, world.entities.get(Custody, page_id)) for page_id in near[:MAX_LISTED]]
    lines += [f"and {len(near) - MAX_LISTED:,} more"] * (len(near) > MAX_LISTED)
    return "\n".join(lines) or "There are no sources."


@command("sources track", logged=False)
def track(call: Call, id: ItemId) -> str:
    """Show where one of your team's sources is, or how it ended, and its latest moves."""
    page = _page(call.world, id)
    if not _may_see(call, page):
        raise Refused("NOT_A_MEMBER", f"source {id} is not of {call.team}")
    steps = [f"  {tick * TICK_S:.2f} s: {words}" for tick, words in page.trail]
    return "\n".join([_line(call.world, page), *steps])


@command("sources offer")
def offer(call: Call, id: ItemId, to: Annotated[Station | None, get_args(AnyStation)[1]] = None) -> str:
    """Let another station become a source's legal owner. With no station, take the offer back."""
    world, page = call.world, _living_page(call.world, id)
    if owner := owner_of(world, page):
        require(world, owner, call.player, Permission.MONITOR)
    elif call.player and call.team != page.team:
        raise Refused("NOT_A_MEMBER", f"source {id} is not of {call.team}")
    if to and to.id == page.station_id:
        raise BadInput(f"source {id} belongs to {to.name} already")
    world.entities.update(Custody, id, offered_to=to.id if to else 0)
    if to is None:
        return f"Source {id} is not on offer."
    if to.id != page.offered_to:
        tell_team(world, to, f"{call.actor} offers source {id} to {to.name}; 'sources accept {id}' takes it over.")
    return f"Source {id} is on offer to {to.name}."


@command("sources accept")
def accept(call: Call, id: ItemId) -> str:
    """Become the legal owner of a source that is on offer to your station."""
    world, page = call.world, _living_page(call.world, id)
    if (taker := world.entities.find(Station, page.offered_to)) is None:
        raise Refused("NOT_OFFERED", f"source {id} is not on offer")
    require(world, taker, call.player, Permission.MONITOR)
    report_transfer(world, page, taker, call.actor, "offered and accepted")
    page = with_step(world, page, f"taken over by {taker.name}")
    world.entities.put(replace(page, station_id=taker.id, team=taker.team, offered_to=0))
    return f"Source {id} belongs to {taker.name}."


@command("sources recall", admin_only=True)
def recall(call: Call, id: ItemId, position: Place) -> str:
    """Take a source from whoever holds it, online or not, and lay it at a place. Its cask goes with it."""
    world, page = call.world, _living_page(call.world, id)
    where = locate(world, id)
    assert where is not None
    if where.holding is Holding.BLOCK:
        raise Refused("IN_A_BLOCK", f"source {id} is {page.place}; use 'fuel move'")
    for item_id in relocate(world, where.cask_id or id, 0, position):
        note_move(world, item_id, call.actor)
    if owner := owner_of(world, page):
        detail = f"recalled source {id} to {spell(position)}"
        journal.record(world, owner.id, call.actor, Action.ADMIN, Severity.NOTICE, detail)
    return f"Source {id} lies at {spell(position)}."


def _may_see(call: Call, page: Custody) -> bool:
    offeree = call.world.entities.find(Station, page.offered_to)
    return call.player is None or call.team in (owning_team(call.world, page), offeree and offeree.team)


def _page(world: World, item_id: int) -> Custody:
    if (page := world.entities.find(Custody, item_id)) is None:
        raise BadInput(f"the registry has no source {item_id}; 'sources list' shows those that there are")
    return page


def _living_page(world: World, item_id: int) -> Custody:
    page = _page(world, item_id)
    if locate(world, item_id) is None:
        raise Refused("NO_ITEM", f"source {item_id} is no more")
    return page


def _line(world: World, page: Custody) -> str:
    owner, where = owner_of(world, page), locate(world, page.id)
    blamed = f"of {owner.name if owner else 'no station'}, last held by {page.last_holder or 'nobody'}"
    if where is None:
        return f"source {page.id}: {page.activity_bq:.3g} Bq, {page.place}; {blamed}"
    place = describe(world, where) + (f" at {spell(where.position)}" if where.carrier and where.position else "")
    return f"{name_of(world, page.id)}: {activity_of(world, page.id):.3g} Bq, {place}; {blamed}"
