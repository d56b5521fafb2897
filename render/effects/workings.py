"""What can be seen of a plant at work, and of the people in it."""

import math
from dataclasses import dataclass, field

import numpy as np

from components.declare import Position
from components.players import Player
from render.scene.camera import Point
from systems.hydraulics.currents import Currents
from systems.view import StationInfo, View

MOST_PLAYERS = 32
_ELBOW_ROOM_M = 0.8
"""Players can stand in one block, and the inside of a figure is not worth seeing."""


@dataclass(frozen=True, eq=False)
class Workings:
    stations: list[str] = field(default_factory=list)
    currents: list[Currents] = field(default_factory=list)
    shaft_speeds: dict[Position, float] = field(default_factory=dict)
    water_levels_m: dict[Position, float] = field(default_factory=dict)
    players: list[Player] = field(default_factory=list)


def watch(view: View, stations: list[StationInfo], players: list[Player], *, xray: bool) -> Workings:
    names = [station.name for station in stations]
    return Workings(
        names,
        [currents for name in names if (currents := view.currents(name))],
        {place: speed for name in names for place, speed in view.shaft_speeds(name).items()},
        {place: level_m for name in names if xray for place, level_m in view.water_levels_m(name).items()},
        players,
    )


def players_in_sight(view: View, own_name: str | None, eye: Point, sight_m: float) -> list[Player]:
    def distance_m(player: Player) -> float:
        return math.dist(np.add(player.position, (0.5, 1.5, 0.5)), eye)

    others = (player for player in view.players() if player.online and player.name != own_name)
    return sorted((each for each in others if _ELBOW_ROOM_M < distance_m(each) < sight_m), key=distance_m)[
        :MOST_PLAYERS
    ]
