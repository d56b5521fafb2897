"""Containment shells, as other systems see them."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import msgpack
import numpy as np
from numpy.typing import NDArray

from components.containment import Containment, Shell
from components.declare import Integers, Position
from components.stations import Structure
from world.space import WORLD_HEIGHT, Box, subtract
from world.stations import mark_stale, own_row
from world.volume import Mask
from world.world import World

REACH_BLOCKS = 128
"""How far a shell may lie from its controller, along x and z."""
FULL_STRESS = 255


@dataclass(frozen=True, eq=False)
class ShellMap:
    """The cells of a containment, in arrays that cover `box`."""

    box: Box
    inside: Mask
    wall: Mask
    stress: NDArray[np.uint8]
    """How near each block is to failing when the weakest does, out of `FULL_STRESS`."""

    def encode(self) -> bytes:
        masks = (np.packbits(mask).tobytes() for mask in (self.inside, self.wall))
        return bytes(msgpack.packb([self.box.low, self.box.high, *masks, self.stress[self.wall].tobytes()]))

    def is_inside(self, position: Position) -> bool:
        return position in self.box and bool(self.inside[subtract(position, self.box.low)])

    def is_wall(self, cells: Integers) -> Mask:
        """Say which rows of a table of x, y and z are blocks of the shell."""
        return self._look_up(self.wall, cells)

    def is_by_wall(self, cells: Integers) -> Mask:
        """Say which are, or touch one."""
        return self._look_up(self._by_wall, cells)

    def surrounds(self, box: Box) -> bool:
        return box.overlap(self.box) == box and bool(self.inside[box.slices_in(self.box)].all())

    def meets(self, box: Box) -> bool:
        if (shared := box.overlap(self.box)) is None:
            return False
        where = shared.slices_in(self.box)
        return bool(self.inside[where].any() or self.wall[where].any())

    @cached_property
    def _by_wall(self) -> Mask:
        return grown(self.wall, by_corners=True)

    def _look_up(self, mask: Mask, cells: Integers) -> Mask:
        found = self.box.holds(cells)
        found[found] = mask[tuple((cells[found] - self.box.low).T)]
        return found


def grown(mask: Mask, *, by_corners: bool) -> Mask:
    """Add the cells that touch a mask by a face, or also by an edge or a corner."""
    result = mask.copy()
    for axis in range(3):
        source, target = (np.moveaxis(each, axis, 0) for each in (result.copy() if by_corners else mask, result))
        target[1:] |= source[:-1]
        target[:-1] |= source[1:]
    return result


@lru_cache(maxsize=16)
def _decode(content: bytes) -> ShellMap:
    low, high, *packed, stresses = msgpack.unpackb(content, use_list=False)
    box = Box(low, high)
    bits = (np.unpackbits(np.frombuffer(each, np.uint8), count=box.cell_count) for each in packed)
    inside, wall = (each.view(np.bool_).reshape(box.shape) for each in bits)
    stress = np.zeros(box.shape, np.uint8)
    stress[wall] = np.frombuffer(stresses, np.uint8)
    return ShellMap(box, inside, wall, stress)


def shell_map(world: World, station_id: int) -> ShellMap | None:
    """Return a station's shell as it last was closed, for reading."""
    shell = world.entities.find(Shell, station_id)
    return _decode(world.store.get(shell.content)) if shell and shell.content else None


def is_indoors(world: World, station_id: int, position: Position) -> bool:
    """Say whether a place is inside a station's containment."""
    cells = shell_map(world, station_id)
    return cells is not None and world.entities.get(Shell, station_id).closed and cells.is_inside(position)


def reach_of(controller: Position) -> Box:
    x, _, z = controller
    return Box((x - REACH_BLOCKS, 0, z - REACH_BLOCKS), (x + REACH_BLOCKS, WORLD_HEIGHT - 1, z + REACH_BLOCKS))


def review_shells(world: World, changed: Box, actor: str) -> None:
    """Have each station surveyed again whose shell these blocks may have made, changed or opened."""
    for shell in world.entities.all(Shell):
        if not _could_matter(world, shell, changed):
            continue
        cells = shell_map(world, shell.id)
        if shell.closed and cells and cells.surrounds(changed) and not _holds_shell(world, changed):
            _rebuild(world, replace(shell, refilled=True), actor)
        else:
            ask_for_survey(world, shell, actor)


def ask_for_survey(world: World, shell: Shell, actor: str) -> None:
    _rebuild(world, replace(shell, edited_by=actor, waiting=False), actor)


def _rebuild(world: World, shell: Shell, actor: str) -> None:
    structure = world.entities.get(Structure, shell.id)
    # A ruin keeps its shell, but must not take up a new controller that nobody has assembled.
    if structure.chunks or (shell.content and world.block(structure.controller).type.part != "controller"):
        world.entities.put(shell)
        mark_stale(world, shell.id, actor, only_shell=True)


def note_rebuilding(world: World, broken: Integers, placed: Integers) -> None:
    """Note the cells in which a player changes a shell, since the same block put back leaves no other trace."""
    for shell in world.entities.all(Shell):
        if shell.closed and (cells := shell_map(world, shell.id)):
            row = own_row(world, shell.id, Containment)
            replaced = bool((placed == (row.weakest_x, row.weakest_y, row.weakest_z)).all(axis=1).any())
            disturbed = shell.disturbed or bool(cells.is_wall(broken).any())
            world.entities.put(replace(shell, disturbed=disturbed, mendable=shell.mendable or replaced))


def _could_matter(world: World, shell: Shell, changed: Box) -> bool:
    if (near := changed.overlap(reach_of(world.entities.get(Structure, shell.id).controller))) is None:
        return False
    if shell.watched and changed.overlap(Box(*shell.watched)):
        return True
    if (cells := shell_map(world, shell.id)) and cells.meets(changed.grown(1)):
        return True
    return not shell.closed and _holds_shell(world, near)


def _holds_shell(world: World, box: Box) -> bool:
    catalogue = world.catalogue
    return bool(world.sections.read(box).where(lambda text: bool(catalogue.shell_of(catalogue.parse(text)))).any())
