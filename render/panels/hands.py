"""The tooltip on the block under the crosshair, and the hotbar."""

from imgui_bundle import imgui

from components.declare import Position
from render.panels.frame import Corner, Frame
from render.panels.theme import (
    AMBER,
    BLUE,
    DIM,
    MARGIN,
    SMALL_SIZE,
    TEXT,
    WELL,
    card,
    font,
    packed,
    paragraph,
)
from render.play.game import Game
from render.play.hands import main_setting
from render.play.tooltip import describe, title_of
from systems.building.stowage import holds_fuel

_SLOT = 46.0
_CARD_WIDTH = 290.0


def draw_tooltip(game: Game, frame: Frame, target: Position) -> None:
    tooltip = describe(game.box.view, target, game.show_detail)
    with frame.card("tooltip", Corner.TOP_RIGHT):
        corner = imgui.get_cursor_screen_pos()
        frame.icons.draw(tooltip.block, (corner.x, corner.y), 36)
        imgui.dummy((38, 36))
        imgui.same_line()
        imgui.begin_group()
        with font("bold"):
            imgui.text(title_of(tooltip.block))
        with font(size=SMALL_SIZE):
            imgui.text_colored(DIM, tooltip.place)
        imgui.end_group()
        column = max((imgui.calc_text_size(name).x for name, _ in tooltip.rows), default=0) + 2 * MARGIN
        for name, value in tooltip.rows:
            imgui.text_colored(DIM, name)
            imgui.same_line(column)
            imgui.text(value)
        for warning in tooltip.warnings:
            paragraph(warning, AMBER, _CARD_WIDTH)
        if game.show_detail:
            paragraph(tooltip.block.type.purpose, DIM, _CARD_WIDTH)
        if use := game.hands.use_of(target):
            imgui.text_colored(BLUE, f"Right click to {use[0]}")
        elif holds_fuel(tooltip.block) and not game.hotbar.bare:
            imgui.text_colored(BLUE, "0 frees your hands to take the fuel")
        if key := main_setting(tooltip.block):
            imgui.text_colored(BLUE, f"= to set its {key.replace('_', ' ')}")
        start = game.hands.wire_from
        if start not in (None, target) and tooltip.block.type.is_machine:
            imgui.text_colored(BLUE, "L to fix the wire here")
        elif start is None and tooltip.block.type.part in ("regulator", "sensor"):
            imgui.text_colored(BLUE, "L here, then on another, to link them")


def draw_hotbar(game: Game, frame: Frame) -> None:
    hotbar, area = game.hotbar, frame.area
    with card("hotbar", (area[0] / 2, area[1] - MARGIN), (0.5, 1), clickable=True), font(size=SMALL_SIZE):
        fuel = game.hands.carried()
        imgui.text(game.hands.held().text if not hotbar.bare else fuel.block if fuel else "free hands")
        canvas = imgui.get_window_draw_list()
        for slot, block in enumerate(hotbar.slots):
            if slot:
                imgui.same_line(0, 3)
            x, y = imgui.get_cursor_screen_pos()
            if imgui.invisible_button(f"slot {slot}", (_SLOT, _SLOT)):
                hotbar.select(slot)
            canvas.add_rect_filled((x, y), (x + _SLOT, y + _SLOT), packed(WELL), 3)
            if slot == hotbar.selected and not hotbar.bare:
                canvas.add_rect((x, y), (x + _SLOT, y + _SLOT), packed(TEXT), rounding=3, thickness=2)
            frame.icons.draw(block, (x + 6, y + 5), _SLOT - 10)
            canvas.add_text((x + 3, y + 1), packed(DIM), str(slot + 1))
