"""Working out what taking back one player's changes would do.

Each cell is walked back through its changes, newest first, for as long as they are that player's and it holds what
they left. Whoever else has touched it ends the walk, so nothing that was returned once can be returned again.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from components.changes import Change
from components.damage import Dropped, Loss
from components.declare import Position
from components.errors import BadInput
from components.places import Machine, Stowed
from components.players import SERVER
from systems.building.change_log import newest_changes, packs_mark
from systems.building.design import Design, Wire
from systems.building.edits import Edit
from systems.building.machines import Removed
from systems.building.shapes import Shape
from systems.building.stowage import as_built, holds_fuel
from systems.damage.cells import each_of
from systems.damage.trace import newest_losses
from systems.physics.places import squared_distance_m2
from world.space import SECTION_SIZE, Box, section_of, subtract
from world.volume import AIR, Mask, Volume
from world.world import World


@dataclass(frozen=True)
class Scope:
    actor: str
    since_tick: int
    centre: Position
    radius_m: float | None

    def meets(self, box: Box) -> bool:
        return self.holds(tuple(np.clip(self.centre, box.low, box.high).tolist()))

    def holds(self, position: Position) -> bool:
        return self.radius_m is None or squared_distance_m2(position, self.centre) <= self.radius_m**2

    def cells_of(self, section: Position) -> Mask:
        cube = Box.of_section(section)
        if self.radius_m is None:
            return np.ones(cube.shape, np.bool_)
        steps = np.moveaxis(np.indices(cube.shape), 0, -1) + subtract(cube.low, self.centre)
        return np.asarray(np.square(steps).sum(axis=-1) <= self.radius_m**2)


@dataclass
class _Sheet:
    """One section, part of the way back."""

    blocks: Volume
    open: Mask
    """The cells whose walk has not ended."""
    theirs: Mask
    """Those that the player has changed."""
    walked: Mask


@dataclass
class Plan:
    design: Design = field(default_factory=Design)
    returning: dict[Position, Removed] = field(default_factory=dict)
    spent_steps: set[str] = field(default_factory=set)
    """The undo steps that hold fuel which returns."""
    skipped: int = 0
    """The player's cells that others have changed since."""


def plan_rollback(world: World, scope: Scope) -> Plan:
    walk = _Walk(world, scope)
    for record in history_since(world, scope.since_tick):
        if isinstance(record, Loss):
            walk.pass_loss(record)
        elif scope.meets(Box(record.low, record.high)):
            walk.pass_change(record)
    return walk.finish()


def history_since(world: World, tick: int) -> Iterator[Change | Loss]:
    """Yield edits and the losses to damage, newest first."""
    changes: Iterator[Change | Loss] = newest_changes(world)
    merged = heapq.merge(changes, newest_losses(world), key=lambda record: -record.id)
    return takewhile(lambda record: record.tick >= tick, merged)


def _cell(position: Position) -> Position:
    return position[0] % SECTION_SIZE, position[1] % SECTION_SIZE, position[2] % SECTION_SIZE


