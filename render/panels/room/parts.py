"""The few shapes of which the control room's pages are made."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import imgui, implot

from components.errors import BadInput
from render.panels.theme import DIM, RAISED, SMALL_SIZE, TEXT, WELL, Colour, Pair, font, packed, paragraph
from render.play.game import Game
from render.play.messages import Tone

ValueT = TypeVar("ValueT")

PLOT_FLAGS = implot.Flags_.canvas_only
FIXED_AXIS = implot.AxisFlags_.lock | implot.AxisFlags_.no_highlight | implot.AxisFlags_.no_side_switch
VIOLET: Colour = (0.76, 0.6, 1.0, 1.0)
"""Whatever no instrument shows."""
_TITLE_HEIGHT = 24.0
_TIP_WIDTH = 320.0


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


@contextmanager
def reporting(game: Game) -> Iterator[None]:
    """Show bad input as a command's refusal is shown."""
    try:
        yield
    except BadInput as error:
        game.messages.say(str(error), Tone.PROBLEM)


def explain(text: str) -> None:
    """Give the last item a tooltip that wraps."""
    if imgui.begin_item_tooltip():
        with font(size=SMALL_SIZE):
            paragraph(text, TEXT, _TIP_WIDTH)
        imgui.end_tooltip()


def pick(label: str, shown: str, options: Mapping[ValueT, str], width: float, tip: str = "") -> ValueT | None:
    """Draw a list that drops down, and return the option that has just been clicked."""
    picked = None
    imgui.set_next_item_width(width)
    if imgui.begin_combo(f"##{label}", _unmarked(shown), imgui.ComboFlags_.height_large):
        for option, name in options.items():
            if imgui.selectable(_unmarked(name), name == shown)[0]:
                picked = option
        imgui.end_combo()
    elif tip:
        explain(tip)
    return picked


def _unmarked(text: str) -> str:
    """A label ends at `##`, which a name may hold. A space of no width keeps the two apart."""
    return re.sub("#(?=#)", "#\u200b", text)


def offer_truth(game: Game, reason: str) -> None:
    paragraph(reason, DIM)
    game.room.show_truth |= imgui.small_button("Show the truth")


def write(at: Pair, text: str, colour: Colour, pivot: Pair = (0.5, 0.5)) -> None:
    """Write at a place on the screen. `pivot` is the share of the text that lies there."""
    width, height = imgui.calc_text_size(text)
    corner = round(at[0] - pivot[0] * width), round(at[1] - pivot[1] * height)
    imgui.get_window_draw_list().add_text(corner, packed(colour), text)


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], opacity
