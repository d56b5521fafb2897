"""From something that went wrong, back through its accident, to the commands before it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from components.journal import Action, Agent
from components.players import ADMIN, SERVER, Player
from components.stations import Station
from systems.inquiry.events import MISHAPS, Event, Kind
from systems.inquiry.targets import Finding
from world.words import counted
from world.world import World

DEEDS_SHOWN = 5
"""Of each actor: the last before the accident began, and as many during it. So nobody's can bury another's."""

_FRESH_STARTS = ("commission ", "clean wreckage ")
_ABSENCES = ("leave", "chunk")


@dataclass(frozen=True)
class Chain:
    finding: Finding
    links: tuple[Event, ...] = ()
    """Newest first."""
    left_out: int = 0
    """Earlier commands at the station that are not among them."""
    standings: tuple[tuple[str, str], ...] = ()
    """Each actor, and what they are to the station."""

    @property
    def commands(self) -> list[Event]:
        return [each for each in self.links if each.number]

    def __str__(self) -> str:
        actors = (f"{name}, {standing}" for name, standing in self.standings)
        lines = [self.finding.headline, *["What led to it, newest first:"] * bool(self.links)]
        lines += [f"  {each}" for each in self.links]
        lines += [f"  and {counted(self.left_out, 'more command')} at this station"] * bool(self.left_out)
        return "\n".join(lines + [f"Who acted: {'; '.join(actors)}."] * bool(self.standings))


def trace_back(world: World, events: Sequence[Event], finding: Finding) -> Chain:
    """The chain is of what came before at the same station. Only a what-if can show which links were needed."""
    before = _up_to(events, finding)
    local = [index for index, each in enumerate(before) if finding.station in each.stations]
    episode = _episode(before, local, finding)
    mishaps = _folded(before, episode, finding)
    deeds = [index for index in local if _is_deed(before[index])]
    shown = {*_latest_of_each(before, deeds), *_latest_of_each(before, _until(deeds, min(mishaps, default=0)))}
    links = {index: before[index] for index in shown} | mishaps
    # Whoever set a device going did so by commands that may name no station.
    authors = [(each.actor, index) for index, each in links.items() if each.agent is Agent.DEVICE]
    for author, end in [*authors, *[(finding.author, len(before))] * bool(finding.author)]:
        own = (index for index in reversed(range(end)) if before[index].actor == author)
        commands = (index for index in own if before[index].kind is Kind.COMMAND)
        links |= {index: before[index] for index in islice(commands, DEEDS_SHOWN)}
    if any(before[index].agent is Agent.SERVER_POLICY for index in episode):
        absences = [index for index, each in enumerate(before) if each.action in _ABSENCES and _is_deed(each)]
        links |= {index: before[index] for index in _latest_of_each(before, absences)}
    chain = tuple(links[index] for index in sorted(links, reverse=True) if links[index] != finding.event)
    actors = dict.fromkeys(each.actor for each in chain if each.actor != SERVER)
    standings = tuple((name, _standing(world, name, finding.station)) for name in actors)
    return Chain(finding, chain, len({*deeds} - links.keys()), standings)


def _up_to(events: Sequence[Event], finding: Finding) -> Sequence[Event]:
    """A tick's commands come after it, so they are causes only of what a player did by hand."""
    if finding.event:
        return events[: max(index for index, each in enumerate(events) if each == finding.event) + 1]
    by_hand = finding.author is not None and finding.request is None
    return [each for each in events if each.tick < finding.tick + (by_hand or not each.number)]


def _episode(events: Sequence[Event], local: list[int], finding: Finding) -> list[int]:
    """Return what has happened at the station since it was last set right."""
    is_trip = finding.event is not None and finding.event.kind is Kind.TRIP
    starts = (*_FRESH_STARTS, *["reset "] * is_trip)
    fresh = (index for index in local if events[index].kind is Kind.COMMAND and events[index].text.startswith(starts))
    start = max(fresh, default=-1)
    return [index for index in local if index > start]


def _folded(events: Sequence[Event], episode: list[int], finding: Finding) -> dict[int, Event]:
    """Keep the first of each kind of mishap, with a count. The accident's own damage is an effect, not a cause."""
    alike: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for index in episode:
        event = events[index]
        is_effect = event.kind is Kind.DAMAGE and event.actor == SERVER and event.request != finding.request
        if event.kind in MISHAPS and not is_effect:
            name = event.text.partition(":")[0] if event.action in (Action.ALARM, Action.TRIP) else ""
            alike[event.action, event.actor, name].append(index)
    return {
        first: replace(events[first], text=events[first].text + f" (and {len(later):,} more like it)" * bool(later))
        for first, *later in alike.values()
    }


def _is_deed(event: Event) -> bool:
    is_noted = event.kind is Kind.JOURNAL and event.actor != SERVER and event.action != Action.UNAUTHORIZED_ACCESS
    return is_noted or event.kind is Kind.COMMAND


def _until(indexes: list[int], end: int) -> list[int]:
    return [index for index in indexes if index < end]


def _latest_of_each(events: Sequence[Event], indexes: Iterable[int]) -> list[int]:
    by_actor: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for index in indexes:
        by_actor[events[index].actor, events[index].agent is Agent.COMPUTER].append(index)
    return [index for own in by_actor.values() for index in own[-DEEDS_SHOWN:]]


def _standing(world: World, name: str, station_name: str | None) -> str:
    player, station = world.entities.lookup(Player, name), world.entities.lookup(Station, station_name or "")
    if player is None:
        return "the server's admin" if name == ADMIN else "unknown"
    if station is None:
        return f"of team {player.team}"
    if player.team != station.team:
        return f"an outsider of team {player.team}"
    return "the owner" if player.name == station.owner else "of the station's team"
