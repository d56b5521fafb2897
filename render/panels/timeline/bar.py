"""The bar along the foot of a replay or a scenario: where it stands, how it runs, and the ways out."""

from imgui_bundle import imgui

from components.players import ADMIN
from render.panels.theme import AMBER, DIM, MARGIN, RED, SMALL_SIZE, Pair, font
from render.panels.timeline import track
from render.panels.timeline.script import draw_progress
from render.panels.widgets import card, choice, explain, pick
from render.play.figures import clock_time
from render.play.game import Game
from render.play.pace import spell_speed
from render.timeline.show import Show
from render.timeline.watching import Watching
from world.words import spell_time

HEIGHT = 92.0
_CAMERA_WIDTH = 124.0
_TAKE_OVER_WIDTH = 84.0
_FREE = "Free camera"


def draw_bar(game: Game, show: Show, area: Pair) -> None:
    at, size = (MARGIN / 2, area[1] - HEIGHT), (area[0] - MARGIN, HEIGHT - MARGIN / 2)
    imgui.push_style_var_y(imgui.StyleVar_.window_padding, 6)
    with card("timeline", at, (0, 0), size, clickable=True), font(size=SMALL_SIZE):
        top = imgui.get_cursor_pos_y()
        if replay := game.timeline.replay:
            track.draw_track(game.timeline, replay)
        elif isinstance(show, Watching):
            draw_progress(show)
        imgui.set_cursor_pos((MARGIN, top + track.HEIGHT + 6))
        _draw_pace(game, show)
        if replay:
            _draw_marks(game)
        else:
            _draw_replay(game)
        _draw_time(game, show)
        imgui.same_line(size[0] - MARGIN - _CAMERA_WIDTH - _TAKE_OVER_WIDTH - 4)
        _draw_camera(game)
        imgui.same_line(0, 4)
        if choice("Take over", True, _TAKE_OVER_WIDTH):
            game.ways.take_over()
        explain("Play on from this moment, in a new world of your own.")
    imgui.pop_style_var()


def _draw_pace(game: Game, show: Show) -> None:
    pace, keys = game.pace, game.keys
    imgui.begin_disabled(show.finished and not game.timeline.replay)
    if imgui.button("Play###pause" if pace.paused else "Pause###pause", (54, 0)):
        pace.toggle_pause()
    explain(f"{keys['pause']} pauses, and {keys['step']} runs one tick.")
    imgui.same_line(0, 4)
    speeds, tip = (
        {each: spell_speed(each) for each in pace.speeds},
        f"{keys['slower']} is slower, {keys['faster']} faster.",
    )
    pace.speed = pick("speed", spell_speed(pace.speed), speeds, 80, tip) or pace.speed
    imgui.end_disabled()


def _draw_marks(game: Game) -> None:
    timeline, keys = game.timeline, game.keys
    for way, arrow, action in ((-1, imgui.Dir.left, "previous_mark"), (1, imgui.Dir.right, "next_mark")):
        imgui.same_line(0, 8 if way < 0 else 2)
        if imgui.arrow_button(action, arrow):
            timeline.go_to_mark(way)
        explain(f"To just before the {action.replace('_', ' ')}. Its key is {keys[action]}")
    imgui.same_line(0, 2)
    if imgui.button("Marker"):
        timeline.toggle_marker()
    explain(f"Drop a marker of your own here, or take it up. Its key is {keys['marker']}")


def _draw_replay(game: Game) -> None:
    imgui.same_line(0, 8)
    if imgui.button("Replay"):
        game.ways.replay()
    explain("End the run, and replay it as far as it has come.")


def _draw_time(game: Game, show: Show) -> None:
    timeline = game.timeline
    imgui.same_line(0, 12)
    if game.next_world or timeline.is_busy:
        imgui.text_colored(AMBER, "Opening…" if game.next_world else f"Seeking {spell_time(timeline.tick)}…")
        return
    imgui.text(spell_time(timeline.tick))
    if timeline.replay:
        imgui.same_line(0, 5)
        if show.problem:
            imgui.text_colored(RED, "stopped")
            explain(show.problem)
        else:
            imgui.text_colored(DIM, f"/ {clock_time(timeline.replay.end_tick)}")


def _draw_camera(game: Game) -> None:
    actor = game.actor
    options = {ADMIN: _FREE} | {each.name: f"With {each.name}" for each in game.box.view.players() if each.online}
    tip = f"Fly freely, or stand with a player. {game.keys['next_player']} turns to the next."
    if name := pick("camera", options.get(actor.title, _FREE), options, _CAMERA_WIDTH, tip):
        actor.become(name)
