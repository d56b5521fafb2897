"""The command: a steady state for whatever was built, or the reason why there is none."""

from typing import Annotated

from blocks.catalogue import Block
from blocks.values import Choice, Flag, Number
from components.accidents import Accident
from components.atmosphere import Atmosphere
from components.core import Core
from components.drives import Regulator
from components.errors import BadInput, Refused
from components.fluid import FluidBlock
from components.journal import Action
from components.places import Failed, Leak, Machine
from components.plant import Plant
from components.reactivity import PCM
from components.rods import Rod, RodRegulator
from components.sensors import Sensor
from components.stations import Permission, Station, Structure
from systems.atmosphere.build import fit_to_shell
from systems.atmosphere.leak_test import certify, leak_test_would_pass
from systems.chunks.boration import MOST_BORON_PPM
from systems.drives.build import settle_drives
from systems.flux.static import k_effective, settle_shape
from systems.hydraulics.build import refresh_nodes
from systems.kinetics.steady import NEARLY_CRITICAL, set_steady_power
from systems.physics.interlock import require_integrity
from systems.protection.build import settle_protection
from systems.rods.build import place_rods
from systems.rods.control import hold_level
from systems.sensors.build import settle_sensors
from systems.structure.commission.circuits import Circuit, blocks_of, fill_circuits, find_circuits
from systems.structure.commission.criticality import Control, set_boron
from systems.structure.commission.pins import make_pins
from systems.structure.commission.refusal import NoSteadyState
from systems.structure.commission.rig import Rig
from systems.structure.commission.settling import settle
from systems.structure.ledgers import booking_all
from systems.structure.long_run import LongRun, anneal
from systems.structure.refit import judge_now
from systems.structure.source_level import wake_to_sources
from systems.structure.steady.solids import make_cold, settle_solids
from world.arguments import AnyStation
from world.commands import Call, command
from world.controls import locked_places, require_unlocked
from world.pools import Pools
from world.settings import Setting
from world.space import positions_in, spell
from world.stations import places_of, require_formed, running_plant
from world.world import World

ADMIN_ONLY = Setting("server.commission_admin_only", Flag(), False, "Whether only the admin may use commission.")

STANDBY_LEVEL = 1e-6
"""The power at which a standby plant's boron would be critical, with its rods out."""
COLD_MARGIN = 2000.0 * PCM
_BORON_STEP_PPM = 100.0


@command("commission", needs=Permission.COMMISSION, action=Action.COMMAND)
def commission(
    call: Call,
    station: AnyStation,
    state: Annotated[str, Choice(("cold", "standby", "power"))],
    *,
    level: Annotated[float | None, Number(1e-12, 10, "× rated")] = None,
) -> str:
    """Put a station straight into a steady state: cold, hot with its rods in, or critical at a level of power."""
    world = call.world
    if level is not None and state != "power":
        raise BadInput(f"level= goes with power, not with {state}")
    if call.player and world.settings[ADMIN_ONLY]:
        raise Refused("ADMIN_ONLY", "on this server only the admin may commission", station.id)
    require_formed(world, station)
    for place in sorted(locked_places(world, station.id)):
        require_unlocked(world, station, place)
    running_plant(world, station)
    pools = world.plants.copy_of(station.id)
    require_sound(world, station, pools)
    _purge(pools)
    if leak_test_would_pass(world, pools):
        certify(pools)
    is_tested = pools.one(Atmosphere).leak_tested
    require_integrity(world, station, leaky=None if is_tested else "its containment would fail a leak test")
    rig = Rig(pools, world.plants.live)
    try:
        with booking_all(pools):
            message = reach(world, station, rig, state, level or 1.0)
    except NoSteadyState as reason:
        raise Refused("NO_STEADY_STATE", f"{station.name} has no such steady state: {reason}", station.id) from None
    settle_sensors(pools)
    if cause := settle_protection(pools, world.plants.live):
        raise Refused("CAUSE_ACTIVE", f"{station.name} would trip at once on {cause.name}", station.id)
    regulators = [regulator for regulator in pools[RodRegulator] if regulator.id or regulator.level]
    hold_level(regulators, (level or 1.0) if state == "power" else 0.0)
    judge_now(world, pools)
    world.plants.install(station.id, pools)
    world.review_chunks()
    return f"{station.name} is {message}."


