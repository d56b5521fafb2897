"""The two corners of the selection, and the words that change them."""

from blocks.catalogue import DIRECTIONS
from blocks.values import Whole
from components.declare import Position
from components.errors import BadInput, unknown
from render.play.aim import cast_ray, facing_of
from render.play.seat import Seat
from systems.building.regions import STEPS, shifted, stride
from world.space import WORLD_HEIGHT, WORLD_RADIUS, Box, add, require_in_world, spell
from world.words import counted

FAR_REACH_M = 96.0

_TURNS = {"forward": 0, "right": 1, "back": 2, "left": 3}
WAYS = (*DIRECTIONS, "me", *_TURNS)
_COORDINATE = Whole(-WORLD_RADIUS, WORLD_RADIUS)


def direction(seat: Seat, way: str) -> str:
    """Name the direction that a word means to the player just now. A first letter will do."""
    camera, compass = seat.actor.camera, list(DIRECTIONS)[:4]
    if (name := next((each for each in WAYS if way.casefold() in (each, each[0])), None)) is None:
        raise unknown("direction", way, WAYS)
    if name in _TURNS:
        x, _, z = camera.forward
        return compass[(compass.index(facing_of((x, 0.0, z))) + _TURNS[name]) % 4]
    return facing_of(camera.forward) if name == "me" else name


def size_of(box: Box) -> str:
    return " × ".join(map(str, box.shape))


class Wand:
    def __init__(self, seat: Seat) -> None:
        self.held = False
        self.corners: list[Position | None] = [None, None]
        self.shown = False
        """Whether the selection is drawn. Putting the wand away hides it, until it is next changed."""
        self._seat = seat

    @property
    def selection(self) -> Box | None:
        first, second = self.corners
        return Box.around([first, second]) if first and second else None

    def required(self) -> Box:
        if (box := self.selection) is None:
            key = self._seat.keys.spell("wand")
            raise BadInput(f"select a box first: take the wand with {key}, and click two corners, left and right")
        return box

    def toggle(self) -> None:
        self.held = self.shown = not self.held

    def put_away(self) -> None:
        self.held = self.shown = False

    def take_up(self) -> None:
        self.held = self.shown = True
        self._seat.messages.say("Left click sets the first corner, and right click the second.")

    def target(self) -> Position | None:
        actor = self._seat.actor
        hit = cast_ray(actor.camera.eye, actor.camera.forward, actor.is_seen, FAR_REACH_M)
        return hit.position if hit else None

    def select(self, box: Box) -> None:
        self.corners, self.shown = [require_in_world(box.low), require_in_world(box.high)], True

    def clear(self) -> None:
        self.corners = [None, None]
        self._seat.messages.say("Nothing is selected.")

    def set_corner(self, index: int, *coordinates: str) -> None:
        """Put a corner at the player's feet, or at `X,Y,Z` or `X Y Z`."""
        position = self._seat.actor.body.position
        if words := " ".join(coordinates).replace(",", " ").split():
            if len(words) != 3:
                raise BadInput(f"a corner is X,Y,Z, not {' '.join(coordinates)[:80]!r}")
            x, y, z = (_COORDINATE.parse(word, axis) for word, axis in zip(words, "xyz", strict=True))
            position = x, y, z
        self._put(index, require_in_world(position))

    def aim_corner(self, index: int) -> None:
        if (position := self.target()) is None:
            raise BadInput(f"there is no block under the crosshair within {FAR_REACH_M:.0f} blocks")
        self._put(index, position)

    def expand(self, amount: str, *rest: str) -> None:
        box = self.required()
        if amount.casefold() == "vert" and not rest:
            self._change(Box((box.low[0], 0, box.low[2]), (box.high[0], WORLD_HEIGHT - 1, box.high[2])))
        else:
            ahead, behind, way = self._amounts(amount, rest)
            self._change(_pushed(_pushed(box, way, ahead, leading=True), way, -behind, leading=False))

    def contract(self, amount: str, *rest: str) -> None:
        """The side that moves in the direction is the one that trails."""
        ahead, behind, way = self._amounts(amount, rest)
        box = _pushed(_pushed(self.required(), way, ahead, leading=False), way, -behind, leading=True)
        if min(box.shape) < 1:
            raise BadInput(f"that would leave nothing of a selection of {size_of(self.required())}")
        self._change(box)

    def shift(self, amount: str, way: str = "me") -> None:
        step = stride((STEPS.parse(amount, "the amount"),) * 3, direction(self._seat, way))
        self._change(shifted(self.required(), step))

    def tell_size(self) -> None:
        box = self.required()
        extent = f"from {spell(box.low)} to {spell(box.high)}"
        self._seat.messages.say(f"The selection is {size_of(box)}, {counted(box.cell_count, 'block')}, {extent}.")

    def _amounts(self, amount: str, rest: tuple[str, ...]) -> tuple[int, int, str]:
        """Read `AMOUNT [REVERSE] [DIRECTION]`."""
        has_reverse = len(rest) == 2 or (len(rest) == 1 and rest[0].isdigit())
        reverse, way = rest[0] if has_reverse else "0", next(iter(rest[has_reverse:]), "me")
        amounts = Whole(0, STEPS.high, "blocks")
        return amounts.parse(amount, "the amount"), amounts.parse(reverse, "the reverse"), direction(self._seat, way)

    def _put(self, index: int, position: Position) -> None:
        self.corners[index], self.shown = position, True
        size = f" The selection is {size_of(self.selection)}." if self.selection else ""
        self._seat.messages.say(f"The {('first', 'second')[index]} corner is {spell(position)}.{size}")

    def _change(self, box: Box) -> None:
        self.select(box)
        self.tell_size()


def _pushed(box: Box, way: str, blocks: int, *, leading: bool) -> Box:
    """Move one side of a box in a direction: the side that faces that way, or the other."""
    step = stride((blocks,) * 3, way)
    if (sum(DIRECTIONS[way]) > 0) == leading:
        return Box(box.low, add(box.high, step))
    return Box(add(box.low, step), box.high)
