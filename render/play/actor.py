"""Whom the window acts as, and where they stand. Every change to the world leaves the window through here."""

import math
import shlex

from components.declare import Position
from components.errors import BadInput, Refused
from components.players import ADMIN, SPAWN, Player
from render.play.aim import Hit, cast_ray
from render.play.body import Body, Intent
from render.play.messages import Messages, Tone
from render.play.titles import LEVELS, Title, Titles
from render.scene.camera import Camera
from render.scene.veil import NO_VEIL
from scrambox.open_world import OpenWorld
from world.space import WORLD_HEIGHT, WORLD_RADIUS

REPORT_EVERY_S = 0.25
"""Each report of a position is a command in the log."""
STUNNED_S = 2.0
"""After a death, so that a key that was being held does not walk on."""


class Actor:
    def __init__(self, box: OpenWorld, messages: Messages) -> None:
        self.name: str | None = None
        """None for the admin, who has no place in the world and loads no chunks."""
        self.body = Body(SPAWN)
        self.camera = Camera(self.body.eye)
        self.titles = Titles(box.view.announcements(), box.tick)
        self.veil = NO_VEIL
        """What is left out of the picture."""
        self._box = box
        self._messages = messages
        self._reported = SPAWN
        self._since_report_s = 0.0
        self._last_message = ""
        self._deaths = 0
        self._stunned_s: float | None = None
        """What is left of the pause after a death, until the player's first move."""

    @property
    def title(self) -> str:
        return self.name or ADMIN

    def find(self, name: str) -> Player | None:
        return next((each for each in self._box.view.players() if each.name.casefold() == name.casefold()), None)

    def give(self, line: str, *, quietly: bool = False) -> bool:
        """Give a command as it is written, show what came of it, and say whether it was carried out."""
        if not quietly:
            self._messages.show_busy()
        try:
            reply = self._box.do(line)
        except (BadInput, Refused) as error:
            self._messages.say(str(error), Tone.PROBLEM)
            return False
        if not quietly:
            self._messages.say(reply)
        self._follow_record()
        return True

    def signed(self, line: str) -> str:
        return line if self.name is None else f"as {shlex.quote(self.name)} {line}"

    def do(self, *words: object, quietly: bool = False) -> bool:
        """A quiet command is taken to be quick, unless it may have a station assembled first, as no step does."""
        if words[0] != "tp" and self._box.view.awaits_assembly:
            self._messages.show_busy()
        return self.give(self.signed(shlex.join(map(str, words))), quietly=quietly)

    def become(self, name: str, team: str | None = None) -> None:
        """Act as a player, who joins if they are new or offline, or as the admin."""
        self.report_position()
        if name.casefold() == ADMIN:
            self.name = None
            return
        player = self.find(name)
        if player and player.online and team and team.casefold() != player.team.casefold():
            self._messages.say(f"{player.name} belongs to {player.team}, not to {team}", Tone.PROBLEM)
        elif (player and player.online) or (
            self.give(shlex.join(["join", name, *([f"team={team}"] if team else [])])) and (player := self.find(name))
        ):
            self.embody(player)

    def become_next(self) -> None:
        """Turn to the next player who is online, and after the last to the admin."""
        names = [*(player.name for player in self._box.view.players() if player.online), ADMIN]
        self.become(names[(names.index(self.title) + 1) % len(names)])

    def embody(self, player: Player) -> None:
        """Take a player's place, without any command."""
        self.name, self._last_message = player.name, ""
        self._deaths = self._box.view.exposure(player.name).deaths
        self.stand_at(player.position)
        self.body.flying = not self.is_solid((player.position[0], player.position[1] - 1, player.position[2]))
        self.face_nearest_station()

    def stand_at(self, position: Position) -> None:
        flying, self.body, self._reported = self.body.flying, Body(position), position
        self.body.flying, self._stunned_s = flying, None
        self.camera.eye = self.body.eye

    def take_place_of(self, other: "Actor") -> None:
        """Have another's view of the world. Only one who has no place in it moves."""
        self.camera.yaw_rad, self.camera.pitch_rad = other.camera.yaw_rad, other.camera.pitch_rad
        if self.name is None:
            self.body.feet, self.body.flying, self.camera.eye = list(other.body.feet), True, other.body.eye

    def follow_jump(self) -> None:
        self.titles = Titles(self._box.view.announcements(), self._box.tick)

    def face_nearest_station(self) -> None:
        if controllers := [station.controller for station in self._box.view.stations()]:
            x, y, z = min(controllers, key=lambda controller: math.dist(controller, self.body.feet))
            self.camera.look_at((x + 0.5, y + 0.5, z + 0.5))

    def is_solid(self, position: Position) -> bool:
        x, y, z = position
        inside = 0 <= y < WORLD_HEIGHT and max(abs(x), abs(z)) <= WORLD_RADIUS
        return inside and self._box.view.block(position).type.solid

    def bars_the_way(self, position: Position) -> bool:
        """An open hatch can be walked through, and still be aimed at."""
        if not self.is_solid(position):
            return False
        block = self._box.view.block(position)
        return not (block.type.is_hatch and block.values["open"])

    def is_seen(self, position: Position) -> bool:
        return self.is_solid(position) and not self.veil.hides(position, self._box.view.block(position))

    def aim(self) -> Hit | None:
        """The crosshair passes through whatever is left out of the picture."""
        return cast_ray(self.camera.eye, self.camera.forward, self.is_seen)

    def move(self, intent: Intent, seconds: float) -> None:
        self._follow_record()
        if self._stunned_s is not None:
            self._stunned_s -= seconds
            if self._stunned_s > 0:
                intent = Intent()
            elif intent.forward or intent.right or intent.up > 0:
                self._stunned_s = None
        pace = self._box.view.pace(self.name) if self.name else 1.0
        self.body.move(intent, self.camera.yaw_rad, seconds, self.bars_the_way, pace)
        self.camera.eye = self.body.eye
        self._since_report_s += seconds
        if self._since_report_s >= REPORT_EVERY_S:
            self.report_position()

    def report_position(self) -> None:
        """Tell the world where the player is, if they have entered another block. Until then the dead are safe."""
        if self.name is None or self._stunned_s is not None or (position := self.body.position) == self._reported:
            return
        before, self._reported, self._since_report_s = self._reported, position, 0.0
        if not self.do("tp", *position, quietly=True):
            self.stand_at(before)

    def _follow_record(self) -> None:
        """Take in what a command or a tick has done to the player: a notice, a teleport, death or leaving."""
        if self.name is None or (player := self.find(self.name)) is None:
            return
        if player.last_message != self._last_message:
            self._last_message = player.last_message
            self._messages.say(player.last_message, Tone.NOTICE)
        if player.position != self._reported:
            self.stand_at(player.position)
        if (deaths := self._box.view.exposure(player.name).deaths) != self._deaths:
            self._deaths = deaths
            self._respawn(player)
        if not player.online:
            self.name = None
            self._messages.say(f"You are now the admin. To come back: player {shlex.quote(player.name)}", Tone.NOTICE)

    def _respawn(self, player: Player) -> None:
        """Stand on the ground at spawn, which hills or a building may have moved, and look level."""
        self.stand_at(player.position)
        x, y, z = player.position
        while self.bars_the_way((x, y, z)) or self.bars_the_way((x, y + 1, z)):
            y += 1
        self.body, self._stunned_s, self.camera.pitch_rad = Body((x, y, z)), STUNNED_S, 0.0
        self.camera.eye = self.body.eye
        self.titles.show(Title("You died of radiation", player.last_message, len(LEVELS)))
