"""Every block, by group. A click puts one in the hotbar."""

from imgui_bundle import imgui

from render.panels.frame import HOTBAR_HEIGHT, Frame
from render.panels.theme import DIM, SMALL_SIZE, card, font, paragraph
from render.play.game import Game
from render.play.hotbar import stock
from render.play.tooltip import title_of

_CELL = 40.0
_COLUMNS = 13
_LABEL_WIDTH = 100.0
_WIDTH = _LABEL_WIDTH + _COLUMNS * (_CELL + 3)
_ABOUT_AND_HEADING = 150.0
_GROUPS = ("core", "plumbing", "control", "instruments", "building", "terrain")


def draw_inventory(game: Game, frame: Frame) -> None:
    icons, area = frame.icons, frame.area
    blocks, hovered = stock(game.box.view.catalogue), game.hotbar.held
    with card("inventory", (area[0] / 2, (area[1] - HOTBAR_HEIGHT) / 2), (0.5, 0.5), clickable=True):
        with font("bold", 20):
            imgui.text("Inventory")
        imgui.text_colored(DIM, f"Click a block to put it in slot {game.hotbar.selected + 1}. E closes.")
        imgui.spacing()
        room = max(area[1] - HOTBAR_HEIGHT - _ABOUT_AND_HEADING, _CELL)  # Packs can add more than fits, so it scrolls.
        imgui.set_next_window_size_constraints((0, 0), (area[0], room))
        imgui.begin_child("blocks", (_WIDTH + imgui.get_style().scrollbar_size, 0), imgui.ChildFlags_.auto_resize_y)
        for group in sorted(dict.fromkeys(block.type.group for block in blocks), key=_GROUPS.index):
            with font(size=SMALL_SIZE):
                imgui.text_colored(DIM, group.upper())
            imgui.same_line()
            for index, block in enumerate(block for block in blocks if block.type.group == group):
                if index % _COLUMNS:
                    imgui.same_line(0, 3)
                else:
                    imgui.set_cursor_pos_x(_LABEL_WIDTH)
                x, y = imgui.get_cursor_screen_pos()
                if imgui.button(f"##{block.text}", (_CELL, _CELL)):
                    game.hotbar.put(block)
                if imgui.is_item_hovered():
                    hovered = block
                icons.draw(block, (x + 3, y + 3), _CELL - 6)
        imgui.end_child()
        imgui.separator()
        imgui.begin_child("about", (_WIDTH, 56))
        with font("bold"):
            imgui.text(title_of(hovered))
        imgui.same_line(0, 10)
        imgui.text_colored(DIM, hovered.text)
        paragraph(hovered.type.purpose)
        imgui.end_child()
