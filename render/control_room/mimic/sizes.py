"""How much room each unit needs for its body, its caption and its readings."""

from typing import NamedTuple

from components.sensors import Quantity
from render.control_room.mimic.geometry import Rect, Symbol
from render.control_room.mimic.scheme import VESSELS, Kind, Unit
from scrambox.text import shortened

TEXT_SIZE = 13.0
LINE_HEIGHT = 13.0
FIGURE_WIDTH = 58.0
"""Enough for a reading such as 15.50 MPa."""
TRUTHS = 3
"""The lines that a vessel keeps for its pressure, temperature and level."""
MOST_LETTERS = 26


class _Size(NamedTuple):
    width: float
    above: float
    below: float
    """These two are measured from the pipe."""
    notes: int = 0
    notes_width: float = FIGURE_WIDTH


_SIZES = {
    Kind.REACTOR: _Size(80, 112, 88, 0, 88),
    Kind.BOILER: _Size(64, 68, 68),
    Kind.COOLER: _Size(64, 56, 56),
    Kind.DRUM: _Size(80, 40, 40),
    Kind.PRESSURIZER: _Size(72, 48, 48),
    Kind.ACCUMULATOR: _Size(64, 22, 22),
    Kind.TANK: _Size(64, 32, 32),
    Kind.HEADER: _Size(16, 24, 24, 2),
    Kind.SUPPLY: _Size(24, 10, 10, 1, 54),
    Kind.CONDENSER: _Size(40, 20, 20, 1, 50),
    Kind.PUMP: _Size(28, 14, 14, 1, 48),
    Kind.FEED_PUMP: _Size(20, 10, 10, 1),
    Kind.FAN: _Size(28, 14, 14, 1),
    Kind.VALVE: _Size(20, 7, 7, 1, 32),
    Kind.CONTROL_VALVE: _Size(20, 12, 7, 1),
    Kind.CHECK_VALVE: _Size(14, 7, 7),
    Kind.RELIEF: _Size(20, 12, 7, 1, 32),
    Kind.TURBINE: _Size(56, 30, 10, 1),
    Kind.HEATER: _Size(28, 8, 8, 1),
    Kind.PIPE: _Size(8, 4, 4, 2),
    Kind.JUNCTION: _Size(4, 2, 2),
    Kind.AIR: _Size(18, 6, 6),
    Kind.INTAKE: _Size(10, 6, 6),
    Kind.CAP: _Size(4, 6, 6),
    Kind.BREAK: _Size(24, 12, 12, 1),
}
_EMS = {**dict.fromkeys("iIjlt .,:'", 0.28), **dict.fromkeys("fr", 0.36), **dict.fromkeys("mwMW%@", 0.76)}
"""The widths of the narrow letters and the wide ones."""
_WIDE_NOTES = 108.0
_SERVICE = _Size(24, 11, 11, 1, 50)
_PERCHED_VALVE = _Size(16, 34, 3)
_UNTITLED = {
    *(Kind.SUPPLY, Kind.VALVE, Kind.CONTROL_VALVE, Kind.CHECK_VALVE, Kind.RELIEF),
    *(Kind.PIPE, Kind.JUNCTION, Kind.INTAKE, Kind.AIR, Kind.CAP),
}
"""Their symbols say enough, unless the builder has named them."""


def text_width(text: str) -> float:
    """Estimate, on the generous side, so that a layout needs no font."""
    ems = (_EMS.get(each, 0.48 if each.isascii() and not each.isupper() else 0.6) for each in text)
    return TEXT_SIZE * sum(ems)


def in_two_lines(words: list[str]) -> tuple[str, ...]:
    """Break words where that leaves them narrowest. One word stays one line."""
    ways = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return min(ways, key=lambda lines: max(map(text_width, lines))) if ways else tuple(words)


def caption_of(unit: Unit, wraps: bool) -> tuple[str, ...]:
    name = shortened(unit.name or ("" if unit.kind in _UNTITLED else unit.kind.value), MOST_LETTERS)
    words = name.split() + [f"×{unit.count}"] * (unit.count > 1)
    if wraps and text_width(" ".join(words)) > FIGURE_WIDTH:
        return in_two_lines(words)
    return (" ".join(words),) if words else ()


def symbol_of(index: int, unit: Unit, wraps: bool, top: float = 0.0, bottom: float = 0.0) -> Symbol:
    """Shape a unit round the origin, with a body that reaches at least from `top` to `bottom`."""
    size = _PERCHED_VALVE if unit.perched and unit.kind is not Kind.BREAK else _SIZES.get(unit.kind, _SERVICE)
    body = Rect(-size.width / 2, min(top, -size.above), size.width / 2, max(bottom, size.below))
    words = caption_of(unit, wraps)
    half = max(map(text_width, words), default=0.0) / 2
    caption = Rect(-half, body.top - 2 - LINE_HEIGHT * len(words), half, body.top - 2)
    dials = sum(quantity is not Quantity.SPEED for quantity in unit.quantities)
    if unit.kind in VESSELS:
        start = body.top + min(12.0, (body.height - TRUTHS * LINE_HEIGHT) / 2)
        notes = Rect(body.left + 2, start, body.right - 2, start + max(TRUTHS, dials) * LINE_HEIGHT)
        return Symbol(index, (0, 0), body._replace(bottom=max(body.bottom, notes.bottom + 4)), words, caption, notes)
    if unit.kind is Kind.REACTOR:
        count = max(dials, TRUTHS + 1)
    else:
        count = size.notes + dials if unit.flow and unit.kind is not Kind.PIPE else max(size.notes, dials)
    half = max(size.notes_width, FIGURE_WIDTH * bool(dials), _WIDE_NOTES * (Quantity.MODERATOR in unit.quantities)) / 2
    return Symbol(
        index, (0, 0), body, words, caption, Rect(-half, body.bottom + 2, half, body.bottom + 2 + count * LINE_HEIGHT)
    )
