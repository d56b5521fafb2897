"""The power that a core has before anything has happened to it."""

from components.core import Core
from systems.flux.static import settle_shape
from systems.kinetics.steady import set_source_level
from systems.physics.masses import each_mass
from world.pools import Pools


def wake_to_sources(pools: Pools) -> None:
    """Bring each mass that has no power at all to what its sources sustain, in the shape that they give it."""
    for mass in each_mass(pools):
        if (core := mass.one(Core)).kinetics.power_w == 0.0:
            set_source_level(core)
            settle_shape(mass)
