"""The shapes of instruments, cabinets and drives. Each follows from a block's part, and from what it touches."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np

from blocks.block_types import CORE_PARTS, FluidPart
from blocks.catalogue import Block
from render.scene.fittings import is_in_line
from render.scene.solids import (
    DOWN,
    EAST,
    NORTH,
    SOUTH,
    UP,
    WEST,
    Ink,
    Rotor,
    Skin,
    Solid,
    blades,
    box,
    inside_out,
    prism,
    slab,
)
from systems.physics.instruments import mounting_of

_FAN_RADIUS_M = 0.44

_DRIVEN = frozenset({"shaft", "motor", "rod_channel"})
_HOSTS = {"heater": frozenset(get_args(FluidPart)), "motor": _DRIVEN - {"motor"}}
_BY_PREFERENCE = (DOWN, EAST, WEST, SOUTH, NORTH, UP)
_SHAFT_M = (0.06, 0.06)


class Mount(NamedTuple):
    """How a device stands among its neighbours."""

    face: int
    """The side on which it is fixed."""
    on_bracket: bool
    """What is there does not fill its cube."""
    coupled: tuple[int, ...]
    """The sides on which a drive goes on."""


def is_device(block: Block) -> bool:
    kind = block.type
    return kind.part in _SHAPES and not kind.shell if kind.part else kind.look is not None and not kind.solid


def mount_of(block: Block, around: Sequence[Block]) -> Mount:
    """Fix a device to what it works on, or else to the floor, a wall, or anything that it touches."""
    part = str(block.type.part)
    if block.type.part is None:
        return Mount(DOWN, False, ())
    if part == "rod_channel":
        return Mount(DOWN, False, (UP,) * (around[UP].type.part == part))
    if part == "shaft":
        return Mount(DOWN, False, tuple(face for face, other in enumerate(around) if other.type.part in _DRIVEN))
    hosts = mounting_of(block).parts if part == "sensor" else _HOSTS.get(part, CORE_PARTS)

    def worth(face: int) -> tuple[bool, ...]:
        other = around[face]
        return (
            other.type.part in hosts,
            _is_full(other),
            is_in_line(other),
            other.name != block.name and _is_thin(other),
        )

    face = max(_BY_PREFERENCE, key=worth)
    coupled = tuple(face for face, other in enumerate(around) if part == "motor" and other.type.part in hosts)
    return Mount(face, _is_thin(around[face]), coupled)


@lru_cache(maxsize=4096)
def device(part: str | None, skin: Skin, mount: Mount) -> Solid:
    pieces = _SHAPES[part](skin, mount)
    if mount.on_bracket and not mount.coupled:
        pieces.append(skin.inked(Ink.STEEL, prism(mount.face, (0.4, 1.0), (0.035, 0.035), end_tile=None, sides=4)))
    return np.concatenate(pieces)


def fan_rotor(skin: Skin, face: int) -> Rotor:
    return Rotor(skin.inked(Ink.ACCENT, blades(face, (-0.06, -0.02), _FAN_RADIUS_M - 0.03, 0.075, 3)), face)


def _is_thin(block: Block) -> bool:
    return is_device(block) or is_in_line(block)


def _is_full(block: Block) -> bool:
    return block.type.solid and not _is_thin(block)


def _all_round(skin: Skin) -> list[int]:
    return [skin.top if face in (UP, DOWN) else skin.side for face in range(6)]


def _casing(skin: Skin, face: int, half_m: float, depth_m: float) -> Solid:
    """On a wall it is shallow, with its picture to the front. On a floor it has the picture all round."""
    if face in (UP, DOWN):
        return slab(face, (0.5 - 2 * half_m, 0.5), half_m, _all_round(skin))
    return slab(
        face, (0.5 - depth_m, 0.5), half_m, [skin.side if each // 2 == face // 2 else skin.top for each in range(6)]
    )


def _instrument(skin: Skin, mount: Mount) -> list[Solid]:
    head = slab(mount.face, (-0.02, 0.42), 0.22, _all_round(skin))
    return [head, skin.inked(Ink.STEEL, prism(mount.face, (0.42, 0.5), (0.1, 0.1), sides=4))]


def _regulator(skin: Skin, mount: Mount) -> list[Solid]:
    return [_casing(skin, mount.face, 0.28, 0.52)]


def _cabinet(skin: Skin, mount: Mount) -> list[Solid]:
    return [_casing(skin, mount.face, 0.45, 0.6)]


def _button(skin: Skin, mount: Mount) -> list[Solid]:
    face = mount.face
    tiles = [skin.side if each // 2 == face // 2 else skin.top for each in range(6)]
    return [slab(face, (0.15, 0.5), 0.34, tiles), skin.inked(Ink.ACCENT, prism(face, (-0.02, 0.15), (0.17, 0.2)))]


def _battery(skin: Skin, _: Mount) -> list[Solid]:
    terminals = [box((x, 0.3, 0), 0.06) for x in (-0.22, 0.22)]
    return [slab(DOWN, (-0.24, 0.5), 0.42, _all_round(skin)), skin.inked(Ink.STEEL, *terminals)]


def _generator(skin: Skin, _: Mount) -> list[Solid]:
    skid, exhaust = slab(DOWN, (0.4, 0.5), 0.5), box((0.24, 0.37, 0.24), (0.07, 0.13, 0.07))
    return [slab(DOWN, (-0.24, 0.4), 0.42, _all_round(skin)), skin.inked(Ink.DARK, skid, exhaust)]


def _heater(skin: Skin, mount: Mount) -> list[Solid]:
    face = mount.face
    coils = [prism(face, (at_m, at_m + 0.06), (0.24, 0.24)) for at_m in (0.03, 0.15, 0.27)]
    body = skin.inked(Ink.OWN, prism(face, (-0.08, 0.4), (0.17, 0.17)), prism(face, (0.4, 0.5), (0.3, 0.3)))
    return [body, skin.inked(Ink.ACCENT, *coils)]


def _motor(skin: Skin, mount: Mount) -> list[Solid]:
    face = mount.coupled[0] if mount.coupled else UP
    axles = [prism(each, (0.0, 0.5), _SHAFT_M, end_tile=None, sides=4) for each in {face, *mount.coupled}]
    return [
        slab(face, (-0.36, 0.24), 0.3, _all_round(skin)),
        skin.inked(Ink.ACCENT, prism(face, (-0.5, -0.36), (0.38, 0.38))),
        skin.inked(Ink.STEEL, prism(face, (0.24, 0.38), (0.28, 0.14)), *axles),
    ]


def _shaft(skin: Skin, mount: Mount) -> list[Solid]:
    """A straight length has a collar, and a corner or an end a gearbox."""
    faces = mount.coupled or (UP, DOWN)
    if len(faces) == 2 and faces[0] ^ 1 == faces[1]:
        bars, hub = [prism(faces[0], (-0.5, 0.5), _SHAFT_M, sides=4)], slab(faces[0], (-0.05, 0.05), 0.1)
    else:
        bars, hub = [prism(face, (0.0, 0.5), _SHAFT_M, end_tile=None, sides=4) for face in faces], box(0, 0.13)
    return [skin.inked(Ink.OWN, *bars), skin.inked(Ink.ACCENT, hub)]


def _rod_channel(skin: Skin, mount: Mount) -> list[Solid]:
    """An open guide, so that the rod shows in it. The top one has a lid."""
    upright = [None if face in (UP, DOWN) else 0 for face in range(6)]
    posts = [box((x, 0, z), (0.05, 0.5, 0.05), upright) for x in (-0.44, 0.44) for z in (-0.44, 0.44)]
    pieces = [skin.inked(Ink.OWN, *posts), skin.inked(Ink.ACCENT, slab(DOWN, (0.44, 0.495), 0.3))]
    if not mount.coupled:
        pieces.append(slab(UP, (0.42, 0.5), 0.5, [skin.top if face in (UP, DOWN) else None for face in range(6)]))
        pieces.append(skin.inked(Ink.OWN, slab(UP, (0.42, 0.5), 0.5, upright)))
    return pieces


def _fan(skin: Skin, mount: Mount) -> list[Solid]:
    """A duct with a hub. Its blades turn, so they are no part of the mesh."""
    face, duct_m = mount.face, (_FAN_RADIUS_M + 0.05, _FAN_RADIUS_M + 0.05)
    bell = inside_out(prism(face, (-0.15, 0.4), (duct_m[0], _FAN_RADIUS_M), end_tile=None))
    return [
        skin.inked(Ink.OWN, prism(face, (-0.15, 0.4), duct_m, end_tile=None), bell),
        skin.inked(Ink.DARK, slab(face, (0.4, 0.5), 0.5)),
        skin.inked(Ink.OWN, prism(face, (-0.12, 0.4), (0.09, 0.13))),
    ]


def _token(skin: Skin, _: Mount) -> list[Solid]:
    """What can be walked through is small."""
    return [slab(DOWN, (0.1, 0.5), 0.2, _all_round(skin))]


_SHAPES: dict[str | None, Callable[[Skin, Mount], list[Solid]]] = {
    **dict.fromkeys(("sensor", "monitor", "igniter"), _instrument),
    **dict.fromkeys(("controller", "cabinet", "computer", "control_room", "panel"), _cabinet),
    "regulator": _regulator,
    "button": _button,
    "battery": _battery,
    "generator": _generator,
    "heater": _heater,
    "motor": _motor,
    "shaft": _shaft,
    "rod_channel": _rod_channel,
    "fan": _fan,
    None: _token,
}
