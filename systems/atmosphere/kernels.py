"""A tick of every containment's atmosphere."""

from components.accidents import Melt
from components.atmosphere import Atmosphere, News
from components.clock import AMBIENT_K, SLOW_CLOCK_FACTOR, TICK_S, Clock
from components.containment import Containment
from components.declare import Rows
from components.fluid import Spill
from components.plant import Plant
from components.rules import Rules
from systems.atmosphere.bursting import could_burst, load_shell
from systems.atmosphere.gas import AMBIENT_ENERGY_K, add_dry, book, gas_kg, let_out, sample, settle
from systems.atmosphere.hydrogen import burn_hydrogen, could_burn
from systems.atmosphere.leaks import age_seals, hole_m2, vent
from systems.atmosphere.sump import work_sump
from systems.atmosphere.walls import cool_on_walls
from systems.physics.integrity import may_start
from systems.physics.nuclides.clocks import DAY_S
from systems.physics.oxidation import OXYGEN_SHARE_OF_AIR
from world.exact import expm1
from world.kernel import fragment, kernel

ACCEPTED_SHARE = 0.75
"""Of the allowed leak."""
_MOST_DRAWN = 0.5
"""The share of the gas that the network can draw in a tick. Only a room of a few cubic metres meets this."""


@kernel
def fill_containments(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    atmospheres: Rows[Atmosphere],
    containments: Rows[Containment],
    melts: Rows[Melt],
) -> None:
    for air in atmospheres:
        plant, shell, melt = plants[air.plant], containments[air.plant], melts[air.plant]
        if air.volume_m3 > 0.0:
            is_heated = melt.room_heat_w != 0.0 or melt.sump_heat_w != 0.0 or melt.room_hydrogen_kg_s != 0.0
            if air.stirred or is_heated or plant.network.spill.flowed:
                _advance(clock, rules, plant, air, shell, melt)
            if air.leak_test.ticks_left:
                _measure_leak(rules, air, shell)
        plant.protection.start_interlock = not may_start(shell, air)


@fragment
def is_tight(rules: Rules, lost_share: float) -> bool:
    """Say whether a day's loss passes the leak test."""
    return 100.0 * lost_share <= ACCEPTED_SHARE * rules.allowed_leak_percent_day


@kernel
def _advance(clock: Clock, rules: Rules, plant: Plant, air: Atmosphere, shell: Containment, melt: Melt) -> None:
    """Every flow follows from the state at the start of the tick."""
    air.stirred = True
    cool_on_walls(air)
    age_seals(air)
    vent(air, shell)
    burn_hydrogen(clock, rules, plant, air)
    _take_spill(air, plant.network.spill)
    _take_from_melt(air, melt)
    work_sump(air)
    settle(air)
    air.peak_pressure_pa = max(air.peak_pressure_pa, air.pressure_pa)
    load_shell(rules, air, shell)
    show(plant, air, shell)


@kernel
def show(plant: Plant, air: Atmosphere, shell: Containment) -> None:
    """Write what other systems read of a settled gas."""
    sample(air, plant.network.room)
    air.unsettled = air.burn.left_kg > 0.0 or could_burn(air) or could_burst(air, shell)


@kernel
def _take_spill(air: Atmosphere, spilt: Spill) -> None:
    air.vented_share = min(air.vented_share + spilt.bypass_kg / gas_kg(air), 1.0)
    air.sump_kg += spilt.liquid_kg
    air.sump_j += spilt.liquid_j
    book(air, spilt.liquid_kg, spilt.liquid_j)
    net_kg = spilt.air_kg + spilt.steam_kg + spilt.hydrogen_kg
    if net_kg < -_MOST_DRAWN * gas_kg(air):
        let_out(air, _MOST_DRAWN, 0.0)
        return
    air_kg = max(spilt.air_kg, -air.air_kg)
    steam_kg, hydrogen_kg = max(spilt.steam_kg, -air.steam_kg), max(spilt.hydrogen_kg, -air.hydrogen_kg)
    # The network does not track oxygen, so only the net flow counts: air that a fan sends round is not renewed.
    air.oxygen_kg += air_kg * (OXYGEN_SHARE_OF_AIR if air_kg >= 0.0 else air.oxygen_kg / air.air_kg)
    air.air_kg += air_kg
    air.steam_kg += steam_kg
    air.hydrogen_kg += hydrogen_kg
    air.energy_j += spilt.gas_j
    book(air, air_kg + steam_kg + hydrogen_kg, spilt.gas_j)


@fragment
def _take_from_melt(air: Atmosphere, melt: Melt) -> None:
    air.energy_j += melt.room_heat_w * TICK_S
    air.sump_j += melt.sump_heat_w * TICK_S
    book(air, 0.0, (melt.room_heat_w + melt.sump_heat_w) * TICK_S)
    add_dry(air, 0.0, melt.room_hydrogen_kg_s * TICK_S, AMBIENT_ENERGY_K + AMBIENT_K)


@kernel
def _measure_leak(rules: Rules, air: Atmosphere, shell: Containment) -> None:
    """Follow a charge of air at the design pressure through the holes as they are now, on the slow clock."""
    test = air.leak_test
    per_day = (hole_m2(air, shell) + test.line_m2) / air.pinhole_m2
    test.lost_share -= (1.0 - test.lost_share) * expm1(-per_day * SLOW_CLOCK_FACTOR * TICK_S / DAY_S)
    test.ticks_left -= 1
    if test.ticks_left == 0:
        air.leak_tested = is_tight(rules, test.lost_share) and not air.breached
        air.news |= News.LEAK_TEST.value


@kernel
def any_news(atmospheres: Rows[Atmosphere]) -> bool:
    news = 0
    for air in atmospheres:
        news |= air.news
    return news != 0
