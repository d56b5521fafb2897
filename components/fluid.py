"""A fluid network: nodes that hold mass and energy, and links that carry flow between them.

Energy is internal energy, counted from liquid water at its triple point, and from 273.16 K for gas.
"""

from enum import IntEnum

from components.declare import Row, Span, fixed, link, scratch, state


class Package(IntEnum):
    """What a circuit is built to carry. Gas rides with either water, and an air circuit has only that."""

    LIGHT_WATER = 0
    HEAVY_WATER = 1
    AIR = 2


class NodeKind(IntEnum):
    MIXED = 0
    """Its phases move together."""
    SEPARATING = 1
    """One temperature, but its gas lies above its liquid, so what a port draws depends on its height."""
    VESSEL = 2
    """A pool and a dome, each with its own temperature, under one pressure."""
    BOUNDARY = 3
    """The room, a supply or a condenser. Its state never changes within a tick, and what crosses to it is booked."""


class Contents(Row):
    """A well-mixed body of water and gas."""

    water_kg: float = state("hydraulics")
    energy_j: float = state("hydraulics")
    air_kg: float = state("hydraulics")
    hydrogen_kg: float = state("hydraulics")
    boron_kg: float = state("hydraulics")
    steam_pressure_pa: float = state("hydraulics")
    """Where the next search for the steam's partial pressure starts."""


class FluidNode(Row, pool="fluid_nodes"):
    """An upright prism of fluid. A boundary's contents are those of its volume, and only give its make-up."""

    kind: NodeKind = fixed()
    package: Package = fixed()
    circuit: int = fixed()
    """The same for all nodes that links join, even shut ones, without passing a boundary. A boundary has −1."""
    primary: bool = fixed()
    """Whether the core's coolant can reach it."""
    volume_m3: float = fixed()
    bottom_m: float = fixed()
    height_m: float = fixed()
    loss_w_k: float = fixed()
    """Through its lagging, to the blocks round it."""
    indoors: bool = fixed()
    """Whether it is the boundary that stands for the inside of the containment."""
    warmth_k: float = state("heat_sections")
    """How far those blocks are above ambient."""
    lost_j: float = state("hydraulics")
    """The running sum of what has passed through its lagging."""

    pressure_pa: float = state("hydraulics")
    """At the free surface of a vessel, and otherwise at half height."""
    lower: Contents
    """The pool, or all that the node holds unless it is split."""
    upper: Contents
    """The dome."""
    split: bool = state("hydraulics")
    pool_m3: float = state("hydraulics")
    """Its volume below `level`."""

    wall_heat_w: float = state("heat_structures")
    """From fuel and tubes, over this tick."""
    dome_heat_w: float = state("heat_structures")
    """The part of that which goes into the dome."""
    tube_surface_m2: float = scratch("heat_structures")
    drains_to_core: bool = scratch("heat_structures")
    machine_heat_w: float = state("drives")
    """From heaters, less a turbine's work."""
    melt_heat_w: float = state("corium")
    reduced_kg_s: float = state("fuel_damage")
    """The water from which hot metal takes the oxygen, leaving hydrogen."""

    temperature_k: float = state("hydraulics")
    """This and the next five are of the pool."""
    enthalpy_j_kg: float = state("hydraulics")
    density_kg_m3: float = state("hydraulics")
    """Of water and gas together."""
    void: float = state("hydraulics")
    gas_share: float = state("hydraulics")
    """Air and hydrogen, by mass."""
    boron_ppm: float = state("hydraulics")
    dome_temperature_k: float = state("hydraulics")
    saturation_k: float = state("hydraulics")
    level: float = state("hydraulics")
    """The share of its height that the pool fills, or that its liquid would if it settled."""
    out_of_range: bool = state("hydraulics")
    """Its state lies outside the water tables, which are extended to reach it."""

    paced_pressure_pa: float = state("pace")
    paced_density_kg_m3: float = state("pace")
    """As they were when its station's pace was last judged."""


class LinkKind(IntEnum):
    PASSAGE = 0
    CENTRIFUGAL = 1
    """A pump or fan, on homologous curves through its rated flow and head."""
    DISPLACEMENT = 2
    """A pump that moves its rated flow times its speed, against any pressure up to its limit, and never back."""


