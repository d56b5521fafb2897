"""The triangles of all that moves, which are gathered afresh for each frame."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from components.declare import Position
from render.effects.workings import Workings
from render.scene.appearances import Appearances
from render.scene.arrows import WATER, Arrows, shown_speeds
from render.scene.camera import Point
from render.scene.figures import figure
from render.scene.shaping import Moving
from render.scene.solids import UP, Ink, Rotor, Skin, Solid, placed, prism, slab, turned
from render.scene.veil import NO_VEIL, Veil
from systems.view import View
from systems.view.machines import RodInfo

_ROD_M, _FOLLOWER_M, _LINK_M = (0.16, 0.16), (0.09, 0.09), (0.04, 0.04)
_HEAD_M = 0.12
_FULL_SPEED_RAD_S = 9.0
_SLOWEST_SHARE = 0.01

_Copy = tuple[Solid, Point]


class Movers:
    def __init__(self, view: View, appearances: Appearances) -> None:
        self._view, self._appearances = view, appearances
        self._workings, self._veil = Workings(), NO_VEIL
        self._arrows = Arrows(appearances, [], NO_VEIL, (0.0, 0.0, 0.0))
        self._still: list[_Copy] = []
        self._turn_rates_rad_s: dict[Position, float] = {}

    def show(self, workings: Workings, veil: Veil, eye: Point) -> None:
        if workings is self._workings and veil is self._veil:
            return
        self._workings, self._veil = workings, veil
        self._arrows = Arrows(self._appearances, workings.currents, veil, eye)
        self._still = [*self._surfaces(), *self._figures(eye)]
        shares = np.array(list(workings.shaft_speeds.values()))
        rates_rad_s = shown_speeds(shares * (abs(shares) > _SLOWEST_SHARE), _FULL_SPEED_RAD_S, _FULL_SPEED_RAD_S)
        self._turn_rates_rad_s = dict(zip(workings.shaft_speeds, rates_rad_s.tolist(), strict=True))

    def solid(self, parts: Mapping[Position, Moving], eye: Point, time_s: float) -> Solid:
        """Return all of them as offsets from the eye, given the moving parts of the blocks on show."""
        copies = [*self._still, *self._rods(parts)]
        for (x, y, z), part in parts.items():
            if isinstance(part, Rotor):
                angle_rad = self._turn_rates_rad_s.get((x, y, z), 0.0) * time_s
                copies.append((turned(part.solid, part.face, angle_rad), (x + 0.5, y + 0.5, z + 0.5)))
        places = np.reshape([place for _, place in copies], (-1, 3)) - eye
        return np.concatenate([placed([solid for solid, _ in copies], places), self._arrows.solid(eye, time_s)])

    def _rods(self, parts: Mapping[Position, Moving]) -> Iterator[_Copy]:
        """Rods are read for every frame, since they fall in a second or two. One that no station has is at rest."""
        idle = {place: part for place, part in parts.items() if isinstance(part, Skin)}
        for rod in (rod for station in self._workings.stations for rod in self._view.rods(station)):
            (x, top_y, z), looks, cut = rod.head, self._appearances, self._veil.cut
            skins = [idle.pop((x, y, z), None) for y in range(rod.bottom_y, top_y + 1)]
            skin = skins[-1] or looks.skin(looks.number(self._view.block(rod.head).text))
            solid, tip_m = _rod(skin, rod.segments_m, top_y + 1 - rod.seat_m), _tip_m(rod)
            if rod.segments_m[2]:
                # A displacer that has passed through the core is not shown hanging under it.
                solid = solid.copy()
                solid[:, 1] = solid[:, 1].clip(min=rod.seat_m - tip_m)
            if cut and (x, cut.high[1], z) in cut:
                if tip_m - sum(rod.segments_m[1:]) >= cut.low[1]:
                    continue
                solid = solid.copy()
                solid[:, 1] = solid[:, 1].clip(max=cut.low[1] - tip_m)
            yield solid, (x + 0.5, tip_m, z + 0.5)
        yield from ((_rod(skin, (1.0, 0.0, 0.0), 1.0), (x + 0.5, y, z + 0.5)) for (x, y, z), skin in idle.items())

    def _surfaces(self) -> Iterator[_Copy]:
        tile = self._appearances.plain_tile(WATER)
        sheet = slab(UP, (-0.15, 0.0), 0.49, (tile,) * 6)
        for (x, y, z), level_m in self._workings.water_levels_m.items():
            if not self._veil.cuts((x, y, z)):
                yield sheet, (x + 0.5, level_m, z + 0.5)

    def _figures(self, eye: Point) -> Iterator[_Copy]:
        """The world does not know where a player looks, so each faces the eye."""
        for player in self._workings.players:
            x, y, z = player.position
            bearing_rad = math.atan2(z + 0.5 - eye[2], eye[0] - x - 0.5)
            yield turned(figure(self._appearances, player.team), UP, bearing_rad), (x + 0.5, y, z + 0.5)


def _tip_m(rod: RodInfo) -> float:
    return rod.seat_m + (1 - rod.insertion) * rod.stroke_m


@lru_cache(maxsize=256)
def _rod(skin: Skin, segments_m: tuple[float, float, float], length_m: float) -> Solid:
    """From its tip up: the absorber, a follower that fills the guide, and a head. Any displacer hangs below."""
    absorber_m, link_m, displacer_m = segments_m
    top_m = max(length_m, absorber_m)
    follower, head = prism(UP, (absorber_m, top_m), _FOLLOWER_M, 0, None, 4), slab(UP, (top_m, top_m + _HEAD_M), 0.2)
    absorber = skin.inked(Ink.ACCENT, prism(UP, (0.0, absorber_m), _ROD_M, sides=6))
    pieces = [absorber, skin.inked(Ink.STEEL, follower, head)]
    if displacer_m:
        pieces.append(skin.inked(Ink.STEEL, prism(UP, (-link_m, 0.0), _LINK_M, 0, None, 4)))
        pieces.append(skin.inked(Ink.DARK, prism(UP, (-link_m - displacer_m, -link_m), _ROD_M, sides=6)))
    return np.concatenate(pieces)
