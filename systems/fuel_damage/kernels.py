"""The tick of fuel damage. A cool core costs four comparisons."""

from components.accidents import Accident, Failure, Melt
from components.clock import AMBIENT_K, TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FluidNode
from components.fuel import GROUP_COUNT, FuelAssembly, FuelSlice
from components.fuel_damage import Endurance
from components.heat import Channel, Passage
from components.plant import Plant
from components.rules import Rules
from systems.fuel_damage.air import burn_in_air
from systems.fuel_damage.rods import bake_out, judge_rods, open_rods
from systems.fuel_damage.steam import oxidise_clad
from systems.physics.nuclides.clocks import burnup_clock_factor
from systems.physics.oxidation import HYDROGEN_SHARE_OF_WATER, OXYGEN_SHARE_OF_AIR
from systems.physics.wigner import advance_wigner
from world.chance import Purpose, normal
from world.kernel import fragment, kernel, rows_in

BAKING_ONSET_K = 1500.0
"""The pellet of an open rod whose centre is cooler loses less than a thousandth of its gas in a minute."""
SPLITTING_ONSET_K = 2300.0
"""A pellet whose centre is cooler holds too little heat to split its clad."""
MOST_DEVIATIONS = 3.0
"""The scatter of the clad's strength is cut off here."""
COOL_WIGNER_TICKS = 10 * TICKS_PER_SECOND
"""In a cool core, stored energy changes so slowly that it is looked at only this often."""
WIGNER_ONSET_W_KG = 1.0
"""A release this fast warms graphite by about a kelvin in twenty minutes, and is then followed in every tick."""


@kernel
def count_failed(accident: Accident, melt: Melt, slices: Rows[FuelSlice]) -> None:
    """Weigh the failed rods by their heavy metal."""
    failed_kg = total_kg = melt.fuel_kg
    for piece in slices:
        held_kg = piece.inventory.products_kg
        for mass_kg in piece.inventory.heavy_kg:
            held_kg += mass_kg
        failed_kg, total_kg = failed_kg + held_kg * piece.damage.failed_share, total_kg + held_kg
    accident.failed_share = failed_kg / total_kg if total_kg > 0.0 else 0.0


@kernel
def _release_wigner(
    rules: Rules, core: Core, slices: Rows[FuelSlice], endurances: Rows[Endurance], step_s: float
) -> tuple[float, float]:
    """Add the heat of annealing to the next tick. Return its mean power, and the most that a kilogram gave."""
    total_j = most_j_kg = 0.0
    for piece in rows_in(slices, core.slices):
        endurance = endurances[piece.damage.endurance]
        if endurance.stores_wigner:
            rating_w_kg = core.history.mean_power_w * piece.power_share / endurance.fuel_kg
            storing_s = step_s * burnup_clock_factor(rules)
            freed_j_kg = advance_wigner(
                piece.damage, piece.heat.moderator_temperature_k, rating_w_kg, storing_s, step_s
            )
            piece.damage.moderator_w += freed_j_kg * endurance.moderator_kg / TICK_S
            total_j, most_j_kg = total_j + freed_j_kg * endurance.moderator_kg, max(most_j_kg, freed_j_kg)
    return total_j / step_s, most_j_kg / step_s


@kernel
def store_wigner(
    slices: Rows[FuelSlice], endurances: Rows[Endurance], power_w: float, storing_s: float, releasing_s: float
) -> None:
    """Pass a long time at the present temperatures, for a short cut. What anneals is taken to be cooled away."""
    for piece in slices:
        endurance = endurances[piece.damage.endurance]
        if endurance.stores_wigner:
            rating_w_kg = power_w * piece.power_share / endurance.fuel_kg
            advance_wigner(piece.damage, piece.heat.moderator_temperature_k, rating_w_kg, storing_s, releasing_s)


@kernel
def threshold_factor(clock: Clock, rules: Rules, assembly: FuelAssembly) -> float:
    """Return what the thresholds of an assembly's rods are multiplied by. Its luck goes wherever it does."""
    if rules.clad_scatter == 0.0:
        return rules.clad_threshold_factor
    deviations = normal(clock.seed, assembly.id, 0, Purpose.CLAD_STRENGTH.value)
    deviations = min(max(deviations, -MOST_DEVIATIONS), MOST_DEVIATIONS)
    return rules.clad_threshold_factor * (1.0 + rules.clad_scatter * deviations)


