"""Control rods, and the fuel that they enter."""

from components.declare import Integers, Row, Span, fixed, link, state
from components.drives import MOST_INPUTS


class Rod(Row, pool="rods"):
    """A stack of rod channel blocks. Insertion runs from 0, out, to 1, in."""

    x: int = fixed()
    z: int = fixed()
    bottom_y: int = fixed()
    top_y: int = fixed()
    bank: int = fixed()
    stroke_m: float = fixed()
    drive_speed_m_s: float = fixed()
    """Zero unless shafts join it to a running motor."""
    servo_speed_m_s: float = fixed()
    """The speed at which a servo takes it in when it is let go. Zero if it falls."""
    ever_driven: bool = fixed()
    stuck: bool = fixed()
    """Its channel has failed, so it neither drives nor falls."""

    regulator: int = link("rod_regulators")
    is_parked: bool = fixed()
    parked_at: float = fixed()
    """Where commissioning leaves it, if it can."""

    fingers: Span = link("fingers")
    absorber_share: float = fixed()
    link_share: float = fixed()
    displacer_share: float = fixed()
    """Its segments from the top down, as shares of the stroke. Insertion is that of the absorber's tip."""

    mass_kg: float = fixed()
    volume_m3: float = fixed()
    drag_area_m2: float = fixed()
    friction_share: float = fixed()
    """Guide friction, as a share of its weight."""
    channel_id: int = fixed()
    """The machine at the top of its stack."""
    binding_share: float = state("strain")
    """The friction that heat or shaking has added by warping its channel."""
    fluid_slice: int = link("slices")
    """The slice whose coolant it falls through."""
    wear_per_neutron: float = fixed()
    """One over the atoms that it has to absorb with, or zero if it does not burn out."""

    spent: float = state("rods")
    """The share of those atoms that is gone."""
    insertion: float = state("rods")
    target: float = state("rods")
    released_ticks: int = state("rods")
    """How long ago its latch lost power, until it reaches the bottom."""
    fall_speed_m_s: float = state("rods")
    stepping_back: bool = state("rods")
    """It falls only for a stepback, so its drive will catch it."""


class Finger(Row, pool="fingers"):
    """What one rod brings into one slice of fuel."""

    rod: int = link("rods")
    slice: int = link("slices")
    first_sharer: int = link("fingers")
    next_sharer: int = link("fingers")
    """The chain of all the fingers in its slice, in order of row."""
    enters_at: float = fixed()
    fills_at: float = fixed()
    """The insertions at which the tip reaches the slice's top and its bottom."""
    fast_absorption_per_cm: float = fixed()
    thermal_absorption_per_cm: float = fixed()
    fast_fading: float = fixed()
    thermal_fading: float = fixed()
    """A rod with a share s spent absorbs 1 + fading·s/(1 − s) times less. Fading is small for a black one."""
    water_fast_per_cm: float = fixed()
    water_thermal_per_cm: float = fixed()
    displacer_fast_per_cm: float = fixed()
    displacer_thermal_per_cm: float = fixed()
    """What each adds in the place of the lattice's moderator. Slowing down counts as negative fast absorption."""


class RodRegulator(Row, pool="rod_regulators"):
    """Holds a flux reading with the rods that name it. A station with no such block has its controller's."""

    id: int = fixed()
    """Zero for the controller's, which reads the panel."""
    running: bool = fixed()
    sensors: Integers = link("sensors", MOST_INPUTS)
    detectors: Integers = link("sensors", MOST_INPUTS)
    """Those that weight its reading by the power of its own region. In both lists, unused places come last."""
    setpoint: float = fixed()
    """The reading at a level of 1."""
    dead_band: float = fixed()
    gain_per_s: float = fixed()
    """The speed, in strokes, for an error of the whole reading."""
    was_on: bool = fixed()
    """The team has yet to be told that it is off."""

    level: float = state("rods")
    """Zero when it is off."""
    reference: float = state("rods")
    """The reading that it wants now, on the way to its level. Zero until it takes control."""
    slow_weight: float = state("rods")
    """Its region's power over the mean of the regions, as it has lately been."""
    error: float = state("rods")
    step: float = state("rods")
    """The share of the stroke by which it sends its rods in, in this tick."""
