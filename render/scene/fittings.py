"""The shapes of pipes, of the machines in a line, and of vessels."""

from functools import lru_cache

import numpy as np

from blocks.catalogue import DIRECTIONS, Block
from render.scene.solids import (
    DOWN,
    EAST,
    NORTH,
    OCTAGON_WALL_VERTICES,
    SOUTH,
    UP,
    WEST,
    Ink,
    Rotor,
    Skin,
    Solid,
    blades,
    box,
    column,
    disc,
    prism,
)
from systems.contraction.cells import find_cells
from systems.physics.site import Site
from world.space import FACES

THINNEST_M = 0.05
"""The least radius at which a pipe is drawn."""
ROUND_ABOUT = (EAST, SOUTH, WEST, NORTH)

_STEM_M = (0.04, 0.04)
_BODIES = {"pump": (0.3, 0.28), "feed_pump": (0.2, 0.24), "turbine": (0.3, 0.2)}
_VALVE_BODY = (0.17, 0.2)
"""The least half width of a machine's casing, and half its length."""
_PUMPS = ("pump", "feed_pump")
_EDGE_OF_EMBLEM = (0.15, 0.53)
_MOTOR_M = 0.22
_WIDEST_M = 0.495
_CHAMFER_M = 0.24
_MIDDLE = (0, 0, 0)


def is_in_line(block: Block) -> bool:
    return block.type.ports == "inline" or (block.type.part == "pipe" and not block.type.shell)


@lru_cache(maxsize=4096)
def joins(block: Block, face: int, other: Block) -> bool:
    """Say whether fluid passes to a neighbour. The plant's own rules decide, on a site of just these two blocks."""
    site = Site(_MIDDLE, {_MIDDLE: block, FACES[face]: other}, set(), [])
    return bool(find_cells(site, None)[_MIDDLE].joints)


def covers(block: Block, other: Block) -> bool:
    """Say whether a neighbour that a pipe joins hides its end."""
    return not is_in_line(other) or other.number("bore") >= block.number("bore")


@lru_cache(maxsize=4096)
def pipework(block: Block, skin: Skin, joined: tuple[int, ...], covered: tuple[int, ...] = ()) -> Solid:
    """Shape a pipe or a machine in a line, given the faces that it joins by, and those that need no end."""
    radius_m = max(block.number("bore") / 2, THINNEST_M)
    if block.type.ports == "inline":
        return _machine(block, skin, radius_m, joined)
    radii_m, hub_m = (radius_m, radius_m), min(radius_m + 0.03, _WIDEST_M)
    ends = [disc(face, 0.5, radius_m, skin.plain) for face in joined if face not in covered]
    if len(joined) == 2 and joined[0] ^ 1 == joined[1]:
        return np.concatenate([prism(joined[0], (-0.5, 0.5), radii_m, skin.plain, None), *ends])
    arms = [prism(face, (hub_m, 0.5), radii_m, skin.plain, None) for face in joined]
    return np.concatenate([*arms, *ends, box(0, hub_m, (skin.top,) * 6)])


def _machine(block: Block, skin: Skin, radius_m: float, joined: tuple[int, ...]) -> Solid:
    """A casing whose arrows and tapered nose point to the front. An end that joins nothing stops short."""
    (front, aside), part = _axes(block), str(block.type.part)
    width_m, length_m = _casing_m(block)
    back_m, front_m = (0.5 if face in joined else 0.45 for face in (front ^ 1, front))
    pieces = [
        prism(front, (-back_m, front_m), (radius_m, radius_m), skin.plain, skin.plain),
        prism(front, (-length_m, length_m), (width_m, width_m), skin.side, skin.plain, sides=4),
        prism(front, (length_m, min(length_m + 0.16, front_m)), (width_m, radius_m), skin.plain, None),
    ]
    if part == "turbine":
        pieces.append(skin.inked(Ink.OWN, prism(front, (-0.45, -length_m), (radius_m + 0.02, _WIDEST_M - 0.1))))
    elif part in _PUMPS:
        motor_m = (length_m - 0.06, length_m - 0.06)
        volute = prism(front, (-length_m - 0.12, -length_m), (min(width_m + 0.16, _WIDEST_M),) * 2)
        pieces += [
            skin.inked(Ink.OWN, volute),
            prism(aside, (width_m, width_m + _MOTOR_M), motor_m, skin.plain, skin.top),
        ]
    elif part in ("valve", "relief"):
        wheel_m = 0.25 if part == "valve" else 0.13
        pieces.append(skin.inked(Ink.STEEL, prism(aside, (width_m, width_m + 0.2), _STEM_M, end_tile=None, sides=4)))
        span_m = (width_m + 0.2, width_m + (0.26 if part == "valve" else 0.4))
        pieces.append(wheel := prism(aside, span_m, (wheel_m, wheel_m), skin.top, skin.top))
        wheel[:OCTAGON_WALL_VERTICES, 3:5] = _EDGE_OF_EMBLEM
    return np.concatenate(pieces)


def rotor_of(block: Block, skin: Skin) -> Rotor | None:
    """A pump has a fan on its motor, and a turbine a wheel of blades before its casing."""
    if block.type.part == "turbine":
        front, _ = _axes(block)
        return Rotor(skin.inked(Ink.ACCENT, blades(front, (0.24, 0.4), _WIDEST_M - 0.02, 0.025, 6)), front)
    if block.type.part in _PUMPS:
        width_m, length_m = _casing_m(block)
        (_, aside), top_m = _axes(block), width_m + _MOTOR_M
        return Rotor(skin.inked(Ink.ACCENT, blades(aside, (top_m, top_m + 0.05), length_m + 0.03, 0.04, 2)), aside)
    return None


def _casing_m(block: Block) -> tuple[float, float]:
    least_m, length_m = _BODIES.get(str(block.type.part), _VALVE_BODY)
    return min(max(least_m, block.number("bore") / 2 + 0.03), _WIDEST_M), length_m


def _axes(block: Block) -> tuple[int, int]:
    """Return the face that a machine points to, and the one that its motor or its wheel is on."""
    front = FACES.index(DIRECTIONS[str(block.values["facing"])])
    return front, EAST if front in (UP, DOWN) else UP


@lru_cache(maxsize=256)
def bundle(skin: Skin, blocks: int) -> Solid:
    """Shape the fuel of a column of blocks, with room in the middle for a rod."""
    halves_m, up_m = (0.065, blocks / 2 - 0.02, 0.065), (blocks - 1) / 2
    return skin.inked(Ink.ACCENT, *(box((x, up_m, z), halves_m) for x in (-0.27, 0.27) for z in (-0.27, 0.27)))


@lru_cache(maxsize=1024)
def tank(skin: Skin, free: tuple[bool, ...], ends: tuple[int, ...]) -> Solid:
    """Shape a block of a vessel, given its free sides in the order of `ROUND_ABOUT`. A free corner is cut off."""
    outline, walls = [], []
    for side, face in enumerate(ROUND_ABOUT):
        this, following = np.array(FACES[face][::2]), np.array(FACES[ROUND_ABOUT[side - 3]][::2])
        corner = (this + following) / 2
        if free[side] and free[side - 3]:
            outline += [tuple(corner - _CHAMFER_M * following), tuple(corner - _CHAMFER_M * this)]
            walls += [True, True]
        else:
            outline.append(tuple(corner))
            walls.append(free[side - 3])
    return column(outline, walls, ends, skin)
