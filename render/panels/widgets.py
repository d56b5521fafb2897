"""The few shapes that all panels share."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import imgui

from render.panels.theme import SMALL_SIZE, TEXT, WELL, Colour, Pair, font, packed

ValueT = TypeVar("ValueT")

_FLAGS = imgui.WindowFlags_
FIXED_WINDOW = _FLAGS.no_title_bar | _FLAGS.no_resize | _FLAGS.no_move | _FLAGS.no_focus_on_appearing | _FLAGS.no_nav
_TIP_WIDTH = 320.0


@contextmanager
def card(name: str, at: Pair, pivot: Pair, size: Pair = (0, 0), *, clickable: bool = False) -> Iterator[None]:
    """Open a box that fits its contents along each side given as zero. `pivot` is the share of it that lies at `at`."""
    imgui.set_next_window_pos(at, imgui.Cond_.always, pivot)
    imgui.set_next_window_size(size)
    if clickable:
        imgui.set_next_window_bg_alpha(1.0)
    imgui.begin(name, None, FIXED_WINDOW | _FLAGS.no_scrollbar | (0 if clickable else _FLAGS.no_inputs))
    yield
    imgui.end()


def paragraph(text: str, colour: Colour = TEXT, width: float = 0.0) -> None:
    """Write text that wraps at a width, or else at the edge of its box."""
    imgui.push_text_wrap_pos(width and imgui.get_cursor_pos_x() + width)
    imgui.text_colored(colour, text)
    imgui.pop_text_wrap_pos()


def text_at_right(text: str, colour: Colour = TEXT) -> None:
    """End the present line with some text."""
    imgui.same_line()
    spare = imgui.get_content_region_avail().x - imgui.calc_text_size(text).x
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(spare, 0))
    imgui.text_colored(colour, text)


def choice(label: str, chosen: bool, width: float = 0.0, height: float = 0.0) -> bool:
    """Draw a button that is lit while it is the chosen one of its row."""
    imgui.push_style_color(imgui.Col_.button, (0.17, 0.4, 0.68, 1.0) if chosen else WELL)
    clicked = imgui.button(label, (width, height))
    imgui.pop_style_color()
    return clicked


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
    if imgui.begin_combo(f"##{label}", unmarked(shown), imgui.ComboFlags_.height_large):
        for option, name in options.items():
            if imgui.selectable(unmarked(name), name == shown)[0]:
                picked = option
        imgui.end_combo()
    elif tip:
        explain(tip)
    return picked


def unmarked(text: str) -> str:
    """A label ends at `##`, which a name may hold. A space of no width keeps the two apart."""
    return re.sub("#(?=#)", "#\u200b", text)


def write(at: Pair, text: str, colour: Colour, pivot: Pair = (0.5, 0.5)) -> None:
    """Write at a place on the screen. `pivot` is the share of the text that lies there."""
    width, height = imgui.calc_text_size(text)
    corner = round(at[0] - pivot[0] * width), round(at[1] - pivot[1] * height)
    imgui.get_window_draw_list().add_text(corner, packed(colour), text)


def clipped(text: str, spare: float = 0.0) -> str:
    """Shorten a text to what is left of the line, less some spare width."""
    room, kept = imgui.get_content_region_avail().x - spare, text
    while len(kept) > 1 and (width := imgui.calc_text_size(kept + "…" * (kept != text)).x) > room:
        kept = kept[: max(int(len(kept) * room / width), 1)]
    return kept + "…" * (kept != text)
