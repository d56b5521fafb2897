"""Worlds with a history, to look into."""

from contextlib import suppress

from scrambox import Refused, Sandbox

PILE = (
    "join ada team=north",
    "as ada tp 500 64 500",
    "as ada paste t0_pile 512 64 512 name=pile",
    "as ada commission pile power",
    "join eve team=south",
    "as eve tp 505 64 505",
)
COMPUTER = (
    "as ada setblock 511 65 516 control_room_core",
    "as ada setblock 512 64 516 computer",
    "as ada card issue pile ada",
    "as ada card insert pile 512 64 516",
    "as ada mode pile/controller REMOTE",
)


def play(*steps, settings=(), folder=None):
    """Give commands, refused or not, and let each number of seconds pass."""
    box = Sandbox.new(1, {"server.mode": "realistic", **dict(settings)})
    go_on(box, *steps, folder=folder)
    return box


def go_on(box, *steps, folder=None):
    for step in steps:
        with suppress(Refused):
            box.do(step, folder=folder) if isinstance(step, str) else box.run(step)


def saved(path, *steps, **options):
    with play(*steps, **options) as box:
        box.save(path)
    return path
