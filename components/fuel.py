"""Fuel assemblies. They own their heat and contents, and keep them wherever they go."""

from components.decay_heat import DecayHeat
from components.declare import Row, Span, Vector, fixed, link, state
from components.fuel_damage import SliceDamage
from components.heat import Coolant, SliceHeat
from components.kinetics import FISSION_GROUPS
from components.pins import SlicePins

HEAVY_NUCLIDES = (
    *("U-235", "U-236", "U-238", "Np-237", "Np-239"),
    *("Pu-238", "Pu-239", "Pu-240", "Pu-241", "Pu-242"),
    *("Am-241", "Am-243", "Cm-242", "Cm-244"),
)
HEAVY_COUNT = len(HEAVY_NUCLIDES)

FISSIONING = ("U-235", "U-238", "Pu-239", "Pu-241")
"""The nuclides that have yields of their own. They stand for the others too."""
FISSIONING_COUNT = len(FISSIONING)

VOLATILITY_GROUPS = {
    "noble_gases": ("Kr-85", "Kr-88", "Xe-133"),
    "halogens": ("I-131", "I-133"),
    "alkali_metals": ("Cs-134", "Cs-137"),
    "tellurium": ("Te-132",),
    "alkaline_earths": ("Sr-90", "Ba-140"),
    "noble_metals": ("Ru-106",),
    "refractories": ("Zr-95", "Ce-144"),
    "tritium": ("H-3",),
}
PRODUCTS = tuple(product for group in VOLATILITY_GROUPS.values() for product in group)
"""The fission products whose activity is followed."""
PRODUCT_COUNT = len(PRODUCTS)
GROUP_COUNT = len(VOLATILITY_GROUPS)

J_PER_MWD = 8.64e10


class Inventory(Row):
    """What a slice's pellets are made of, as of its last turn to be burnt."""

    heavy_kg: Vector = state("burnup", HEAVY_COUNT)
    """The mass of each of `HEAVY_NUCLIDES`."""
    products_kg: float = state("burnup")
    """All else that the heavy metal has turned into."""
    fissions: float = state("burnup")
    """The number so far, which is also that of the lumped product's atoms."""
    absorber_burnt: float = state("burnup")
    """The share of its burnable absorber that is gone."""
    yielded_j: float = state("burnup")
    """All the energy that it has given, on the burnup clock."""
    waiting_j: float = state("burnup")
    """The part of that which is not yet in the masses."""
    waiting_s: float = state("burnup")
    unfitted_share: float = state("burnup")
    """How far the masses have moved since its cross sections were fitted, against its fissile mass."""


class Spectrum(Row):
    """What goes with each fission in a slice, in the conditions of its last turn."""

    fission_shares: Vector = state("burnup", FISSIONING_COUNT)
    captures_per_fission: float = state("burnup")
    """In U-238."""
    caesium_captures_per_fission: float = state("burnup")
    """In Cs-133."""
    xenon_burn_per_j: float = state("burnup")
    """The share of its Xe-135 that a joule of fission burns."""
    samarium_burn_per_j: float = state("burnup")


class Poisons(Row):
    """Numbers of atoms."""

    iodine: float = state("poisons")
    xenon: float = state("poisons")
    promethium: float = state("poisons")
    samarium: float = state("poisons")


class FuelAssembly(Row, pool="assemblies"):
    """The fuel in one block."""

    id: int = fixed()
    x: int = fixed()
    y: int = fixed()
    z: int = fixed()
    slices: Span = link("slices")
    """From the bottom up."""
    power_share: float = state("flux")
    crisis_factor: float = fixed()
    """The DNBR at which its pins do reach the boiling crisis."""
    decay: DecayHeat
    products_bq: Vector = state("burnup", PRODUCT_COUNT)
    product_yields: Vector = state("burnup", PRODUCT_COUNT)
    loosened: Vector = state("fuel_damage", GROUP_COUNT)
    """The share of each volatility group that leaves it in the next slow step."""


class FuelSlice(Row, pool="slices"):
    """A horizontal layer of an assembly: the unit of the flux shape, of fuel temperature and of burnup."""

    assembly: int = link("assemblies")
    heat: SliceHeat
    coolant: Coolant
    rod_fast_absorption_per_cm: float = state("rods")
    rod_thermal_absorption_per_cm: float = state("rods")
    power_share: float = state("flux")
    """Its share of the core's fission power."""
    precursors_j: Vector = state("flux", FISSION_GROUPS)
    pins: SlicePins
    model: int = link("fuel_models")
    poisons: Poisons
    spectrum: Spectrum
    inventory: Inventory
    damage: SliceDamage


class CoreHistory(Row):
    """What the slow step keeps for a whole core."""

    second_j: float = state("poisons")
    """The fission energy of this second so far."""
    mean_power_w: float = state("poisons")
    """The fission power over the last whole second."""
    waiting_j: float = state("poisons")
    waiting_s: float = state("poisons")
    """What whole seconds have brought since the last slow step, which overload puts off by one."""
    step_w: float = state("poisons")
    step_s: float = state("poisons")
    """The mean power and the length of that step."""
    burnup_mwd_kg: float = state("burnup")
    next_slice: int = state("burnup")
    """Whose turn it is to be burnt, counted from the core's first."""
    stride: int = fixed()
    """From one turn to the next. It scatters the turns, so that waiting for one tilts no flux."""
    refits: int = state("burnup")
    """The count of times that a slice's cross sections have changed."""
    freed_bq: Vector = state("burnup", PRODUCT_COUNT)
    """What left its fuel in the last slow step."""
