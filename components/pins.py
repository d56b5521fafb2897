"""Liquid-cooled fuel rods. They are called pins here, to tell them from control rods."""

from components.boiling import Surface
from components.declare import Row, Vector, fixed, link, state
from components.heat import Lump

RINGS = 4
"""A pellet's rings, of equal area."""
TABLE_STEPS = 64


class PinDesign(Row, pool="pin_designs"):
    """A metre of one kind of pin. The pellet's enthalpy counts from ambient."""

    ring_kg_m: float = fixed()
    clad: Lump
    gap_m_k_w: float = fixed()
    """From the pellet's surface to the middle of the clad."""
    outer_m_k_w: float = fixed()
    """From there to the pin's surface."""
    perimeter_m: float = fixed()
    hot_rod_factor: float = fixed()
    channel_w_m2_k: float = fixed()
    """From a separate moderator to the inside of its channels."""
    cold_density_kg_m3: float = fixed()
    """Of the coolant."""

    solidus_j_kg: float = fixed()
    liquidus_j_kg: float = fixed()
    liquid_k_kg_j: float = fixed()
    """One over the heat capacity of the melt."""
    steps_kg_j: float = fixed()
    """The tables run in even steps of enthalpy up to the solidus, this many to the joule."""
    temperatures_k: Vector = fixed(TABLE_STEPS + 1)
    resistivities_m_k_w: Vector = fixed(TABLE_STEPS + 1)


class Pin(Row):
    rings_j_kg: Vector = state("heat_structures", RINGS)
    """From the centre out."""
    clad_j_m: float = state("heat_structures")
    gap_w_m: float = state("heat_structures")
    """What left the pellet over the last tick."""
    surface: Surface


class SlicePins(Row):
    """The average pin holds the heat of all a slice's pins. The hot one only shows how the worst of them fares."""

    design: int = link("pin_designs")
    length_m: float = fixed()
    """Of all of them, end to end."""
    average: Pin
    hot: Pin
    extra_peaking: float = state("stand_ins")
    """In a stand-in, the share by which its hottest member's power is above the mean."""
    column_shortfall: float = state("stand_ins")
    """And the share by which the mean of its hottest column is below that."""
    critical_w_m2: float = state("heat_structures")
    """In the hot pin's own channel."""
    channel_wall: Surface