@kernel
def _strain_core(
    clock: Clock,
    rules: Rules,
    accident: Accident,
    core: Core,
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    endurances: Rows[Endurance],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> bool:
    """Give each slice of a hot core its tick. Return whether more rods have opened."""
    opened = False
    for channel in rows_in(channels, core.cooling.channels):
        oxygen_kg_s = core.cooling.air_kg_s * channel.air_share * OXYGEN_SHARE_OF_AIR
        for piece in rows_in(slices, channel.slices):
            damage, assembly, endurance = piece.damage, assemblies[piece.assembly], endurances[piece.damage.endurance]
            share, failure = judge_rods(piece, endurance, threshold_factor(clock, rules, assembly))
            if piece.heat.fuel_temperature_k >= endurance.collapse_k:
                accident.collapsing, share = True, 1.0
            if share > damage.failed_share:
                open_rods(piece, assembly, endurance, share)
                opened = True
                if accident.first_failure == Failure.NONE:
                    accident.first_failure = failure
            if damage.failed_share > 0.0:
                bake_out(piece, assembly, TICK_S)
            if not channel.flooded:
                oxygen_kg_s = burn_in_air(piece, assembly, endurance, oxygen_kg_s, TICK_S)
                accident.fire_w += damage.rods_w + damage.moderator_w
            elif endurance.clad_in_steam.factor > 0.0:
                node, node_m2 = nodes[piece.coolant.node], passages[piece.coolant.passage].node_surface_m2
                water_kg = oxidise_clad(piece, endurance, node, node_m2, TICK_S)
                node.reduced_kg_s += water_kg / TICK_S
                accident.hydrogen_kg += HYDROGEN_SHARE_OF_WATER * water_kg
                accident.oxidation_w += damage.rods_w
    return opened


@kernel
def _begin_second(assemblies: Rows[FuelAssembly]) -> None:
    """Forget what burnup has just taken."""
    for assembly in assemblies:
        for group in range(GROUP_COUNT):
            assembly.loosened[group] = 0.0


@fragment
def _is_hot(rules: Rules, accident: Accident, core: Core) -> bool:
    heat, weakest = core.heat, 1.0 - MOST_DEVIATIONS * rules.clad_scatter
    fuel_onset_k = min(accident.fuel_onset_k, SPLITTING_ONSET_K)
    return (
        heat.peak_clad_temperature_k - AMBIENT_K > weakest * (accident.clad_onset_k - AMBIENT_K)
        or heat.peak_fuel_temperature_k - AMBIENT_K > weakest * (fuel_onset_k - AMBIENT_K)
        or (heat.peak_fuel_temperature_k > BAKING_ONSET_K and accident.failed_share > 0.0)
        or heat.peak_moderator_temperature_k > accident.moderator_onset_k
    )


@kernel
def damage_fuel(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    accidents: Rows[Accident],
    melts: Rows[Melt],
    cores: Rows[Core],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    endurances: Rows[Endurance],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    for accident in accidents:
        if plants[accident.plant].core == NO_ROW:
            continue
        core = cores[plants[accident.plant].core]
        if clock.tick % TICKS_PER_SECOND == 0 and accident.failed_share > 0.0:
            _begin_second(rows_in(assemblies, core.assemblies))
        if core.heat.reacting:
            accident.oxidation_w = accident.fire_w = 0.0
            for piece in rows_in(slices, core.slices):
                piece.damage.rods_w = piece.damage.moderator_w = 0.0
                nodes[piece.coolant.node].reduced_kg_s = 0.0
        hot = core.heat.straining = core.heat.reacting = _is_hot(rules, accident, core)
        if hot and _strain_core(
            clock, rules, accident, core, channels, assemblies, slices, endurances, passages, nodes
        ):
            count_failed(accident, melts[accident.plant], rows_in(slices, core.slices))
        if accident.stores_wigner and (accident.annealing or clock.tick % COOL_WIGNER_TICKS == 0 or hot):
            step_s = TICK_S if accident.annealing or hot else COOL_WIGNER_TICKS * TICK_S
            accident.wigner_w, most_w_kg = _release_wigner(rules, core, slices, endurances, step_s)
            accident.annealing, core.heat.reacting = most_w_kg > WIGNER_ONSET_W_KG, True
