"""The lesson's present step: a card over the world, or a strip beneath the control room."""

import time

from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, BLUE, DIM, GREEN, MARGIN, SMALL_SIZE, TEXT, Pair, font, packed
from render.panels.widgets import card, choice, paragraph, text_at_right
from render.play.game import Game
from render.play.seat import Mode
from scrambox.scenarios.lessons.attempt import Attempt
from scrambox.scenarios.lessons.lesson import Step

STRIP_HEIGHT = 124.0
_CARD_WIDTH = 330.0
_CHEER_S = 4.0


def draw_lesson_card(game: Game, attempt: Attempt, frame: Frame) -> None:
    with frame.card("lesson", Corner.TOP_LEFT, _CARD_WIDTH, clickable=True):
        _draw_story(game, attempt)
        _draw_tasks(game, attempt)
        pointer = "{pointer} frees the pointer" if game.mode is Mode.LOOK else "Click the world to look round"
        with font(size=SMALL_SIZE - 2):
            imgui.text_colored(DIM, game.tutor.spell(f"{pointer}.  {{lesson}} hides this.  Esc: menu"))


def draw_lesson_strip(game: Game, attempt: Attempt, size: Pair) -> None:
    at, extent = (MARGIN, size[1] - STRIP_HEIGHT), (size[0] - 2 * MARGIN, STRIP_HEIGHT - 4)
    with card("lesson strip", at, (0, 0), extent, clickable=True):
        left, top = imgui.get_window_pos()
        imgui.get_window_draw_list().add_line((left, top + 1), (left + extent[0], top + 1), packed(BLUE), 2)
        imgui.begin_child("story", (0.52 * extent[0], 0))
        _draw_story(game, attempt)
        imgui.end_child()
        imgui.same_line(0, 2 * MARGIN)
        imgui.begin_child("tasks")
        _draw_tasks(game, attempt)
        imgui.end_child()


def _draw_story(game: Game, attempt: Attempt) -> None:
    tutor, lesson, step = game.tutor, attempt.lesson, attempt.step
    with font(size=SMALL_SIZE - 2):
        if step and time.monotonic() - tutor.stepped_s < _CHEER_S:
            imgui.text_colored(GREEN, f"DONE: {lesson.steps[attempt.steps_done - 1].title.upper()}")
        else:
            imgui.text_colored(BLUE, lesson.title.upper())
        text_at_right(f"{attempt.steps_done + 1} of {len(lesson.steps)}" if step else "", DIM)
    with font("bold", 19):
        imgui.text_colored(TEXT if step else GREEN, step.title if step else "Lesson complete")
    with font(size=SMALL_SIZE):
        paragraph(tutor.spell(step.text if step else lesson.ending))


def _draw_tasks(game: Game, attempt: Attempt) -> None:
    tutor = game.tutor
    if (step := attempt.step) is None:
        if choice("More lessons", True):
            game.open_menu("Lessons")
        imgui.same_line()
        if imgui.button("Keep playing here"):
            tutor.attempt = None
        return
    with font("bold", SMALL_SIZE):
        for goal in step.goals:
            _draw_goal(tutor.spell(goal), goal in attempt.reached)
    _draw_offers(game, step)
    if tutor.advice:
        with font(size=SMALL_SIZE):
            paragraph(tutor.spell(tutor.advice), AMBER)


def _draw_goal(text: str, reached: bool) -> None:
    (x, y), canvas = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    if reached:
        canvas.add_circle_filled((x + 7, y + 8), 6, packed(GREEN))
    else:
        canvas.add_circle((x + 7, y + 8), 5.5, packed(BLUE), thickness=1.5)
    imgui.dummy((14, 1))
    imgui.same_line()
    paragraph(text, GREEN if reached else TEXT)


def _draw_offers(game: Game, step: Step) -> None:
    with font("fixed", SMALL_SIZE - 1):
        for line in step.commands:
            if imgui.button(f"/{line}"):
                game.open_sheet(Mode.CONSOLE)
                game.console.line.clear()
                game.console.line.insert(line)
            imgui.set_item_tooltip("Put this in the console")
    if step.event and choice(step.event, True):
        game.tutor.run_event()
