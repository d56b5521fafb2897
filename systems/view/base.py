"""What every part of the view shares."""

from world.world import World


class Viewpoint:
    def __init__(self, world: World) -> None:
        self._world = world
