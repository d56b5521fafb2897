"""A running scenario's lines, its checks and its end."""

from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RAISED, RED, SMALL_SIZE, TEXT, Colour, font, packed
from render.panels.widgets import choice, explain, paragraph, text_at_right
from render.play.game import Game
from render.timeline.watching import Watching
from scrambox.text import first_line, shortened

_WIDTH = 380.0
_BEFORE, _AFTER = 4, 3
_NUMBER_WIDTH = 44.0
_LONGEST_ROW = 240
_COMMENT: Colour = (0.55, 0.72, 0.6, 1.0)


def draw_script(game: Game, show: Watching, frame: Frame) -> None:
    with frame.card("script", Corner.TOP_LEFT, _WIDTH, clickable=True):
        with font("bold", SMALL_SIZE):
            imgui.text((show.line.file if show.line else show.file).name)
            text_at_right(show.verdict, _colour_of(show))
        with font("fixed", SMALL_SIZE - 1):
            _draw_lines(show)
            if show.outputs or show.problem:
                imgui.separator()
            if show.problem:
                paragraph(show.problem, RED)
            for output in () if show.problem else show.outputs:
                paragraph(shortened(first_line(output), _LONGEST_ROW), AMBER)
                explain(output)
        if show.finished:
            _draw_offers(game, show)


def draw_progress(show: Watching) -> None:
    """This is all of it that the control room has."""
    with font("fixed", SMALL_SIZE):
        room = imgui.get_content_region_avail().x - imgui.calc_text_size(show.verdict).x - 12
        imgui.begin_child("line", (room, imgui.get_frame_height()))
        imgui.text_colored(RED if show.problem else TEXT, f"{show.line.number}  {show.line.text}" if show.line else "")
        imgui.end_child()
    if show.problem:
        explain(show.problem)
    text_at_right(show.verdict, _colour_of(show))
    (x, y), width, canvas = (
        imgui.get_cursor_screen_pos(),
        imgui.get_content_region_avail().x,
        imgui.get_window_draw_list(),
    )
    canvas.add_rect_filled((x, y), (x + width, y + 5), packed(RAISED))
    canvas.add_rect_filled((x, y), (x + show.share_done * width, y + 5), packed(_colour_of(show)))


def _colour_of(show: Watching) -> Colour:
    return RED if show.problem else GREEN if show.finished else BLUE


def _draw_lines(show: Watching) -> None:
    for line in show.neighbours(_BEFORE, _AFTER):
        is_current = line == show.line
        imgui.text_colored(_colour_of(show) if is_current else DIM, f"{'>' * is_current:1}{line.number:>3}")
        imgui.same_line(_NUMBER_WIDTH + 4)
        colour = _COMMENT if line.text.startswith("#") else TEXT if is_current else DIM
        paragraph(line.text[:_LONGEST_ROW], RED if is_current and show.problem else colour)


def _draw_offers(game: Game, show: Watching) -> None:
    imgui.dummy((0, 2))
    if choice("Replay it", True):
        game.ways.replay()
    imgui.same_line()
    if choice("Take over here", True):
        game.ways.take_over()
    imgui.same_line()
    if imgui.button("Run it again"):
        game.ways.watch(str(show.file))
    explain("The file is read afresh.")
