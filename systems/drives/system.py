"""The drives' place in the schedule, the admin's hand on the grid, and the supply's tags."""

from collections.abc import Callable
from dataclasses import replace

from blocks.values import Number
from components.clock import TICK_S
from components.declare import Position
from components.electric import Battery, Generator
from components.journal import Action
from components.plant import Plant
from components.stations import Station
from systems.drives.kernels import run_drives
from systems.drives.listing import output_at
from systems.drives.supply import choose_source
from world.alarms import clear_alarm, raise_alarm
from world.arguments import AnyStation
from world.commands import Call, command
from world.notices import tell_team
from world.settings import Setting
from world.space import spell
from world.stations import running_plant
from world.system import KernelSystem
from world.tags import Cell, Tag, field_tag
from world.world import World

W_PER_SU = Setting("energy.w_per_su", Number(1e-3, 1e9, "W"), 1000.0, "The power of one of Create's stress units.")
J_PER_FE = Setting("energy.j_per_fe", Number(1e-3, 1e9, "J"), 2.5, "The energy of one unit of Forge Energy.")

_OUTPUT = field_tag("electric.output", "W", "What its turbines make.", Plant, "machinery.output_w")


@command("inject blackout", admin_only=True, action=Action.ADMIN)
def inject_blackout(call: Call, station: AnyStation) -> str:
    """Cut a station off from the grid, until `restore grid`."""
    return _switch_grid(call.world, station, lost=True)


@command("restore grid", admin_only=True, action=Action.ADMIN)
def restore_grid(call: Call, station: AnyStation) -> str:
    """End a blackout. Whatever is switched on starts again."""
    return _switch_grid(call.world, station, lost=False)


def _switch_grid(world: World, station: Station, lost: bool) -> str:
    electric = running_plant(world, station).electric
    if electric.grid_lost == lost:
        return f"{station.name} is already {'off' if lost else 'on'} the grid."
    electric.grid_lost = lost
    choose_source(electric, world.plants.live[Battery], world.plants.live[Generator])
    message = f"{station.name} {'has lost' if lost else 'is back on'} the grid."
    if lost:
        raise_alarm(world, station.id, "GRID_LOST", 2, message, lasting=True)
    else:
        clear_alarm(world, station.id, "GRID_LOST")
        tell_team(world, station, message)
    return message


def _only_with(block: str, count: Callable[[Plant], int], tag: Tag) -> Tag:
    def missing(world: World, station: Station) -> str | None:
        return None if count(world.plants.find(station.id)[1]) else f"{station.name} has no {block}"

    return replace(tag, missing=missing)


def _output_in(name: str, unit: str, per_watt: Callable[[World], float]) -> Tag:
    def read(world: World, station: Station) -> float:
        return float(_OUTPUT.read(world, station)) * per_watt(world)

    def cell(world: World, station: Station) -> Cell | None:
        in_watts = _OUTPUT.cell(world, station) if _OUTPUT.cell else None
        return in_watts and replace(in_watts, scale=per_watt(world))

    return Tag("station", f"{_OUTPUT.name}.{name}", unit, f"What its turbines make, in {unit}.", read, cell=cell)


def _no_output(world: World, position: Position) -> str | None:
    if output_at(world, position) is None:
        return f"{spell(position)} holds no pump, fan, valve, turbine, heater, regulator or supply of a station"
    return None


DRIVES = KernelSystem(
    "drives",
    run_drives,
    commands=[inject_blackout, restore_grid],
    settings=[W_PER_SU, J_PER_FE],
    tags=[
        field_tag("electric.source", "", "The best supply that it has.", Plant, "electric.source"),
        field_tag("electric.load", "W", "All that it draws.", Plant, "electric.load_w"),
        _only_with(
            "battery",
            lambda plant: plant.electric.batteries.count,
            field_tag("electric.battery", "", "The charge of its batteries, from 0 to 1.", Plant, "electric.charge"),
        ),
        _only_with(
            "generator",
            lambda plant: plant.electric.generators.count,
            field_tag(
                "electric.generator", "W", "The rating of the generators that run.", Plant, "electric.generator_w"
            ),
        ),
        *(
            _only_with("turbine", lambda plant: plant.machinery.turbines, tag)
            for tag in (
                _OUTPUT,
                _output_in("su", "SU", lambda world: 1.0 / world.settings.number(W_PER_SU)),
                _output_in("fe", "FE/t", lambda world: TICK_S / world.settings.number(J_PER_FE)),
                field_tag("turbine.stopped", "", "Whether every stop valve is shut.", Plant, "turbine_stopped"),
            )
        ),
        Tag(
            "block",
            "output",
            "",
            "A machine's speed, opening, heat or charge, or a regulator's output, as a share of the full one.",
            lambda world, position: output_at(world, position) or 0.0,
            missing=_no_output,
        ),
    ],
)
