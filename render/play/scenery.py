"""What is drawn besides the plain blocks, and which of those are left out."""

import math
import time
from collections.abc import Iterable

from render.effects.sightings import Sightings, gather
from render.overlays.overlay import Mark
from render.overlays.readers import shell_marks
from render.play.cutaway import cut_away
from render.play.keymap import Action
from render.play.seat import Seat
from render.play.tool import Tool
from render.scene.camera import Point
from systems.view import View
from world.space import SECTION_SIZE

MOST_STATIONS = 4
_FUEL_MARKED_M = 16.0
_EVERY_S = 0.1


class Scenery(Tool):
    group = "Seeing"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.cutaway = False
        self.sightings = Sightings([], [])
        self._fuel_marks: list[Mark] = []
        self._shell_marks: dict[str, list[Mark]] = {}
        self._read_s = -math.inf

    def actions(self) -> Iterable[Action]:
        return (Action("cutaway", "Cutaway", "X", self.toggle_cutaway),)

    def toggle_cutaway(self) -> None:
        self.cutaway, self._read_s = not self.cutaway, -math.inf

    def marks(self, inspected: str | None) -> list[Mark]:
        """List the places to point out. A hole always is, and the weakest place for a station under inspection."""
        shells = [
            mark for name, marks in self._shell_marks.items() for mark in marks if mark.is_alarm or name == inspected
        ]
        return shells + self._fuel_marks

    def look(self) -> None:
        """Read the world again, if the last look is old enough."""
        if (now_s := time.monotonic()) - self._read_s < _EVERY_S:
            return
        seat = self.seat
        view, eye, near = seat.box.view, seat.actor.camera.eye, seat.nearest_stations(MOST_STATIONS)
        rooms = {station.name: view.containment(station.name) for station in near}
        self._read_s, self.sightings = now_s, gather(view, eye, seat.sight()[0] * SECTION_SIZE, near)
        self._fuel_marks = _fuel_marks(view, eye)
        self._shell_marks = {name: shell_marks(room) for name, room in rooms.items()}
        seat.actor.hidden = cut_away([room.cells for room in rooms.values() if room.cells and self.cutaway], eye)


def _fuel_marks(view: View, eye: Point) -> list[Mark]:
    """Point out the nearest dropped assembly, which is small and may be deadly."""
    nearest = min((place for place, _ in view.dropped_fuel()), key=lambda place: math.dist(place, eye), default=None)
    return [Mark(nearest, "Dropped fuel")] if nearest and math.dist(nearest, eye) < _FUEL_MARKED_M else []
