"""The heat of solids that have long stood in their present fluid at their present power, or that have never run."""

import math

from components.boiling import NO_CRISIS_W_M2, Bath, Surface
from components.chf import ChfTable
from components.clock import AMBIENT_K
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.heat import HIGHEST_DNBR, Channel, Passage, SliceHeat
from components.pins import PinDesign
from components.stand_ins import StandIn
from components.tubes import TubeWall
from systems.cooling.air_channels import fit_films, march_air
from systems.cooling.kernels import refresh_coolant
from systems.heat_structures.air_cooled import heat_air_cooled, heat_flows_w
from systems.heat_structures.kernels import follow_decay_shape, read_core, refresh_core, refresh_paths
from systems.heat_structures.liquid_cooled import fill_passages, heat_slice
from systems.heat_structures.margin import check_margins
from systems.heat_structures.moderator_cooler import cooler_w_k
from systems.heat_structures.pins import level_pin
from systems.heat_structures.tubes import fill_pool_bath, fill_tube_baths, heat_tubes, measure_tubes, tube_fluxes_w_m2
from systems.physics.air import HEAT_CAPACITY_J_KG_K
from systems.physics.lumps import lump_energy_j
from systems.stand_ins.kernels import choose_stand_ins
from systems.stand_ins.system import dismiss_stand_ins
from world.kernel import fragment, kernel
from world.pools import Pools
from world.rows import words_of

_ROUNDS = 20_000
_PIN_ROUNDS = 3000
_PIN_STEP_S = 2.0
"""Short enough that a melting ring, whose temperature does not answer, is not thrown past its balance."""
_COOL_PIN_STEP_S = 200.0
"""For pins with under half of the heat that would start to melt them."""
_HALVINGS = 48
_SETTLED_K = 1e-10
_HOTTEST_K = 5000.0
_LARGEST_MOVE_K = 25.0
_TOUCHED = (Core, FuelSlice, TubeWall, FluidNode)


def settle_solids(pools: Pools) -> bool:
    """Bring fuel, moderator and tubes to the state that ticks leave unchanged while the fluid and power stay as now.

    The nodes' wall heat is set to match. The ledger is the caller's to book. If there is no such state, return False
    and leave everything as it was.
    """
    before = {kind: words_of(pools[kind]).copy() for kind in _TOUCHED}
    pools[FluidNode]["wall_heat_w"] = pools[FluidNode]["dome_heat_w"] = 0.0
    if len(pools[TubeWall]):
        pools.call(_settle_tubes)
    if not len(pools[Core]):
        return True
    pools.call(refresh_coolant)
    pools.call(follow_decay_shape, math.inf)
    flooded = pools[Channel]["flooded"]
    if (flooded.all() or pools.call(_settle_air_cooled)) and (not flooded.any() or pools.call(_settle_liquid_cooled)):
        pools.call(choose_stand_ins)
        if pools.one(Core).heat.stand_ins.active:
            pools.call(_settle_stand_ins)
            dismiss_stand_ins(pools)
        air_w = pools.call(refresh_core)
        if (air := pools.one(Core).cooling.air) != NO_ROW:
            pools[FluidNode][air].wall_heat_w += air_w
        return True
    for kind, words in before.items():
        words_of(pools[kind])[:] = words
    return False


def make_cold(pools: Pools) -> None:
    """Bring every solid to ambient, whatever the fluid's temperature. The ledger is the caller's to book."""
    walls, slices = pools[TubeWall], pools[FuelSlice]
    walls["energy_j"] = walls["heat_w"] = walls["exposed_excess_k"] = 0.0
    for surface in ("immersed_inner", "immersed_outer", "exposed_inner", "exposed_outer"):
        walls[surface] = (AMBIENT_K, 0.0, False, 0)
    pools[FluidNode]["wall_heat_w"] = pools[FluidNode]["dome_heat_w"] = 0.0
    if not len(pools[Core]):
        return
    heat, pins = slices["heat"], slices["pins"]
    heat["fuel_energy_j"] = heat["moderator_energy_j"] = 0.0
    heat["fuel_temperature_k"] = heat["moderator_temperature_k"] = AMBIENT_K
    for pin in (pins["average"], pins["hot"]):
        pin["rings_j_kg"] = pin["clad_j_m"] = pin["gap_w_m"] = 0.0
        pin["surface"] = (AMBIENT_K, 0.0, False, 0)
    pins["channel_wall"], pins["critical_w_m2"] = (AMBIENT_K, 0.0, False, 0), NO_CRISIS_W_M2
    pools.one(Core).heat.mdnbr = HIGHEST_DNBR
    pools.call(refresh_coolant)
    pools.call(refresh_core)


@kernel
def _steady_metal_k(chf: ChfTable, wall: TubeWall, inner: Surface, outer: Surface, outside: Bath) -> float:
    """Find, by halving, the temperature at which a tube's metal passes on all that it is given."""
    low_k = min(wall.inside_bath.temperature_k, outside.temperature_k)
    high_k = max(wall.inside_bath.temperature_k, outside.temperature_k)
    for _ in range(_HALVINGS):
        metal_k = 0.5 * (low_k + high_k)
        inner.dry = outer.dry = False
        inward_w_m2, outward_w_m2 = tube_fluxes_w_m2(chf, wall, inner, outer, outside, metal_k)
        # A surface starts from its last temperature, which belongs to another trial.
        inward_w_m2, outward_w_m2 = tube_fluxes_w_m2(chf, wall, inner, outer, outside, metal_k)
        low_k, high_k = (low_k, metal_k) if inward_w_m2 + outward_w_m2 > 0.0 else (metal_k, high_k)
    return 0.5 * (low_k + high_k)


