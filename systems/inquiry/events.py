"""One list, in order of time, of the commands in a world's log and of what its journals and its damage queue noted."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from components.damage import Loss
from components.journal import Action, Agent, Entry
from components.players import SERVER
from systems.building.rules import EDIT_FOLD_TICKS
from systems.building.system import BUILDING
from systems.inquiry.evidence import Evidence
from world.log import Given
from world.words import counted, join_words, spell_time


class Kind(StrEnum):
    COMMAND = "command"
    REFUSAL = "refusal"
    TRIP = "trip"
    ALARM = "alarm"
    ACCIDENT = "accident"
    DAMAGE = "damage"
    RELEASE = "release"
    JOURNAL = "journal"
    """Any other entry that no command's line accounts for."""
    SCRIPT = "script"
    MOVE = "move"


ROUTINE = frozenset({Kind.SCRIPT, Kind.MOVE})
"""These come several times a second."""
MISHAPS = frozenset({Kind.TRIP, Kind.ALARM, Kind.ACCIDENT, Kind.DAMAGE, Kind.RELEASE})

_KINDS = {
    Action.TRIP: Kind.TRIP,
    Action.DAMAGE_APPLIED: Kind.DAMAGE,
    Action.RELEASE: Kind.RELEASE,
    **dict.fromkeys((Action.ALARM, Action.SAFETY_INJECTION, Action.STEPBACK, Action.DOSE), Kind.ALARM),
    **dict.fromkeys(
        (
            *(Action.PROMPT_CRITICAL, Action.CLAD_FAILURE, Action.FUEL_MELT, Action.STEAM_EXPLOSION, Action.FIRE),
            *(Action.RUPTURE, Action.EQUIPMENT_FAILURE, Action.HYDROGEN_BURN, Action.OVERPRESSURE),
            *(Action.CONTAINMENT_BREACH, Action.SOURCE_LOST, Action.ISOLATED),
        ),
        Kind.ACCIDENT,
    ),
}
_FOR_ALL_STATIONS = ("config", "pack")
_DIGEST = re.compile(r"(sha256:[0-9a-f]{8})[0-9a-f]{56}")
_REQUEST = re.compile(r"request (\d+), ")


@dataclass(frozen=True)
class Event:
    tick: int
    kind: Kind
    actor: str
    """`server` for what happened by itself."""
    stations: tuple[str, ...]
    action: str
    """A command's verb, or the journal's name for what happened."""
    text: str
    number: int | None = None
    """A command's place in the log."""
    agent: Agent | None = None
    """What acted, for a journal's entry."""
    request: int | None = None
    """The id of the damage request that it sums up."""

    @property
    def summary(self) -> str:
        return self.text if self.number else f"{self.action}: {self.text}"

    def __str__(self) -> str:
        who = f"{self.actor}, command {self.number}" if self.number else self.actor
        return f"{spell_time(self.tick)}  {f'{who}: ' * (self.actor != SERVER)}{self.summary}"


def list_events(evidence: Evidence, log: Iterable[Given]) -> list[Event]:
    commands, entries = list(log), sorted(evidence.entries.values(), key=lambda entry: entry.id)
    matching = _Matching(evidence.station_names, commands)
    first_deed_ids = {entry.tick: entry.id for entry in reversed(entries) if _is_deed(entry)}
    # A tick runs first, and then come its commands and whatever they set off.
    ranked = [
        (0 if entry.id < first_deed_ids.get(entry.tick, entry.id + 1) else 2, _entry_event(evidence, entry))
        for entry in entries
        if not (_is_deed(entry) and matching.accounts_for(entry)) or entry.action in _KINDS
    ]
    ranked += [(0, event) for event in _unjournalled_losses(evidence)]
    ranked += [(1, _command_event(given, matching.stations_of(given))) for given in commands]
    return [event for _, event in sorted(ranked, key=lambda pair: (pair[1].tick, pair[0]))]


def _request_of(entry: Entry) -> int | None:
    found = _REQUEST.match(entry.detail) if entry.action is Action.DAMAGE_APPLIED else None
    return int(found[1]) if found else None


def _is_deed(entry: Entry) -> bool:
    return entry.agent in (Agent.PLAYER, Agent.ADMIN)


