"""What is drawn besides the plain blocks, and which of those are left out."""

import math
import time
from collections.abc import Iterable

from render.effects.sightings import Sightings, gather
from render.effects.workings import Workings, players_in_sight, watch
from render.overlays.overlay import Mark
from render.overlays.readers import shell_marks
from render.play.cutaway import cut_away
from render.play.keymap import Action
from render.play.seat import Mode, Seat
from render.play.slicing import Slice, slice_in_view
from render.play.tool import Tool
from render.scene.camera import Point
from render.scene.veil import Veil
from systems.view import View
from world.shells import ShellMap
from world.space import SECTION_SIZE

MOST_STATIONS = 4
_FUEL_MARKED_M = 16.0
_EVERY_S, _WATCH_EVERY_S = 0.1, 0.25
_STRIDE = 4
"""The layers that a key moves the cut by while Shift is held."""


class Scenery(Tool):
    group = "Seeing"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.cutaway = False
        self.slice: Slice | None = None
        """The cutaway chooses one at its first look."""
        self.xray = False
        self.show_card = True
        self.sightings, self.workings = Sightings([], []), Workings()
        self.motion_s = 0.0
        """The time by which arrows slide and rotors turn. It stops with the game, but never goes faster."""
        self._fuel_marks: list[Mark] = []
        self._shell_marks: dict[str, list[Mark]] = {}
        self._shells: list[ShellMap] = []
        self._read_s = self._watched_s = -math.inf

    def actions(self) -> Iterable[Action]:
        return (
            Action("cutaway", "Cutaway", "X", self.toggle_cutaway),
            Action("cut_here", "Cut what is ahead, from this side", "SHIFT+X", self._cut_afresh),
            Action("deeper", "Move the cut in", "BRACKETRIGHT", lambda: self._move_cut(1)),
            Action("shallower", "Move the cut out", "BRACKETLEFT", lambda: self._move_cut(-1)),
            Action("xray", "X-ray", "V", self._toggle_xray),
        )

    def toggle_cutaway(self) -> None:
        self.cutaway, self.slice = not self.cutaway, None

    def update(self, seconds: float) -> None:
        if not (self.seat.pace.paused or self.seat.mode is Mode.MENU):
            self.motion_s += seconds

    def follow_jump(self) -> None:
        self._read_s = self._watched_s = -math.inf

    def marks(self, inspected: str | None) -> list[Mark]:
        """List the places to point out. A hole always is, and the weakest place for a station under inspection."""
        shells = [
            mark for name, marks in self._shell_marks.items() for mark in marks if mark.is_alarm or name == inspected
        ]
        return shells + self._fuel_marks

    def look(self) -> None:
        """Read the world again, if the last look is old enough. The cut follows at once."""
        if (now_s := time.monotonic()) - self._read_s >= _EVERY_S:
            self._read_s = now_s
            self._read()
        if now_s - self._watched_s >= _WATCH_EVERY_S or not self.seat.desks.keys() >= set(self.workings.stations):
            self._watched_s = now_s
            self._watch()
        actor = self.seat.actor
        cut, shells = None, cut_away(self._shells if self.cutaway else [], actor.camera.eye)
        if self.cutaway:
            cut = self.chosen_slice().cut
        if (cut, self.xray) != (actor.veil.cut, actor.veil.xray) or shells is not actor.veil.shells:
            actor.veil = Veil(cut, self.xray, shells)

    def _read(self) -> None:
        seat = self.seat
        view, eye, near = seat.box.view, seat.actor.camera.eye, seat.nearest_stations(MOST_STATIONS)
        rooms, sight_m = {each.name: view.containment(each.name) for each in near}, seat.sight()[0] * SECTION_SIZE
        self.sightings = gather(view, eye, sight_m, near)
        self._fuel_marks = _fuel_marks(view, eye)
        self._shell_marks = {name: shell_marks(room) for name, room in rooms.items()}
        self._shells = [room.cells for room in rooms.values() if room.cells]

    def _watch(self) -> None:
        seat, view = self.seat, self.seat.box.view
        players = players_in_sight(view, seat.actor.name, seat.actor.camera.eye, seat.sight()[0] * SECTION_SIZE)
        self.workings = watch(view, seat.nearest_stations(MOST_STATIONS), players, xray=self.xray)

    def chosen_slice(self) -> Slice:
        seat = self.seat
        self.slice = self.slice or slice_in_view(seat.box.view, seat.nearest_stations(MOST_STATIONS), seat.actor.camera)
        return self.slice

    def _cut_afresh(self) -> None:
        self.cutaway, self.slice = True, None

    def _move_cut(self, steps: int) -> None:
        self.cutaway, chosen = True, self.chosen_slice()
        self.slice = chosen.at(chosen.depth + steps * (_STRIDE if self.seat.show_detail else 1))

    def _toggle_xray(self) -> None:
        self.xray, self._watched_s = not self.xray, -math.inf


def _fuel_marks(view: View, eye: Point) -> list[Mark]:
    """Point out the nearest dropped assembly, which is small and may be deadly."""
    nearest = min((place for place, _ in view.dropped_fuel()), key=lambda place: math.dist(place, eye), default=None)
    return [Mark(nearest, "Dropped fuel")] if nearest and math.dist(nearest, eye) < _FUEL_MARKED_M else []
