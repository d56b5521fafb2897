"""Everything that the window knows beyond the world itself. None of it is saved."""

import math
import time

from components.clock import TICK_S
from components.errors import BadInput
from render.control_room.mimic.annunciators import Annunciators
from render.control_room.room import ControlRoom
from render.play.body import Intent
from render.play.console import Console
from render.play.hands import Hands
from render.play.inspector import Inspector
from render.play.lens import Lens
from render.play.messages import Tone
from render.play.preferences import Preferences
from render.play.scenery import Scenery
from render.play.seat import Mode, Seat
from render.play.tool import Tool
from render.play.tutor import Tutor
from render.timeline.show import Show
from render.timeline.timeline import Timeline
from render.timeline.ways import Ways
from render.workshop.workshop import Workshop
from scrambox.open_world import OpenWorld
from scrambox.sandbox import Sandbox
from world.announcements import MIN_LEVEL

_LONGEST_FRAME_S = 0.25
"""A longer frame is a stall, which is not made up for."""


class Game(Seat):
    def __init__(self, world: OpenWorld | Show, preferences: Preferences | None = None) -> None:
        super().__init__(world, preferences or Preferences())
        self.timeline = Timeline(self)
        self.ways = Ways(self, self.timeline)
        self.workshop = Workshop(self)
        self.inspector = Inspector(self)
        self.hands = Hands(self)
        self.scenery = Scenery(self)
        self.lens = Lens(self)
        self.room = ControlRoom(self)
        self.annunciators = Annunciators(self)
        self.tutor = Tutor(self, self.lens, self.room)
        self.tools: tuple[Tool, ...] = (
            self.inspector,
            self.workshop,
            self.hands,
            self.scenery,
            self.lens,
            self.room,
            self.annunciators,
            self.tutor,
            self.timeline,
            self.ways,
        )
        """A click goes to the first that takes it."""
        for tool in self.tools:
            self.keys.add(tool.group, tool.actions())
        words = {verb: word for tool in self.tools for verb, word in tool.words().items()}
        self.console = Console(self, self.ask_to_quit, words)
        self.show_hud = True
        self.console_scroll = 0.0
        """Pages by which the console has yet to scroll down."""
        self.wants_picture = False
        self.rebinding: str | None = None
        """The action that is to take the next chord."""
        self._wants_to_quit = False
        self._warned_of_loss = False
        if isinstance(world, Sandbox) and world.notice:
            self.messages.say(world.notice, Tone.NOTICE)

    def close_sheet(self) -> None:
        super().close_sheet()
        self.rebinding = None

    def ask_to_quit(self) -> None:
        self._wants_to_quit = True

    def may_close(self) -> bool:
        """Close the world if that was asked for."""
        if not self._wants_to_quit:
            return False
        self._wants_to_quit = False
        return self.leave()

    def leave(self) -> bool:
        """Save and close the world. If it cannot be saved, say so once and play on."""
        self.actor.report_position()
        self.messages.show_busy()
        try:
            self.box.close()
        except BadInput as error:
            if self._warned_of_loss:
                raise
            self._warned_of_loss = self.pace.paused = True
            self.mode = Mode.CONSOLE
            self.messages.say(f"{error}\nKeep a copy with 'save FILE', or quit again to lose it.", Tone.PROBLEM)
            return False
        return True

    def update(self, intent: Intent, seconds: float) -> None:
        wall_s, seconds = seconds, min(seconds, _LONGEST_FRAME_S)
        self.actor.move(intent, seconds)
        if self.mode is not Mode.MENU:
            self._pass_time(seconds, wall_s)
        self.review_stations()
        for tool in self.tools:
            tool.update(seconds)

    def _pass_time(self, seconds: float, wall_s: float) -> None:
        began_s, assembles = time.perf_counter(), self.box.view.awaits_assembly
        ticks = self.pace.pass_time(seconds)
        if self.show or self.pace.speed != 1 or self.pace.paused:
            self.overload.forget_span()
        elif not assembles:  # That is an edit's cost, which no shedding would lessen.
            self.overload.note_frame(wall_s, ticks * TICK_S, time.perf_counter() - began_s)

    def look(self) -> None:
        """Take in what there is to see besides the blocks."""
        self.actor.camera.field_of_view_rad = math.radians(self.preferences.field_of_view_degrees)
        for tool in self.tools:
            tool.look()
        if announcements := self.box.view.announcements():
            player, public = self.actor.find(self.actor.title), int(self.box.view.setting(MIN_LEVEL.key))
            stations = [desk.station for desk in self.desks.values()]
            levels = {each.name: public if player and player.team != each.team else 0 for each in stations}
            self.actor.titles.follow(announcements, levels)

    def follow_jump(self) -> None:
        super().follow_jump()
        for tool in self.tools:
            tool.follow_jump()

    def run_ticks(self, ticks: int) -> None:
        super().run_ticks(ticks)
        for tool in self.tools:
            tool.after_ticks()
