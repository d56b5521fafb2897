"""An overlay's legend, whose title is also the way to choose another."""

import itertools

from imgui_bundle import imgui

from render.overlays.catalogue import OVERLAYS
from render.overlays.overlay import Detail, Overlay
from render.overlays.scales import Classes, Palette, Ramp
from render.panels.frame import Corner, Frame
from render.panels.theme import BLUE, DIM, SMALL_SIZE, TEXT, font, packed, paragraph, text_at_right
from render.play.game import Game
from render.play.seat import Mode

_WIDTH = 280.0
_CHOOSER_WIDTH = 142.0
_BAR_HEIGHT = 12.0


def draw_legend(game: Game, overlay: Overlay, detail: Detail | None, frame: Frame) -> None:
    reading = game.lens.reading
    with frame.card("legend", Corner.BOTTOM_RIGHT, _WIDTH, clickable=game.mode is Mode.POINT):
        with font(size=SMALL_SIZE - 1):
            if detail:
                _draw_detail(detail)
                imgui.separator()
            for remark in reading.remarks:
                paragraph(remark, TEXT if reading.is_empty else DIM)
            if not reading.is_empty:
                paragraph(_footnote(game, overlay), BLUE)
                _draw_scale(overlay.scale_for(reading))
        # The card grows upwards, so only its last line keeps still under the pointer.
        _draw_chooser(game, overlay)
        with font(size=SMALL_SIZE - 1):
            text_at_right("" if reading.is_empty else reading.unit or overlay.unit)


def _footnote(game: Game, overlay: Overlay) -> str:
    return "The model's truth, not a sensor's." + f" {game.keys.spell('cutaway')} cuts away." * overlay.lies_within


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
        with font("bold", SMALL_SIZE - 1):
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
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    canvas, step = imgui.get_window_draw_list(), width / (len(ramp.colours) - 1)
    for index, (low, high) in enumerate(itertools.pairwise(packed((*each, 1.0)) for each in ramp.colours)):
        x = left + index * step
        canvas.add_rect_filled_multi_color((x, top), (x + step, top + _BAR_HEIGHT), low, high, high, low)
    for index, label in enumerate(ramp.stops.values()):
        size = imgui.calc_text_size(label).x
        x = left + min(max(index * width / (len(ramp.stops) - 1) - size / 2, 0), width - size)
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