@kernel
def _settle_tubes(chf: ChfTable, walls: Rows[TubeWall], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> None:
    measure_tubes(walls, nodes)
    for wall in walls:
        immersed = fill_tube_baths(wall, nodes, links)
        immersed_k = exposed_k = 0.0
        if immersed > 0.0:
            fill_pool_bath(wall, nodes[wall.outside])
            immersed_k = _steady_metal_k(chf, wall, wall.immersed_inner, wall.immersed_outer, wall.pool_bath)
        if immersed < 1.0:
            exposed_k = _steady_metal_k(chf, wall, wall.exposed_inner, wall.exposed_outer, wall.dome_bath)
        wall.energy_j = wall.heat_capacity_j_k * (immersed * immersed_k + (1.0 - immersed) * exposed_k - AMBIENT_K)
        wall.exposed_excess_k = exposed_k - immersed_k if 0.0 < immersed < 1.0 else 0.0
    heat_tubes(chf, walls, nodes, links, 0.0)


@fragment
def _moved_k(temperature_k: float, move_k: float, coldest_k: float) -> float:
    return max(temperature_k + min(max(move_k, -_LARGEST_MOVE_K), _LARGEST_MOVE_K), coldest_k)


@fragment
def _outside_w(core: Core, heat: SliceHeat) -> float:
    """Return what a moderator loses to its coolers and to the blocks round the core."""
    cooled_w = cooler_w_k(core.heat.cooler, heat) * (heat.moderator_temperature_k - core.heat.cooler.water_k)
    return cooled_w + heat.outside_w_k * (heat.moderator_temperature_k - AMBIENT_K - heat.warmth_k)


@kernel
def _relax_air_cooled(core: Core, assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], shift_k: float) -> float:
    """Move each slice to where its surroundings would hold it, and on by a shift. Return the largest move."""
    largest_k, coldest_k = 0.0, min(core.cooling.air_inlet_k, AMBIENT_K)
    for piece in slices:
        if piece.pins.design != NO_ROW:
            continue
        heat, decay = piece.heat, assemblies[piece.assembly].decay
        prompt_w = core.kinetics.mean_power_w * (piece.power_share * decay.prompt_share)
        fuel_w, moderator_w, _, _ = heat_flows_w(piece, prompt_w, decay.power_w * heat.decay_share)
        moderator_w -= _outside_w(core, heat)
        across_w_k = heat.fuel_to_moderator_w_k
        fuel_w_k = piece.coolant.fuel_w_k + across_w_k
        # The moderator follows the fuel's move, so the pair is solved together.
        moderator_w_k = piece.coolant.moderator_w_k + heat.conducting_w_k + across_w_k * (1.0 - across_w_k / fuel_w_k)
        moderator_w_k += heat.outside_w_k + cooler_w_k(core.heat.cooler, heat)
        moderator_k = (moderator_w + fuel_w * across_w_k / fuel_w_k) / max(moderator_w_k, 1e-9 * across_w_k)
        fuel_k = (fuel_w + across_w_k * moderator_k) / fuel_w_k
        largest_k = max(largest_k, abs(fuel_k), abs(moderator_k))
        heat.fuel_energy_j = lump_energy_j(heat.fuel, _moved_k(heat.fuel_temperature_k, fuel_k + shift_k, coldest_k))
        moved_k = _moved_k(heat.moderator_temperature_k, moderator_k + shift_k, coldest_k)
        heat.moderator_energy_j = lump_energy_j(heat.moderator, moved_k)
    return largest_k


@kernel
def _settle_air_cooled(
    core: Core, channels: Rows[Channel], assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice]
) -> bool:
    """Relax the very balances that a tick uses, until none is left over."""
    carried_w_k = 2.0 * core.cooling.air_kg_s * HEAT_CAPACITY_J_KG_K
    for _ in range(_ROUNDS):
        fit_films(core.cooling, channels, slices)
        march_air(core.cooling, channels, slices)
        refresh_paths(core, slices)
        totals, cooled_w = heat_air_cooled(core, channels, assemblies, slices, 0.0)
        if not totals.peak_fuel_k < _HOTTEST_K:
            return False
        gained_w, held_w_k = totals.thermal_w - cooled_w, carried_w_k
        for piece in slices:
            if piece.pins.design == NO_ROW:
                gained_w += piece.heat.conducted_w - _outside_w(core, piece.heat)
                held_w_k += 2.0 * cooler_w_k(core.heat.cooler, piece.heat)
        # With little air, slices hold one another still. Moving them all at once closes the whole core's balance.
        largest_k = _relax_air_cooled(core, assemblies, slices, gained_w / held_w_k if held_w_k > 0.0 else 0.0)
        heat_air_cooled(core, channels, assemblies, slices, 0.0)
        if largest_k < _SETTLED_K:
            return True
    return False


@kernel
def _settle_liquid_cooled(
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
        if not (core.heat.peak_fuel_temperature_k < _HOTTEST_K and core.heat.peak_moderator_temperature_k < _HOTTEST_K):
            return False
        if largest_k < _SETTLED_K:
            return True
    return False


@kernel
def _settle_stand_ins(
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
            if _relax_pins(chf, piece, design, bath, assemblies[piece.assembly], core)[2] < _SETTLED_K:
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
    move_k = (gained_w - _outside_w(core, heat)) / (moderator_w_k + heat.outside_w_k)
    moderator_k = _moved_k(heat.moderator_temperature_k, move_k, min(bath.temperature_k, AMBIENT_K))
    heat.moderator_energy_j = lump_energy_j(heat.moderator, moderator_k)
    return abs(moderator_k - heat.moderator_temperature_k)
