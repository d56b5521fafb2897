"""The colours and the fonts of all panels."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from typing import TypeAlias

from imgui_bundle import imgui, implot

Colour: TypeAlias = tuple[float, float, float, float]
Pair: TypeAlias = tuple[float, float]

BACKGROUND: Colour = (0.075, 0.086, 0.106, 1.0)
CARD: Colour = (0.075, 0.086, 0.106, 0.9)
WELL: Colour = (0.125, 0.145, 0.18, 1.0)
RAISED: Colour = (0.2, 0.235, 0.29, 1.0)
TEXT: Colour = (0.92, 0.93, 0.95, 1.0)
DIM: Colour = (0.6, 0.65, 0.72, 1.0)
BLUE: Colour = (0.36, 0.68, 1.0, 1.0)
GREEN: Colour = (0.37, 0.86, 0.55, 1.0)
AMBER: Colour = (1.0, 0.75, 0.26, 1.0)
RED: Colour = (1.0, 0.45, 0.4, 1.0)
VIOLET: Colour = (0.76, 0.6, 1.0, 1.0)
"""Whatever no instrument shows."""
SCRAM: Colour = (0.8, 0.14, 0.12, 1.0)
CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)

TEXT_SIZE = 16.0
SMALL_SIZE = 15.0
MARGIN = 12.0

_FONT_FILES = {
    "plain": "Roboto/Roboto-Regular.ttf",
    "bold": "Roboto/Roboto-Bold.ttf",
    "fixed": "Inconsolata-Medium.ttf",
}


def font_file(face: str) -> str:
    return str(resources.files("imgui_bundle") / "assets/fonts" / _FONT_FILES[face])


def apply_theme() -> None:
    for face in _FONT_FILES:
        imgui.get_io().fonts.add_font_from_file_ttf(font_file(face), TEXT_SIZE)
    style, part = imgui.get_style(), imgui.Col_
    style.font_size_base = TEXT_SIZE
    style.window_rounding, style.frame_rounding, style.grab_rounding, style.window_border_size = 6, 3, 2, 0
    style.window_padding, style.item_spacing = imgui.ImVec2(MARGIN, 9), imgui.ImVec2(6, 5)
    style.frame_padding, style.window_min_size = imgui.ImVec2(8, 4), imgui.ImVec2(8, 8)
    lit = (0.27, 0.35, 0.47, 1.0)
    for colour, parts in (
        (TEXT, [part.text]),
        (DIM, [part.text_disabled]),
        (CARD, [part.window_bg]),
        (BACKGROUND, [part.popup_bg]),
        (WELL, [part.frame_bg, part.tab]),
        (RAISED, [part.button, part.frame_bg_hovered, part.frame_bg_active, part.separator, part.header]),
        (lit, [part.button_hovered, part.button_active, part.tab_hovered, part.tab_selected]),
        (BLUE, [part.slider_grab, part.slider_grab_active, part.check_mark]),
        (CLEAR, [part.scrollbar_bg]),
    ):
        for each in parts:
            style.set_color_(each, colour)
    plots, plot_part = implot.get_style(), implot.Col_
    plots.plot_padding, plots.plot_min_size = imgui.ImVec2(4, 6), imgui.ImVec2(50, 50)
    for plot_colour, each_part in (
        (CLEAR, plot_part.frame_bg),
        (CLEAR, plot_part.plot_bg),
        (RAISED, plot_part.plot_border),
        (DIM, plot_part.axis_text),
        ((0.6, 0.65, 0.72, 0.18), plot_part.axis_grid),
    ):
        plots.set_color_(each_part, plot_colour)


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], opacity


def packed(colour: Colour) -> int:
    return imgui.color_convert_float4_to_u32(colour)


@contextmanager
def font(face: str = "plain", size: float = TEXT_SIZE) -> Iterator[None]:
    imgui.push_font(imgui.get_io().fonts.fonts[list(_FONT_FILES).index(face)], size)
    yield
    imgui.pop_font()
