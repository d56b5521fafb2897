"""What the page of trends draws, and the tags that it could."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from components.errors import BadInput
from render.play.desk import Desk
from render.play.meters import POWER, RECORDED, RODS, Meter
from render.play.trend import Trace
from scrambox.open_world import OpenWorld

MOST_PENS = 6

_FIRST_TAGS = (POWER.tag, RODS.tag, "core.outlet_temperature", "core.fuel_temperature", "core.pressure")
_METERS = {meter.tag: meter for meter in RECORDED}


@dataclass(eq=False)
class Pen:
    tag: str
    meter: Meter
    trace: Trace
    logarithmic: bool = False

    def show(self, value: float) -> str:
        words = self.trace.words
        return words[round(value)] if words else self.meter.show(value)


class Pens:
    def __init__(self, box: OpenWorld, desk: Desk) -> None:
        self.desk = desk
        self._box = box
        self._prefix = f"{desk.station.name}."
        self._pens: list[Pen] = []
        self._declared = cache(box.declared)
        self._can_draw = cache(self._holds_figures)
        for tag in _FIRST_TAGS:
            if desk.read(tag) is not None:
                self.toggle(self._prefix + tag, truth=False)

    def shown(self, truth: bool) -> list[Pen]:
        return [pen for pen in self._pens if truth or not self.is_truth(pen.tag)]

    def short_name(self, tag: str) -> str:
        return tag.removeprefix(self._prefix)

    def is_truth(self, tag: str) -> bool:
        return self._declared(tag).name.startswith("model.")

    def choices(self, truth: bool) -> dict[str, str]:
        """Describe each tag that can be drawn, but for those at a place. The station's instruments come first."""
        tags = [tag for tag in self._box.tags() if (truth or not self.is_truth(tag)) and self._can_draw(tag)]
        tags.sort(key=lambda tag: (not tag.startswith(self._prefix), self.short_name(tag) not in _METERS, tag))
        return {tag: self._describe(tag) for tag in tags}

    def toggle(self, text: str, *, truth: bool) -> None:
        """Take up a tag or drop it. It may be written without the station's name."""
        tag = text.strip()
        with suppress(BadInput):
            tag = self._prefix + self._declared(self._prefix + tag).name
        if pen := next((pen for pen in self._pens if pen.tag.casefold() == tag.casefold()), None):
            self._pens.remove(pen)
            self.desk.trend.drop(pen.tag)
            return
        declared, name = self._box.declared(tag), self.short_name(tag)
        if self.is_truth(tag) and not truth:
            raise BadInput(f"no instrument shows {name}; switch on Show truth")
        if not self._can_draw(tag):
            raise BadInput(f"{name} has no trend: it is text, or a figure of the design")
        if len(self._pens) == MOST_PENS:
            hidden = len(self._pens) - len(self.shown(truth))
            unseen = f", and Show truth hides {hidden}" * bool(hidden)
            raise BadInput(f"there is room for {MOST_PENS} trends{unseen}; remove one first")
        meter = _METERS.get(name) or Meter(name, name, declared.unit)
        self._pens.append(Pen(tag, meter, self.desk.trend.follow(tag)))

    def _holds_figures(self, tag: str) -> bool:
        """A design's figures take a whole check to read, and are not about the present."""
        if (declared := self._declared(tag)).name.startswith("design."):
            return False
        return bool(declared.unit or declared.words or not isinstance(self._box[tag], str))

    def _describe(self, tag: str) -> str:
        meter, summary = _METERS.get(self.short_name(tag)), self._declared(tag).summary
        return f"{meter.name}. {summary}" if meter else summary


def matching(choices: dict[str, str], query: str) -> list[str]:
    """List the tags whose name or description has every word of a query."""
    words = query.casefold().split()
    return [tag for tag, summary in choices.items() if all(word in f"{tag} {summary}".casefold() for word in words)]
