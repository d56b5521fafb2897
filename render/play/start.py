"""Opening a world to play in, and the one that a first start makes."""

import os
from pathlib import Path

from render.play.game import Game
from render.play.preferences import Bookmark, Preferences
from render.play.worlds import FIRST_PLAYER, worlds_folder
from saves.disk import located
from scrambox.sandbox import Sandbox
from scrambox.scenarios.lessons.lesson import lessons

FIRST_LESSON = "first_pile"


def default_world(preferences: Preferences) -> Path:
    if preferences.last_world and preferences.last_world.is_file():
        return preferences.last_world
    return worlds_folder() / "first.world"


def first_world() -> Sandbox:
    """Make an unsaved world with a player beside a cold pile, and a floor to build another on."""
    return lessons()[FIRST_LESSON].new_world()


def open_world(path: Path, preferences: Preferences) -> Sandbox:
    """Open a world. If there is none, that of the first lesson is put in its place, whole."""
    if not os.path.lexists(path):
        with first_world() as box:
            box.save(path)
        preferences.bookmarks[located(path)] = Bookmark(lesson=FIRST_LESSON)
    return Sandbox.open(path)


def begin(box: Sandbox, preferences: Preferences | None = None, path: Path | None = None) -> Game:
    """Start as the first player who is online, or else bring one in. A lesson goes on from where it was left."""
    game = Game(box, preferences)
    players = sorted(box.view.players(), key=lambda player: not player.online)
    game.actor.become(players[0].name if players else FIRST_PLAYER)
    if path:
        game.path = game.preferences.last_world = located(path)
        if bookmark := game.preferences.bookmarks.get(game.path):
            game.tutor.resume(bookmark)
    return game
