"""Every block, by group or by a search. A click puts one in the hotbar."""

from imgui_bundle import imgui

from blocks.catalogue import Block, Catalogue
from render.panels.frame import HOTBAR_HEIGHT, Frame
from render.panels.icons import Icons
from render.panels.theme import BLUE, DIM, MARGIN, SMALL_SIZE, TEXT, font, packed
from render.panels.widgets import card, choice, clipped, paragraph, text_at_right
from render.play.game import Game
from render.play.inventory import GROUPS, purpose_of, search
from render.play.properties import properties_of
from render.play.quantities import written
from render.play.tooltip import chosen_for, title_of

_SIZE = 856.0, 604.0
_ABOUT_WIDTH = 270.0
_CELL = 37.0
_GAP = 3.0
_ROW_HEIGHT = 40.0
_MOST_PROPERTIES = 6


class InventoryPanel:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._query = self._group = ""
        self._shown: Block | None = None
        """The block that is described, which Enter takes."""
        self._wants_keys = False

    def draw(self, frame: Frame) -> None:
        game, (width, height) = self._game, frame.area
        size = min(_SIZE[0], width - 2 * MARGIN), min(_SIZE[1], height - HOTBAR_HEIGHT - 2 * MARGIN)
        with card("inventory", (width / 2, (height - HOTBAR_HEIGHT) / 2), (0.5, 0.5), size, clickable=True):
            if imgui.is_window_appearing():
                self._query, self._group, self._shown, self._wants_keys = "", "", game.hotbar.held, True
            before, is_entered = (self._query, self._group), self._draw_search()
            catalogue = game.box.view.catalogue
            blocks = [each for each in search(catalogue, self._query) if self._group in ("", each.type.group)]
            is_new = before != (self._query, self._group)
            if is_new or (self._shown and self._shown.name not in catalogue.types):
                self._shown = next(iter(blocks), None)
            is_stepped = self._step(blocks)
            foot = imgui.get_text_line_height_with_spacing() + 2
            imgui.begin_child("blocks", (-_ABOUT_WIDTH - MARGIN, -foot))
            if is_new:
                imgui.set_scroll_y(0)
            if not blocks:
                paragraph("No block has those words in its name or its purpose.", DIM)
            elif self._query.strip() or self._group:
                self._draw_rows(blocks, frame.icons, is_stepped)
            else:
                self._draw_grid(blocks, frame.icons)
            imgui.end_child()
            imgui.same_line(0, MARGIN)
            imgui.begin_child("about", (0, -foot))
            if self._shown:
                _draw_about(catalogue, self._shown, frame.icons)
            imgui.end_child()
            self._draw_foot()
        if is_entered and self._shown:
            game.hotbar.hold(self._shown)
            game.close_sheet()

    def _draw_search(self) -> bool:
        """Say whether Enter was pressed in the field."""
        with font("bold", 20):
            imgui.text("Inventory")
        imgui.same_line(0, MARGIN)
        imgui.set_next_item_width(-1)
        if self._wants_keys:
            imgui.set_keyboard_focus_here()
        hint, old = "Type a name or a purpose, such as pump or steam", self._query
        _, self._query = imgui.input_text_with_hint("##search", hint, self._query)
        enter = imgui.is_key_pressed(imgui.Key.enter) or imgui.is_key_pressed(imgui.Key.keypad_enter)
        self._wants_keys = enter and self._shown is None
        if self._query != old:  # A search covers everything, until a group is chosen from what it has found.
            self._group = ""
        for index, group in enumerate(("", *GROUPS)):
            if index:
                imgui.same_line(0, _GAP)
            if choice(group.capitalize() or "All", group == self._group):
                self._group, self._wants_keys = group, True
        imgui.spacing()
        return enter

    def _step(self, blocks: list[Block]) -> bool:
        """Follow the arrow keys, and say whether they have moved."""
        step = imgui.is_key_pressed(imgui.Key.down_arrow) - imgui.is_key_pressed(imgui.Key.up_arrow)
        if step and blocks:
            self._shown = blocks[(blocks.index(self._shown) + step) % len(blocks) if self._shown in blocks else 0]
        return bool(step)

    def _offer(self, block: Block, size: tuple[float, float]) -> None:
        """A pointer that merely rests where a search has put a row does not choose it."""
        if choice(f"##{block.text}", block == self._shown, size[0], size[1]):
            self._game.hotbar.put(block)
            self._shown = block
        if imgui.is_item_hovered() and any(imgui.get_io().mouse_delta):
            self._shown = block

    def _draw_grid(self, blocks: list[Block], icons: Icons) -> None:
        columns = max(int((imgui.get_content_region_avail().x + _GAP) // (_CELL + _GAP)), 1)
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (_GAP, _GAP))
        for group in dict.fromkeys(block.type.group for block in blocks):
            with font(size=SMALL_SIZE - 2):
                imgui.text_colored(DIM, group.upper())
            for index, block in enumerate(block for block in blocks if block.type.group == group):
                if index % columns:
                    imgui.same_line()
                x, y = imgui.get_cursor_screen_pos()
                self._offer(block, (_CELL, _CELL))
                icons.draw(block, (x + 3, y + 3), _CELL - 6)
        imgui.pop_style_var()

    def _draw_rows(self, blocks: list[Block], icons: Icons, follow: bool) -> None:
        canvas, width = imgui.get_window_draw_list(), imgui.get_content_region_avail().x
        for block in blocks:
            x, y = imgui.get_cursor_screen_pos()
            self._offer(block, (width, _ROW_HEIGHT))
            if follow and block == self._shown:
                imgui.set_scroll_here_y()
            if imgui.is_item_visible():
                icons.draw(block, (x + 4, y + 4), _ROW_HEIGHT - 8)
                left, title = x + _ROW_HEIGHT + 4, title_of(block)
                canvas.add_text((left, y + 3), packed(TEXT), title)
                ink = packed(TEXT if block == self._shown else DIM)
                canvas.add_text((left + imgui.calc_text_size(title).x + 8, y + 3), ink, _variant_of(block))
                with font(size=SMALL_SIZE - 1):
                    purpose = clipped(purpose_of(self._game.box.view.catalogue, block), left - x + 6)
                    canvas.add_text((left, y + 22), ink, purpose)

    def _draw_foot(self) -> None:
        game = self._game
        with font(size=SMALL_SIZE):
            imgui.text_colored(
                DIM, f"A click puts a block in slot {game.hotbar.selected + 1}. Enter takes it and closes."
            )
            text_at_right("Esc closes" if imgui.get_io().want_text_input else f"{game.keys['inventory']} closes", DIM)


def _variant_of(block: Block) -> str:
    return f"({chosen_for(block)})" if block.text != block.name else ""


def _draw_about(catalogue: Catalogue, block: Block, icons: Icons) -> None:
    x, y = imgui.get_cursor_screen_pos()
    icons.draw(block, (x, y), 44)
    imgui.dummy((46, 44))
    imgui.same_line()
    imgui.begin_group()
    with font("bold", 18):
        paragraph(title_of(block))
    with font(size=SMALL_SIZE - 1):
        paragraph(block.text, DIM)
    imgui.end_group()
    paragraph(" ".join(dict.fromkeys((block.type.purpose, purpose_of(catalogue, block)))))
    keys = properties_of(block)
    with font(size=SMALL_SIZE - 1):
        for key in keys[:_MOST_PROPERTIES]:
            declared = block.type.properties[key]
            imgui.separator()
            imgui.text(key.replace("_", " ").capitalize())
            value = written(block.values[key], declared.unit) if key in block.values else "not set"
            text_at_right(value.replace("_", " "), BLUE)
            paragraph(declared.summary, DIM)
        if more := keys[_MOST_PROPERTIES:]:
            imgui.separator()
            paragraph(f"It has {len(more)} more.", DIM)
