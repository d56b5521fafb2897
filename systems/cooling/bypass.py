"""The water between a lattice's boxes, which moderates but does not boil. Only the neutrons see it."""

from components.fluid import FluidNode, NodeKind
from components.heat import Coolant
from world.kernel import fragment

DRAINING_LIQUID_SHARE = 0.1
"""An estimate. With less liquid than this in the boxes the core is drying out, and the water between them goes too."""


@fragment
def add_bypass(coolant: Coolant, node: FluidNode, inlet: FluidNode) -> None:
    """Mix water from the inlet into a density that is so far that within the boxes. In a pot both have one level."""
    between_kg_m3 = coolant.density_kg_m3
    if node.kind == NodeKind.MIXED:
        fed_kg_m3 = (inlet.lower.water_kg + inlet.upper.water_kg) / inlet.volume_m3
        between_kg_m3 += (fed_kg_m3 - between_kg_m3) * min((1.0 - node.void) / DRAINING_LIQUID_SHARE, 1.0)
    coolant.bypass_kg_m3 = coolant.bypass_share * between_kg_m3
    coolant.density_kg_m3 = (1.0 - coolant.bypass_share) * coolant.density_kg_m3 + coolant.bypass_kg_m3
