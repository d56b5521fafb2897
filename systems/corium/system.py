"""The melts' place in the schedule, and their tags."""

from components.accidents import Melt
from systems.corium.kernels import advance_melts
from world.system import KernelSystem
from world.tags import field_tag

CORIUM = KernelSystem(
    "corium",
    advance_melts,
    tags=[
        field_tag("corium.mass", "kg", "Collapsed fuel, with its clad and slag.", Melt, "mass_kg"),
        field_tag("corium.temperature", "K", "Its mean, or zero if there is none.", Melt, "temperature_k"),
        field_tag("corium.molten", "", "The share of it that is liquid.", Melt, "molten_share"),
        field_tag("corium.decay_heat", "W", "What it gives.", Melt, "decay_power_w"),
        field_tag("corium.in_vessel", "", "Whether it lies in the inlet plenum.", Melt, "in_vessel"),
        field_tag("corium.y", "", "The height of the cell in which it lies.", Melt, "y"),
        field_tag("corium.erosion", "m", "How far it has eaten into its present bed.", Melt, "eaten_m"),
        field_tag("corium.hydrogen", "kg", "All that it has made from the water in its beds.", Melt, "hydrogen_kg"),
        field_tag("corium.active", "", "The melt is molten or eating, or would be if left.", Melt, "unsettled"),
    ],
)
