"""The library of materials, absorbers and fuel lattices, read from the files in `data`."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, ValidationError, model_validator

from blocks.nuclides import HEAVY_METAL, ByTemperature, Element, Entry, HeavyNuclide, Products
from components.clock import AMBIENT_K
from components.errors import BadInput, unknown
from components.fuel import HEAVY_NUCLIDES

LOWEST_ENRICHMENT_PERCENT = 0.2
HIGHEST_ENRICHMENT_PERCENT = 20.0

_DATA_FILES = ("nuclides.toml", "materials.toml", "lattices.toml")
_CLOSE_PACKING = math.pi / math.sqrt(12.0)


class Substance(Entry):
    description: str
    density_kg_m3: PositiveFloat
    """At ambient."""
    atoms: Annotated[Mapping[str, PositiveFloat], Field(min_length=1)]
    """Proportions by number, by element."""


class Absorber(Substance):
    """What the fingers of a control rod are made of."""


class ResonanceFit(Entry):
    """Hellstrand's U-238 integral: (volume + surface·√(S/M))·(1 + doppler·Δ√T), with S/M in cm²/g."""

    volume_b: PositiveFloat
    surface_b: PositiveFloat
    doppler_per_root_k: PositiveFloat


class Melting(Entry):
    temperature_k: Annotated[float, Field(gt=AMBIENT_K)]
    latent_heat_j_kg: PositiveFloat
    liquid_heat_capacity_j_kg_k: PositiveFloat


class Oxidation(Entry):
    """The rate is factor · exp(−activation/T). docs/physics/accidents.md says of what, for each part of a lattice."""

    factor: PositiveFloat
    activation_k: PositiveFloat
    heat_j_kg: PositiveFloat
    oxygen_share: PositiveFloat
    """The oxygen that a kilogram takes up."""
    hot_from_k: PositiveFloat = math.inf
    hot_factor: NonNegativeFloat = 0.0
    hot_activation_k: NonNegativeFloat = 0.0
    """These two take over in steam above `hot_from_k`."""


class Material(Substance):
    """At ΔT above ambient, the heat capacity is hot − (hot − cold)·θ²/(θ + ΔT)², where θ is the scale."""

    package: Literal["light_water", "heavy_water", "air"] | None = None
    """The fluid package that carries it, if it can be a coolant."""
    phase: Literal["solid", "liquid", "gas"]
    boron_ppm: NonNegativeFloat = 0.0
    """Impurities, as the mass of boron that would absorb as much."""
    expansion_per_k: NonNegativeFloat = 0.0
    """With the next, the volume at ΔT above ambient: 1 + a·ΔT + b·ΔT²."""
    expansion_per_k2: NonNegativeFloat = 0.0
    heat_capacity_j_kg_k: PositiveFloat
    hot_heat_capacity_j_kg_k: PositiveFloat
    heat_capacity_scale_k: PositiveFloat
    conductivity_w_m_k: PositiveFloat
    emissivity: Annotated[float, Field(ge=0.0, le=1.0)]
    limit_k: PositiveFloat = math.inf
    """The highest temperature for lasting service."""
    boiling_k: PositiveFloat = math.inf
    resonance_fit: ResonanceFit | None = None
    melting: Melting | None = None
    burst_k: PositiveFloat | None = None
    """Where a clad of it opens, if that is before it melts."""
    phase_change_k: PositiveFloat = math.inf
    """Where a fuel swells enough to split its clad."""
    collapse_k: PositiveFloat | None = None
    """Where rods of a fuel lose their shape, if that is before it melts."""
    in_steam: Oxidation | None = None
    in_air: Oxidation | None = None
    stores_wigner: bool = False
    fink_porosity: Annotated[float, Field(ge=0.0, le=0.2)] | None = None
    """Marks uranium dioxide, whose liquid-cooled pellets follow Fink's enthalpy and conductivity instead."""

    @property
    def is_fuel(self) -> bool:
        return HEAVY_METAL in self.atoms

    @property
    def melting_k(self) -> float:
        """One with no melting figures stays solid until it boils."""
        return self.melting.temperature_k if self.melting else self.boiling_k

    @model_validator(mode="after")
    def _check_fuel(self) -> Self:
        if self.is_fuel and (self.resonance_fit is None or math.inf in (self.limit_k, self.boiling_k)):
            raise ValueError("a fuel needs resonance_fit, limit_k and boiling_k")
        return self


class Wall(Entry):
    """A tube around a channel. Without a material, it is a gas gap."""

    outer_radius_mm: PositiveFloat
    material: str | None = None


