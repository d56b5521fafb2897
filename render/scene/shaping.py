"""Gathers the triangles of a section's blocks that are not cubes."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from components.declare import Integers, Position
from render.scene.appearances import Appearances
from render.scene.devices import device, fan_rotor, is_device, mount_of
from render.scene.fittings import ROUND_ABOUT, bundle, covers, joins, pipework, rotor_of, tank
from render.scene.greedy import FITTING, OPAQUE, SIDE
from render.scene.solids import DOWN, UP, Rotor, Skin, Solid, placed
from world.space import FACES, positions_in

Padded: TypeAlias = NDArray[np.uint16]
"""A section's appearances, with a border one cell thick."""
Moving: TypeAlias = Rotor | Skin
"""The part of a block that is no part of its mesh: a rotor, or a control rod in this skin."""
_Copies: TypeAlias = list[tuple[Solid, Position]]

_STEPS = np.array([(0, 0, 0), *FACES])
_LAYERS = np.array([(0, 0, 0), FACES[UP], FACES[DOWN]])[:, None] + _STEPS[[0, *(face + 1 for face in ROUND_ABOUT)]]
"""A cell, the one above and the one below, each with the four round about it."""


class Shaper:
    def __init__(self, appearances: Appearances) -> None:
        self._appearances = appearances
        self._shape = lru_cache(maxsize=8192)(self._shape_among)

    def shape(self, whole: Padded, shown: Padded) -> tuple[Solid, dict[Position, Moving]]:
        """What is hidden still holds the instruments and joins the pipes that are shown."""
        looks, inner = self._appearances, shown[1:-1, 1:-1, 1:-1]
        is_tank, is_bundle = looks.is_tank[inner], looks.is_bundle[inner]
        copies, moving = self._tanks(shown, np.argwhere(is_tank)) + self._bundles(inner * is_bundle), {}
        places = np.argwhere((looks.opacity[inner] == FITTING) & ~(is_tank | is_bundle))
        numbers = _around(whole, places, _STEPS)
        veiled = (_around(shown, places, _STEPS) != numbers)[:, 1:] @ (1 << np.arange(len(FACES)))
        for place, faces, row in zip(positions_in(places), veiled.tolist(), numbers.tolist(), strict=True):
            solid, part = self._shape(faces, *row)
            copies.append((solid, place))
            if part:
                moving[place] = part
        return placed([solid for solid, _ in copies], np.add([place for _, place in copies], 0.5)), moving

    def _shape_among(self, veiled: int, number: int, *others: int) -> tuple[Solid, Moving | None]:
        """`veiled` has a bit for each face whose neighbour is not shown as it is."""
        looks = self._appearances
        block, around, skin = looks.blocks[number], [looks.blocks[other] for other in others], looks.skin(number)
        if is_device(block):
            part, mount = block.type.part, mount_of(block, around)
            moving = fan_rotor(skin, mount.face) if part == "fan" else skin if part == "rod_channel" else None
            return device(part, skin, mount), moving
        joined = tuple(face for face, other in enumerate(around) if other.type.ports and joins(block, face, other))
        covered = tuple(face for face in joined if not veiled >> face & 1 and covers(block, around[face]))
        return pipework(block, skin, joined, covered), rotor_of(block, skin)

    def _tanks(self, shown: Padded, places: Integers) -> _Copies:
        looks, numbers = self._appearances, _around(shown, places, _LAYERS.reshape(-1, 3)).reshape(-1, 3, 5)
        is_opaque = looks.opacity[numbers] == OPAQUE
        free = ~(is_opaque | looks.is_tank[numbers])
        is_alike = (free[:, 1:] == free[:, :1]).all(axis=2)
        has_end = ~(is_opaque[:, 1:, 0] | is_alike)
        keys = np.column_stack([numbers[:, 0, 0], free[:, 0, 1:], has_end])
        shows = keys[:, 1:].any(axis=1)
        return [
            (tank(looks.skin(number), tuple(sides), (UP,) * top + (DOWN,) * bottom), place)
            for place, (number, *sides, top, bottom) in zip(
                positions_in(places[shows]), keys[shows].tolist(), strict=True
            )
        ]

    def _bundles(self, numbers: NDArray[np.uint16]) -> _Copies:
        """A column of like fuel is one bundle of long pins."""
        changes = np.diff(numbers, axis=1, prepend=0, append=0) != 0
        return [
            (bundle(self._appearances.skin(numbers[x, y, z]), int(changes[x, y + 1 :, z].argmax()) + 1), (x, y, z))
            for x, y, z in positions_in(np.argwhere(changes[:, :SIDE] & (numbers > 0)))
        ]


def _around(padded: Padded, places: Integers, steps: Integers) -> Padded:
    x, y, z = np.moveaxis(places[:, None] + steps + 1, 2, 0)
    return np.asarray(padded[x, y, z])
