"""The few shapes of which the control room's pages are made."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui, implot

from render.panels.theme import DIM, RAISED, SMALL_SIZE, WELL, Pair, font, packed
from render.panels.widgets import paragraph
from render.play.game import Game

PLOT_FLAGS = implot.Flags_.canvas_only
FIXED_AXIS = implot.AxisFlags_.lock | implot.AxisFlags_.no_highlight | implot.AxisFlags_.no_side_switch
_TITLE_HEIGHT = 24.0


@contextmanager
def bay(title: str, size: Pair = (0, 0)) -> Iterator[None]:
    """Open a framed part of the page. Only its title has a ground: filling pixels is slow on software GL."""
    imgui.begin_child(title, size)
    (x, y), (width, height), canvas = imgui.get_window_pos(), imgui.get_window_size(), imgui.get_window_draw_list()
    canvas.add_rect_filled((x, y), (x + width, y + _TITLE_HEIGHT), packed(WELL))
    canvas.add_rect((x, y), (x + width, y + height), packed(RAISED))
    imgui.set_cursor_pos((9, 5))
    with font("bold", SMALL_SIZE - 1):
        imgui.text_colored(DIM, title.upper())
    imgui.set_cursor_pos((0, _TITLE_HEIGHT))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (9, 7))
    imgui.begin_child("inside", (0, 0), imgui.ChildFlags_.always_use_window_padding)
    imgui.pop_style_var()
    with font(size=SMALL_SIZE):
        yield
    imgui.end_child()
    imgui.end_child()


def offer_truth(game: Game, reason: str) -> None:
    paragraph(reason, DIM)
    game.room.show_truth |= imgui.small_button("Show the truth")
