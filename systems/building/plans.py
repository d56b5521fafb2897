"""The blocks that a command would place, and how they differ from those that stand there."""

import copy
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from components.declare import Position
from components.errors import BadInput, Refused
from systems.building.design import Design, Wire
from systems.building.dry_run import DryRun, Planned, is_huge
from systems.building.regions import shifted
from world.authority import require_loaded, require_unclaimed
from world.commands import Call, Command
from world.scratch_store import ScratchStore
from world.space import Box, require_in_world, subtract
from world.volume import AIR, Mask, Volume

PLANNED_VERBS = (
    *("setblock", "break", "fill", "walls", "cylinder", "dome", "sphere", "replace", "stack", "move"),
    *("paste", "undo", "redo"),
)
"""These change nothing before they apply a design, which is where a dry run ends."""


@dataclass(frozen=True, eq=False)
class Plan:
    box: Box
    blocks: Volume | None
    """One for each cell of the box, with an empty text where it is left alone. None if the box is huge."""
    materials: Counter[str]
    """The blocks other than air, by their text. It may be empty if the box is huge."""
    wires: tuple[Wire, ...] = ()
    """Those to be laid, measured from the box's lowest corner."""

    def shifted(self, step: Position) -> Self:
        return replace(self, box=shifted(self.box, step))


@dataclass(frozen=True, eq=False)
class Difference:
    """Each mask covers the box of a plan."""

    blocks: Volume
    missing: Mask
    """A block is wanted where there is air."""
    wrong: Mask
    """A block is wanted where there is another."""
    surplus: Mask
    """Air is wanted where there is a block."""

    @cached_property
    def counts(self) -> tuple[int, int, int]:
        return int(self.missing.sum()), int(self.wrong.sum()), int(self.surplus.sum())

    @cached_property
    def materials(self) -> Counter[str]:
        """The blocks that are yet to be placed."""
        return _materials(self.blocks, self.missing | self.wrong)

    def layer(self, index: int) -> "Difference":
        level = (np.arange(self.missing.shape[1]) == index)[:, None]
        return Difference(self.blocks, self.missing & level, self.wrong & level, self.surplus & level)


def plan_of(call: Call, command: Command) -> Plan | None:
    """Return None for a command that places and breaks nothing."""
    if command.verb not in PLANNED_VERBS:
        return None
    world = copy.copy(call.world)
    world.store = ScratchStore(world.store)  # Reading a blueprint stores it.
    dry_run = DryRun(world, call.player, call.files, call.words)
    try:
        command.handler(dry_run, **command.parse(dry_run))
    except Planned as planned:
        return Plan(planned.edit, None, Counter()) if isinstance(planned.edit, Box) else _gathered(planned.edit)
    raise AssertionError(f"{command.verb} applied no design")


def difference(wanted: Volume, standing: Volume) -> Difference:
    changed = wanted.where(bool) & wanted.differs_from(standing)
    is_free, is_cleared = (each.where(lambda block: block == AIR) for each in (standing, wanted))
    return Difference(wanted, changed & is_free, changed & ~is_free & ~is_cleared, changed & is_cleared)


def obstacle(call: Call, plan: Plan) -> str:
    """Say what the place has against a plan. The rules of the stations there are left to the edit itself."""
    try:
        require_in_world(plan.box.low)
        require_in_world(plan.box.high)
        if plan.blocks is not None:
            chunks = _chunks(plan.box, plan.blocks)
            require_unclaimed(call.world, chunks, call.player)
            require_loaded(call.world, chunks, call.player)
    except (BadInput, Refused) as error:
        return str(error)
    return ""


def _chunks(box: Box, blocks: Volume) -> list[tuple[int, int]]:
    wanted, chunks = blocks.where(bool), set()
    for section in box.sections():
        if (shared := box.overlap(Box.of_section(section))) and wanted[shared.slices_in(box)].any():
            chunks.add((section[0], section[2]))
    return sorted(chunks)


def _gathered(design: Design) -> Plan | None:
    if (box := design.bounds()) is None:
        return None
    blocks, materials = None if is_huge(box) else Volume.filled(box.shape, ""), Counter[str]()
    for section, (patch, mask) in design.patches.items():
        materials += _materials(patch, mask)
        if blocks is not None and (shared := box.overlap(cube := Box.of_section(section))):
            blocks.paste(shared.slices_in(box), patch.crop(shared.slices_in(cube)), mask[shared.slices_in(cube)])
    laid = (wire for wire, is_laid in design.wires.items() if is_laid)
    return Plan(
        box, blocks, materials, tuple((subtract(one, box.low), subtract(other, box.low)) for one, other in laid)
    )


def _materials(blocks: Volume, mask: Mask) -> Counter[str]:
    counts = np.bincount(blocks.cells[mask], minlength=len(blocks.palette)).tolist()
    return Counter(
        {block: count for block, count in zip(blocks.palette, counts, strict=True) if count and block != AIR}
    )
