"""Fitting a station's atmosphere to its shell."""

from components.atmosphere import Atmosphere, News
from components.clock import AMBIENT_K, AMBIENT_PA
from components.containment import Containment
from components.fluid import FluidNode, Room
from components.plant import Plant
from systems.atmosphere.gas import (
    AMBIENT_ENERGY_K,
    OXYGEN_J_KG_K,
    WATER,
    add_dry,
    let_out,
    settle,
)
from systems.atmosphere.kernels import show
from systems.atmosphere.leaks import OUTSIDE_KG_M3, pinhole_m2
from systems.atmosphere.ledger import booking
from systems.atmosphere.sump import measure_sump
from systems.physics.fluids import AIR_J_KG_K, fill_air
from systems.physics.integrity import may_start
from systems.physics.oxidation import OXYGEN_SHARE_OF_AIR
from systems.physics.site import Site
from world.pools import Pools
from world.rows import new_rows
from world.world import World


def fit_atmosphere(world: World, pools: Pools, site: Site) -> None:
    """A new shell closes round ambient air, and one that is lost lets go of all that it held."""
    pools.one(Atmosphere).igniters = sum(part.working and site.indoors(part.position) for part in site.parts("igniter"))
    fit_to_shell(pools)


def fit_to_shell(pools: Pools) -> None:
    plant, air, shell = pools.one(Plant), pools.one(Atmosphere), pools.one(Containment)
    volume_m3 = float(shell.volume_m3) if shell.formed else 0.0
    if shell.revision != air.revision or not volume_m3:
        air.news |= News.TEST_VOID * bool(air.leak_tested or air.leak_test.ticks_left)
        air.leak_tested, air.leak_test.ticks_left, air.seal_wear = False, 0, 0.0
    if shell.repairs != air.repairs or not volume_m3:
        air.breached, air.breach_m2 = False, 0.0
    air.revision, air.repairs = shell.revision, shell.repairs
    air.pinhole_m2 = pinhole_m2(volume_m3, float(shell.design_pa))
    with booking(air):
        air.wall_m2, air.floor_m2 = shell.surface_m2, volume_m3 / max(shell.height_m, 1.0)
        if not (air.stirred and volume_m3):
            _fill_from_outside(air, plant.network.room, volume_m3)
        elif volume_m3 != air.volume_m3:
            _resize(air, volume_m3)
    plant.protection.start_interlock = not may_start(shell, air)
    if air.stirred:
        show(plant, air, shell)


def _fill_from_outside(air: Atmosphere, room: Room, volume_m3: float) -> None:
    air.volume_m3 = air.gas_m3 = volume_m3
    air.air_kg = air.oxygen_kg = air.steam_kg = air.hydrogen_kg = air.energy_j = air.sump_kg = air.sump_j = 0.0
    air.wall_rises_k[:] = 0.0
    add_dry(air, OUTSIDE_KG_M3 * volume_m3, 0.0, AMBIENT_ENERGY_K)
    air.pressure_pa, air.temperature_k, air.sump_temperature_k = AMBIENT_PA, AMBIENT_K, AMBIENT_K
    air.steam_pressure_pa = air.steam_share = air.hydrogen_share = air.burn.left_kg = 0.0
    air.oxygen_share = OXYGEN_SHARE_OF_AIR * OXYGEN_J_KG_K / AIR_J_KG_K
    air.peak_pressure_pa = max(air.peak_pressure_pa, AMBIENT_PA)
    air.stirred = air.relieving = air.unsettled = False
    air.vented_share = 0.0 if volume_m3 else 1.0
    # The same bits as the network gives to the open air, so that nothing stirs for being indoors.
    outside = new_rows(FluidNode, 1)[0].lower
    fill_air(outside, WATER, 1.0, AMBIENT_PA, AMBIENT_K, 0.0)
    room.pressure_pa, room.air_kg, room.energy_j = AMBIENT_PA, outside.air_kg, outside.energy_j
    room.steam_kg, room.hydrogen_kg, room.whole_m3 = 0.0, 0.0, volume_m3


def _resize(air: Atmosphere, volume_m3: float) -> None:
    """New room comes with ambient air, and lost room goes with its share of the gas, so building compresses nothing."""
    old_m3, air.volume_m3 = float(air.gas_m3), volume_m3
    measure_sump(air)
    if air.gas_m3 > old_m3:
        add_dry(air, OUTSIDE_KG_M3 * (air.gas_m3 - old_m3), 0.0, AMBIENT_ENERGY_K)
    else:
        let_out(air, 1.0 - air.gas_m3 / old_m3, 0.0)
    settle(air)
