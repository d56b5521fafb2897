"""Where a station's activity reaches the open air."""

from components.containment import Containment
from components.declare import Position
from components.stations import Station, Structure
from systems.physics.places import weakest_place
from world.stations import own_row
from world.world import World


def outlet_of(world: World, station: Station) -> Position:
    """Return the weakest place of its containment, where any breach is, or else its controller."""
    shell = own_row(world, station.id, Containment)
    if shell.formed:
        return weakest_place(shell)
    return world.entities.get(Structure, station.id).controller
