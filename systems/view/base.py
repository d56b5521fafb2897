"""What every part of the view shares."""

from components.plant import Plant
from components.players import Player
from components.stations import Station
from world.arguments import find_player, find_station
from world.pools import Pools
from world.world import World


class Viewpoint:
    def __init__(self, world: World) -> None:
        self._world = world

    def _station(self, name: str) -> Station:
        return find_station(self._world, name)

    def _plant(self, station: str) -> tuple[Pools, Plant]:
        return self._world.plants.find(self._station(station).id)

    def _actor(self, player: str | None) -> Player | None:
        """None is the admin."""
        return find_player(self._world, player) if player else None
