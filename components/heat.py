"""The heat in a slice of fuel, and the coolant that passes it."""

from components.boiling import Bath
from components.declare import Integers, Row, Span, Vector, fixed, link, scratch, state
from components.fluid import Package

NEIGHBOURS = 3
"""A slice lists the slices beyond it in x, y and z, so that each pair appears once."""
AXIAL_POINTS = 8
"""The heights in each column at which the margin to the boiling crisis is checked."""
HIGHEST_DNBR = 99.0
EFFECT_COUNT = 5
"""Doppler, moderator, coolant, boron and rods."""


class Lump(Row):
    """A mass at one temperature, whose heat capacity is C∞ − (C∞ − C₀)·θ²/(θ + ΔT)² at ΔT above ambient."""

    cold_j_k: float = fixed()
    hot_j_k: float = fixed()
    scale_k: float = fixed()


class SliceHeat(Row):
    """Heat counts from ambient. Energy is what is conserved; temperatures follow from it."""

    fuel_energy_j: float = state("heat_structures")
    """With the clad's. In liquid-cooled fuel it is the sum over the pins."""
    fuel_temperature_k: float = state("heat_structures")
    """The mean over the pellet, which the Doppler effect follows."""
    fuel_heat_capacity_j_k: float = state("heat_structures")
    """What a burst must heat to raise that mean."""
    moderator_energy_j: float = state("heat_structures")
    moderator_temperature_k: float = state("heat_structures")
    """The coolant's, where that moderates."""
    fuel: Lump
    """Air-cooled fuel with its clad."""
    moderator: Lump
    """A separate moderator."""
    direct_share: float = fixed()
    """The share of prompt heat that neutrons and gamma rays leave in the moderator, or in a cold coolant."""
    decay_share: float = state("heat_structures")
    """The slice's part of its assembly's decay heat, which lies where the fissions were."""
    pellet_k_w: float = fixed()
    """The resistance from the pellet's centre to its mean temperature, and equally from there to its surface."""
    fuel_to_moderator_w_k: float = state("heat_structures")
    conducted_w: float = state("heat_structures")
    """What the moderator gains from its neighbours."""

    gap_w_k: float = state("heat_structures")
    """From the rods' surface to the moderator, by radiation."""
    radiating_m2: float = fixed()
    """The rods' surface times the emissivity of the gap."""
    stable_w_k: float = fixed()
    """The most that any one path may conduct to the moderator, so that a tick never overshoots."""
    fuel_limit_j: float = fixed()
    moderator_limit_j: float = fixed()
    neighbours: Integers = link("slices", NEIGHBOURS)
    neighbours_w_k: Vector = fixed(NEIGHBOURS)
    conducting_w_k: float = fixed()
    """The sum over its neighbours on all six sides."""

    outside_w_k: float = fixed()
    """From a separate moderator to the blocks round the core."""
    warmth_k: float = state("heat_sections")
    """How far those blocks are above ambient."""
    lost_j: float = state("heat_structures")
    """The running sum of what it has given them."""
    liquid_moderator: bool = fixed()
    """Whether a separate moderator is one that coolers can draw off."""


class Coolant(Row):
    """The coolant beside a slice. Neutronics and heat structures read it, whichever system moves the coolant."""

    temperature_k: float = state("cooling")
    density_kg_m3: float = state("cooling")
    """In a lattice built for water, of the water alone."""
    bypass_share: float = fixed()
    """The share of its volume that lies between a lattice's boxes."""
    bypass_kg_m3: float = state("cooling")
    """What the water there adds to the density."""
    boron_ppm: float = state("cooling")
    excess_k: float = state("cooling")
    """How much of its temperature is its column's own, above its node's."""
    expansion_per_k: float = state("cooling")
    """Of the liquid."""
    fuel_w_k: float = state("cooling")
    """The conductance from the fuel's mean temperature to air."""
    moderator_w_k: float = state("cooling")

    fuel_weight: float = state("cooling")
    """The fuel's part in the wall temperature that passing air tends to."""
    mean_lag: float = state("cooling")
    """What is left of the air's difference from that temperature, on average over the slice."""
    exit_lag: float = state("cooling")
    rod_film_w_k: float = state("cooling")

    node: int = link("fluid_nodes")
    through: int = link("flow_links")
    """The link that leads into its node from below."""
    flow_share: float = fixed()
    """Its column's part of that flow."""
    passage: int = link("passages")
    """Only liquid-cooled fuel has one."""

    height_m: float = fixed()
    flow_area_m2: float = fixed()
    hydraulic_diameter_m: float = fixed()
    rod_surface_m2: float = fixed()
    wall_surface_m2: float = fixed()
    turbulent_film: float = fixed()
    """The film coefficient of ambient air in W/m²K, at a flow of 1 kg/s."""


