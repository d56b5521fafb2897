"""Having each system fit its rows to a site, in the order in which they depend on one another."""

from components.accidents import Accident, Escape, Melt
from components.atmosphere import Atmosphere
from components.containment import Containment
from components.core import Core, Mass
from components.declare import NO_ROW, Row
from components.flux import FluxCoupling, FluxEquation, FluxLattice, FluxNode, FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.heat import Channel, Passage
from components.pins import PinDesign
from components.plant import Plant
from components.protection import Voter
from components.rods import Finger, Rod, RodRegulator
from components.rules import Rules
from components.sensors import Gauge
from components.stand_ins import Group, Member, StandIn, StandInChannel
from systems.atmosphere.build import fit_atmosphere
from systems.burnup.build import fit_burnup
from systems.containment.build import fit_containment
from systems.contraction.build import fit_network
from systems.cooling.build import fit_cooling
from systems.corium.build import fit_melt
from systems.decay_heat.kernels import total_decay_heat
from systems.drives.build import fit_drives
from systems.drives.supply_build import fit_supply
from systems.flux.build import fit_flux
from systems.flux.static import resume_shape
from systems.fuel_damage.build import fit_fuel_damage
from systems.heat_sections.build import fit_contacts
from systems.heat_structures.build import fit_heat_structures
from systems.heat_structures.moderator_cooler import fit_coolers
from systems.hydraulics.build import fit_solver, refresh_nodes
from systems.physics.core_layout import CoreLayout
from systems.physics.site import Site
from systems.protection.build import fit_protection
from systems.rods.build import fit_rods
from systems.rods.control import fit_rod_control
from systems.ruptures.build import fit_strengths
from systems.safety.kernels import judge_plant
from systems.sensors.build import fit_sensors
from systems.source_term.build import fit_exits
from systems.stand_ins.build import fit_stand_ins
from systems.structure.ledgers import booking_network
from systems.structure.matter import carry_fuel
from systems.structure.ratings import rate_coolant, rate_power
from systems.structure.source_level import wake_to_sources
from world.pools import Pools
from world.rows import new_rows
from world.world import World

_ONE_FOR_EACH_PLANT: tuple[type[Row], ...] = (Accident, Atmosphere, Containment, Escape, Melt)
_GONE_WITH_A_CORE: tuple[type[Row], ...] = (
    *(Plant, Core, Mass, FuelAssembly, FuelSlice, FuelModel, PinDesign, Passage, Channel, Rod, Finger, Gauge, Voter),
    *(FluxWeight, FluxLattice, FluxNode, FluxEquation, FluxCoupling, RodRegulator),
    *(StandIn, StandInChannel, Group, Member),
)


def bare_plant(station_id: int) -> Pools:
    """Return the rows of a station that has no blocks."""
    pools = Pools()
    pools[Plant] = new_rows(Plant, 1)
    for kind in _ONE_FOR_EACH_PLANT:
        pools[kind] = new_rows(kind, 1)
        pools[kind]["plant"] = 0
    plant = pools.one(Plant)
    plant.station_id, plant.safety.shut_down, plant.safety.safe = station_id, True, True
    return pools


def refit(world: World, pools: Pools, site: Site, core_changed: bool) -> Pools:
    """Return one station's rows, fitted to its blocks. The flux is solved again only if the core has changed."""
    library, layout = world.catalogue.library, site.layout
    rate_power(library, pools.one(Plant), site)
    if layout is None:
        pools = _without_core(world, pools)
    elif core_changed:
        _load_fuel(world, pools, site, layout)
    fit_containment(world, pools, site)
    with booking_network(pools):
        fit_network(library, pools, site)
        fit_solver(pools)
        refresh_nodes(pools)
    fit_atmosphere(world, pools, site)
    fit_supply(pools, site)
    if layout is not None:
        _fit_core(world, pools, site, layout, core_changed)
    fit_sensors(pools, site, world.seed)
    fit_drives(pools, site)
    fit_rod_control(pools, site)
    rate_coolant(pools, site)
    fit_protection(pools, site, world.plants.live)
    fit_fuel_damage(world, pools, site)
    fit_melt(pools)
    fit_exits(pools)
    fit_strengths(world, pools, site)
    fit_contacts(world, pools, site)
    if layout is not None:
        fit_stand_ins(pools)
    judge_now(world, pools)
    return pools


def judge_now(world: World, pools: Pools) -> None:
    """Bring one station's safe state up to date, with no time passing."""
    pools.one(Plant).safety.quiet_ticks -= len(pools[Core])
    rows = pools.one(Plant), pools[Core], pools.one(Melt), pools.one(Atmosphere)
    judge_plant(world.plants.live.one(Rules), *rows)


def _without_core(world: World, pools: Pools) -> Pools:
    carry_fuel(world, pools, [], [])
    old = pools.one(Plant)
    bare = bare_plant(old.station_id)
    plant = bare.one(Plant)
    plant.rated_power_w, plant.ratings, plant.protection = old.rated_power_w, old.ratings, old.protection
    plant.ledger, plant.network, plant.electric = old.ledger, old.network, old.electric
    plant.machinery.complaints = old.machinery.complaints
    for kind in pools:
        if kind not in _GONE_WITH_A_CORE:
            bare[kind] = pools[kind]
    return bare


def _load_fuel(world: World, pools: Pools, site: Site, layout: CoreLayout) -> None:
    if (plant := pools.one(Plant)).core == NO_ROW:
        pools[Core] = new_rows(Core, 1)
        pools.one(Core).station_id, pools.one(Core).plant, plant.core = plant.station_id, 0, 0
    carry_fuel(world, pools, site.fuel, layout.designs)


def _fit_core(world: World, pools: Pools, site: Site, layout: CoreLayout, changed: bool) -> None:
    library, core = world.catalogue.library, pools.one(Core)
    travel = core.rod_travel
    fit_cooling(library, pools, layout)
    if changed:
        fit_heat_structures(library, pools, layout, world.seed)
    fit_coolers(library, pools, site, layout, changed)
    fit_rods(library, pools, site, layout)
    if changed:
        fit_burnup(library, pools, layout)
        fit_flux(library, pools, layout)
        pools.call(total_decay_heat)
    elif core.rod_travel != travel:
        resume_shape(pools)
    if changed:
        wake_to_sources(pools)
