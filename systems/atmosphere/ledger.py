"""Whether the atmospheres' books close."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from components.atmosphere import Atmosphere
from components.stations import Station
from systems.atmosphere.gas import book, gas_kg
from systems.atmosphere.walls import CAPACITIES_J_M2_K
from world.stations import own_row
from world.world import World


def stock_kg(air: Atmosphere) -> float:
    return float(gas_kg(air) + air.sump_kg)


def stock_j(air: Atmosphere) -> float:
    walls_j_m2 = math.fsum((air.wall_rises_k * CAPACITIES_J_M2_K).tolist())
    return float(air.energy_j + air.sump_j + air.wall_m2 * walls_j_m2)


@contextmanager
def booking(air: Atmosphere) -> Iterator[None]:
    """Book all that an atmosphere gains inside as one entry."""
    mass_kg, energy_j, books = stock_kg(air), stock_j(air), (air.net_kg, air.gross_kg, air.net_j, air.gross_j)
    yield
    air.net_kg, air.gross_kg, air.net_j, air.gross_j = books
    book(air, stock_kg(air) - mass_kg, stock_j(air) - energy_j)


def energy_imbalance(world: World) -> float:
    return max((imbalance(stock_j(air), air.net_j, air.gross_j) for air in _all(world)), default=0.0)


def mass_imbalance(world: World) -> float:
    return max((imbalance(stock_kg(air), air.net_kg, air.gross_kg) for air in _all(world)), default=0.0)


def _all(world: World) -> list[Atmosphere]:
    return [own_row(world, station.id, Atmosphere) for station in world.entities.all(Station)]


def imbalance(stock: float, booked: float, gross: float) -> float:
    return float(abs(stock - booked) / (gross or abs(stock) or 1.0))
