"""The clipboard: a blueprint in a folder of its own, which `export` writes and `paste` reads."""

from functools import cached_property
from pathlib import Path

from blocks.values import Whole
from components.declare import Position
from components.errors import BadInput
from render.play.seat import Seat
from render.workshop.library import Entry, Library
from render.workshop.orders import Order
from render.workshop.scratch import scratch_folder
from render.workshop.wand import Wand, size_of
from saves.user_files import UserFiles
from systems.building.builds import is_build
from systems.building.regions import shifted
from world.space import Box, add, subtract


class Clipboard:
    def __init__(self, seat: Seat, wand: Wand) -> None:
        self._seat = seat
        self._wand = wand
        self._whole = self._solid = ""
        """The blueprint with its air, and without."""
        self._frames: dict[bool, Box] = {}
        """What each of those spans, measured from where the player stood."""
        self._stood: Position = (0, 0, 0)
        self._quarter_turns = 0

    def copy(self) -> None:
        if self._take(box := self._wand.required()):
            self._seat.messages.say(f"Copied {size_of(box)} blocks. //paste puts them as far from you as they are now.")

    def cut(self, block: str = "air") -> None:
        box = self._wand.required()
        self._seat.box.view.catalogue.parse(block)
        if self._take(box):
            self._seat.actor.do("fill", *box.low, *box.high, block)

    def load(self, library: Library, entry: Entry) -> None:
        """Take a blueprint, whose lowest corner is to go at the player's feet."""
        entry = library.borrow(entry, self._folder)
        # Air beyond the last block is part of a build's frame, and shows as a gap when it is turned about.
        high, (gap_x, _, gap_z) = library.plan(entry).box.high, library.plan(entry, 2).box.low
        self._whole = self._solid = entry.source
        self._frames = dict.fromkeys((False, True), Box((0, 0, 0), add(high, (gap_x, 0, gap_z))))
        self._stood, self._quarter_turns = self._seat.actor.body.position, 0
        self._seat.messages.say(f"The clipboard holds {entry.name}. //paste puts its lowest corner at your feet.")

    def rotate(self, degrees: str) -> None:
        self._require_filled()
        quarter_turns, rest = divmod(Whole(-360, 360, "degrees").parse(degrees, "the angle"), 90)
        if rest:
            raise BadInput(f"the angle must be a multiple of 90, not {degrees}")
        self._quarter_turns = (self._quarter_turns + quarter_turns) % 4
        self._seat.messages.say(f"The clipboard is turned {90 * self._quarter_turns}° clockwise, about you.")

    def paste(self, *, solid: bool = False, original: bool = False, select: bool = False) -> Order:
        self._require_filled()
        corners = [self._frames[solid].low, self._frames[solid].high]
        for _ in range(self._quarter_turns):
            corners = [(-z, y, x) for x, y, z in corners]
        box = shifted(Box.around(corners), self._stood if original else self._seat.actor.body.position)
        words = "paste", self._solid if solid else self._whole, *box.low, f"rotate={90 * self._quarter_turns}"
        with_air = ["with_air"] * (is_build(self._whole) and not solid)
        return Order((*words, *with_air), box if select else None)

    @cached_property
    def _folder(self) -> Path:
        return scratch_folder(self)

    def _take(self, box: Box) -> bool:
        seat, files = self._seat, UserFiles(self._folder)
        whole, solid = (str(self._folder / name) for name in ("whole.blueprint", "solid.blueprint"))
        seat.messages.show_busy()
        if not seat.actor.do("export", *box.low, *box.high, solid, quietly=True):
            return False
        # An export leaves out the air, so its frame ends with its last block.
        blocks = seat.box.view.plan(["paste", solid, "0", "0", "0"], None, files)
        assert blocks is not None
        x, y, z = subtract(box.high, box.low)
        files.write_text(whole, f"fill ~ ~ ~ ~{x} ~{y} ~{z} air\n{files.read_text(solid)}")
        self._whole, self._solid, self._stood, self._quarter_turns = whole, solid, seat.actor.body.position, 0
        offset = subtract(box.low, self._stood)
        highs = {False: (x, y, z), True: blocks.box.high}
        self._frames = {key: shifted(Box((0, 0, 0), high), offset) for key, high in highs.items()}
        return True

    def _require_filled(self) -> None:
        if not self._frames:
            raise BadInput("the clipboard is empty; fill it with //copy, //cut or //schem load")
