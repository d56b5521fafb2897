"""What metal and carbon take from steam and air."""

from components.fuel_damage import Reaction
from world.exact import exp
from world.kernel import fragment

HYDROGEN_SHARE_OF_WATER = 2.016 / 18.015
OXYGEN_SHARE_OF_AIR = 0.2314
"""Both are by mass."""


@fragment
def arrhenius(reaction: Reaction, temperature_k: float) -> float:
    return reaction.factor * exp(-reaction.activation_k / temperature_k)


@fragment
def water_for_kg(oxygen_kg: float) -> float:
    """Return the water that holds some oxygen."""
    return oxygen_kg / (1.0 - HYDROGEN_SHARE_OF_WATER)
