"""A place from which all of a station can be seen."""

import math

import numpy as np

from components.declare import Position
from render.scene.camera import Point
from systems.view import StationInfo, View
from world.space import WORLD_HEIGHT, Box

_REACH = 32
"""How far from the controller its machines are looked for."""
_ASIDE_RAD = 0.55
_BELOW_SHARE = 0.2
"""A shell is looked at below its middle, or the hotbar hides its foot."""


def overview(
    view: View, station: StationInfo, side: Position | None = None, *, cutaway: bool
) -> tuple[Position, Point]:
    """Return a place above one side of the parts around a controller, by default its own, and the point to look at.

    A containment that is not cut open is taken in whole.
    """
    x, y, z = controller = station.controller
    box = Box((x - _REACH, max(y - _REACH, 0), z - _REACH), (x + _REACH, min(y + _REACH, WORLD_HEIGHT - 1), z + _REACH))
    volume = view.read(box)
    is_part = np.array([view.catalogue.parse(text).type.part is not None for text in volume.palette])
    parts = np.vstack([np.argwhere(is_part[volume.cells]) + box.low, controller])
    if shell := None if cutaway else view.containment(station.name).cells:
        parts = np.vstack([parts, np.argwhere(shell.wall) + shell.box.low])
    low, high = parts.min(axis=0), parts.max(axis=0) + 1
    centre, distance_m = (low + high) / 2, 3 + 0.75 * math.dist(low, high)
    outward = side if side and not side[1] else np.add(controller, 0.5) - centre
    bearing_rad = math.atan2(outward[2], outward[0]) + _ASIDE_RAD
    east, up, south = centre + distance_m * np.array([math.cos(bearing_rad), 0.36, math.sin(bearing_rad)])
    centre[1] -= _BELOW_SHARE * (high[1] - low[1]) * bool(shell)
    return (math.floor(east), math.floor(up), math.floor(south)), (centre[0], centre[1], centre[2])