class _Matching:
    """Finds the stations that each command touched, from their names in it and from their journals."""

    def __init__(self, station_names: dict[int, str], commands: list[Given]) -> None:
        self._names = station_names
        self._by_folded_name = {name.casefold(): name for name in station_names.values()}
        self._journalled: dict[int, set[str]] = defaultdict(set)
        self._deeds: dict[tuple[str, int], list[Given]] = defaultdict(list)
        for given in commands:
            if _kind_of(given) not in ROUTINE:
                self._deeds[given.actor, given.tick].append(given)

    def stations_of(self, given: Given) -> tuple[str, ...]:
        verb, *arguments = given.words
        if verb in _FOR_ALL_STATIONS:
            return tuple(sorted(self._names.values()))
        named = (
            self._by_folded_name.get(word.removeprefix("name=").partition("/")[0].casefold()) for word in arguments
        )
        return tuple(sorted({*filter(None, named), *self._journalled.get(given.number, ())}))

    def accounts_for(self, entry: Entry) -> bool:
        """Tie an entry to the commands that made it, and say whether there are any."""
        station, at_once = self._names[entry.place[0]], self._deeds.get((entry.actor, entry.tick), [])
        detail = entry.detail.partition(": refused, ")[0]
        makers = [each for each in at_once if detail in (line := join_words(each.words), line[:200])]
        makers = makers or at_once * (len(at_once) == 1)
        if entry.action in (Action.BLOCK_BREAK, Action.BLOCK_PLACE) and entry.count > 1:
            # The journal names only the first of a run of edits.
            ticks = range(entry.tick, entry.tick + EDIT_FOLD_TICKS)
            later = itertools.chain.from_iterable(self._deeds.get((entry.actor, tick), ()) for tick in ticks)
            first = makers[0].number if makers else 0
            makers += [each for each in later if each.number > first and each.words[0] in _edit_verbs()]
        for given in makers:
            self._journalled[given.number].add(station)
        return any(station in self.stations_of(each) for each in at_once)


@cache
def _edit_verbs() -> frozenset[str]:
    return frozenset(command.verb for command in BUILDING.commands)


def _kind_of(given: Given) -> Kind:
    if given.is_script_order:
        return Kind.SCRIPT
    return Kind.REFUSAL if given.refusal else Kind.MOVE if given.words[0] == "tp" else Kind.COMMAND


def _command_event(given: Given, stations: tuple[str, ...]) -> Event:
    line = given.line if not given.line.startswith("as ") else join_words(given.words)
    text = _DIGEST.sub(r"\1…", line) + f" (refused: {given.refusal})" * bool(given.refusal)
    return Event(given.tick, _kind_of(given), given.actor, stations, given.words[0], text, given.number)


def _entry_event(evidence: Evidence, entry: Entry) -> Event:
    # A release has one entry, which is kept up to date.
    text = "begins, and comes to " * (entry.action is Action.RELEASE) + entry.detail
    text += f", by the {entry.device}" * bool(entry.device) + f" (×{entry.count:,})" * (entry.count > 1)
    kind, station = _KINDS.get(entry.action, Kind.JOURNAL), evidence.station_names[entry.place[0]]
    return Event(
        entry.tick, kind, entry.actor, (station,), entry.action.value, text, None, entry.agent, _request_of(entry)
    )


def _unjournalled_losses(evidence: Evidence) -> Iterator[Event]:
    """A journal sums up a request only once it is settled, and only if it has reached a station."""
    journalled = set(map(_request_of, evidence.entries.values()))
    by_request: dict[int, list[Loss]] = defaultdict(list)
    for _, loss in sorted(evidence.losses.items()):
        if loss.request_id not in journalled:
            by_request[loss.request_id].append(loss)
    for first, *later in by_request.values():
        lost = counted(sum(len(each.blocks) for each in (first, *later)), "block")
        text = f"request {first.request_id}, {first.damage} ({first.cause}): {lost} lost"
        stations = () if first.author else (evidence.station_names[first.station_id],)
        actor, agent = (first.author, Agent.DEVICE) if first.author else (SERVER, Agent.AUTOMATIC)
        action = Action.DAMAGE_APPLIED.value
        yield Event(first.tick, Kind.DAMAGE, actor, stations, action, text, None, agent, first.request_id)
