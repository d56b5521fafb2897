"""From figures to colours, and to the words of a legend. NaN stands for no figure, and gets no colour."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from components.declare import Vector
from render.overlays.wording import scientific

Rgb: TypeAlias = tuple[float, float, float]
Pixels: TypeAlias = NDArray[np.uint8]

HEAT_COLOURS: tuple[Rgb, ...] = (
    (0.16, 0.25, 0.62),
    (0.52, 0.2, 0.68),
    (0.88, 0.22, 0.35),
    (1.0, 0.55, 0.1),
    (1.0, 0.88, 0.25),
    (1.0, 1.0, 0.9),
)
DANGER_COLOURS: tuple[Rgb, ...] = (
    (0.2, 0.24, 0.66),
    (0.05, 0.52, 0.62),
    (0.36, 0.72, 0.42),
    (0.98, 0.8, 0.2),
    (1.0, 0.98, 0.78),
)
GLOW_COLOURS: tuple[Rgb, ...] = (
    (0.2, 0.1, 0.45),
    (0.15, 0.3, 0.85),
    (0.1, 0.6, 0.95),
    (0.45, 0.88, 0.95),
    (1.0, 1.0, 0.9),
)
"""Each of these ramps grows lighter all the way, so that it can be read without telling hues apart."""

NAVY: Rgb = (0.05, 0.33, 0.72)
SKY: Rgb = (0.45, 0.76, 0.98)
RUST: Rgb = (0.78, 0.3, 0.0)
YELLOW: Rgb = (0.98, 0.88, 0.25)
PLUM: Rgb = (0.33, 0.1, 0.3)
TEAL: Rgb = (0.1, 0.62, 0.52)
WHITE: Rgb = (0.96, 0.96, 0.96)
"""Any two of these differ in each kind of colour blindness."""

_STEPS = 255
_MOST_STEPS = 7


@dataclass(frozen=True)
class Ramp:
    """A scale whose stops stand at equal distances, as do its colours."""

    stops: dict[float, str]
    """Rising values, and their labels."""
    colours: tuple[Rgb, ...]
    spell: Callable[[float], str]
    logarithmic: bool = False

    def paint(self, values: Vector) -> Pixels:
        """Add an axis of red, green, blue and opacity."""
        stops, shares = np.array(list(self.stops)), np.linspace(0, 1, len(self.stops))
        if self.logarithmic:
            stops, values = np.log(stops), np.log(np.maximum(values, stops[0]))
        table = np.zeros((_STEPS + 1, 4), np.uint8)
        table[1:, 3] = 255
        for channel, levels in enumerate(zip(*self.colours, strict=True)):
            mixed = np.interp(np.linspace(0, len(levels) - 1, _STEPS), range(len(levels)), levels)
            table[1:, channel] = np.rint(255 * mixed)
        steps = np.nan_to_num(1.5 + (_STEPS - 1) * np.interp(values, stops, shares))
        return np.asarray(table.take(steps.astype(np.intp), axis=0))


@dataclass(frozen=True)
class Classes:
    """A scale of kinds, whose values are their places in it."""

    colours: dict[str, Rgb]

    def value_of(self, name: str) -> int:
        return list(self.colours).index(name)

    def spell(self, value: float) -> str:
        return list(self.colours)[int(value)]

    def paint(self, values: Vector) -> Pixels:
        table = np.rint(255 * np.array([(0, 0, 0, 0), *((*each, 1) for each in self.colours.values())]))
        return np.asarray(table.astype(np.uint8)[np.nan_to_num(values + 1).astype(np.intp)])


@dataclass(frozen=True)
class Palette(Classes):
    """Colours that only tell neighbours apart, and so need no names in a legend."""


def ramp_to(peak: float, colours: tuple[Rgb, ...]) -> tuple[Ramp, str]:
    """Make a linear scale from zero to a round figure just over a peak. Its labels are in the power of ten returned."""
    exponent = math.floor(math.log10(peak))
    unit = 10.0**exponent
    stops = {each * unit: f"{each:g}" for each in round_stops(0.0, peak / unit)}
    return Ramp(stops, colours, scientific), f"× 1e{exponent}" if exponent else ""


def round_stops(low: float, high: float) -> list[float]:
    """List a few round figures at equal distances, which just take in a range."""
    decade = 10.0 ** math.floor(math.log10((high - low) / _MOST_STEPS))
    steps = (decade * each for each in (1, 2, 2.5, 5, 10, 20))
    step = next(each for each in steps if math.ceil(high / each) - math.floor(low / each) <= _MOST_STEPS)
    return [index * step for index in range(math.floor(low / step), math.ceil(high / step) + 1)]
