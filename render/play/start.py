"""Opening a world to play in, and the one that a first start makes."""

import os
from pathlib import Path

from render.play.body import Intent
from render.play.game import Game
from render.play.messages import Tone
from render.play.preferences import Bookmark, Preferences
from render.play.seat import Mode
from render.play.worlds import FIRST_PLAYER, worlds_folder
from render.timeline.show import Show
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


def begin(
    world: Sandbox | Show, preferences: Preferences | None = None, path: Path | None = None, after: Game | None = None
) -> Game:
    """Start to play or to watch. `after` is a game of the same world, whose way of looking at it is kept."""
    game = Game(world, preferences)
    if isinstance(world, Show):
        _begin_show(game, world)
    elif after:
        _take_over(game, after, path)
    else:
        players = sorted(world.view.players(), key=lambda player: not player.online)
        game.actor.become(players[0].name if players else FIRST_PLAYER)
    if path:
        game.path = game.preferences.last_world = located(path)
        if bookmark := game.preferences.bookmarks.get(game.path):
            game.tutor.resume(bookmark)
    if source := game.show.source if game.show else game.path:
        game.timeline.markers = game.preferences.markers_of(source)
    elif after:
        game.timeline.markers = after.timeline.markers
    if after:
        _look_as(game, after)
    return game


def _begin_show(game: Game, show: Show) -> None:
    game.pace.paused = show.starts_paused
    if replay := game.timeline.replay:
        game.timeline.arrive(replay, replay.opening_tick)
    game.actor.move(Intent(), 0.0)


def _take_over(game: Game, after: Game, path: Path | None) -> None:
    """Become the player with whom the camera stood. A free camera becomes the admin, so nobody joins or moves."""
    game.actor.become(after.actor.title)
    game.pace.paused = after.pace.paused
    where = f"Taken over as {game.actor.title}, in {path.stem if path else 'a new world'}."
    game.messages.say(f"{where} {after.keys['next_player']} changes player.", Tone.NOTICE)


def _look_as(game: Game, other: Game) -> None:
    game.actor.take_place_of(other.actor)
    game.lens.choose(other.lens.overlay)
    scenery, before = game.scenery, other.scenery
    scenery.cutaway, scenery.slice, scenery.xray = before.cutaway, before.slice, before.xray
    game.show_panel, game.room.page, game.room.show_truth = other.show_panel, other.room.page, other.room.show_truth
    if desk := other.desk:
        game.choose_station(desk.station.name)
    if other.mode is Mode.CONTROL_ROOM:
        game.open_sheet(Mode.CONTROL_ROOM)
