"""Applying a design to the world, whole or not at all, and the record that can take it back."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgpack
import numpy as np

from blocks.catalogue import Block
from components.declare import Integers, Position
from components.errors import BadInput
from components.places import Machine
from systems.building.change_log import log_change
from systems.building.design import Design, Wire, cells_in
from systems.building.devices import note_devices
from systems.building.dry_run import DryRun, Planned
from systems.building.machines import Removed, put_machine, take_machines
from systems.building.rules import Footprint, admit_edit, report_edit
from systems.building.shapes import MAX_EDIT_BLOCKS, Shape
from systems.building.stowage import is_loaded_rack, review_water
from world.changes import note_changes
from world.commands import Call
from world.space import Box, chunk_of, positions_in, require_in_world, section_of, subtract
from world.volume import AIR, Mask, Volume
from world.wires import set_wire, wired_to
from world.world import World

MAX_EDIT_MACHINES = 50_000


class SectionChange(NamedTuple):
    section: Position
    before: str
    after: str
    cells: bytes
    """One bit for each cell."""

    @property
    def mask(self) -> Mask:
        shape = Box.of_section(self.section).shape
        return np.unpackbits(np.frombuffer(self.cells, np.uint8)).astype(np.bool_).reshape(shape)

    def replaced(self, world: World) -> Volume:
        """Return the blocks that were replaced, in air. The section's others may since have left the catalogue."""
        return world.sections.at_version(self.section, self.before).only(self.mask)


class Edit(NamedTuple):
    """What an edit did."""

    block_count: int
    sections: list[SectionChange]
    removed: list[Removed]
    placed: list[tuple[Position, int]]
    """The position and id of each machine."""
    wires: list[tuple[Wire, bool]]

    def encode(self) -> bytes:
        return bytes(msgpack.packb(self))

    @classmethod
    def decode(cls, content: bytes) -> "Edit":
        count, sections, removed, placed, wires = msgpack.unpackb(content, use_list=False)
        return cls(
            count, [SectionChange(*each) for each in sections], [Removed(*each) for each in removed], placed, wires
        )


def apply_design(call: Call, design: Design, returning: Mapping[Position, Removed] | None = None) -> Edit:
    """Place a design. A block that is overwritten counts as broken, even by its like."""
    if isinstance(call, DryRun):
        raise Planned(design)
    world = call.world
    _require_in_limits(design)
    patches = {}
    for section, (new, mask) in sorted(design.patches.items()):
        old = world.sections.section(section)
        if (touched := mask & (_solid(old) | _solid(new))).any():
            patches[section] = old, new, touched
    wires = [
        (wire, laid) for wire, laid in sorted(design.wires.items()) if laid != (wire[1] in wired_to(world, wire[0]))
    ]

    def cells(side: int, test: Callable[[Block], bool]) -> Integers:
        tables = (
            cells_in(section, touched & pair[side].where(lambda text: test(world.catalogue.parse(text))))
            for section, (*pair, touched) in patches.items()
        )
        return np.concatenate([np.zeros((0, 3), np.int64), *tables])

    old_machines, new_machines = (cells(side, lambda block: block.type.is_machine) for side in (0, 1))
    if (count := max(len(old_machines), len(new_machines))) > MAX_EDIT_MACHINES:
        raise BadInput(f"that changes {count:,} machine blocks; the limit is {MAX_EDIT_MACHINES:,}")
    if returning is None and len(cells(1, is_loaded_rack)):
        raise BadInput("a rack is placed empty; load it with 'fuel put' or 'fuel move'")
    ends = [end for wire, _ in wires for end in wire]
    footprint = Footprint(
        broken=cells(0, lambda block: block.name != AIR),
        placed=cells(1, lambda block: block.name != AIR),
        wired=np.array(ends, np.int64).reshape(-1, 3),
        rod_channels=cells(0, lambda block: block.type.part == "rod_channel"),
        chunks=sorted({*((x, z) for x, _, z in patches), *map(chunk_of, ends)}),
    )
    contacts = admit_edit(call, footprint)

    removed = take_machines(world, positions_in(old_machines), [contact.station.id for contact in contacts])
    changes = []
    for section, (_, new, touched) in patches.items():
        before = world.sections.version(section)
        world.sections.write(Box.of_section(section), new, touched)
        changes.append(SectionChange(section, before, world.sections.version(section), np.packbits(touched).tobytes()))
    placed = [(place, put_machine(world, place, (returning or {}).get(place))) for place in positions_in(new_machines)]
    note_devices(call, placed, fresh=returning is None)
    for wire, laid in wires:
        set_wire(world, *wire, laid)
    if bounds := design.bounds():
        review_water(world, bounds)
        note_changes(world, bounds, call.actor)
    report_edit(call, contacts)
    edit = Edit(sum(int(touched.sum()) for _, _, touched in patches.values()), changes, removed, placed, wires)
    if changes or wires:
        corners = [*ends, *([bounds.low, bounds.high] if bounds else [])]
        log_change(world, call.actor, edit.encode(), Box.around(corners))
    return edit


def reversal_of(world: World, edit: Edit) -> Design:
    """Return the design that takes an edit back, less the cells that have changed since."""
    design = Design(wires={wire: not laid for wire, laid in edit.wires})
    for change in edit.sections:
        now, then = world.sections.section(change.section), world.sections.at_version(change.section, change.after)
        mask = change.mask & ~now.differs_from(then)
        design.paint(Shape(Box.of_section(change.section), mask), change.replaced(world))
    for position, machine_id in edit.placed:
        machine, section = world.entities.lookup(Machine, position), section_of(position)
        if machine and machine.id != machine_id and section in design.patches:
            design.patches[section][1][subtract(position, Box.of_section(section).low)] = False
    return design


def _solid(volume: Volume) -> Mask:
    return volume.where(lambda block: block != AIR)


def _require_in_limits(design: Design) -> None:
    if (count := design.block_count) > MAX_EDIT_BLOCKS:
        raise BadInput(f"that places {count:,} blocks; the limit is {MAX_EDIT_BLOCKS:,}")
    corners = [box.low, box.high] if (box := design.bounds()) else []
    for position in (*corners, *design.marks.values(), *(end for wire in design.wires for end in wire)):
        require_in_world(position)
