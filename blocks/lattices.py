"""What the data files can say about a fuel lattice, and the geometry that it must have."""

import math
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from blocks.nuclides import Entry

LOWEST_ENRICHMENT_PERCENT = 0.2
HIGHEST_ENRICHMENT_PERCENT = 20.0
_CLOSE_PACKING = math.pi / math.sqrt(12.0)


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
