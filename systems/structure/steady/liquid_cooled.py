"""The steady heat of pins in a liquid, and of the moderator round their channels."""

from components.boiling import NO_CRISIS_W_M2, Bath
from components.chf import ChfTable
from components.clock import AMBIENT_K
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel, Passage
from components.pins import PinDesign
from components.stand_ins import StandIn
from systems.heat_structures.kernels import read_core, refresh_paths
from systems.heat_structures.liquid_cooled import fill_passages, heat_slice
from systems.heat_structures.margin import check_margins
from systems.heat_structures.moderator_cooler import cooler_w_k
from systems.heat_structures.pins import level_pin
from systems.physics.lumps import lump_energy_j
from systems.structure.steady.relaxing import HOTTEST_K, SETTLED_K, lost_outside_w, stepped_k
from world.kernel import kernel

_PIN_ROUNDS = 3000
_PIN_STEP_S = 2.0
"""Short enough that a melting ring, whose temperature does not answer, is not thrown past its balance."""
_COOL_PIN_STEP_S = 200.0
"""For pins with under half of the heat that would start to melt them."""


@kernel
def settle_liquid_cooled(
    chf: ChfTable,
    core: Core,
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> bool:
    """Warm the pins from their coolant's temperature in long steps, so that they stay wet wherever they can."""
    fill_passages(core, passages, nodes, links)
    for piece in slices:
        if piece.coolant.passage != NO_ROW:
            pins, fluid_k = piece.pins, passages[piece.coolant.passage].bath.temperature_k
            level_pin(designs[pins.design], pins.average, fluid_k)
            level_pin(designs[pins.design], pins.hot, fluid_k)
            pins.critical_w_m2, pins.channel_wall.dry = NO_CRISIS_W_M2, False
    for _ in range(_PIN_ROUNDS):
        refresh_paths(core, slices)
        for passage in passages:
            nodes[passage.node].wall_heat_w = 0.0
        largest_k = 0.0
        for piece in slices:
            if piece.coolant.passage != NO_ROW:
                design, bath = designs[piece.pins.design], passages[piece.coolant.passage].bath
                cooled_w, moderator_w, moved_k = _relax_pins(chf, piece, design, bath, assemblies[piece.assembly], core)
                if piece.coolant.wall_surface_m2 > 0.0:
                    moved_k = max(moved_k, _relax_moderator(core, piece, design, bath, moderator_w))
                nodes[piece.coolant.node].wall_heat_w += cooled_w
                largest_k = max(largest_k, moved_k)
        check_margins(chf, core, channels, slices, designs, passages, nodes, links)
        read_core(core, channels, assemblies, slices, designs)
        if not (core.heat.peak_fuel_temperature_k < HOTTEST_K and core.heat.peak_moderator_temperature_k < HOTTEST_K):
            return False
        if largest_k < SETTLED_K:
            return True
    return False


@kernel
def settle_stand_ins(
    chf: ChfTable,
    core: Core,
    assemblies: Rows[FuelAssembly],
    stand_ins: Rows[StandIn],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
) -> None:
    """A pin at the mean power holds a little less than the mean of the pins' heat."""
    for piece in stand_ins:
        design, bath = designs[piece.pins.design], passages[piece.coolant.passage].bath
        for _ in range(_PIN_ROUNDS):
            if _relax_pins(chf, piece, design, bath, assemblies[piece.assembly], core)[2] < SETTLED_K:
                break


@kernel
def _relax_pins(
    chf: ChfTable, piece: FuelSlice, design: PinDesign, bath: Bath, assembly: FuelAssembly, core: Core
) -> tuple[float, float, float]:
    """Give pins one long step. Return what the coolant and the moderator gain, and about how far the pins moved."""
    pins = piece.pins
    mean_j_kg, hot_j_kg = pins.average.rings_j_kg[0], pins.hot.rings_j_kg[0]
    step_s = _COOL_PIN_STEP_S if hot_j_kg < 0.5 * design.solidus_j_kg and not pins.hot.surface.dry else _PIN_STEP_S
    cooled_w, moderator_w = heat_slice(chf, piece, design, bath, assembly, core.kinetics.mean_power_w, step_s)
    moved_j_kg = max(abs(pins.average.rings_j_kg[0] - mean_j_kg), abs(pins.hot.rings_j_kg[0] - hot_j_kg))
    return cooled_w, moderator_w, moved_j_kg * design.liquid_k_kg_j


@kernel
def _relax_moderator(core: Core, piece: FuelSlice, design: PinDesign, bath: Bath, gained_w: float) -> float:
    """Move a separate moderator towards its balance, and return how far."""
    heat = piece.heat
    moderator_w_k = design.channel_w_m2_k * piece.coolant.wall_surface_m2 + heat.conducting_w_k + heat.gap_w_k
    moderator_w_k += cooler_w_k(core.heat.cooler, heat)
    move_k = (gained_w - lost_outside_w(core, heat)) / (moderator_w_k + heat.outside_w_k)
    moderator_k = stepped_k(heat.moderator_temperature_k, move_k, min(bath.temperature_k, AMBIENT_K))
    heat.moderator_energy_j = lump_energy_j(heat.moderator, moderator_k)
    return abs(moderator_k - heat.moderator_temperature_k)
