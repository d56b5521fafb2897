"""The reactor panel's page of plant instruments, each with its trend."""

import numpy as np
from imgui_bundle import imgui

from blocks.values import Value
from render.panels.theme import BLUE, CLEAR, DIM, SMALL_SIZE, font, packed
from render.play.axes import limits
from render.play.desk import Desk
from render.play.meters import POWER, Meter

_COLUMNS = 3
_GAP = 2.0
_HEIGHT = 44.0
_SPARK_HEIGHT = 12.0
_SPARK_POINTS = 40
"""Each segment is several triangles, which software GL feels."""


def draw_plant(desk: Desk, readings: list[tuple[Meter, Value]], tick: int) -> None:
    """A click on an instrument puts it on the large plot, and another click gives that back to power."""
    width = (imgui.get_content_region_avail().x - (_COLUMNS - 1) * _GAP) / _COLUMNS
    left, top = imgui.get_cursor_screen_pos()
    places = [
        (meter, value, left + index % _COLUMNS * (width + _GAP), top + index // _COLUMNS * (_HEIGHT + _GAP))
        for index, (meter, value) in enumerate(readings)
    ]
    canvas = imgui.get_window_draw_list()
    with font(size=SMALL_SIZE - 2):
        for meter, _, x, y in places:
            canvas.add_text((x, y), packed(BLUE if meter == desk.plotted else DIM), meter.name)
    with font("bold", 17):
        for meter, value, x, y in places:
            canvas.add_text((x, y + 13), imgui.get_color_u32(imgui.Col_.text), meter.show(value))
    imgui.push_style_color(imgui.Col_.frame_bg, CLEAR)
    imgui.push_style_color(imgui.Col_.plot_lines, BLUE)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
    for meter, _, x, y in places:
        imgui.set_cursor_screen_pos((x, y))
        if imgui.invisible_button(meter.tag, (width, _HEIGHT)):
            desk.plotted = POWER if meter == desk.plotted else meter
        imgui.set_cursor_screen_pos((x, y + _HEIGHT - _SPARK_HEIGHT - 2))
        _draw_spark(desk, meter, tick, width - 10)
    imgui.pop_style_var()
    imgui.pop_style_color(2)


def _draw_spark(desk: Desk, meter: Meter, tick: int, width: float) -> None:
    values = desk.trend.series(meter, tick)[1]
    low, high = limits(meter, values)
    shown = values[:: -(len(values) // _SPARK_POINTS + 1)][::-1].astype(np.float32)
    imgui.plot_lines(f"##{meter.tag} trend", shown, scale_min=low, scale_max=high, graph_size=(width, _SPARK_HEIGHT))
