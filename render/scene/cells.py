"""The appearances of the cells of each section, kept until it is edited."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from components.declare import ChunkKey, Position
from render.scene.appearances import Appearances
from render.scene.greedy import EMPTY, PADDED, SIDE
from systems.view import View
from world.space import WORLD_HEIGHT, Box
from world.volume import Mask, Volume

LEVELS = range(WORLD_HEIGHT // SIDE)

_STEPS = list(itertools.product((-1, 0, 1), repeat=3))
_BORDERS = {-1: (slice(0, 1), slice(-1, None)), 0: (slice(1, -1), slice(None)), 1: (slice(-1, None), slice(0, 1))}
"""For a neighbour on each side: where its cells go in the padded section, and which they are."""
_PIECES = [tuple(zip(*(_BORDERS[step] for step in steps), strict=True)) for steps in _STEPS]


@dataclass(frozen=True, eq=False)
class Cells:
    numbers: NDArray[np.uint16]
    opacities: frozenset[int]
    in_xray: frozenset[int]
    """The numbers that it has there."""


NOTHING = Cells(np.zeros((SIDE,) * 3, np.uint16), frozenset({EMPTY}), frozenset({0}))


def padded(around: tuple[Cells, ...]) -> NDArray[np.uint16]:
    """Join a section and a border one cell thick."""
    numbers = np.empty((PADDED,) * 3, np.uint16)
    for cells, (into, taken) in zip(around, _PIECES, strict=True):
        numbers[into] = cells.numbers[taken]
    return numbers


class Survey:
    def __init__(self, view: View, appearances: Appearances) -> None:
        self._view = view
        self._appearances = appearances
        self._hidden: Mapping[Position, Mask] = {}
        self._edits_version = view.edits_version
        self._sections: dict[Position, tuple[str, Cells]] = {}
        self._converted: WeakKeyDictionary[Volume, Cells] = WeakKeyDictionary()

    def __getitem__(self, section: Position) -> Cells:
        if held := self._sections.get(section):
            return held[1]
        if section[1] not in LEVELS:
            return NOTHING
        cells = self._convert(self._view.section(section))
        if section in self._hidden:
            cells = Cells(cells.numbers * ~self._hidden[section], cells.opacities | {EMPTY}, cells.in_xray | {0})
        self._sections[section] = self._view.section_version(section), cells
        return cells

    def take_up(self, view: View) -> None:
        self._view = view

    def around(self, section: Position) -> tuple[Cells, ...]:
        x, y, z = section
        return tuple(self[x + east, y + up, z + south] for east, up, south in _STEPS)

    def occupied(self) -> list[Position]:
        return [section for section, (_, cells) in self._sections.items() if cells.opacities != NOTHING.opacities]

    def keep_around(self, chunks: frozenset[ChunkKey]) -> None:
        needed = {(x + east, z + south) for x, z in chunks for east, south in itertools.product(_BORDERS, repeat=2)}
        self._sections = {key: held for key, held in self._sections.items() if key[::2] in needed}

    def follow(self, hidden: Mapping[Position, Mask]) -> set[Position]:
        """Find the sections that hold or touch a block whose look has changed, or that is newly hidden or shown."""
        stale: set[Position] = set()
        recut = set() if hidden is self._hidden else {*hidden, *self._hidden}
        if self._view.edits_version == self._edits_version and not recut:
            return stale
        self._edits_version, self._hidden = self._view.edits_version, hidden
        version_of = self._view.section_version
        for section in [
            key for key, (version, _) in self._sections.items() if key in recut or version_of(key) != version
        ]:
            _, before = self._sections.pop(section)
            changed = np.argwhere(before.numbers != self[section].numbers) + Box.of_section(section).low
            if len(changed):
                stale.update(
                    Box.around([changed.min(axis=0).tolist(), changed.max(axis=0).tolist()]).grown(1).sections()
                )
        return stale

    def _convert(self, volume: Volume) -> Cells:
        # Level ground and open sky are one shared volume each, so most sections are converted only once.
        if volume not in self._converted:
            looks = self._appearances
            numbers = np.array([looks.number(block) for block in volume.palette], np.uint16)[volume.cells]
            present = np.flatnonzero(np.bincount(numbers.ravel()))
            self._converted[volume] = Cells(
                numbers, frozenset(looks.opacity[present].tolist()), frozenset(looks.in_xray[present].tolist())
            )
        return self._converted[volume]