class Channel(Entry):
    radius_mm: PositiveFloat
    bundle_radius_mm: PositiveFloat
    """The smallest circle that holds all the rods."""
    carrier_radius_mm: NonNegativeFloat = 0.0
    """A solid rod of the clad's material at the centre."""
    walls: tuple[Wall, ...] = ()
    """From the inside out."""
    contact_w_m2_k: PositiveFloat = math.inf
    """From the moderator to the outermost wall."""

    @property
    def outer_radius_mm(self) -> float:
        return self.walls[-1].outer_radius_mm if self.walls else self.radius_mm

    @model_validator(mode="after")
    def _check_radii(self) -> Self:
        radii = (self.bundle_radius_mm, self.radius_mm, *(wall.outer_radius_mm for wall in self.walls))
        if any(inner >= outer for inner, outer in pairwise(radii)):
            raise ValueError("the radii must grow from the bundle to the channel and through each wall")
        return self


class Lattice(Entry):
    """A repeating cell of fuel rods. `fuel`, `clad`, `coolant` and `moderator` name materials."""

    description: str
    tier: Literal[0, 1, 2, 3]
    power_w: PositiveFloat
    """A typical rating for one block."""
    enrichment_percent: Annotated[float, Field(ge=LOWEST_ENRICHMENT_PERCENT, le=HIGHEST_ENRICHMENT_PERCENT)]
    fuel: str
    clad: str
    coolant: str
    moderator: str | None = None
    """None if the coolant moderates."""
    pitch_mm: PositiveFloat
    """The side of a square with the cell's area."""
    rods: PositiveInt
    pellet_radius_mm: PositiveFloat
    clad_inner_radius_mm: PositiveFloat
    rod_radius_mm: PositiveFloat
    rod_pitch_mm: PositiveFloat | None = None
    """Between the centres of neighbouring rods, if they stand in a bundle."""
    gap_w_m2_k: PositiveFloat = math.inf
    """From the pellet's surface to the clad."""
    hot_rod_factor: Annotated[float, Field(ge=1.0)] = 1.0
    """The power of the hottest liquid-cooled rod in a block, against the block's mean at that height."""
    channel: Channel | None = None
    boxed: bool = False
    """Whether walls keep the coolant of each column of an open lattice apart, as a `channel` does."""
    bypass_share: Annotated[float, Field(ge=0.0, lt=1.0)] = 0.0
    """The share of a boxed lattice's water that lies between its boxes or in water rods, and so does not boil."""

    @property
    def material_names(self) -> dict[str, str]:
        """The name of each of its materials, by the key that gives it."""
        walls = enumerate(self.channel.walls if self.channel else (), 1)
        names = {"fuel": self.fuel, "clad": self.clad, "coolant": self.coolant, "moderator": self.moderator}
        names |= {f"channel.walls.{number}.material": wall.material for number, wall in walls}
        return {key: name for key, name in names.items() if name is not None}

    @model_validator(mode="after")
    def _check_geometry(self) -> Self:
        if not self.pellet_radius_mm <= self.clad_inner_radius_mm < self.rod_radius_mm:
            raise ValueError("the pellet must fit inside the clad, and the clad must have a thickness")
        if self.rod_pitch_mm is not None and self.rod_pitch_mm < 2.0 * self.rod_radius_mm:
            raise ValueError("the rods overlap at that rod_pitch_mm")
        if (self.channel is None) != (self.moderator is None):
            raise ValueError("a channel and a separate moderator go together")
        if self.bypass_share and (self.channel or not self.boxed):
            raise ValueError("only a boxed lattice with no channel has a bypass_share")
        rods_mm2 = self.rods * math.pi * self.rod_radius_mm * self.rod_radius_mm
        if self.channel is None:
            if rods_mm2 > _CLOSE_PACKING * self.pitch_mm * self.pitch_mm:
                raise ValueError("the rods do not fit in the pitch")
            return self
        bundle_mm, carrier_mm = self.channel.bundle_radius_mm, self.channel.carrier_radius_mm
        packing = 1.0 if self.rods == 1 else _CLOSE_PACKING
        if rods_mm2 + math.pi * carrier_mm * carrier_mm > packing * math.pi * bundle_mm * bundle_mm:
            raise ValueError("the rods do not fit in the bundle")
        if 2.0 * self.channel.outer_radius_mm > self.pitch_mm:
            raise ValueError("the channel does not fit in the pitch")
        return self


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
