"""A core as neutrons see it: a box of one-metre cells, each filled with one medium."""

from dataclasses import dataclass
from functools import cached_property

from components.declare import Integers, Position

REFLECTOR_REACH = 3
"""Next to nothing returns from further than this many metres beyond the fuel."""


@dataclass(frozen=True, order=True)
class FuelDesign:
    """What a fuel block was built as."""

    lattice: str
    enrichment_percent: float | None = None
    """The mass share of U-235 in fresh fuel, or the lattice's own."""
    moderator: str | None = None
    """A material that replaces the lattice's own separate moderator, such as another grade of graphite."""
    burnable_ppm: float = 0.0
    """Natural boron in the pellets, by mass."""
    plutonium_percent: float = 0.0
    """Of the heavy metal, by mass."""
    grain_mm: float = 0.0
    """The diameter of the grains of boron carbide that hold that boron, or zero if it is dissolved."""


@dataclass(frozen=True, order=True)
class Bulk:
    """A block of one material from the catalogue: a reflector, or air."""

    material: str


@dataclass(frozen=True)
class CoreLayout:
    """Beyond the box, neutrons are lost. Axes are the world's, so y is up."""

    media: tuple[FuelDesign | Bulk, ...]
    cells: Integers
    """An index into `media` for each [x, y, z]."""
    fuel_cells: tuple[Position, ...]
    """The cell of each fuel assembly, in the order of its row."""
    sources_per_s: tuple[tuple[Position, float], ...] = ()
    """Start-up sources: the cell, and the neutrons that it emits."""
    masses: tuple[int, ...] = ()
    """If the fuel is several uncoupled masses, how many assemblies each has. Their rows follow one another."""

    @cached_property
    def designs(self) -> list[FuelDesign]:
        """Return the design of each fuel assembly, in the order of its row."""
        media = (self.media[self.cells[cell]] for cell in self.fuel_cells)
        return [medium for medium in media if isinstance(medium, FuelDesign)]
