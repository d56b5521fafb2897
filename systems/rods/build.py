"""Giving a station's rods their rows."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blocks.catalogue import Block
from blocks.materials import MaterialLibrary
from components.core import Core
from components.declare import NO_ROW, Rows, Vector
from components.fuel import FuelAssembly, FuelSlice
from components.plant import Plant
from components.rods import Finger, Rod
from systems.physics.core_layout import CoreLayout, FuelDesign
from systems.physics.lattice import TwoGroup, absorber_per_cm, cold_conditions, fresh_heavy_kg, solve_lattice
from systems.physics.lattice.absorbers import burnable_atoms_per_m
from systems.physics.lattice.design import lattice_of
from systems.physics.site import RodStack, Site
from systems.rods.columns import column_per_cm
from systems.rods.fingers import spread_absorber
from world.pools import Pools

_ABSORPTION = ("rod_fast_absorption_per_cm", "rod_thermal_absorption_per_cm")
_FINGER_FIELDS = (
    "rod",
    "slice",
    "enters_at",
    "fills_at",
    "fast_absorption_per_cm",
    "thermal_absorption_per_cm",
    "fast_fading",
    "thermal_fading",
    "water_fast_per_cm",
    "water_thermal_per_cm",
    "displacer_fast_per_cm",
    "displacer_thermal_per_cm",
)
_TRIAL_SPENT = 0.75
"""Where the fading of a rod is matched."""
_BORE_FILLINGS = ("water", "nuclear_graphite")


class _Fuel(NamedTuple):
    first_slice: int
    slice_count: int
    design: FuelDesign


def fit_rods(library: MaterialLibrary, pools: Pools, site: Site, layout: CoreLayout) -> None:
    """Rods that were there stay where they are; new ones start fully in. One whose absorber has changed is unworn."""
    plant, slices, old_rods = pools.one(Plant), pools[FuelSlice], pools[Rod]
    spans = pools[FuelAssembly]["slices"].tolist()
    fuel = {
        part.position: _Fuel(first, count, design)
        for part, (first, count), design in zip(site.fuel, spans, layout.designs, strict=True)
    }
    old_columns = defaultdict(list)
    for old in old_rods:
        old_columns[old.x, old.z].append(old)
    tables, first_finger = [np.empty((0, len(_FINGER_FIELDS)))], 0
    for index, (rod, stack) in enumerate(zip(pools.allot(Rod, len(site.rods), plant.rods), site.rods, strict=True)):
        _describe(rod, stack)
        rod.wear_per_neutron = _wear_per_neutron(library, stack) / rod.absorber_share
        for old in old_columns[stack.x, stack.z]:
            if old.bottom_y <= stack.top_y and stack.bottom_y <= old.top_y:
                rod.insertion, rod.target, rod.ever_driven = (
                    old.insertion,
                    old.target,
                    rod.ever_driven | old.ever_driven,
                )
                rod.released_ticks, rod.fall_speed_m_s = old.released_ticks, old.fall_speed_m_s
                rod.stepping_back, rod.channel_id = old.stepping_back, old.channel_id
                rod.binding_share = 0.0 if rod.stuck else old.binding_share
                rod.spent = old.spent if old.wear_per_neutron == rod.wear_per_neutron else 0.0
        rod.fluid_slice = fuel[stack.entered[0][0]].first_slice
        tables.append(_finger_table(library, index, stack, tuple(fuel[position] for position, _, _ in stack.entered)))
        rod.fingers.first, rod.fingers.count = first_finger, len(tables[-1])
        first_finger += len(tables[-1])
    rows = pools.allot(Finger, first_finger, plant.fingers)
    for name, column in zip(_FINGER_FIELDS, np.concatenate(tables).T, strict=True):
        rows[name] = column
    _chain_sharers(rows)

    before = [slices[column].tobytes() for column in _ABSORPTION]
    for column in _ABSORPTION:
        slices[column] = 0.0
    spread_absorber(pools[Finger], pools[Rod], slices)
    if before != [slices[column].tobytes() for column in _ABSORPTION]:
        pools.one(Core).rod_travel += 1.0


def place_rods(pools: Pools, insertion: float | Vector) -> None:
    """Put every driven rod of one station at rest at an insertion, and the others at the bottom."""
    rods = pools[Rod]
    rods["insertion"] = rods["target"] = np.where(rods["drive_speed_m_s"] > 0.0, insertion, 1.0)
    rods["released_ticks"], rods["fall_speed_m_s"], rods["stepping_back"] = 0, 0.0, False
    spread_absorber(pools[Finger], pools[Rod], pools[FuelSlice])
    pools.one(Core).rod_travel += 1.0


def trim_rods(pools: Pools, hold: float, offsets: float | Vector = 0.0) -> None:
    """Place the rods by one number, from all out at 0 to all in at 1. Part-length rods that are parked stay so.

    Other parked rods leave their places only in the first and the last quarter, where the rest can do no more.
    The rest stand apart by their offsets, which fade towards either end of the stroke.
    """
    rods = pools[Rod]
    parked, parked_at = rods["is_parked"] != 0, rods["parked_at"]
    yields = parked & (rods["absorber_share"] == 1.0)
    drawn, middle, pushed = (min(max(share, 0.0), 1.0) for share in (4.0 * hold, 2.0 * hold - 0.5, 4.0 * hold - 3.0))
    common = middle if yields.any() else hold
    free = common + offsets * 4.0 * common * (1.0 - common)
    yielded = drawn * parked_at + pushed * (1.0 - parked_at)
    place_rods(pools, np.where(yields, yielded, np.where(parked, parked_at, free)))


def _chain_sharers(fingers: Rows[Finger]) -> None:
    slices = fingers["slice"].tolist()
    firsts: dict[int, int] = {}
    following = [NO_ROW] * len(slices)
    for row in reversed(range(len(slices))):
        following[row], firsts[slices[row]] = firsts.get(slices[row], NO_ROW), row
    fingers["first_sharer"], fingers["next_sharer"] = [firsts[each] for each in slices], following


def _describe(rod: Rod, stack: RodStack) -> None:
    figures, levels = stack.head.type.figures, [position[1] for position, _, _ in stack.entered]
    rod.x, rod.z, rod.bottom_y, rod.top_y = stack.x, stack.z, stack.bottom_y, stack.top_y
    rod.bank, rod.stuck = int(stack.head.values["bank"]), stack.stuck
    rod.stroke_m = max(levels) + 1.0 - min(levels)
    rod.drive_speed_m_s, rod.ever_driven = stack.drive_speed_m_s, stack.drive_speed_m_s > 0.0
    rod.servo_speed_m_s, values = stack.servo_speed_m_s, stack.head.values
    rod.is_parked, rod.parked_at = "parked" in values, float(values.get("parked", 0.0))
    rod.absorber_share = min(float(values.get("absorber_length", math.inf)) / rod.stroke_m, 1.0)
    rod.link_share = float(values["link_length"]) / rod.stroke_m
    rod.displacer_share = float(values["displacer_length"]) / rod.stroke_m
    rod.mass_kg, rod.volume_m3 = figures["mass_kg"], figures["volume_m3"]
    rod.drag_area_m2, rod.friction_share = figures["drag_area_m2"], figures["friction_share"]
    rod.insertion = rod.target = 1.0


def _wear_per_neutron(library: MaterialLibrary, stack: RodStack) -> float:
    atoms = math.fsum(
        share
        * channel.number("fingers")
        * burnable_atoms_per_m(library, str(channel.values["material"]), channel.number("finger_diameter"))
        for _, channel, share in stack.entered
    )
    return 1.0 / atoms if atoms else 0.0


@lru_cache(maxsize=1024)  # Most edits leave the core as it was.
def _finger_table(library: MaterialLibrary, rod: int, stack: RodStack, fuel: tuple[_Fuel, ...]) -> Vector:
    return np.array([(rod, *finger) for finger in _fingers(library, stack, fuel)])


def _fingers(library: MaterialLibrary, stack: RodStack, fuel: tuple[_Fuel, ...]) -> Iterator[tuple[float, ...]]:
    levels = [position[1] for position, _, _ in stack.entered]
    top_m, stroke_m = max(levels) + 1.0, max(levels) + 1.0 - min(levels)
    bore_m = float(stack.head.values.get("bore", 0.0))
    for (position, channel, share), (first, count, design) in zip(stack.entered, fuel, strict=True):
        absorption_per_cm = _absorption_per_cm(library, design, channel, share)
        columns_per_cm = _columns_per_cm(library, design, bore_m, share * channel.number("fingers"))
        for layer in range(count):
            enters_at = (top_m - position[1] - (layer + 1) / count) / stroke_m
            fills_at = (top_m - position[1] - layer / count) / stroke_m
            yield first + layer, enters_at, fills_at, *absorption_per_cm, *columns_per_cm


@lru_cache(maxsize=256)
def _absorption_per_cm(library: MaterialLibrary, design: FuelDesign, channel: Block, share: float) -> tuple[float, ...]:
    """Return the fast and the thermal absorption of new fingers, and then how each fades."""
    host = _host(library, design)
    material, diameter_m = str(channel.values["material"]), channel.number("finger_diameter")
    new, worn = (
        absorber_per_cm(library, material, diameter_m, share * channel.number("fingers"), host, spent)
        for spent in (0.0, _TRIAL_SPENT)
    )
    thinning = _TRIAL_SPENT / (1.0 - _TRIAL_SPENT)
    return *new, *((full / left - 1.0) / thinning if left else 0.0 for full, left in zip(new, worn, strict=True))


@lru_cache(maxsize=256)
def _columns_per_cm(library: MaterialLibrary, design: FuelDesign, bore_m: float, per_m2: float) -> tuple[float, ...]:
    """Return what water and then graphite add to each group's absorption, in bores through the lattice's moderator."""
    if not bore_m * per_m2:
        return 0.0, 0.0, 0.0, 0.0
    lattice, host = lattice_of(library, design), _host(library, design)
    removed, *fillings = (
        column_per_cm(library, material, bore_m, per_m2, host)
        for material in (lattice.moderator or lattice.coolant, *_BORE_FILLINGS)
    )
    return tuple(added - lost for filling in fillings for added, lost in zip(filling, removed, strict=True))


@lru_cache(maxsize=64)
def _host(library: MaterialLibrary, design: FuelDesign) -> TwoGroup:
    return solve_lattice(library, design, fresh_heavy_kg(library, design), cold_conditions(library, design)).constants
