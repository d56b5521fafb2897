"""Booking what comes and goes with blocks and commands, and checking that the books close."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from components.accidents import Escape, Melt
from components.fluid import FluidNode, NodeKind
from components.ledger import Ledger
from components.plant import Plant
from components.stand_ins import StandIn
from components.stations import Station
from components.tubes import TubeWall
from systems.atmosphere.ledger import imbalance
from systems.physics.fuel_rows import activity_bq, fuel_mass_kg, stored_heat_j
from world.pools import Pools
from world.world import World


def book(ledger: Ledger, heat_j: float, mass_kg: float = 0.0, products_bq: float = 0.0) -> None:
    ledger.structure_net_j += heat_j
    ledger.structure_gross_j += abs(heat_j)
    ledger.structure_net_kg += mass_kg
    ledger.structure_gross_kg += abs(mass_kg)
    ledger.structure_net_bq += products_bq
    ledger.structure_gross_bq += abs(products_bq)


def book_fuel(ledger: Ledger, fuel: Pools, sign: float) -> None:
    """Book a lifted assembly as coming, with a sign of 1, or as going, with −1."""
    book(ledger, sign * stored_heat_j(fuel), sign * fuel_mass_kg(fuel), sign * activity_bq(fuel))


@contextmanager
def booking_network(pools: Pools) -> Iterator[None]:
    """Book whatever the fluid and the tube walls gain inside."""
    energy_j, mass_kg = _network_energy_j(pools), _fluid_kg(pools)
    yield
    book(pools.one(Plant).ledger, _network_energy_j(pools) - energy_j, _fluid_kg(pools) - mass_kg)


@contextmanager
def booking_all(pools: Pools) -> Iterator[None]:
    """Book all that a station gains inside as one entry, and forget what any ticks there have booked."""
    plant, heat_j, products_bq = pools.one(Plant), stored_heat_j(pools), activity_bq(pools)
    ledger, network = plant.ledger, plant.network
    books = ledger.heat_net_j, ledger.heat_gross_j, network.net_j, network.gross_j, network.net_kg, network.gross_kg
    with booking_network(pools):
        yield
    ledger.heat_net_j, ledger.heat_gross_j, network.net_j, network.gross_j, network.net_kg, network.gross_kg = books
    book(ledger, stored_heat_j(pools) - heat_j, 0.0, activity_bq(pools) - products_bq)


def energy_imbalance(pools: Pools) -> float:
    ledger, network = pools.one(Plant).ledger, pools.one(Plant).network
    melt = pools.one(Melt)
    booked_j = ledger.heat_net_j + network.net_j + ledger.structure_net_j + melt.net_j
    gross_j = ledger.heat_gross_j + network.gross_j + ledger.structure_gross_j + melt.gross_j
    return imbalance(stored_heat_j(pools) + _network_energy_j(pools) + melt.energy_j, booked_j, gross_j)


def mass_imbalance(pools: Pools) -> float:
    ledger, network = pools.one(Plant).ledger, pools.one(Plant).network
    booked_kg, gross_kg = ledger.structure_net_kg + network.net_kg, ledger.structure_gross_kg + network.gross_kg
    return imbalance(fuel_mass_kg(pools) + _fluid_kg(pools) + pools.one(Melt).fuel_kg, booked_kg, gross_kg)


def activity_imbalance(pools: Pools) -> float:
    ledger, melt, escape = pools.one(Plant).ledger, pools.one(Melt), pools.one(Escape)
    places = melt.products_bq, escape.circuit_bq, escape.airborne_bq, escape.settled_bq, escape.leaving_bq
    stock_bq = math.fsum([activity_bq(pools), *np.concatenate(places).tolist()])
    gone_bq = melt.decayed_bq + escape.gone_bq
    booked_bq = ledger.activity_net_bq + ledger.structure_net_bq - gone_bq
    return imbalance(stock_bq, booked_bq, ledger.activity_gross_bq + ledger.structure_gross_bq + gone_bq)


def every_station(world: World) -> list[Pools]:
    """List each station's rows, for reading. A small one that runs alone needs no copy."""
    plants, ids = world.plants, [station.id for station in world.entities.all(Station)]
    is_current = not len(plants.live[StandIn])
    return [plants.live if is_current and plants.running == [each] else plants.copy_of(each) for each in ids]


def _held(pools: Pools, *amounts: str) -> list[float]:
    nodes = pools[FluidNode]
    inside = nodes["kind"] != NodeKind.BOUNDARY
    return [
        value for body in ("lower", "upper") for amount in amounts for value in nodes[body][amount][inside].tolist()
    ]


def _fluid_kg(pools: Pools) -> float:
    return math.fsum(_held(pools, "water_kg", "air_kg", "hydrogen_kg"))


def _network_energy_j(pools: Pools) -> float:
    return math.fsum([*_held(pools, "energy_j"), *pools[TubeWall]["energy_j"].tolist()])
