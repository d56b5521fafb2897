"""The page of lessons. Each is played in a world of its own."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from render.panels.menu.forms import remark
from render.panels.theme import AMBER, GREEN, font
from render.panels.widgets import choice
from render.play.game import Game
from render.play.worlds import lesson_world, make_lesson_world
from scrambox.scenarios.lessons.lesson import Lesson, lessons

_BUTTON_WIDTH = 110.0


def draw_lessons(game: Game) -> None:
    remark("Each has a world of its own, and keeps your place. The world that you are in is saved first.", 0)
    for number, lesson in enumerate(lessons().values(), 1):
        imgui.dummy((0, 3))
        imgui.separator()
        path = lesson_world(lesson, game.preferences)
        with font("bold", 19):
            imgui.text(f"{number}   {lesson.title}")
        if path:
            imgui.same_line(0, 12)
            imgui.text_colored(AMBER, f"step {game.preferences.bookmarks[path].steps_done + 1} of {len(lesson.steps)}")
        elif lesson.name in game.preferences.lessons_done:
            imgui.same_line(0, 12)
            imgui.text_colored(GREEN, "done")
        remark(lesson.summary, 0)
        _draw_buttons(game, lesson, path)


def _draw_buttons(game: Game, lesson: Lesson, path: Path | None) -> None:
    if path:
        if choice(f"Continue##continue {lesson.name}", True, _BUTTON_WIDTH):
            if path == game.path:
                game.tutor.shown = True
                game.close_sheet()
            else:
                game.go(partial(Path, path))
        imgui.same_line()
    if choice(f"{'Start again' if path else 'Start'}##start {lesson.name}", not path, _BUTTON_WIDTH):
        game.go(partial(make_lesson_world, lesson, game.preferences))
    if path and path == game.path:
        imgui.same_line()
        if imgui.button("Skip this step", (_BUTTON_WIDTH, 0)):
            game.tutor.skip()