class FlowLink(Row, pool="flow_links"):
    """Flow counts from `source` to `target`. Friction loses (resistance + (throat·opening)⁻²)·ṁ·|ṁ|/2ρ."""

    source: int = link("fluid_nodes")
    target: int = link("fluid_nodes")
    face: int = fixed()
    """A hash of where it is, by which it keeps its flow through an edit."""
    kind: LinkKind = fixed()
    height_m: float = fixed()
    """Of its middle. Each node's own fluid reaches to there, even from outside its prism."""
    bore_m: float = fixed()
    """The range of heights over which it draws."""
    area_m2: float = fixed()
    """Its narrowest pipe. Flow chokes at the smaller of this and the open throat."""
    inertia_per_m: float = fixed()
    """The sum of length over area."""
    resistance_per_m4: float = fixed()
    """The sum of loss coefficient over area squared."""
    hydraulic_diameter_m: float = fixed()
    """For laminar friction in a bundle. Zero stands for one round pipe of the link's area."""
    throat_m2: float = fixed()
    """Of a valve or a hole, fully open, or zero if there is none."""
    one_way: bool = fixed()
    rated_flow_m3_s: float = fixed()
    rated_head_m: float = fixed()
    pressure_limit_pa: float = fixed()

    opening: float = state("drives")
    """From 0 to 1. A link with no valve stays at 1."""
    speed: float = state("drives")
    """As a share of the rated speed."""
    paced_setting: float = state("pace")
    """Those two, as they were when its station's pace was last judged."""

    flow_kg_s: float = state("hydraulics")
    choked: bool = state("hydraulics")
    torque: float = state("hydraulics")
    """What the fluid takes from a centrifugal pump, as a share of the rated torque in the rated density."""
    rated_density_kg_m3: float = fixed()
    """That of cold water, in which every pump is rated."""
    efficiency: float = fixed()
    """Of a centrifugal pump at its rated point."""


class FluidBlock(Row, pool="fluid_blocks"):
    """Where one block, or one slice of a fuel block, lies in the network."""

    x: int = fixed()
    y: int = fixed()
    z: int = fixed()
    layer: int = fixed()
    """The slice within a fuel block, and otherwise zero."""
    node: int = link("fluid_nodes")
    volume_m3: float = fixed()
    """Its part of the node, which is zero for a machine that is mounted straight on a vessel."""
    through: int = link("flow_links")
    """A machine's own link, or one that carries the flow through a pipe. A vessel has none."""
    line: int = fixed()
    """The same for all blocks joined without passing a vessel, a plenum or a boundary, which have −1."""
    joints: int = fixed()
    tears: int = fixed()
    """One bit for each of `FACES`: those that are joined, and those left open by a block that was broken."""


class Room(Row):
    """A cubic metre of the containment's gas, which each boundary that is `indoors` holds."""

    pressure_pa: float = state("atmosphere")
    steam_kg: float = state("atmosphere")
    air_kg: float = state("atmosphere")
    hydrogen_kg: float = state("atmosphere")
    energy_j: float = state("atmosphere")
    whole_m3: float = state("atmosphere")
    """How much of it there is."""


class Spill(Row):
    """What those boundaries have gained in this tick. The liquid poured out, and the rest is gas and spray."""

    flowed: bool = scratch("hydraulics")
    liquid_kg: float = scratch("hydraulics")
    liquid_j: float = scratch("hydraulics")
    steam_kg: float = scratch("hydraulics")
    air_kg: float = scratch("hydraulics")
    hydrogen_kg: float = scratch("hydraulics")
    gas_j: float = scratch("hydraulics")
    bypass_kg: float = scratch("hydraulics")
    """Gas that a circuit drew from them while it discharged as much elsewhere."""


class Network(Row):
    """A station's nodes and links."""

    nodes: Span = link("fluid_nodes")
    links: Span = link("flow_links")
    blocks: Span = link("fluid_blocks")
    circuits: Span = link("fluid_circuits")
    boundaries: Span = link("fluid_cells")
    room: Room
    spill: Spill

    net_kg: float = state("hydraulics")
    gross_kg: float = state("hydraulics")
    """Water and gas that have crossed from boundaries."""
    net_j: float = state("hydraulics")
    gross_j: float = state("hydraulics")
    """Energy from boundaries, pumps, machines and lagging: all but `wall_heat_w`, which stays within the station."""
    unsolved: bool = state("hydraulics")
    """No step could be found, so the nodes keep their last good state."""
