"""The window's eye in a world that it only watches. It is no part of that world, and changes nothing."""

import math
from dataclasses import replace

import numpy as np

from components.declare import Position
from components.errors import BadInput, unknown
from components.players import ADMIN, Player
from render.play.actor import Actor
from render.play.body import Body, Intent
from render.play.messages import Messages, Tone
from render.play.overview import overview
from render.scene.camera import Camera, Point
from scrambox.open_world import OpenWorld
from systems.view import View
from world.commands import find_command
from world.words import split_words

TAKE_OVER_FIRST = "You are only watching. Take over first, to change anything."
_GLIDE_S = 0.15
"""A player's steps are recorded a block at a time."""
_LONGEST_GLIDE_M = 8.0


class Spectator(Actor):
    """`name` is that of the player with whom it stands, while they are online."""

    def __init__(self, box: OpenWorld, messages: Messages) -> None:
        super().__init__(box, messages)
        self.companion: str | None = None
        self.body.flying = True
        self._left_alone: tuple[object, Camera] | None = (None, replace(self.camera))
        """What it last turned to by itself, and how it then stood. None once the user has moved it."""

    def give(self, line: str, *, quietly: bool = False) -> bool:
        try:
            words = split_words(line.strip().lstrip("/"))
            words = words[2:] if words and words[0].casefold() == "as" else words
            if words and find_command(self._box.view.commands, words).logged:
                raise BadInput(TAKE_OVER_FIRST)
        except BadInput as error:
            self._messages.say(str(error), Tone.PROBLEM)
            return False
        return super().give(line, quietly=quietly)

    def signed(self, line: str) -> str:
        """Whoever has the recording may ask anything of it."""
        return line

    def become(self, name: str, team: str | None = None) -> None:
        """Stand with a player, or as the admin fly freely."""
        if name.casefold() == ADMIN:
            self.name = self.companion = None
        elif (player := self.find(name)) is None:
            error = unknown("player", name, (each.name for each in self._box.view.players()))
            self._messages.say(f"At this moment there is an {error}", Tone.PROBLEM)
        else:
            self.companion, self._left_alone = player.name, None
            self._stand_with(player)
            self.face_nearest_station()

    def take_place_of(self, other: Actor) -> None:
        super().take_place_of(other)
        self.body.flying, self._left_alone = True, None

    def move(self, intent: Intent, seconds: float) -> None:
        if intent.forward or intent.right or intent.up:
            self.companion = None
        player = self.find(self.companion) if self.companion else None
        if player and player.online:
            self._glide_after(player, seconds)
        else:
            self.name = None
            self.body.move(intent, self.camera.yaw_rad, seconds, lambda _: False)
        self.body.flying, self.camera.eye = True, self.body.eye
        self.find_a_view()

    def find_a_view(self) -> None:
        """Until the user moves the camera, keep it on the first station, or else on whatever there is to see."""
        if self._left_alone is None:
            return
        view, (subject, stood) = self._box.view, self._left_alone
        if (stood.eye, stood.forward) != (self.camera.eye, self.camera.forward):
            self._left_alone = None
        elif stations := view.stations():
            if subject != stations[0].name:
                eye, centre = overview(view, stations[0], cutaway=False)
                self._turn_to(stations[0].name, eye, centre)
        elif not isinstance(subject, str) and (place := _busy_place(view)) and place != subject:
            self._turn_to(place, (place[0] + 9, place[1] + 6, place[2] + 13), place)

    def report_position(self) -> None:
        """The world never knows where it is."""

    def follow_jump(self) -> None:
        super().follow_jump()
        if self.companion and (player := self.find(self.companion)) and player.online:
            self._stand_with(player)
        else:
            self.name = None

    def _follow_record(self) -> None:
        """Nothing that a command does happens to it."""

    def _turn_to(self, subject: object, feet: Position, target: Point) -> None:
        self.stand_at(feet)
        self.camera.look_at(target)
        self._left_alone = subject, replace(self.camera)

    def _stand_with(self, player: Player) -> None:
        self.name, self._last_message = player.name if player.online else None, player.last_message
        self.stand_at(player.position)

    def _glide_after(self, player: Player, seconds: float) -> None:
        goal = Body(player.position).feet
        if self.name is None or math.dist(goal, self.body.feet) > _LONGEST_GLIDE_M:
            self._stand_with(player)
        self.body.feet = (goal + np.subtract(self.body.feet, goal) * math.exp(-seconds / _GLIDE_S)).tolist()
        if player.last_message != self._last_message:
            self._last_message = player.last_message
            self._messages.say(player.last_message, Tone.NOTICE)


def _busy_place(view: View) -> Position | None:
    """Return the middle of the last edit, or else where the first player is."""
    if edit := view.last_edit():
        x, y, z = ((low + high) // 2 for low, high in zip(edit[2].low, edit[2].high, strict=True))
        return x, y, z
    return next((player.position for player in view.players()), None)
