"""The structure system's place in the schedule, with the work that spans systems."""

from collections.abc import Callable

import numpy as np

from components.plant import Plant
from components.stations import Structure
from systems.assembly.survey import MAX_FLUID_NODES, MAX_SENSORS
from systems.atmosphere import ledger as atmospheres
from systems.contamination import ledger as land
from systems.heat_sections import ledger as heat_field
from systems.physics.fuel_rows import heavy_metal_kg
from systems.structure import founding, ledgers
from systems.structure.age import age
from systems.structure.commission.command import ADMIN_ONLY, commission
from systems.structure.kernels import any_stale
from systems.structure.rebuild import rebuild_stale
from systems.structure.thaw import MAX_CATCH_UP, THAW_MODE
from world.pools import Pools
from world.system import PythonSystem
from world.tags import Tag, computed_tag, field_tag
from world.world import World


def _built(name: str, summary: str) -> Tag:
    return Tag(
        "station",
        name,
        "",
        summary,
        lambda world, station: getattr(world.entities.get(Structure, station.id), name),
        True,
    )


def _balance(name: str, of_station: Callable[[Pools], float], *others: Callable[[World], float]) -> Tag:
    def read(world: World, _: None) -> float:
        return float(np.max([*map(of_station, ledgers.every_station(world)), *(other(world) for other in others)]))

    return Tag("world", f"balance.{name}", "", "The worst unbooked stock of any ledger, over its booked flows.", read)


STRUCTURE = PythonSystem(
    "structure",
    any_stale,
    rebuild_stale,
    commands=[founding.assemble, founding.paste, commission, age],
    settings=[founding.MAX_STATIONS, MAX_SENSORS, MAX_FLUID_NODES, ADMIN_ONLY, THAW_MODE, MAX_CATCH_UP],
    tags=[
        _built("formed", "Whether its build has no fault."),
        _built("tier", "The highest tier among its lattices."),
        field_tag("rated_power", "W", "The controller's rating, or an estimate from the fuel.", Plant, "rated_power_w"),
        field_tag("nominal_pressure", "Pa", "The controller's, or an estimate.", Plant, "ratings.pressure_pa"),
        field_tag("nominal_flow", "kg/s", "The controller's, or an estimate.", Plant, "ratings.flow_kg_s"),
        field_tag(
            "nominal_outlet_temperature",
            "K",
            "The controller's, or an estimate.",
            Plant,
            "ratings.outlet_temperature_k",
        ),
        field_tag(
            "nominal_level", "", "Of boilers and drums: the controller's, or an estimate.", Plant, "ratings.level"
        ),
        computed_tag("model.heavy_metal", "kg", "The uranium and heavier elements in the core.", heavy_metal_kg),
        _balance("energy", ledgers.energy_imbalance, atmospheres.energy_imbalance, heat_field.energy_imbalance),
        _balance("mass", ledgers.mass_imbalance, atmospheres.mass_imbalance),
        _balance("activity", ledgers.activity_imbalance, land.activity_imbalance),
    ],
)
