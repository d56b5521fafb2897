"""The blueprint browser, where the selection is also saved."""

from imgui_bundle import imgui

from components.errors import BadInput
from render.panels.frame import HOTBAR_HEIGHT, Frame
from render.panels.theme import AMBER, BLUE, DIM, GREEN, MARGIN, RAISED, RED, SMALL_SIZE, faded, font
from render.panels.widgets import card, choice, clipped, paragraph
from render.panels.workshop import draw_materials
from render.play.game import Game
from render.workshop.library import FORMATS, Entry, blueprints_folder, drawable
from render.workshop.saving import is_taken, path_for, save_box
from render.workshop.wand import size_of
from world.space import Box
from world.words import counted

_GREATEST_SIZE = (800.0, 560.0)
_TOP = 54.0
"""It leaves the status in sight."""
_LIST_SHARE = 0.42
_ROW_HEIGHT = 42.0
_FOOT_HEIGHT = 100.0
_BUTTON_WIDTH = 100.0
_FORMATS_WIDTH = 290.0
_MOST_MATERIALS = 200
_REFRESH_S = 1.0
_QUICKLY_READ_BYTES = 20_000
"""A larger file may take many frames to read, so it waits until it is chosen."""


class BlueprintBrowser:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._library = game.workshop.library
        self._search = self._chosen = self._name = ""
        self._suffix = next(iter(FORMATS))
        self._note = "", DIM
        self._asking = False
        """Whether to replace a file."""
        self._refreshed_s = 0.0
        self._must_scroll = False

    def draw(self, frame: Frame) -> None:
        room = frame.area[0] - 2 * MARGIN, frame.area[1] - _TOP - HOTBAR_HEIGHT - MARGIN
        size = min(_GREATEST_SIZE[0], room[0]), min(_GREATEST_SIZE[1], room[1])
        with card("blueprints", (frame.area[0] / 2, _TOP + room[1] / 2), (0.5, 0.5), size, clickable=True):
            if imgui.is_window_appearing():
                self._note, self._asking = ("", DIM), False
            if imgui.is_window_appearing() or imgui.get_time() - self._refreshed_s > _REFRESH_S:
                self._library.refresh()
                self._refreshed_s = imgui.get_time()
            with font("bold", 20):
                imgui.text("Blueprints")
            list_width = size[0] * _LIST_SHARE
            imgui.same_line(list_width + 2 * MARGIN)
            imgui.set_next_item_width(-1)
            self._search = imgui.input_text_with_hint("##search", "Search", self._search)[1]
            entries = self._library.search(self._search)
            chosen = next((each for each in entries if each.source == self._chosen), next(iter(entries), None))
            imgui.begin_child("list", (list_width, -_FOOT_HEIGHT))
            self._draw_list(entries, chosen)
            imgui.end_child()
            imgui.same_line(list_width + 2 * MARGIN)
            imgui.begin_child("chosen", (0, -_FOOT_HEIGHT))
            if chosen:
                self._draw_chosen(frame, chosen)
            imgui.end_child()
            imgui.separator()
            self._draw_foot()

    def _draw_list(self, entries: list[Entry], chosen: Entry | None) -> None:
        library, may_read = self._library, True
        if library.problem or not entries:
            paragraph(library.problem or "No blueprint matches.", RED if library.problem else DIM)
        if self._must_scroll and chosen:
            self._must_scroll = False
            imgui.set_scroll_y(max(entries.index(chosen) - 1, 0) * (_ROW_HEIGHT + imgui.get_style().item_spacing.y))
        for part in (imgui.Col_.header_hovered, imgui.Col_.header_active):
            imgui.push_style_color(part, faded(RAISED, 0.7))
        clipper = imgui.ListClipper()
        clipper.begin(len(entries))
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                entry, (x, y) = entries[index], imgui.get_cursor_pos()
                if may_read and entry.size_bytes <= _QUICKLY_READ_BYTES and not library.is_read(entry):
                    library.contents(entry)
                    may_read = False  # One a frame, and only those in sight.
                imgui.push_id(index)
                if imgui.selectable(f"##{entry.name.replace('#', '')}", entry is chosen, size=(0, _ROW_HEIGHT))[0]:
                    self._chosen = entry.source
                imgui.pop_id()
                self._draw_row(entry, x + 6, y + 2)
                imgui.set_cursor_pos((x, y))
                imgui.dummy((0, _ROW_HEIGHT))
        imgui.pop_style_color(2)

    def _draw_row(self, entry: Entry, x: float, y: float) -> None:
        imgui.set_cursor_pos((x, y))
        with font("bold"):
            imgui.text(clipped(entry.name))
        imgui.set_cursor_pos((x, y + _ROW_HEIGHT / 2 - 1))
        with font(size=SMALL_SIZE):
            if not self._library.is_read(entry):
                imgui.text_colored(DIM, f"{entry.kind}, {entry.size_bytes / 1000:,.0f} kB")
            elif (contents := self._library.contents(entry)).problem:
                cause = contents.problem.removeprefix("cannot read ").removeprefix(entry.name).lstrip(",: ")
                imgui.text_colored(RED, clipped(cause))
            else:
                imgui.text_colored(DIM, f"{entry.kind}, {' × '.join(map(str, contents.shape))}")

    def _draw_chosen(self, frame: Frame, entry: Entry) -> None:
        contents = self._library.contents(entry)
        imgui.spacing()
        with font("bold", 18):
            paragraph(entry.name)
        if contents.problem:
            paragraph(contents.problem, RED)
            return
        width, height, depth = contents.shape
        paragraph(f"{width} × {depth} of ground, {height} high, {counted(contents.materials.total(), 'block')}", DIM)
        if choice("Place", True, _BUTTON_WIDTH):
            try:
                self._game.workshop.place(entry)
            except BadInput as error:
                self._note = str(error), RED
        imgui.same_line(0, MARGIN)
        imgui.text_colored(DIM, "A ghost first, to build or to follow by hand")
        imgui.separator()
        imgui.begin_child("materials")
        with font(size=SMALL_SIZE):
            guide, materials = self._game.workshop.placement, contents.materials
            if guide and guide.pinned and guide.entry == entry and guide.ghost.difference:
                materials = guide.ghost.difference.materials
                paragraph(f"The guide still needs {counted(materials.total(), 'block')} in {guide.extent}.", BLUE)
            elif entry.description:
                paragraph(entry.description)
            draw_materials(self._game, frame, materials, _MOST_MATERIALS)
        imgui.end_child()

    def _draw_foot(self) -> None:
        game, folder = self._game, drawable(str(blueprints_folder()))
        if box := game.workshop.selection:
            self._draw_form(box)
        else:
            paragraph(f"To save a build of your own, select it with the wand ({game.keys.spell('wand')}).")
        with font(size=SMALL_SIZE):
            if box and self._asking:  # The button lies well away from Save, so that a double click cannot reach it.
                if imgui.small_button("Replace it"):
                    self._save(box, overwrite=True)
                imgui.same_line()
            elif not self._note[0]:
                if imgui.small_button("Copy the path"):
                    imgui.set_clipboard_text(folder)
                imgui.same_line()
            text, colour = self._note
            paragraph(text or f"Blueprints and Minecraft builds go in {folder}", colour)

    def _draw_form(self, box: Box) -> None:
        imgui.text(f"Save the selection, {size_of(box)}")
        imgui.set_next_item_width(imgui.get_content_region_avail().x - _FORMATS_WIDTH - _BUTTON_WIDTH)
        changed, self._name = imgui.input_text_with_hint("##name", "Name", self._name)
        entered = imgui.is_item_deactivated() and any(
            map(imgui.is_key_pressed, (imgui.Key.enter, imgui.Key.keypad_enter))
        )
        if changed:
            self._asking, self._note = False, ("", DIM)
        for suffix, kind in FORMATS.items():
            imgui.same_line()
            if choice(suffix, suffix == self._suffix):
                self._suffix, self._asking, self._note = suffix, False, (kind, DIM)
        imgui.same_line(0, MARGIN)
        if imgui.button("Save", (-1, 0)) or entered:
            self._save(box, overwrite=False)

    def _save(self, box: Box, *, overwrite: bool) -> None:
        self._asking = False
        try:
            if is_taken(path := path_for(self._name, self._suffix)) and not overwrite:
                self._asking, self._note = True, (f"{path.name} exists already. A copy of it will be kept.", AMBER)
                return
            saved = save_box(self._game, box, path, overwrite=overwrite)
        except BadInput as error:
            self._note = drawable(str(error)), RED
            return
        self._note = self._game.messages.all[-1].text, GREEN if saved else RED
        if saved:
            self._library.refresh()
            self._chosen, self._search, self._must_scroll = str(path), "", True
