"""The diagram in its part of the page: fitted, zoomed and dragged."""

from imgui_bundle import imgui

from render.control_room.mimic.geometry import Drawing, Point, Rect, Symbol, around
from render.control_room.mimic.mimic import Mimic
from render.control_room.mimic.scheme import Circuit, Kind
from render.panels.mimic.pen import Pen
from render.panels.mimic.pipes import Stream, draw_marks, draw_pipes
from render.panels.mimic.symbols import draw_symbol
from render.panels.theme import Colour, packed

_LARGEST_FIT = 1.5
_LARGEST_SCALE = 3.0
_ZOOM_STEP = 1.2


class Diagram:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._bounds = drawing.bounds.grown(4)
        self._reaches = [around(symbol.rects).grown(1) for symbol in drawing.symbols]
        self._zoom, self._middle = 1.0, self._bounds.middle
        self._pipes, self._symbols, self._streams = Pen(), Pen(), list[Stream]()
        self._recorded: object = None
        self._statuses: object = None

    def draw(self, mimic: Mimic, area: Rect, seconds: float) -> None:
        """Follow the wheel and a drag on the last item, which covers the area."""
        origin, scale = self._follow_pointer(area)
        if (origin, scale, area) != self._recorded or mimic.statuses is not self._statuses:
            self._recorded, self._statuses = (origin, scale, area), mimic.statuses
            self._record(mimic, origin, scale, area)
        imgui.push_clip_rect(area[:2], area[2:], True)
        self._pipes.play()
        draw_marks(self._streams, scale, seconds)
        self._symbols.play()
        imgui.pop_clip_rect()

    def place_of(self, symbol: Symbol) -> Rect:
        """Return where a symbol and its words are in the window."""
        reach = around(symbol.rects).grown(2)
        low, high = self._symbols.pixel(*reach[:2]), self._symbols.pixel(*reach[2:])
        return Rect(low.x, low.y, high.x, high.y)

    def symbol_at(self, pointer: Point) -> Symbol | None:
        pen = self._symbols
        point = (pointer[0] - pen.origin[0]) / pen.scale, (pointer[1] - pen.origin[1]) / pen.scale
        near = [symbol for symbol, reach in zip(self.drawing.symbols, self._reaches, strict=True) if reach.holds(point)]
        return min(near, key=lambda symbol: (not symbol.body.holds(point), symbol.body.width), default=None)

    def outline(self, symbol: Symbol, colour: Colour, area: Rect) -> None:
        place = self.place_of(symbol)
        imgui.push_clip_rect(area[:2], area[2:], True)
        imgui.get_window_draw_list().add_rect(place[:2], place[2:], packed(colour), 5.0, 1.5)
        imgui.pop_clip_rect()

    def _follow_pointer(self, area: Rect) -> tuple[Point, float]:
        io, bounds, (x, y) = imgui.get_io(), self._bounds, self._middle
        fitted = min(area.width / bounds.width, area.height / bounds.height, _LARGEST_FIT)
        scale = fitted * self._zoom
        if imgui.is_item_hovered() and io.mouse_wheel:
            self._zoom = min(max(self._zoom * _ZOOM_STEP**io.mouse_wheel, 1.0), _LARGEST_SCALE / fitted)
            shrink, scale = 1 / scale - 1 / (fitted * self._zoom), fitted * self._zoom
            x, y = x + (io.mouse_pos.x - area.middle[0]) * shrink, y + (io.mouse_pos.y - area.middle[1]) * shrink
        if imgui.is_item_active():
            x, y = x - io.mouse_delta.x / scale, y - io.mouse_delta.y / scale
        spare_x, spare_y = (
            max(bounds.width - area.width / scale, 0) / 2,
            max(bounds.height - area.height / scale, 0) / 2,
        )
        x = min(max(x, bounds.middle[0] - spare_x), bounds.middle[0] + spare_x)
        y = min(max(y, bounds.middle[1] - spare_y), bounds.middle[1] + spare_y)
        self._middle = x, y
        return (round(area.middle[0] - x * scale), round(area.middle[1] - y * scale)), scale

    def _record(self, mimic: Mimic, origin: Point, scale: float, area: Rect) -> None:
        scheme = mimic.scheme
        self._pipes, self._symbols = Pen(origin, scale), Pen(origin, scale)
        self._streams = draw_pipes(self._pipes, scheme, self.drawing, mimic.flows_kg_s)
        in_view = Rect(*(each / scale for each in area.moved(-origin[0], -origin[1])))
        is_dry = any(
            line.circuit is Circuit.AIR and scheme.units[line.start.unit].kind is Kind.REACTOR for line in scheme.lines
        )
        for symbol, reach in zip(self.drawing.symbols, self._reaches, strict=True):
            if reach.meets(in_view):
                draw_symbol(self._symbols, symbol, scheme.units[symbol.unit], mimic.statuses[symbol.unit], is_dry)
