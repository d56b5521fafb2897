"""WorldEdit's words, with its order of arguments and its defaults."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from blocks.values import Whole
from render.play.phrase import Phrase
from render.play.seat import Seat
from render.play.tool import Word
from render.workshop.clipboard import Clipboard
from render.workshop.orders import Order, Orders
from render.workshop.wand import WAYS, Wand
from systems.building.history import UNDO_DEPTH

_OPTIONAL = re.compile(r"\[.*?\]")
_FLAGS = {"a": "solid", "f": "overwrite", "h": "hollow", "o": "original", "r": "raised", "s": "select"}


def phrase(
    usage: str,
    summary: str,
    act: Callable[..., object],
    *offers: Callable[[], Iterable[str]],
    edit: Callable[..., Order] | None = None,
) -> tuple[str, Word]:
    """Make a word whose verb, flags and number of arguments follow from its usage."""
    verb, *pieces = usage.split()
    flags = {piece[2]: _FLAGS[piece[2]] for piece in pieces if piece.startswith("[-")}
    required = _OPTIONAL.sub("", usage).split()[1:]
    counts = range(len(required), len(pieces) - len(flags) + 1)
    words = edit and (lambda *given, **flagged: edit(*given, **flagged).words)
    return verb, Phrase(f"//{usage}", summary, counts, act, flags=flags, offers=offers, edit=words)


def vocabulary(seat: Seat, wand: Wand, clipboard: Clipboard) -> dict[str, Word]:
    orders = Orders(seat, wand)

    def blocks() -> Iterable[str]:
        return seat.box.view.catalogue.types

    def ways() -> Iterable[str]:
        return WAYS

    def edit(
        usage: str, summary: str, order_of: Callable[..., Order], *offers: Callable[[], Iterable[str]]
    ) -> tuple[str, Word]:
        def act(*arguments: str, **flags: bool) -> None:
            order = order_of(*arguments, **flags)
            if seat.actor.do(*order.words) and order.selection:
                wand.select(order.selection)

        return phrase(usage, summary, act, *offers, edit=order_of)

    def history(verb: str, summary: str) -> tuple[str, Word]:
        def act(times: str = "1") -> None:
            all(seat.actor.do(verb) for _ in range(Whole(1, UNDO_DEPTH).parse(times, "the number of times")))

        return phrase(f"{verb} [TIMES]", summary, act, edit=lambda times="1": Order([verb]))

    tube, shell = partial(orders.cylinder, hollow=True), partial(orders.sphere, hollow=True)
    sides = "AMOUNT [REVERSE] [DIRECTION]"
    carry = "-s selects the result, and -a leaves out air."
    phrases = (
        phrase("wand", "Take up the wand.", wand.take_up),
        phrase("pos1 [X Y Z]", "Put the first corner at your feet, or at a place.", partial(wand.set_corner, 0)),
        phrase("pos2 [X Y Z]", "Put the second corner at your feet, or at a place.", partial(wand.set_corner, 1)),
        phrase("hpos1", "Put the first corner under the crosshair.", partial(wand.aim_corner, 0)),
        phrase("hpos2", "Put the second corner under the crosshair.", partial(wand.aim_corner, 1)),
        phrase(f"expand {sides}", "Grow the selection; vert takes every height.", wand.expand, tuple, ways, ways),
        phrase(f"contract {sides}", "Shrink the selection towards a direction.", wand.contract, tuple, ways, ways),
        phrase("shift AMOUNT [DIRECTION]", "Move the selection, but not its blocks.", wand.shift, tuple, ways),
        phrase("size", "Give the selection's size and corners.", wand.tell_size),
        phrase("desel", "Select nothing.", wand.clear),
        edit("set BLOCK", "Fill the selection.", orders.fill, blocks),
        edit("replace [OLD,...] BLOCK", "Replace some blocks, or all but air.", orders.replace, blocks, blocks),
        edit("walls BLOCK", "Build the four upright sides of the selection.", orders.walls, blocks),
        edit("faces BLOCK", "Build all six sides of the selection.", orders.faces, blocks),
        edit("cyl [-h] BLOCK RADIUS [HEIGHT]", "Stand a cylinder at your feet.", orders.cylinder, blocks),
        edit("hcyl BLOCK RADIUS [HEIGHT]", "Stand a tube round you, with no floor or roof.", tube, blocks),
        edit("sphere [-h] [-r] BLOCK RADIUS", "Build a sphere round your feet; -r raises it.", orders.sphere, blocks),
        edit("hsphere [-r] BLOCK RADIUS", "Build a hollow sphere round your feet; -r raises it.", shell, blocks),
        edit("stack [-a] [-s] [COUNT] [DIRECTION]", f"Repeat the selection. {carry}", orders.stack, tuple, ways),
        edit(
            "move [-a] [-s] [DISTANCE] [DIRECTION] [BLOCK]",
            f"Move the blocks. {carry}",
            orders.move,
            tuple,
            ways,
            blocks,
        ),
        phrase("copy", "Copy the selection, and where you stand from it.", clipboard.copy),
        phrase("cut [BLOCK]", "Copy the selection, and leave air or a block.", clipboard.cut, blocks, edit=orders.fill),
        edit("paste [-a] [-o] [-s]", f"Paste the clipboard, with -o where it was. {carry}", clipboard.paste),
        phrase("rotate DEGREES", "Turn the clipboard clockwise.", clipboard.rotate, lambda: ("90", "180", "270")),
        history("undo", "Take back your last edits, except where blocks have changed since."),
        history("redo", "Make the edits that you last undid again."),
    )
    return dict(phrases)
