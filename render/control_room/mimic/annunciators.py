"""The annunciators of every station: tiles that light with a cause, and flash until someone has seen them."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from components.errors import BadInput
from components.journal import Action
from render.play.figures import spell_setpoints
from render.play.seat import Seat
from render.play.tool import Tool
from systems.protection.listing import ACTIONS
from systems.view import View
from systems.view.annunciators import Causes

_ALWAYS = (Action.TRIP.value, "GRID_LOST", Action.EQUIPMENT_FAILURE.value)
"""The alarms that have a tile before they are raised."""


class Lamp(Enum):
    DARK = auto()
    FLASHING = auto()
    """It has come in, and nobody has acknowledged it. Its cause may have gone."""
    LIT = auto()


@dataclass(frozen=True)
class Tile:
    name: str
    lamp: Lamp
    standing: bool
    first_out: bool
    urgent: bool
    """It stops the reactor, or has the highest priority."""
    detail: str


class Board:
    """The world latches its alarms, but of a trip only the first cause. The others are latched here."""

    def __init__(self, view: View, station: str) -> None:
        self._view, self._station = view, station
        self._causes = Causes(frozenset(), None)
        self._unseen: set[str] = set()
        self._alarms_version: Hashable = None
        self._trip_unseen = False
        self.watch()

    def watch(self) -> None:
        view = self._view
        if (causes := view.trip_causes(self._station)) != self._causes:
            self._unseen |= causes.standing - self._causes.standing
            self._unseen |= {causes.first_out} if causes.first_out and not self._causes.first_out else set()
            self._causes = causes
        if (version := view.alarms_version) != self._alarms_version:
            waiting = {alarm.place[1] for alarm, _ in view.raised_alarms(self._station) if not alarm.acknowledged}
            if Action.TRIP not in waiting and (self._trip_unseen or self._alarms_version is None):
                self._unseen.clear()  # Someone has answered at the console, or before the window opened.
            self._alarms_version, self._trip_unseen = version, Action.TRIP in waiting

    def acknowledge(self) -> None:
        self._unseen.clear()

    def tiles(self) -> list[Tile]:
        """List the trips that the station has, its own alarms, and then any other that has been raised."""
        self.watch()
        view, (standing, first_out) = self._view, self._causes
        standing |= {Action.TRIP.value, first_out} if first_out else set()
        details = {
            trip.reason: f"Acts at {spell_setpoints(trip.setpoint)}." if trip.setpoint else ""
            for trip in view.trips(self._station)
            if trip.status != "missing" or trip.reason in standing | self._unseen
        }
        urgent, unseen = {Action.TRIP.value, *details}.difference(ACTIONS), set(self._unseen)
        details = {Action.TRIP.value: ""} | details | dict.fromkeys((*_ALWAYS, *view.defined_alarms(self._station)), "")
        for alarm, hint in sorted(view.raised_alarms(self._station), key=lambda pair: pair[0].id):
            if not alarm.shelved_until_tick:
                details[name := alarm.place[1]] = f"{alarm.text} {hint}".rstrip()
                standing |= {name} if alarm.standing else set()
                unseen |= set() if alarm.acknowledged else {name}
                urgent |= {name} if alarm.priority == 1 else set()
        lamps = dict.fromkeys(standing, Lamp.LIT) | dict.fromkeys(unseen, Lamp.FLASHING)
        return [
            Tile(name, lamps.get(name, Lamp.DARK), name in standing, name == first_out, name in urgent, detail)
            for name, detail in details.items()
        ]


class Annunciators(Tool):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._boards: dict[str, Board] = {}

    def board(self, station: str) -> Board:
        if station not in self._boards:
            self._boards[station] = Board(self.seat.box.view, station)
        return self._boards[station]

    def after_ticks(self) -> None:
        if len(self._boards) > len(self.seat.desks):
            self._boards = {name: board for name, board in self._boards.items() if name in self.seat.desks}
        for station in self.seat.desks:
            try:
                self.board(station).watch()
            except BadInput:  # It has been renamed since the seat last looked.
                self._boards.pop(station, None)

    def follow_jump(self) -> None:
        self._boards = {}

    def acknowledge(self, station: str) -> None:
        if self.seat.actor.do("alarm", "ack", station, quietly=True):
            self.board(station).acknowledge()
