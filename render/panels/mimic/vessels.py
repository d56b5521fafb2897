"""The symbols of what holds fluid: the reactor, and vessels with their levels and tubes."""

from itertools import pairwise

from imgui_bundle import imgui

from render.control_room.mimic.geometry import Point, Rect, Symbol, span
from render.control_room.mimic.readings import Status
from render.control_room.mimic.scheme import Circuit, Kind
from render.panels.mimic.palette import CIRCUITS, GLOW, HOLLOW, STEEL, WATER
from render.panels.mimic.pen import Pen, blend
from render.panels.theme import BACKGROUND, RAISED, TEXT, Colour

_ROUNDINGS = {Kind.TANK: 7.0, Kind.COOLER: 7.0, Kind.ACCUMULATOR: 14.0}
_DOME = 20.0
_MOST_RODS = 6
_TOP, _BOTTOM = imgui.ImDrawFlags_.round_top.value, imgui.ImDrawFlags_.round_bottom.value
_HOT, _COLD = CIRCUITS[Circuit.HOT], CIRCUITS[Circuit.COLD]


def draw_reactor(pen: Pen, symbol: Symbol, status: Status, is_dry: bool) -> None:
    """Rods hang through its head, and its fuel glows with the power."""
    x, body = symbol.at[0], symbol.body
    shell = body._replace(top=body.top + 34 * bool(status.rods))
    core = Rect(shell.left + 11, body.top + 84, shell.right - 11, shell.bottom - 50)
    rounding = 4.0 if is_dry else 30.0
    pen.box(shell, RAISED if is_dry else blend(HOLLOW, WATER, 0.5), rounding)
    if not is_dry:
        pen.box(shell._replace(bottom=core.top - 5), blend(HOLLOW, _HOT, 0.3), rounding, _TOP)
        pen.box(shell._replace(top=core.bottom + 5), blend(HOLLOW, _COLD, 0.35), rounding, _BOTTOM)
    pen.frame(shell, STEEL, rounding, 2.0)
    rods = status.rods[:_MOST_RODS]
    columns = max(len(rods), 4) + 1
    pitch = core.width / (2 * columns - 1)
    fuel = blend((0.42, 0.38, 0.3, 1.0), GLOW, round(min(max(status.share or 0.0, 0.0), 1.0) ** 0.5, 1))
    pen.box(core.grown(2), BACKGROUND, 2)
    for column in range(columns):
        pen.box(core._replace(left=core.left + 2 * column * pitch, right=core.left + (2 * column + 1) * pitch), fuel)
    first = (columns - 1 - len(rods)) // 2
    for column, insertion in enumerate(rods, first):
        across, tip = core.left + (2 * column + 1.5) * pitch, core.top + insertion * core.height
        pen.bar(Rect(across, body.top + 10, across, tip - core.height), STEEL, 1.5)
        pen.bar(Rect(across, tip - core.height + 2, across, tip - 2), TEXT, 4)
    if rods:
        pen.box(Rect(x - core.width / 2, body.top + 1, x + core.width / 2, body.top + 11), STEEL, 2)


def draw_vessel(pen: Pen, symbol: Symbol, kind: Kind, status: Status) -> None:
    """One whose level nothing measures is tinted all over, so that it looks neither full nor empty."""
    body, rounding = symbol.body, _ROUNDINGS.get(kind, _DOME)
    pen.box(body, blend(HOLLOW, WATER, 0.3) if status.share is None else HOLLOW, rounding)
    if status.share is not None:
        _draw_water(pen, body, rounding, min(max(status.share, 0.0), 1.0))
    for walls in symbol.coils:
        _draw_coil(pen, body, walls)
    pen.frame(body, STEEL, rounding, 2.0)


def _draw_water(pen: Pen, body: Rect, rounding: float, level: float) -> None:
    surface = body.bottom - level * body.height
    steps = (body.top + rounding * share for share in (0.0, 0.1, 0.3, 0.6, 1.0))
    levels = sorted({surface, *(y for step in steps for y in (step, body.bottom + body.top - step) if y > surface)})

    def inset(y: float) -> float:
        depth = max(rounding - min(y - body.top, body.bottom - y), 0.0)
        return float(rounding - max(rounding**2 - depth**2, 0.0) ** 0.5)

    if len(levels) > 1:
        right = [(body.right - inset(y), y) for y in levels]
        left = [(body.left + inset(y), y) for y in levels[::-1]]
        pen.shape([left[-1], *right, *left[:-1]], WATER)


def _draw_coil(pen: Pen, body: Rect, walls: tuple[Point, ...]) -> None:
    """Wind tubes from the highest pipe to the lowest, cooling as they go."""
    first, *between, last = sorted(walls, key=lambda wall: wall[1]) if len(walls) > 1 else walls * 2
    top, bottom = first[1], max(last[1], first[1] + 8)
    inner = body.left + 14, body.right - 14
    near, far = inner if first[0] < body.middle[0] else inner[::-1]
    turns = 2 * max(round((bottom - top) / 16), 1) - (first[0] == last[0])
    points = [first]
    for turn in range(turns):
        x = near if turn % 2 else far
        points += [(x, top + (bottom - top) * step / turns) for step in (turn, turn + 1)]
    for at, (start, end) in enumerate(pairwise([*points, (points[-1][0], last[1]), last])):
        _draw_tube(pen, start, end, blend(_HOT, _COLD, at / len(points)))
    for wall in between:
        _draw_tube(pen, wall, (body.middle[0], wall[1]), blend(_HOT, _COLD, 0.5))


def _draw_tube(pen: Pen, start: Point, end: Point, colour: Colour) -> None:
    pen.bar(span(start, end), colour, 2.0)
