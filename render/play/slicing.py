"""The plane that the cutaway moves through a building."""

import math
from dataclasses import dataclass, replace

import numpy as np

from blocks.catalogue import DIRECTIONS
from components.declare import Position
from render.play.aim import facing_of
from render.scene.camera import Camera
from systems.view import StationInfo, View
from world.space import WORLD_HEIGHT, Box, positions_in

SIDES = {"top": DIRECTIONS["up"], **{name: DIRECTIONS[name] for name in ("north", "east", "south", "west")}}

_MARGIN = 2
_FOREGROUND = 16
_AHEAD_M = 10.0
_BUILDINGS_WITHIN = 16


@dataclass(frozen=True)
class Slice:
    """Takes some layers off one side of a building, with all that stands before them."""

    subject: Box
    side: str
    depth: int = 0

    @property
    def deepest(self) -> int:
        return max(self.subject.shape[_axis_of(self.side)] - 1, 0)

    def at(self, depth: int) -> "Slice":
        return replace(self, depth=min(max(depth, 0), self.deepest))

    def from_side(self, side: str) -> "Slice":
        """Go as far in from another side, as a share of the whole."""
        turned = replace(self, side=side)
        return turned.at(round(turned.deepest * self.depth / max(self.deepest, 1)))

    @property
    def cut(self) -> Box | None:
        if not self.depth:
            return None
        axis, subject, room = _axis_of(self.side), self.subject, self.subject.grown(_MARGIN)
        low, high = [room.low[0], subject.low[1], room.low[2]], [room.high[0], WORLD_HEIGHT - 1, room.high[2]]
        if SIDES[self.side][axis] > 0:
            low[axis], high[axis] = subject.high[axis] + 1 - self.depth, high[axis] + _FOREGROUND * (axis != 1)
        else:
            low[axis], high[axis] = low[axis] - _FOREGROUND, subject.low[axis] - 1 + self.depth
        return Box((low[0], low[1], low[2]), (high[0], high[1], high[2]))


def slice_in_view(view: View, stations: list[StationInfo], camera: Camera) -> Slice:
    """Choose what lies ahead, from the side that is seen. It is cut in half, unless it has a containment to open."""
    ahead = np.add(camera.eye, np.multiply(camera.forward, _AHEAD_M))

    def distance_m(box: Box) -> float:
        return math.dist(ahead, ahead.clip(box.low, np.add(box.high, 1)))

    subjects = [subject_of(view, station.name) for station in stations]
    subject, is_contained = min(subjects, key=lambda each: distance_m(each[0]), default=(None, False))
    if subject is None or distance_m(subject) > _BUILDINGS_WITHIN:
        x, y, z = (math.floor(at) for at in ahead)
        if (built := _buildings_near(view, (x, min(max(y, 0), WORLD_HEIGHT - 1), z))) or subject is None:
            subject, is_contained = built or Box((x, y, z), (x, y, z)).grown(_BUILDINGS_WITHIN // 2), False
    east, up, south = camera.forward
    facing = facing_of((-east, max(-up, 0.0), -south))
    whole = Slice(subject, "top" if facing == "up" else facing)
    return whole.at(0 if is_contained else whole.deepest // 2)


def subject_of(view: View, station: str) -> tuple[Box, bool]:
    """Return the box round a station and its containment, less the floor, and whether it has one."""
    parts, shell = view.extent(station), view.containment(station).cells
    if shell is None:
        return parts, False
    rooms = np.argwhere(shell.inside) + shell.box.low
    whole = Box.around([parts.low, parts.high, *positions_in(np.array([rooms.min(axis=0) - 1, rooms.max(axis=0) + 1]))])
    return Box((whole.low[0], min(parts.low[1], int(rooms[:, 1].min())), whole.low[2]), whole.high), True


def _buildings_near(view: View, place: Position) -> Box | None:
    (x, y, z), reach = place, _BUILDINGS_WITHIN
    box = Box((x - reach, max(y - reach, 0), z - reach), (x + reach, min(y + reach, WORLD_HEIGHT - 1), z + reach))
    volume = view.read(box)
    is_built = np.array([view.catalogue.parse(text).type.group != "terrain" for text in volume.palette])
    built = np.argwhere(is_built[volume.cells]) + box.low
    return Box.around(positions_in(np.array([built.min(axis=0), built.max(axis=0)]))) if len(built) else None


def _axis_of(side: str) -> int:
    return int(np.flatnonzero(SIDES[side])[0])
