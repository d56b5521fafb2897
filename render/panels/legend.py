"""An overlay's legend, whose title is also the way to choose another."""

import itertools

import numpy as np
from imgui_bundle import imgui

from render.overlays.catalogue import OVERLAYS
from render.overlays.overlay import Chart, Detail, Overlay
from render.overlays.scales import Classes, Palette, Ramp
from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, BLUE, DIM, SMALL_SIZE, TEXT, font, packed
from render.panels.widgets import paragraph, text_at_right
from render.play.game import Game
from render.play.seat import Mode

_WIDTH = 280.0
_CHOOSER_WIDTH = 142.0
_BAR_HEIGHT = 12.0
_CHART_SIDE = 72.0
_FONT_SIZE = SMALL_SIZE - 1


def draw_legend(game: Game, overlay: Overlay, detail: Detail | None, frame: Frame) -> None:
    reading, keys = game.lens.reading, game.keys
    scale = overlay.scale_for(reading)
    is_pointing = game.mode is Mode.POINT
    with frame.card("legend", Corner.BOTTOM_RIGHT, _WIDTH, clickable=is_pointing), font(size=_FONT_SIZE):
        if detail:
            _draw_detail(detail)
            imgui.separator()
        paragraph(overlay.summary, DIM)
        for remark in reading.remarks:
            paragraph(remark, AMBER if reading.is_empty else TEXT)
        if reading.charts:
            _draw_charts(reading.charts, scale)
        if not reading.is_empty:
            _draw_scale(scale)
        # The card grows upwards, so only its last lines keep still under the pointer.
        _draw_chooser(game, overlay)
        text_at_right("" if reading.is_empty else reading.unit or overlay.unit)
        imgui.text_colored(BLUE, "{next_overlay} next, {previous_overlay} back, {cutaway} cuts away".format_map(keys))


def _draw_chooser(game: Game, overlay: Overlay) -> None:
    imgui.set_next_item_width(_CHOOSER_WIDTH)
    with font("bold"):
        is_open = imgui.begin_combo("##overlay", overlay.title, imgui.ComboFlags_.height_largest)
    if is_open:
        for each in (*OVERLAYS, None):
            if imgui.selectable(each.title if each else "No overlay", each is overlay)[0]:
                game.lens.choose(each)
        imgui.end_combo()


def _draw_detail(detail: Detail) -> None:
    if detail.heading:
        with font("bold", _FONT_SIZE):
            imgui.text(detail.heading)
    for name, value in detail.rows:
        imgui.text_colored(DIM, name)
        text_at_right(value)


def _draw_scale(scale: Ramp | Classes) -> None:
    if isinstance(scale, Ramp):
        _draw_ramp(scale)
    elif not isinstance(scale, Palette):
        _draw_classes(scale)


def _draw_ramp(ramp: Ramp) -> None:
    """Draw a bar that leaves room at each end for half a label."""
    imgui.spacing()
    labels = list(ramp.stops.values())
    halves = [imgui.calc_text_size(label).x / 2 for label in labels]
    left, top = imgui.get_cursor_screen_pos()
    left, width = left + halves[0], imgui.get_content_region_avail().x - halves[0] - halves[-1]
    canvas, step = imgui.get_window_draw_list(), width / (len(ramp.colours) - 1)
    for index, (low, high) in enumerate(itertools.pairwise(packed((*each, 1.0)) for each in ramp.colours)):
        x = left + index * step
        canvas.add_rect_filled_multi_color((x, top), (x + step, top + _BAR_HEIGHT), low, high, high, low)
    for index, (label, half) in enumerate(zip(labels, halves, strict=True)):
        x = left + index * width / (len(labels) - 1) - half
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


def _draw_charts(charts: list[Chart], scale: Ramp | Classes) -> None:
    imgui.spacing()
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x / len(charts)
    canvas = imgui.get_window_draw_list()
    for index, chart in enumerate(charts):
        middle, inks = left + (index + 0.5) * width, scale.paint(chart.values).view("<u4")[..., 0]
        ys, xs = (np.linspace(0, _CHART_SIDE, count + 1).round() for count in inks.shape)
        tops, lefts = (ys + top).tolist(), (xs + round(middle - _CHART_SIDE / 2)).tolist()
        for (y, bottom), row in zip(itertools.pairwise(tops), inks.tolist(), strict=True):
            for (x, right), ink in zip(itertools.pairwise(lefts), row, strict=True):
                canvas.add_rect_filled((x, y), (right, bottom), ink)
        x = middle - imgui.calc_text_size(chart.caption).x / 2
        canvas.add_text((x, top + _CHART_SIDE + 2), packed(DIM), chart.caption)
    imgui.dummy((0, _CHART_SIDE + imgui.get_text_line_height() + 2))
