"""From WorldEdit's words to the world's commands."""

from collections.abc import Sequence
from typing import NamedTuple

from blocks.values import Number, Whole, show
from render.play.seat import Seat
from render.workshop.wand import Wand, direction
from systems.building.regions import STEPS, shifted, stride
from world.space import WORLD_HEIGHT, Box, add

_RADIUS = Number(0, 1000, "blocks")
_RIM = 0.5
"""WorldEdit measures a radius from the face of the middle block, and the world from its centre."""


class Order(NamedTuple):
    words: Sequence[object]
    selection: Box | None = None
    """What to select once it has been carried out."""


class Orders:
    def __init__(self, seat: Seat, wand: Wand) -> None:
        self._seat = seat
        self._wand = wand

    def fill(self, block: str = "air") -> Order:
        return self._in_box("fill", block)

    def faces(self, block: str) -> Order:
        return self._in_box("fill", block, "hollow")

    def walls(self, block: str) -> Order:
        return self._in_box("walls", block)

    def replace(self, *blocks: str) -> Order:
        return self._in_box("replace", *("!air", *blocks)[-2:])

    def cylinder(self, block: str, radius: str, height: str = "1", *, hollow: bool = False) -> Order:
        """A negative height goes down from the player's feet."""
        layers = Whole(-WORLD_HEIGHT, WORLD_HEIGHT, "blocks").parse(height, "the height")
        base = add(self._seat.actor.body.position, (0, min(layers, 0), 0))
        sizes = f"radius={show(_reach(radius))}", f"height={abs(layers)}"
        return Order(("cylinder", *base, block, *sizes, *["tube"] * hollow))

    def sphere(self, block: str, radius: str, *, hollow: bool = False, raised: bool = False) -> Order:
        reach = _reach(radius)
        centre = add(self._seat.actor.body.position, (0, int(reach) * raised, 0))
        return Order(("sphere", *centre, block, f"radius={show(reach)}", *["hollow"] * hollow))

    def stack(self, *arguments: str, select: bool = False, solid: bool = False) -> Order:
        box, (count, way, _) = self._wand.required(), self._steps(arguments, "the count")
        words = self._in_box("stack", count, way, *["solid"] * solid).words
        return Order(words, shifted(box, stride(box.shape, way, count)) if select else None)

    def move(self, *arguments: str, select: bool = False, solid: bool = False) -> Order:
        box, (distance, way, rest) = self._wand.required(), self._steps(arguments, "the distance")
        words = self._in_box("move", distance, way, *(f"leave={block}" for block in rest), *["solid"] * solid).words
        return Order(words, shifted(box, stride((distance,) * 3, way)) if select else None)

    def _steps(self, arguments: tuple[str, ...], what: str) -> tuple[int, str, tuple[str, ...]]:
        """Read `[NUMBER] [DIRECTION] ...`."""
        if not arguments or arguments[0].isalpha():
            arguments = "1", *arguments
        return STEPS.parse(arguments[0], what), direction(self._seat, next(iter(arguments[1:]), "me")), arguments[2:]

    def _in_box(self, verb: str, *rest: object) -> Order:
        box = self._wand.required()
        return Order((verb, *box.low, *box.high, *rest))


def _reach(radius: str) -> float:
    return _RADIUS.parse(radius, "the radius") + _RIM
