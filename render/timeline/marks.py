"""The moments that a timeline points out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from components.clock import TICKS_PER_SECOND
from components.players import SERVER
from systems.inquiry.events import MISHAPS, Event, Kind

LEAD_TICKS = 2 * TICKS_PER_SECOND
"""Long enough to see how things stood before."""
OWN = "marker"
KINDS = (Kind.ACCIDENT, Kind.DAMAGE, Kind.RELEASE, Kind.TRIP, Kind.ALARM, OWN, Kind.REFUSAL, Kind.COMMAND)
"""The gravest first."""


class Mark(NamedTuple):
    tick: int
    kind: str
    text: str

    @property
    def is_faint(self) -> bool:
        return self.kind not in MISHAPS and self.kind != OWN

    @property
    def lead_tick(self) -> int:
        """Where to go to watch it happen."""
        return self.tick if self.kind == OWN else max(self.tick - LEAD_TICKS, 0)


class Cluster(NamedTuple):
    """Marks that are too close to be drawn apart."""

    marks: list[Mark]
    kind: str
    """The gravest."""


def marks_of(events: Iterable[Event]) -> list[Mark]:
    return [Mark(each.tick, each.kind, _told(each)) for each in events if each.kind in KINDS]


def _told(event: Event) -> str:
    who = ", ".join(event.stations) if event.actor == SERVER else event.actor
    return f"{who}: " * bool(who) + event.summary


def clustered(marks: Sequence[Mark], within_ticks: float) -> list[Cluster]:
    """Group marks, given in order of time. A faint one never hides or moves another."""
    clusters = []
    for is_faint in (True, False):
        groups: list[list[Mark]] = []
        for mark in (each for each in marks if each.is_faint == is_faint):
            if groups and mark.tick - groups[-1][0].tick < within_ticks:
                groups[-1].append(mark)
            else:
                groups.append([mark])
        clusters += [Cluster(group, min((each.kind for each in group), key=KINDS.index)) for group in groups]
    return clusters
