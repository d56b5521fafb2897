"""What has happened to the block at one place."""

from collections.abc import Iterator
from typing import NamedTuple

from components.changes import Change
from components.damage import Loss
from components.declare import Position
from systems.building.edits import Edit
from systems.damage.cells import each_of
from systems.rollback.plan import history_since
from world.space import Box, section_of, subtract
from world.volume import AIR
from world.world import World


class Step(NamedTuple):
    record: Change | Loss
    old: str
    new: str


def trail_at(world: World, position: Position) -> Iterator[Step]:
    """Yield the changes that are still remembered, newest first."""
    section = section_of(position)
    cell = subtract(position, Box.of_section(section).low)
    for record in history_since(world, 0):
        if isinstance(record, Loss):
            if block := dict(zip(each_of(record.cells), record.blocks, strict=True)).get(position):
                yield Step(record, block, AIR)
        elif position in Box(record.low, record.high):
            for change in Edit.decode(world.store.get(record.content)).sections:
                if change.section == section and change.mask[cell]:
                    versions = change.before, change.after
                    yield Step(record, *(world.sections.at_version(section, each)[cell] for each in versions))
