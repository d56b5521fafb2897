"""What the data files can say about a material or an absorber."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from blocks.nuclides import HEAVY_METAL, Entry
from components.clock import AMBIENT_K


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
