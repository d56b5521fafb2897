"""What every tool of the window shares: the world, whom we act as, the stations, and where the keys go."""

import itertools
import math
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from components.declare import ChunkKey
from components.errors import BadInput
from render.play.actor import Actor
from render.play.desk import Desk
from render.play.hotbar import Hotbar
from render.play.keymap import Keymap
from render.play.messages import Messages, Tone
from render.play.overload import SETTING, Overload
from render.play.pace import Pace
from render.play.preferences import Preferences
from render.play.spectator import TAKE_OVER_FIRST, Spectator
from render.timeline.show import Show
from scrambox.open_world import OpenWorld
from scrambox.sandbox import Sandbox
from systems.view import StationInfo
from world.space import chunk_of

_DRAWN_CHUNKS = (3, 12)
"""The least and the greatest distance drawn, whatever the server's view distance."""


class Mode(Enum):
    """Where keys and clicks go. In all but the first two a sheet lies over the world."""

    LOOK = auto()
    POINT = auto()
    CONSOLE = auto()
    INVENTORY = auto()
    PROPERTIES = auto()
    BLUEPRINTS = auto()
    CONTROL_ROOM = auto()
    MENU = auto()


class Seat:
    def __init__(self, world: OpenWorld | Show, preferences: Preferences) -> None:
        self.show = world if isinstance(world, Show) else None
        """What gives the commands, if the player only watches."""
        self.box = box = world.box if isinstance(world, Show) else world
        self.path: Path | None = None
        """The file that is being played in."""
        self.next_world: Callable[[], Path | Show] | None = None
        """Finds or makes the world that the player has asked to go to."""
        self.keeps_place = False
        """That is this one again, so the camera stays where it is."""
        self.jumps = 0
        """How often time has jumped."""
        self.preferences = preferences
        self.keys = Keymap(preferences.keys)
        self.messages = Messages()
        self.actor = (Spectator if self.show else Actor)(box, self.messages)
        self.hotbar = Hotbar(box.view)
        self.pace = Pace(self.run_ticks)
        self.overload = Overload(lambda: int(self.box.view.setting(SETTING)), self._shed_load)
        self.mode = Mode.POINT
        self.desks: dict[str, Desk] = {}
        self.show_panel = True
        self.show_detail = False
        """Shift is held."""
        self.menu_page = ""
        self._mode_before = Mode.LOOK
        self._chosen_station = ""
        self._view = box.view
        self._shelved: dict[str, Desk] = {}
        """Desks from before a jump, whose stations may come again."""
        self._sight: tuple[ChunkKey, int, frozenset[ChunkKey]] = ((0, 0), 0, frozenset())
        self.review_stations()

    @property
    def in_world(self) -> bool:
        return self.mode in (Mode.LOOK, Mode.POINT)

    @property
    def title(self) -> str:
        return self.show.name if self.show else self.path.stem if self.path else "Unsaved world"

    def sandbox(self) -> Sandbox:
        """Return the world as one that can be changed and saved."""
        if self.show or not isinstance(self.box, Sandbox):
            raise BadInput(TAKE_OVER_FIRST)
        return self.box

    def go(self, find: Callable[[], Path | Show], *, keeping_place: bool = False) -> None:
        self.next_world, self.keeps_place = find, keeping_place

    def open_sheet(self, mode: Mode) -> None:
        if self.in_world:
            self._mode_before = self.mode
        self.mode = mode

    def open_menu(self, page: str) -> None:
        self.menu_page = page
        self.open_sheet(Mode.MENU)

    def close_sheet(self) -> None:
        self.mode = self._mode_before

    def toggle_sheet(self, mode: Mode) -> None:
        if self.mode is mode:
            self.close_sheet()
        else:
            self.open_sheet(mode)

    @property
    def desk(self) -> Desk | None:
        """The station that was chosen for the panel, or else the nearest."""
        feet = self.actor.body.feet
        nearest = min(self.desks.values(), key=lambda desk: math.dist(desk.station.controller, feet), default=None)
        return self.desks.get(self._chosen_station, nearest)

    def choose_station(self, station: str) -> None:
        self._chosen_station = station
        self.review_stations()

    def open_panel(self, station: str) -> None:
        self.show_panel, self.mode = True, Mode.POINT
        self.choose_station(station)

    def free_station_name(self) -> str:
        taken = {station.name.casefold() for station in self.box.view.stations()}
        return next(name for number in itertools.count(1) if (name := f"unit{number}") not in taken)

    def review_stations(self) -> None:
        known, self.desks = self.desks, {}
        for station in self.box.view.stations():
            desk = known.get(station.name) or self._shelved.pop(station.name, None)
            desk = desk or Desk(self.box, self.actor, self.messages, station)
            desk.station = station
            self.desks[station.name] = desk

    def sight(self) -> tuple[int, frozenset[ChunkKey]]:
        """Return how many chunks away the picture reaches, and those chunks."""
        distance = int(self.box.view.setting("server.view_distance"))
        distance = min(max(distance, _DRAWN_CHUNKS[0]), _DRAWN_CHUNKS[1])
        x, z = centre = chunk_of(self.actor.body.position)
        if (centre, distance) != self._sight[:2]:
            steps = itertools.product(range(-distance, distance + 1), repeat=2)
            self._sight = centre, distance, frozenset((x + east, z + south) for east, south in steps)
        return self._sight[1:]

    def nearest_stations(self, most: int) -> list[StationInfo]:
        """List the stations in sight, nearest first."""
        chunks, eye = self.sight()[1], self.actor.camera.eye
        in_sight = (desk.station for desk in self.desks.values() if chunk_of(desk.station.controller) in chunks)
        return sorted(in_sight, key=lambda station: math.dist(station.controller, eye))[:most]

    def _shed_load(self, line: str) -> None:
        with suppress(BadInput):  # The world cannot be written, as the next tick will say.
            self.box.do(line)

    def run_ticks(self, ticks: int) -> None:
        problem = ""
        if self.box.view.awaits_assembly:
            self.messages.show_busy()
        try:
            (self.show or self.box).run(ticks=ticks)
        except BadInput as error:  # A show has gone wrong, or the world cannot be written and more would be at risk.
            self.pace.paused, problem = True, str(error)
        if self.box.view is not self._view:
            self.follow_jump()
        self.messages.say(problem, Tone.PROBLEM)
        for desk in self.desks.values():
            desk.sample()

    def follow_jump(self) -> None:
        """Forget all that was read of the world, which is at another time and may have another view."""
        self.jumps += 1
        self._view = self.hotbar.view = self.box.view
        self._shelved |= self.desks
        self.desks = {}
        for desk in self._shelved.values():
            desk.follow_jump()
        self.review_stations()
        for desk in self.desks.values():
            desk.sample()
        self.messages.follow_jump()
        self.actor.follow_jump()
