"""The library of materials, absorbers and fuel lattices, read from the files in `data`."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Any, Self

from pydantic import ValidationError, model_validator

from blocks.lattices import Lattice
from blocks.nuclides import ByTemperature, Element, Entry, HeavyNuclide, Products
from blocks.substances import Absorber, Material
from components.errors import BadInput, unknown
from components.fuel import HEAVY_NUCLIDES

_DATA_FILES = ("nuclides.toml", "materials.toml", "lattices.toml")


class MaterialLibrary(Entry):
    westcott_temperatures_k: ByTemperature
    elements: Mapping[str, Element]
    heavy: Mapping[str, HeavyNuclide]
    products: Products
    materials: Mapping[str, Material]
    absorbers: Mapping[str, Absorber]
    lattices: Mapping[str, Lattice]

    def __hash__(self) -> int:
        """A library is the key of many caches, so it equals only itself, which costs nothing to find out."""
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        if set(self.heavy) != set(HEAVY_NUCLIDES):
            raise ValueError(f"the heavy nuclides must be {', '.join(HEAVY_NUCLIDES)}")
        if any(lower >= upper for lower, upper in pairwise(self.westcott_temperatures_k)):
            raise ValueError("westcott_temperatures_k must rise")
        for name, substance in (*self.materials.items(), *self.absorbers.items()):
            for symbol in substance.atoms:
                if symbol not in self.elements:
                    raise ValueError(f"{name}: {unknown('element', symbol, self.elements)}")
        for name, lattice in self.lattices.items():
            for material in lattice.material_names.values():
                if material not in self.materials:
                    raise ValueError(f"{name}: {unknown('material', material, self.materials)}")
        if misfits := [f"{name}: {fault}" for _, name, _, fault in self.misfits()]:
            raise ValueError("; ".join(misfits))
        return self

    def misfits(self) -> Iterator[tuple[str, str, str, str]]:
        """Yield the table, name, key and fault wherever one entry names another that cannot serve it."""
        for name, material in self.materials.items():
            if all(symbol in self.elements and not self.elements[symbol].scattering_b for symbol in material.atoms):
                yield "materials", name, "atoms", "none of its elements has scattering data"
        for name, lattice in self.lattices.items():
            for key, material_name in lattice.material_names.items():
                if material_name in self.materials and (rule := _unmet(lattice, key, self.materials[material_name])):
                    yield "lattices", name, key, f"{rule}, which rules out {material_name}"


def _unmet(lattice: Lattice, key: str, material: Material) -> str | None:
    """Return the rule that keeps a material from a place in a lattice, if any does."""
    if material.is_fuel != (key == "fuel"):
        return "the fuel, and only the fuel, must hold uranium"
    if key == "moderator":
        return "a gas cannot moderate" if material.phase == "gas" else None
    if key != "coolant":
        return None if material.phase == "solid" else "it must be a solid"
    if material.phase == "solid":
        return "the coolant must be a liquid or a gas"
    if material.package is None or (material.package == "air") != (material.phase == "gas"):
        return "a coolant needs a package: air for a gas, and light_water or heavy_water for a liquid"
    if material.phase == "gas" and lattice.moderator is None:
        return "a gas cannot moderate, and there is no channel and moderator"
    return None


def parse_materials(tables: Mapping[str, Any]) -> MaterialLibrary:
    """Check the tables of the data files, and raise `BadInput` naming each entry that is wrong."""
    try:
        return MaterialLibrary.model_validate(tables)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc'])) or 'materials'}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise BadInput("; ".join(faults)) from error


@cache
def load_materials() -> MaterialLibrary:
    """Return the bundled library."""
    tables: dict[str, Any] = {}
    for name in _DATA_FILES:
        tables |= tomllib.loads((resources.files("blocks") / "data" / name).read_text(encoding="utf-8"))
    return parse_materials(tables)
