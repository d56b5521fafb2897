"""Burnup's place in the schedule, its clock and its tags."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from components.core import Core
from components.declare import Vector
from components.fuel import HEAVY_NUCLIDES, J_PER_MWD, PRODUCTS, VOLATILITY_GROUPS, FuelAssembly, FuelSlice
from systems.burnup.kernels import burn_fuel
from systems.physics.fuel_rows import activity_bq, heavy_masses_kg
from systems.physics.fuel_settings import BURN_FACTOR, FUEL_ENERGY
from world.pools import Pools
from world.system import KernelSystem
from world.tags import Tag, computed_tag, field_tag


def _mass_kg(rows: Sequence[int], pools: Pools) -> float:
    return float(np.sum(heavy_masses_kg(pools)[list(rows)]))


def _activity_bq(products: Sequence[str], pools: Pools) -> float:
    return float(np.sum(pools[FuelAssembly]["products_bq"][:, [PRODUCTS.index(product) for product in products]]))


def slice_burnups_mwd_kg(pools: Pools) -> Vector:
    inventories = pools[FuelSlice]["inventory"]
    masses_kg = np.sum(inventories["heavy_kg"], axis=1) + inventories["products_kg"]
    return np.asarray(inventories["yielded_j"] / masses_kg / J_PER_MWD)


def _peak_mwd_kg(pools: Pools) -> float:
    return float(np.max(slice_burnups_mwd_kg(pools)))


def _spelt(nuclide: str) -> str:
    return nuclide.lower().replace("-", "")


def _inventory_tags() -> Iterator[Tag]:
    for row, nuclide in enumerate(HEAVY_NUCLIDES):
        yield computed_tag(f"model.mass.{_spelt(nuclide)}", "kg", f"Of {nuclide}.", partial(_mass_kg, [row]))
    plutonium = [row for row, nuclide in enumerate(HEAVY_NUCLIDES) if nuclide.startswith("Pu")]
    yield computed_tag("model.mass.plutonium", "kg", "Of all its isotopes.", partial(_mass_kg, plutonium))
    yield computed_tag("model.activity", "Bq", "Of all the fission products that are followed.", activity_bq)
    for group, products in VOLATILITY_GROUPS.items():
        yield computed_tag(
            f"model.activity.{group}", "Bq", f"Of {', '.join(products)}.", partial(_activity_bq, products)
        )
    for product in PRODUCTS:
        yield computed_tag(
            f"model.activity.{_spelt(product)}", "Bq", f"Of {product}.", partial(_activity_bq, [product])
        )


BURNUP = KernelSystem(
    "burnup",
    burn_fuel,
    settings=[BURN_FACTOR, FUEL_ENERGY],
    tags=[
        field_tag("model.burnup", "MWd/kg", "The mean over the core.", Core, "history.burnup_mwd_kg"),
        computed_tag("model.burnup.peak", "MWd/kg", "In the most burnt slice.", _peak_mwd_kg),
        *_inventory_tags(),
    ],
)
