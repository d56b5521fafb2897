"""What a building command acts on when it is only asked what it would do."""

import math
from dataclasses import dataclass

from systems.building.design import Design
from world.commands import Call
from world.space import Box, section_of

MAX_PREVIEW_SECTIONS = 256
"""Of an edit whose box reaches into more, only that box is found."""


class DryRun(Call):
    """The command ends with `Planned` at the point where it would first change the world."""


@dataclass
class Planned(Exception):
    edit: Design | Box


def is_huge(box: Box) -> bool:
    return math.prod(Box(section_of(box.low), section_of(box.high)).shape) > MAX_PREVIEW_SECTIONS


def stop_if_huge(call: Call, box: Box) -> None:
    """End a dry run before the work on a huge edit begins."""
    if isinstance(call, DryRun) and is_huge(box):
        raise Planned(box)
