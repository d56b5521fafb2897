"""One station's diagram, kept up with the world at little cost."""

from collections.abc import Callable, Hashable

from components.declare import Position
from render.control_room.mimic.describing import describe, place_names
from render.control_room.mimic.geometry import Drawing, Point
from render.control_room.mimic.layout import lay_out
from render.control_room.mimic.readings import Status, status_of, total
from render.control_room.mimic.scheme import Scheme
from render.play.desk import Desk
from systems.view import View

MOST_UNITS = 150
"""Laying out more would hold the window up for seconds."""


class Mimic:
    def __init__(self, show_busy: Callable[[], None] = lambda: None) -> None:
        self.scheme = Scheme((), ())
        self.drawing: Drawing | None = None
        """None if the scheme is too large to draw."""
        self.markers: dict[str, Position] = {}
        self.names: dict[Position, str] = {}
        self.statuses: list[Status] = []
        """For each unit."""
        self.flows_kg_s: list[float] = []
        """For each pipe of the drawing."""
        self._show_busy = show_busy
        self._version: Hashable = None
        self._drawn: tuple[Scheme, Point] | None = None

    def refresh(self, view: View, desk: Desk, truth: bool, page: Point) -> None:
        station = desk.station.name
        if (version := view.network_version(station)) != self._version:
            self._show_busy()
            self._version, self.markers = version, view.markers()
            self.names = place_names(self.markers)
            self.scheme = describe(view.network(station), self.names)
        if (self.scheme, page) != self._drawn:
            self._show_busy()
            self._drawn = self.scheme, page
            self.drawing = lay_out(self.scheme, page) if len(self.scheme.units) <= MOST_UNITS else None
        if self.drawing:
            state, lines = view.network_state(station), self.scheme.lines
            self.statuses = [status_of(unit, state, desk, truth) for unit in self.scheme.units]
            self.flows_kg_s = [total(lines[pipe.line].flows[pipe.part], state) for pipe in self.drawing.pipes]