class Passage(Row, pool="passages"):
    """The liquid beside all the slices that have one design, node and flow, and in a pot one height."""

    node: int = link("fluid_nodes")
    through: int = link("flow_links")
    flow_share_per_m2: float = fixed()
    """The mass flux along the pins, for each kg/s through that link."""
    bottom_m: float = fixed()
    top_m: float = fixed()
    diameter_m: float = fixed()
    bundle_factor: float = fixed()
    emissivity: float = fixed()
    node_surface_m2: float = fixed()
    """Of all the fuel and channel walls in its node."""
    counts_flow: bool = fixed()
    """One passage at the foot of each way through the core does, so that their links' flows add up to the core's."""
    expansion_per_k: float = scratch("cooling")
    heat_w: float = scratch("cooling")
    rod_surface_m2: float = scratch("cooling")
    bath: Bath


class Channel(Row, pool="channels"):
    """A vertical run of fuel blocks with one coolant."""

    slices: Span = link("slices")
    columns: int = fixed()
    """One, unless it stands in for a group."""
    flooded: bool = fixed()
    ambient_density_kg_m3: float = fixed()
    air_share: float = fixed()
    """Its part of the air through the core."""


class HotChannel(Row):
    """A column of liquid-cooled fuel, as if every pin in it were its hottest."""

    package: Package = state("heat_structures")
    flow_share: float = state("heat_structures")
    flow_area_m2: float = state("heat_structures")
    diameter_m: float = state("heat_structures")
    surface_m2: float = state("heat_structures")
    shares: Vector = state("heat_structures", AXIAL_POINTS)
    """The part of the core's power that each eighth would then make, from the bottom up."""
    shortfall: float = state("heat_structures")
    """The share by which its water is heated less than that, if the eighths are the peaks of several columns."""


class ModeratorCooler(Row):
    """All the working coolers of a core's liquid moderator, as one."""

    rate_per_s: float = fixed()
    """Their conductance over the moderator's heat capacity."""
    water_k: float = fixed()


class CoreStandIns(Row):
    """The rows that stand in for a large core's slices. A small core has none."""

    rows: Span = link("stand_ins")
    channels: Span = link("stand_in_channels")
    active: bool = state("stand_ins")
    """While it is set, the slices' pins and coolant are as they were `ticks` ago."""
    ticks: int = state("stand_ins")
    peak_moderator_temperature_k: float = state("stand_ins")
    """Of the slices, then."""
    effects: Vector = state("stand_ins", EFFECT_COUNT)
    datum: Vector = state("stand_ins", EFFECT_COUNT)
    """Each effect on reactivity is its datum plus a weighted sum."""


class CoreHeat(Row):
    """Totals over a core."""

    thermal_power_w: float = state("heat_structures")
    peak_fuel_temperature_k: float = state("heat_structures")
    """At the centre of the hottest pellet."""
    peak_clad_temperature_k: float = state("heat_structures")
    peak_moderator_temperature_k: float = state("heat_structures")
    balanced_power_w: float = state("heat_structures")
    """The fission power at which the fuel would neither gain nor lose heat."""
    spare_capacity_j: float = state("heat_structures")
    """The heat that the core could still take before its solids reach their limits and its water boils off."""
    unaged_s: int = state("decay_heat")
    """The whole seconds that the long-lived groups of decay heat have yet to take."""
    coming_decay_heat_j: float = state("decay_heat")
    """What its fuel will give in the next `LOOK_AHEAD_S` with no more fission."""
    reacting: bool = state("fuel_damage")
    """Whether any slice has heat from oxidation or from Wigner energy."""
    straining: bool = state("fuel_damage")
    """Whether any is hot enough to come to harm."""
    stand_ins: CoreStandIns
    mdnbr: float = state("heat_structures")
    """The lowest ratio of critical to actual heat flux."""
    hot_channel: HotChannel
    """The column in which that lies."""
    cooler: ModeratorCooler


class CoreCooling(Row):
    """What cools a core, and what the coolant takes away."""

    flow_kg_s: float = state("cooling")
    inlet_temperature_k: float = state("cooling")
    outlet_temperature_k: float = state("cooling")
    pressure_pa: float = state("cooling")
    boron_ppm: float = state("cooling")
    coolant_kg: float = state("cooling")

    air_kg_s: float = state("cooling")
    """What passes through the air channels."""
    air_inlet_k: float = state("cooling")
    fitted_air_kg_s: float = state("cooling")
    """The flow for which their films were last worked out."""

    channels: Span = link("channels")
    passages: Span = link("passages")
    air: int = link("fluid_nodes")
    """The node of all the air-cooled fuel."""
    inlet: int = link("fluid_nodes")
    """This and the next two belong to the liquid-cooled fuel."""
    top: int = link("fluid_nodes")
    outlet: int = link("fluid_nodes")
