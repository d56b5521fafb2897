"""An overlay's legend."""

import itertools

from imgui_bundle import imgui

from render.overlays.overlay import Overlay, Reading
from render.overlays.scales import Classes, Ramp
from render.panels.frame import Corner, Frame
from render.panels.theme import (
    DIM,
    SMALL_SIZE,
    font,
    packed,
    paragraph,
    text_at_right,
)

_WIDTH = 264.0
_BAR_HEIGHT = 12.0


def draw_legend(overlay: Overlay, reading: Reading, frame: Frame) -> None:
    with frame.card("legend", Corner.BOTTOM_RIGHT, _WIDTH):
        with font("bold"):
            imgui.text(overlay.title)
        text_at_right(overlay.unit, DIM)
        with font(size=SMALL_SIZE - 1):
            if isinstance(overlay.scale, Ramp):
                _draw_ramp(overlay.scale)
            else:
                _draw_classes(overlay.scale)
            for remark in reading.remarks:
                paragraph(remark, DIM)
            if frame.target and (value := reading.at(frame.target)) is not None:
                imgui.text_colored(DIM, "Crosshair")
                text_at_right(overlay.scale.spell(value))


def _draw_ramp(ramp: Ramp) -> None:
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    canvas, step = imgui.get_window_draw_list(), width / (len(ramp.stops) - 1)
    for index, (low, high) in enumerate(itertools.pairwise(packed((*each, 1.0)) for each in ramp.colours)):
        x = left + index * step
        canvas.add_rect_filled_multi_color((x, top), (x + step, top + _BAR_HEIGHT), low, high, high, low)
    for index, label in enumerate(ramp.stops.values()):
        size = imgui.calc_text_size(label).x
        x = left + min(max(index * step - size / 2, 0), width - size)
        canvas.add_text((x, top + _BAR_HEIGHT + 2), imgui.get_color_u32(imgui.Col_.text), label)
    imgui.dummy((width, _BAR_HEIGHT + imgui.get_text_line_height() + 2))


def _draw_classes(classes: Classes) -> None:
    for name, colour in classes.colours.items():
        x, y = imgui.get_cursor_screen_pos()
        imgui.get_window_draw_list().add_rect_filled(
            (x, y + 1), (x + 18, y + 1 + _BAR_HEIGHT), packed((*colour, 1.0)), 2
        )
        imgui.dummy((20, _BAR_HEIGHT))
        imgui.same_line()
        imgui.text(name)
