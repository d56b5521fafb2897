"""The symbols of machines and fittings, and the words round every symbol."""

import math

from render.control_room.mimic.geometry import Point, Rect, Symbol
from render.control_room.mimic.readings import Mood, Status
from render.control_room.mimic.scheme import VESSELS, Kind, Unit
from render.control_room.mimic.sizes import LINE_HEIGHT, TEXT_SIZE, text_width
from render.panels.mimic.palette import GLOW, HOLLOW, MOODS, STEEL, WATER
from render.panels.mimic.pen import Pen, blend
from render.panels.mimic.vessels import draw_reactor, draw_vessel
from render.panels.theme import AMBER, DIM, RED, TEXT

_CAPTION = blend(DIM, TEXT, 0.4)
_BORON = (0.42, 0.28, 0.62, 1.0)
_LETTERS = {Kind.MOTOR: "M", Kind.DIESEL: "G"}


class _Glyph:
    """Draws round a symbol's place, with x the way that it faces."""

    def __init__(self, pen: Pen, symbol: Symbol, unit: Unit, status: Status) -> None:
        self.pen, self.symbol, self.unit, self.status = pen, symbol, unit, status
        self.edge = STEEL if status.mood is Mood.OFF else MOODS[status.mood]
        self.fill = HOLLOW if status.mood is Mood.OFF else blend(HOLLOW, self.edge, 0.3)

    def points(self, *offsets: Point) -> list[Point]:
        (x, y), facing = self.symbol.at, self.symbol.facing
        if self.unit.perched and self.unit.kind is not Kind.BREAK:
            return [(x + down, y - 17 - along) for along, down in offsets]
        return [(x + facing * along, y + down) for along, down in offsets]

    def pump(self) -> None:
        radius = self.symbol.body.width / 2 - 1
        self.pen.disc(self.symbol.at, radius, self.fill, self.edge)
        corners = (0.72, 0.0), (-0.4, 0.58), (-0.4, -0.58)
        self.pen.shape(self.points(*((radius * x, radius * y) for x, y in corners)), self.edge)

    def fan(self) -> None:
        self.pen.disc(self.symbol.at, 13, self.fill, self.edge)
        for blade in range(3):
            tips = (math.tau * blade / 3 + spread for spread in (-0.45, 0.45))
            self.pen.shape(self.points((0, 0), *((10.5 * math.cos(at), 10.5 * math.sin(at)) for at in tips)), self.edge)

    def valve(self) -> None:
        pen, kind = self.pen, self.unit.kind
        if self.unit.perched:
            pen.line(self.points((-17, 0), (12, 0)), STEEL, 2)
            pen.shape(self.points((11, -4), (17, 0), (11, 4)), self.edge)
        elif kind is Kind.CONTROL_VALVE:
            pen.line(self.points((0, 0), (0, -8)), self.edge)
            pen.shape(self.points((-6, -8), (-4, -11), (0, -12), (4, -11), (6, -8)), self.edge)
        elif kind is Kind.RELIEF:
            pen.line(self.points((0, 0), (0, -4), (-3, -6), (3, -8), (-3, -10), (3, -12)), self.edge, 1.2)
        fill = blend(
            HOLLOW, self.edge, 0.0 if self.status.mood is Mood.OFF else 0.3 + 0.7 * round(self.status.share or 0, 1)
        )
        length, half = (8, 5) if self.unit.perched else (10, 6.5)
        for end in (-length, length):
            pen.shape(self.points((0, 0), (end, -half), (end, half)), fill, self.edge)

    def check_valve(self) -> None:
        self.pen.shape(self.points((5, 0), (-6, -6), (-6, 6)), HOLLOW, STEEL)
        self.pen.line(self.points((6, -7), (6, 7)), STEEL, 2)

    def turbine(self) -> None:
        pen = self.pen
        pen.line(self.points((0, -14), (14, -14)), self.edge, 3)
        pen.shape(self.points((-28, -17), (5, -30), (5, 10), (-28, 4)), self.fill, self.edge)
        for x, top, bottom in ((-20, -16, 2), (-12, -19, 3), (-4, -22, 4)):
            pen.line(self.points((x, top), (x, bottom)), self.edge, 1.2)
        self._lettered(self.points((19, -14))[0], 9, "G")

    def heater(self) -> None:
        colour = blend(STEEL, GLOW, 1.0 if self.status.mood is Mood.ON else 0.0)
        self.pen.box(self.symbol.body, HOLLOW, 3)
        self.pen.frame(self.symbol.body, self.edge, 3)
        self.pen.line(self.points(*((x, 4 if x % 8 else -4) for x in range(-8, 12, 4))), colour)

    def supply(self) -> None:
        body, is_borated = self.symbol.body, self.unit.pieces[0].block.values.get("boron")
        self.pen.box(body, HOLLOW, 3)
        self.pen.box(body._replace(top=body.top + 6), _BORON if is_borated else blend(WATER, TEXT, 0.1), 3)
        self.pen.frame(body, STEEL, 3)

    def condenser(self) -> None:
        body = self.symbol.body
        self.pen.box(body, HOLLOW, 6)
        self.pen.box(body._replace(top=body.bottom - 12), WATER, 6)
        for y in range(round(body.top) + 9, round(body.bottom) - 15, 8):
            self.pen.bar(Rect(body.left + 9, y, body.right - 9, y), blend(WATER, TEXT, 0.3), 1.5)
        self.pen.frame(body, STEEL, 6, 2)

    def header(self) -> None:
        self.pen.box(self.symbol.body, blend(HOLLOW, STEEL, 0.3), 8)
        self.pen.frame(self.symbol.body, STEEL, 8, 2)

    def junction(self) -> None:
        self.pen.box(self.symbol.body.grown(1), STEEL, 2)

    def pipe(self) -> None:
        if self.unit.quantities:
            self.pen.disc(self.symbol.at, 4.5, HOLLOW, TEXT)

    def air(self) -> None:
        tip = 6 if self.unit.kind is Kind.AIR else -6
        self.pen.shape(self.points((tip, 0), (-tip / 2, -6), (-tip / 2, 6)), STEEL)

    def hole(self) -> None:
        if self.symbol.body.height > 2 * self.symbol.body.width:
            self.pen.box(self.symbol.body, blend(HOLLOW, RED, 0.3), 4)
        for spike in range(8):
            rays = ((6, -0.6), (12, 0.0), (6, 0.6))
            angles = ((reach, math.tau * spike / 8 + spread) for reach, spread in rays)
            self.pen.shape(self.points(*((reach * math.cos(at), reach * math.sin(at)) for reach, at in angles)), RED)
        self.pen.disc(self.symbol.at, 6, AMBER)

    def grid(self) -> None:
        for stroke in (
            ((-7, 11), (0, -11), (7, 11), (-4, 2), (4, 2), (-7, 11)),
            ((-9, -3), (9, -3)),
            ((-6, -7), (6, -7)),
        ):
            self.pen.line(self.points(*stroke), self.edge, 1.2)

    def machine(self) -> None:
        self._lettered(self.symbol.at, 10, _LETTERS[self.unit.kind])

    def battery(self) -> None:
        x, y = self.symbol.at
        self.pen.frame(Rect(x - 12, y - 7, x + 10, y + 7), self.edge, 2)
        self.pen.box(Rect(x + 10, y - 3, x + 12, y + 3), self.edge)
        self.pen.box(Rect(x - 9, y - 4, x - 9 + 16 * (self.status.share or 0.0), y + 4), self.edge)

    def containment(self) -> None:
        dome = ((10 * math.cos(math.pi * step / 6), -10 * math.sin(math.pi * step / 6)) for step in range(7))
        self.pen.shape(self.points((10, 10), *dome, (-10, 10)), HOLLOW, STEEL)

    def ground(self) -> None:
        self.pen.line(self.points((-12, 0), (-6, 0), (-4, -7), (0, 8), (3, -4), (5, 0), (12, 0)), STEEL, 1.2)

    def _lettered(self, middle: Point, radius: float, letter: str) -> None:
        self.pen.disc(middle, radius, self.fill, self.edge)
        self.pen.text(Rect(*middle, *middle).grown(radius), letter, self.edge, TEXT_SIZE, "bold")


