"""The page as a whole: annunciators over the diagram, and what the pointer does to that."""

import math

from imgui_bundle import imgui

from render.control_room.mimic.annunciators import Tile
from render.control_room.mimic.geometry import Rect
from render.control_room.mimic.mimic import MOST_UNITS, Mimic
from render.control_room.mimic.scheme import Circuit
from render.panels.mimic.annunciators import TilePanel
from render.panels.mimic.diagram import Diagram
from render.panels.mimic.faceplate import Faceplate, draw_tip, workable
from render.panels.mimic.palette import CIRCUITS
from render.panels.theme import AMBER, BLUE, DIM, SMALL_SIZE, TEXT, VIOLET, font, packed
from render.panels.widgets import paragraph, text_at_right
from render.play.desk import Desk
from render.play.game import Game

_REFRESH_S = 0.3
_KEY_HEIGHT = 15.0
_LEAST_HEIGHT_FOR_KEY = 440.0
_PAGE_STEP = 32
"""The page must grow or shrink by about this much before the diagram is shaped anew."""
_CIRCUIT_NAMES = {
    Circuit.HOT: "hot coolant",
    Circuit.COLD: "cold coolant",
    Circuit.STEAM: "steam",
    Circuit.WATER: "other water",
    Circuit.AIR: "air",
}


class MimicPage:
    def __init__(self, game: Game) -> None:
        self.mimic = Mimic(game.messages.show_busy)
        self.diagram: Diagram | None = None
        self.tiles: list[Tile] = []
        self._game = game
        self._tile_panel = TilePanel()
        self._faceplate: Faceplate | None = None
        self._read: object = None
        self._read_s = -math.inf
        self._flowed_s = 0.0

    def draw(self, desk: Desk) -> None:
        game, station, now_s = self._game, desk.station.name, imgui.get_time()
        view = game.box.view
        subject = station, game.room.show_truth, game.jumps, view.edits_version, view.alarms_version
        if is_due := subject != self._read or now_s - self._read_s > _REFRESH_S:
            self._read, self._read_s, self.tiles = subject, now_s, game.annunciators.board(station).tiles()
        if self._tile_panel.draw(self.tiles):
            game.annunciators.acknowledge(station)
            self._read = None
        (left, top), (width, height) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        has_key = height >= _LEAST_HEIGHT_FOR_KEY
        area = Rect(left, top, left + max(width, 1), top + max(height - _KEY_HEIGHT * has_key, 1))
        if is_due:
            page_width, page_height = (_PAGE_STEP * max(each // _PAGE_STEP, 1) for each in (area.width, area.height))
            self.mimic.refresh(game.box.view, desk, game.room.show_truth, (page_width, page_height))
            if self.mimic.drawing is not (self.diagram and self.diagram.drawing):
                self.diagram = Diagram(self.mimic.drawing) if self.mimic.drawing else None
        if self.diagram:
            self._draw_diagram(self.diagram, area, has_key)
        else:
            count = len(self.mimic.scheme.units)
            paragraph(f"This station has {count} parts to draw, and a mimic holds at most {MOST_UNITS}.", DIM)

    def _draw_diagram(self, diagram: Diagram, area: Rect, has_key: bool) -> None:
        io, mimic = imgui.get_io(), self.mimic
        is_clicked = imgui.invisible_button("diagram", (area.width, area.height))
        is_dragged = io.mouse_drag_max_distance_sqr[0] > io.mouse_drag_threshold**2
        self._flowed_s += 0.0 if self._game.pace.paused else io.delta_time
        diagram.draw(mimic, area, self._flowed_s)
        hovered = diagram.symbol_at((io.mouse_pos.x, io.mouse_pos.y)) if imgui.is_item_hovered() else None
        if is_clicked and not is_dragged:
            pieces = workable(mimic.scheme.units[hovered.unit]) if hovered else []
            self._faceplate = Faceplate(self._game, pieces[0]) if pieces else None
        chosen = self._faceplate.symbol_in(mimic) if self._faceplate else None
        self._point_out_lesson(diagram, area)
        if hovered and hovered is not chosen:
            diagram.outline(hovered, TEXT, area)
            draw_tip(mimic.scheme.units[hovered.unit], mimic.statuses[hovered.unit])
        if has_key:
            self._draw_key(area)
        if chosen and self._faceplate:
            diagram.outline(chosen, BLUE, area)
            self._faceplate = self._faceplate.draw(mimic, chosen, diagram.place_of(chosen), area)
        else:
            self._faceplate = None

    def _point_out_lesson(self, diagram: Diagram, area: Rect) -> None:
        tutor = self._game.tutor
        if tutor.attempt and tutor.shown and (step := tutor.attempt.step) and step.places:
            places = {self.mimic.markers.get(name) for name in step.places}
            for symbol in diagram.drawing.symbols:
                if any(piece.position in places for piece in self.mimic.scheme.units[symbol.unit].pieces):
                    diagram.outline(symbol, AMBER, area)

    def _draw_key(self, area: Rect) -> None:
        present, canvas = {line.circuit for line in self.mimic.scheme.lines}, imgui.get_window_draw_list()
        entries = [(name, CIRCUITS[circuit]) for circuit, name in _CIRCUIT_NAMES.items() if circuit in present]
        imgui.set_cursor_screen_pos((area.left, area.bottom + 1))
        with font(size=SMALL_SIZE - 2):
            for name, colour in entries + [("truth", VIOLET)] * self._game.room.show_truth:
                x, y = imgui.get_cursor_screen_pos()
                canvas.add_rect_filled((x, y + 5), (x + 16, y + 9), packed(colour))
                imgui.set_cursor_screen_pos((x + 21, y))
                imgui.text_colored(DIM, name)
                imgui.same_line(0, 14)
            imgui.dummy((0, 0))
            text_at_right("Click a machine to work it. The wheel zooms, and a drag moves.", DIM)