class _Walk:
    def __init__(self, world: World, scope: Scope) -> None:
        self._world, self._scope = world, scope
        self._sheets: dict[Position, _Sheet] = {}
        self._machines: dict[Position, Removed | None] = {}
        """What would stand in each cell in which a machine has come or gone. None is a new one, or none."""
        self._latest: dict[int, Removed] = {}
        self._steps: dict[int, set[str]] = {}
        self._wires: dict[Wire, bool] = {}
        self._foreign_wires: set[Wire] = set()

    def pass_change(self, change: Change) -> None:
        world, edit = self._world, Edit.decode(self._world.store.get(change.content))
        is_theirs = change.actor == self._scope.actor
        for wire, laid in edit.wires:
            if not is_theirs:
                self._foreign_wires.add(wire)
            elif wire not in self._foreign_wires and any(map(self._scope.holds, wire)):
                self._wires[wire] = not laid
        masks = {each.section: each.mask & self._sheet(each.section).open for each in edit.sections}
        for each in edit.sections:
            sheet = self._sheets[each.section]
            if is_theirs:
                sheet.theirs |= each.mask & self._scope.cells_of(each.section)
                masks[each.section] &= ~sheet.blocks.differs_from(world.sections.at_version(each.section, each.after))
                masks[each.section] &= each.replaced(world).where(self._is_known)
            else:
                masks[each.section][:] = False
        for position, machine_id in edit.placed if is_theirs else ():
            # A machine is the same one whatever has been set on it, and another even if it looks the same.
            is_open = self._sheets[section_of(position)].open[_cell(position)]
            masks[section_of(position)][_cell(position)] = is_open and self._id_at(position) == machine_id
        for removed in edit.removed:
            if removed.content and change.packs != packs_mark(world):
                masks[section_of(removed.position)][_cell(removed.position)] = False
        for each in edit.sections:
            sheet, mask = self._sheets[each.section], masks[each.section]
            sheet.open &= mask | ~each.mask
            sheet.walked |= mask
            if mask.any():
                sheet.blocks.paste((slice(None),) * 3, each.replaced(world).only(mask), mask)
        self._follow_machines(change, edit, masks)

    def pass_loss(self, loss: Loss) -> None:
        is_theirs = (loss.author or SERVER) == self._scope.actor
        for position, text in zip(each_of(loss.cells), loss.blocks, strict=True):
            if not self._scope.holds(position):
                continue
            sheet, cell = self._sheet(section_of(position)), _cell(position)
            sheet.theirs[cell] |= is_theirs
            sheet.open[cell] &= is_theirs and sheet.blocks[cell] == AIR and self._is_known(text)
            if sheet.open[cell]:
                sheet.blocks.cells[cell], sheet.walked[cell] = sheet.blocks.index_of(self._mend(position, text)), True

    def finish(self) -> Plan:
        world, plan = self._world, Plan(Design(wires=self._wires))
        masks = {
            section: sheet.walked & sheet.blocks.differs_from(world.sections.section(section))
            for section, sheet in self._sheets.items()
        }
        for position, removed in self._machines.items():
            if removed:
                is_there = world.entities.id_of(Machine, position) == removed.id
                masks[section_of(position)][_cell(position)] = not is_there
                if not is_there:
                    plan.returning[position] = self._latest[removed.id]
                    plan.spent_steps |= self._steps.get(removed.id, set())
        for section, sheet in sorted(self._sheets.items()):
            plan.design.paint(Shape(Box.of_section(section), masks[section]), sheet.blocks.only(masks[section]))
            plan.skipped += int((sheet.theirs & ~sheet.walked).sum())
        return plan

    def _follow_machines(self, change: Change, edit: Edit, masks: dict[Position, Mask]) -> None:
        for position, _ in edit.placed:
            if masks[section_of(position)][_cell(position)]:
                self._machines[position] = None
        for removed in edit.removed:
            # Only the newest record of a machine has its state, and fuel must not grow young again.
            self._latest.setdefault(removed.id, removed)
            if removed.block:
                self._steps.setdefault(removed.id, set()).add(change.content)
            if masks[section_of(removed.position)][_cell(removed.position)]:
                self._machines[removed.position] = removed

    def _mend(self, position: Position, text: str) -> str:
        """Return what replaces a block that damage took. Fuel returns only if it still lies where it fell."""
        entities, block = self._world.entities, self._world.catalogue.parse(text)
        self._machines[position] = None
        if not holds_fuel(block):
            return text
        for dropped in entities.all(Dropped):
            fuel = entities.get(Stowed, dropped.id)
            if dropped.position == position and (block.type.part == "rack" or fuel.block == text):
                removed = Removed(fuel.id, position, False, 0.0, fuel.content, fuel.block, fuel.since_tick)
                self._machines[position] = self._latest[fuel.id] = removed
                return text
        return as_built(self._world.catalogue, block).text if block.type.part == "rack" else "empty_channel"

    def _id_at(self, position: Position) -> int | None:
        if position in self._machines:
            return removed.id if (removed := self._machines[position]) else None
        return self._world.entities.id_of(Machine, position)

    def _is_known(self, text: str) -> bool:
        try:
            self._world.catalogue.parse(text)
        except BadInput:  # Its pack has gone.
            return False
        return True

    def _sheet(self, section: Position) -> _Sheet:
        if section not in self._sheets:
            reach = self._scope.cells_of(section)
            blocks = self._world.sections.section(section).copy()
            self._sheets[section] = _Sheet(blocks, reach, np.zeros_like(reach), np.zeros_like(reach))
        return self._sheets[section]