_GLYPHS = {
    **dict.fromkeys((Kind.PUMP, Kind.FEED_PUMP), _Glyph.pump),
    **dict.fromkeys((Kind.VALVE, Kind.CONTROL_VALVE, Kind.RELIEF), _Glyph.valve),
    **dict.fromkeys((Kind.JUNCTION, Kind.CAP), _Glyph.junction),
    **dict.fromkeys(_LETTERS, _Glyph.machine),
    Kind.FAN: _Glyph.fan,
    Kind.CHECK_VALVE: _Glyph.check_valve,
    Kind.TURBINE: _Glyph.turbine,
    Kind.HEATER: _Glyph.heater,
    Kind.SUPPLY: _Glyph.supply,
    Kind.CONDENSER: _Glyph.condenser,
    Kind.HEADER: _Glyph.header,
    Kind.PIPE: _Glyph.pipe,
    Kind.AIR: _Glyph.air,
    Kind.INTAKE: _Glyph.air,
    Kind.BREAK: _Glyph.hole,
    Kind.GRID: _Glyph.grid,
    Kind.BATTERY: _Glyph.battery,
    Kind.CONTAINMENT: _Glyph.containment,
    Kind.GROUND: _Glyph.ground,
}


def draw_symbol(pen: Pen, symbol: Symbol, unit: Unit, status: Status, is_dry: bool) -> None:
    if unit.kind is Kind.REACTOR:
        draw_reactor(pen, symbol, status, is_dry)
    elif unit.kind in VESSELS:
        draw_vessel(pen, symbol, unit.kind, status)
    else:
        _GLYPHS[unit.kind](_Glyph(pen, symbol, unit, status))
    for row, words in enumerate(symbol.words):
        pen.text(_line_of(symbol.caption, row), words, _CAPTION, TEXT_SIZE)
    # A machine's colour already says whether it works, so its truth may take the place of its dial.
    for row, (name, text, mood) in enumerate(
        (status.truths or status.notes)[: round(symbol.notes.height / LINE_HEIGHT)]
    ):
        line, is_named = _line_of(symbol.notes, row), unit.kind is Kind.REACTOR
        pen.text(line, text, MOODS[mood], TEXT_SIZE, "plain" if mood is Mood.OFF else "bold", 1.0 if is_named else 0.5)
        if is_named and text_width(name + text) <= line.width:
            pen.text(line, name, DIM, TEXT_SIZE, align=0.0)


def _line_of(rect: Rect, row: int) -> Rect:
    return rect._replace(top=rect.top + row * LINE_HEIGHT, bottom=rect.top + (row + 1) * LINE_HEIGHT)
