"""The rows of which the menu's pages are made."""

from collections.abc import Mapping
from typing import TypeVar

from imgui_bundle import imgui

from render.panels.theme import DIM, SMALL_SIZE, font
from render.panels.widgets import choice, paragraph

ValueT = TypeVar("ValueT")

LABEL_WIDTH = 140.0
FIELD_WIDTH = 372.0


def begin_row(label: str) -> None:
    imgui.dummy((0, 4))
    imgui.align_text_to_frame_padding()
    imgui.text(label)
    imgui.same_line(LABEL_WIDTH)
    imgui.set_next_item_width(FIELD_WIDTH)


def remark(text: str, indent: float = LABEL_WIDTH) -> None:
    imgui.set_cursor_pos_x(indent)
    with font(size=SMALL_SIZE):
        paragraph(text, DIM)


def heading(text: str) -> None:
    imgui.dummy((0, 6))
    with font("bold", SMALL_SIZE):
        imgui.text_colored(DIM, text.upper())


def choose(label: str, options: Mapping[ValueT, str], value: ValueT) -> ValueT:
    """Draw a row of buttons, one for each option with its name, and return the one that is now chosen."""
    begin_row(label)
    for index, (option, name) in enumerate(options.items()):
        if index:
            imgui.same_line(0, 3)
        if choice(name, option == value, (FIELD_WIDTH + 3) / len(options) - 3):
            value = option
    return value