def require_sound(world: World, station: Station, pools: Pools) -> None:
    entities, blocks = world.entities, pools[FluidBlock]
    places = set(positions_in(places_of(entities.get(Structure, station.id))))
    marked = (entities.get(Machine, each.id).position for each in (*entities.all(Failed), *entities.all(Leak)))
    rows: list[Sensor | FluidBlock] = [
        *(sensor for sensor in pools[Sensor] if not sensor.id),
        *blocks[blocks["tears"].nonzero()[0]],
    ]
    if broken := [
        *(place for place in marked if place in places),
        *((int(row.x), int(row.y), int(row.z)) for row in rows),
    ]:
        raise Refused(
            "DAMAGED", f"the part of {station.name} at {spell(broken[0])} is failed, lost or holed", station.id
        )
    if pools.one(Accident).failed_share > 0.0:
        raise Refused("DAMAGED", f"the clad of some fuel in {station.name} has failed", station.id)
    if pools.one(Plant).electric.grid_lost:
        raise Refused("DAMAGED", f"{station.name} has lost the grid", station.id)


def reach(world: World, station: Station, rig: Rig, state: str, level: float) -> str:
    pools, blocks, fuel = rig.pools, blocks_of(world, rig.pools), LongRun(rig.pools)
    _let_go(pools)
    circuits = find_circuits(pools, blocks)
    is_hot = state == "power" or (state == "standby" and any(circuit.pressure_pa for circuit in circuits))
    fill_circuits(pools, circuits, blocks, world.entities.get(Structure, station.id).controller[1] + 0.5, is_hot)
    refresh_nodes(pools)
    set_steady_power(core := pools.one(Core), 0.0)
    fuel.fill()
    settle_solids(pools)
    settle_sensors(pools)
    borated = _borated_nodes(circuits, blocks)
    if state == "power" or is_hot:
        control = Control(pools, borated)
        power_w = (level if state == "power" else STANDBY_LEVEL) * pools.one(Plant).rated_power_w
        settle(rig, circuits, control, fuel, power_w)
        anneal(pools)
        boron = f" and {control.boron_ppm:.0f} ppm of boron" * bool(borated)
        if state == "power":
            insertion = pools[Rod]["insertion"].mean() if len(pools[Rod]) else 0.0
            return f"critical at {power_w / 1e6:.4g} MW, with its rods {insertion:.1%} in{boron}"
        inlet_k = core.cooling.inlet_temperature_k
        return f"at {inlet_k:.1f} K with its rods in{boron}, at k_eff {_shut_down(pools, fuel):.4f}"
    rig.run(100, make_pins([]))
    make_cold(pools)
    _borate_cold(pools, borated, max((circuit.boron_ppm for circuit in circuits if circuit.primary), default=0.0))
    return f"cold with its rods in, at k_eff {_shut_down(pools, fuel):.4f}"


def _purge(pools: Pools) -> None:
    """Drain the containment and fill it with ambient air, which is booked."""
    pools.one(Atmosphere).stirred = False
    fit_to_shell(pools)


def _let_go(pools: Pools) -> None:
    """Clear the trip and all that regulators remember, so that the answer does not depend on what went before."""
    protection = pools.one(Plant).protection
    protection.breakers_open = protection.injection = False
    regulators = pools[Regulator]
    for name in ("integral", "output", "feed_forward", "handover", "tracking"):
        regulators[name] = 0
    settle_drives(pools)


def _borated_nodes(circuits: list[Circuit], blocks: dict[int, Block]) -> list[int]:
    """Boron can trim a core whose coolant never boils off, if the station has some."""
    has_boron = any(block.values.get("boron") for block in blocks.values())
    return next((each.wetted for each in circuits if each.primary and has_boron and each.pressurizer is not None), [])


def _borate_cold(pools: Pools, borated: list[int], boron_ppm: float) -> None:
    place_rods(pools, 1.0)
    while borated and boron_ppm < MOST_BORON_PPM and 1.0 / k_effective(pools) - 1.0 < COLD_MARGIN:
        boron_ppm = min(boron_ppm + _BORON_STEP_PPM, MOST_BORON_PPM)
        set_boron(pools, borated, boron_ppm)


def _shut_down(pools: Pools, fuel: LongRun) -> float:
    """Put the rods in and the power at the source's level, and return k_eff."""
    core = pools.one(Core)
    place_rods(pools, 1.0)
    set_steady_power(core, 0.0)
    fuel.fill()
    settle_shape(pools)
    if core.budget.total >= NEARLY_CRITICAL:
        raise NoSteadyState(f"with every rod in, k_eff is still {k_effective(pools):.4f}")
    wake_to_sources(pools)
    return k_effective(pools)
