"""The solver's view of a fluid network: a cell for each node, a branch for each link, and a sparse matrix."""

from components.declare import Row, Span, fixed, link, scratch, state


class Parcel(Row):
    """Amounts of the five things that are conserved."""

    # In another order than in `Contents`, which numba would otherwise take for a subtype, and warn of.
    energy_j: float = scratch("hydraulics")
    water_kg: float = scratch("hydraulics")
    air_kg: float = scratch("hydraulics")
    hydrogen_kg: float = scratch("hydraulics")
    boron_kg: float = scratch("hydraulics")


class Body(Row):
    """A pool or a dome. It keeps its last answer from the fluid tables, and the slopes of its volume near there."""

    pressure_pa: float = state("hydraulics")
    water_kg: float = state("hydraulics")
    energy_j: float = state("hydraulics")
    gas_j_k: float = state("hydraulics")
    """These four were the question, and the next six the answer."""
    volume_m3: float = state("hydraulics")
    temperature_k: float = state("hydraulics")
    gas_volume_m3: float = state("hydraulics")
    steam_kg: float = state("hydraulics")
    liquid_energy_j_kg: float = state("hydraulics")
    steam_pressure_pa: float = state("hydraulics")

    pressure_slope_m3_pa: float = state("hydraulics")
    water_slope_m3_kg: float = state("hydraulics")
    energy_slope_m3_j: float = state("hydraulics")
    gas_slope_m3_k_j: float = state("hydraulics")
    trusted: bool = state("hydraulics")
    """Whether the slopes foretold the last step."""

    start: Parcel
    """Its contents with this step's heat and settling, before any flow."""
    trial: Parcel


class Cell(Row, pool="fluid_cells"):
    """One node. A circuit's cells lie in the order in which their pressures are eliminated."""

    node: int = link("fluid_nodes")
    boundary: bool = fixed()
    couplings: Span = link("fluid_couplings")
    """To the later cells of its circuit, in their order."""

    lower: Body
    upper: Body
    turnover_per_s: float = state("hydraulics")
    """The share of its volume that left in each second of the last step."""
    drift_per_s: float = state("hydraulics")
    """What slip would have added to that, for the phase that it drained faster."""
    parting_per_s: float = state("hydraulics")
    """The fewest steps a second, up to one a tick, in which its phases part as they do in single ticks."""

    split: bool = scratch("hydraulics")
    liquid: Parcel
    """The pool without its bubbles."""
    gas: Parcel
    """The dome without its drops, or the bubbles if there is no dome."""
    level: float = scratch("hydraulics")
    heavy_kg_m3: float = scratch("hydraulics")
    light_kg_m3: float = scratch("hydraulics")
    """The densities below and above the level."""
    viscosity_pa_s: float = scratch("hydraulics")
    """Of the liquid, if there is any."""
    draw_gain: float = scratch("hydraulics")
    """How many times richer in a phase than the node itself a port's draw may be."""
    spare_gas: float = scratch("hydraulics")
    spare_liquid: float = scratch("hydraulics")
    """The shares that slip may still take in this step."""
    gas_drift_per_s: float = scratch("hydraulics")
    liquid_drift_per_s: float = scratch("hydraulics")
    booked_j: float = scratch("hydraulics")
    """This step's heat from outside the station's books."""
    lost_j: float = scratch("hydraulics")
    reduced_kg: float = scratch("hydraulics")
    """What passes through its lagging in this step, and the water that gives up its oxygen."""
    idle_pool_m3: float = scratch("hydraulics")
    """The size at which the pool would have done no work on the dome."""

    pressure_pa: float = scratch("hydraulics")
    shift_pa: float = scratch("hydraulics")
    """What the last iteration added to that."""
    outflow_m3: float = scratch("hydraulics")
    pool_weight: float = scratch("hydraulics")
    """How much the whole cell swells when its pool does. The work that this takes warms the dome."""
    excess_m3: float = scratch("hydraulics")
    pivot_m3_pa: float = scratch("hydraulics")
    """Its right-hand side and diagonal in Newton's equations. The solve turns the first into a fall in pressure."""


class Coupling(Row, pool="fluid_couplings"):
    """The two entries of the matrix that join a cell to a later one."""

    later: int = link("fluid_cells")
    ahead_m3_pa: float = scratch("hydraulics")
    """How the earlier cell's excess follows the later one's pressure."""
    behind_m3_pa: float = scratch("hydraulics")


class Port(Row):
    """One end of a link, as it is at the start of a step."""

    cell: int = link("fluid_cells")
    lower: Parcel
    upper: Parcel
    """What a kilogram drawn here takes from each body, with its flow work."""
    volume_m3_kg: float = scratch("hydraulics")
    void: float = scratch("hydraulics")
    head_pa: float = scratch("hydraulics")
    """Above the node's own pressure."""
    dome_share: float = scratch("hydraulics")
    """Of what enters here."""
    linear_pa_s_kg: float = scratch("hydraulics")
    square_pa_s2_kg2: float = scratch("hydraulics")
    """The link's losses when it draws from this end."""


class Branch(Row, pool="fluid_branches"):
    """One link."""

    through: int = link("flow_links")
    coupling: int = link("fluid_couplings")
    """It has none if it touches a boundary."""
    source: Port
    target: Port

    open_m2: float = scratch("hydraulics")
    inertia_pa_s_kg: float = scratch("hydraulics")
    drive_pa: float = scratch("hydraulics")
    """Gravity, its pump and its momentum."""
    work_j_kg: float = scratch("hydraulics")
    """What its pump gives to forward flow."""

    flow_kg_s: float = scratch("hydraulics")
    source_slope_kg_s_pa: float = scratch("hydraulics")
    target_slope_kg_s_pa: float = scratch("hydraulics")
    choked: bool = scratch("hydraulics")


class Circuit(Row, pool="fluid_circuits"):
    """Nodes that are solved together. Each circuit takes its own steps, so a break in one does not slow the rest."""

    cells: Span = link("fluid_cells")
    branches: Span = link("fluid_branches")
    vents: int = fixed()
    """How many of those, which come last, open into the containment."""

    halvings: int = state("hydraulics")
    """How often the tick is halved to give the longest step that is worth trying."""
    wait_steps: int = state("hydraulics")
    """The good steps still due before a longer one is tried."""

    steps: int = scratch("hydraulics")
    forced_steps: int = scratch("hydraulics")
    iterations: int = scratch("hydraulics")
    """The work of this tick."""
