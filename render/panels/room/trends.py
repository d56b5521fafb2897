"""The page of trends: a list of tags, and a strip chart for each that is chosen."""

import math

import numpy as np
from imgui_bundle import imgui

from components.clock import TICKS_PER_SECOND
from render.control_room.pens import Pen, Pens, matching
from render.panels.room.chart import SPANS, Curve, draw_chart, draw_time_axis, spell_age, trace_curve
from render.panels.room.parts import bay
from render.panels.theme import AMBER, BLUE, DIM, GREEN, TEXT, VIOLET, Colour, font
from render.panels.widgets import choice, explain, paragraph, text_at_right, unmarked
from render.play.desk import Desk
from render.play.game import Game

_LIST_WIDTH = 225.0
_INKS: tuple[Colour, ...] = (GREEN, BLUE, AMBER, (0.4, 0.88, 0.9, 1.0), (1.0, 0.6, 0.75, 1.0), (0.85, 0.88, 0.5, 1.0))
_AXIS_HEIGHT = 14.0
_LEAST_CHART_HEIGHT = 40.0


class TrendsPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._pens: dict[str, Pens] = {}
        self._query = ""
        self._span_s = 600
        self._cursor_s: float | None = None

    def draw(self, desk: Desk) -> None:
        if (pens := self._pens.get(desk.station.name)) is None or pens.desk is not desk:
            pens = self._pens[desk.station.name] = Pens(self._game.box, desk)
        with bay("Readings", (_LIST_WIDTH, 0)):
            self._draw_list(pens)
        imgui.same_line()
        with bay("Recorder"):
            self._draw_charts(pens)

    def _draw_list(self, pens: Pens) -> None:
        room, flags = self._game.room, imgui.InputTextFlags_.enter_returns_true
        imgui.set_next_item_width(-1)
        entered, self._query = imgui.input_text_with_hint(
            "##search tags", "Search, or type any tag", self._query, flags
        )
        explain("A tag at a place, such as temperature@3,64,5, is drawn when you press Enter.")
        choices = room.recent(pens.choices, room.show_truth, within_s=2.0)
        found = room.recent(self._search, pens, self._query, room.show_truth, within_s=2.0)
        if entered and self._query.strip():
            self._toggle(pens, found[0] if len(found) == 1 else self._query)
        chosen = {pen.tag for pen in pens.shown(room.show_truth)}
        imgui.begin_child("tags")
        if not found:
            paragraph("Nothing matches." + " Show truth adds many more." * (not room.show_truth), DIM)
        clipper = imgui.ListClipper()
        clipper.begin(len(found))
        while clipper.step():
            for tag in found[clipper.display_start : clipper.display_end]:
                imgui.push_style_color(imgui.Col_.text, VIOLET if pens.is_truth(tag) else TEXT)
                clicked = imgui.selectable(f"{unmarked(pens.short_name(tag))}##{unmarked(tag)}", tag in chosen)[0]
                imgui.pop_style_color()
                explain(f"{tag}\n{choices.get(tag, '')}")
                if clicked:
                    self._toggle(pens, tag)
        imgui.end_child()

    def _search(self, pens: Pens, query: str, truth: bool) -> list[str]:
        return matching(self._game.room.recent(pens.choices, truth, within_s=2.0), query)

    def _toggle(self, pens: Pens, tag: str) -> None:
        with self._game.messages.reporting():
            pens.toggle(tag, truth=self._game.room.show_truth)

    def _draw_charts(self, pens: Pens) -> None:
        game, hovered_s = self._game, None
        for span_s, label in SPANS.items():
            if choice(label, span_s == self._span_s, 58):
                self._span_s = span_s
            imgui.same_line(0, 2)
        imgui.align_text_to_frame_padding()
        imgui.dummy((0, 0))
        text_at_right("Point at a chart to read it" if self._cursor_s is None else spell_age(self._cursor_s), DIM)
        if not (shown := pens.shown(game.room.show_truth)):
            paragraph("Click a reading on the left to draw it.", DIM)
            return
        each = (imgui.get_content_region_avail().y - _AXIS_HEIGHT) // len(shown)
        height = max(each - imgui.get_text_line_height_with_spacing() - 5, _LEAST_CHART_HEIGHT)
        for pen, ink in zip(shown, _INKS, strict=False):
            imgui.push_id(pen.tag)
            colour = VIOLET if pens.is_truth(pen.tag) else ink
            curve, tick = game.room.recent(self._trace, pen, self._span_s, pen.logarithmic, within_s=0.1)
            self._draw_label(pens, pen, self._spell_reading(pen, curve, tick), colour)
            if (age_s := draw_chart(curve, tick, self._span_s, height, colour, self._cursor_s)) is not None:
                hovered_s = age_s
            imgui.pop_id()
        draw_time_axis(self._span_s)
        self._cursor_s = hovered_s

    def _trace(self, pen: Pen, span_s: int, logarithmic: bool) -> tuple[Curve, int]:
        return trace_curve(pen, self._game.box.tick, span_s), self._game.box.tick

    def _spell_reading(self, pen: Pen, curve: Curve, tick: int) -> str:
        """Give the latest reading, or the last one before the pointer."""
        if self._cursor_s is None:
            value = pen.trace.latest
        else:
            before = int(np.searchsorted(curve.ticks, tick - self._cursor_s * TICKS_PER_SECOND, "right"))
            value = float(curve.values[before - 1]) if before else math.nan
        return "no reading" if math.isnan(value) else pen.show(value)

    def _draw_label(self, pens: Pens, pen: Pen, reading: str, colour: Colour) -> None:
        imgui.text_colored(colour, pen.meter.name)
        imgui.same_line(0, 12)
        with font("bold", imgui.get_style().font_size_base):
            imgui.text(reading)
        imgui.same_line(imgui.get_cursor_start_pos().x + imgui.get_content_region_avail().x - 68)
        imgui.push_style_var_y(imgui.StyleVar_.frame_padding, 0)
        imgui.begin_disabled(bool(pen.trace.words))
        pen.logarithmic ^= choice("log", pen.logarithmic, 40)
        imgui.end_disabled()
        explain("Give each factor of ten the same height. Steady growth is then a straight line.")
        imgui.same_line(0, 2)
        if choice("×##remove", False, 26):
            self._toggle(pens, pen.tag)
        imgui.pop_style_var()
