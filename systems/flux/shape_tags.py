"""How the flux lies in a core, as tags."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from components.core import Core
from components.flux import FluxNode
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import FISSION_ENERGY_J
from components.stations import Station
from systems.flux.picture import CM3_PER_BLOCK
from systems.physics.plant_computer import by_plant_computer, offset_error
from world.pools import Pools
from world.tags import Tag, computed_tag
from world.world import World

_M2_PER_CM2 = 1e-4


def offset(pools: Pools, axis: str) -> float:
    """Return the share of power beyond the middle of the fuel along an axis, less that before it."""
    slices, assemblies = pools[FuelSlice], pools[FuelAssembly][pools[FuelSlice]["assembly"]]
    starts, widths = assemblies[axis].astype(np.float64), np.ones(len(slices))
    if axis == "y":
        widths /= assemblies["slices"]["count"]
        starts += widths * (np.arange(len(slices)) - assemblies["slices"]["first"])
    middle = 0.5 * (starts.min() + (starts + widths).max())
    beyond = np.clip((starts + widths - middle) / widths, 0.0, 1.0)
    return float(np.sum(slices["power_share"] * (2.0 * beyond - 1.0)))


def _tilt(axes: str, errors: dict[str, float], pools: Pools) -> float:
    """Return the offset along one axis, or the size of those along several."""
    offsets = [offset(pools, axis) + errors.get(axis, 0.0) for axis in axes]
    return offsets[0] if len(axes) == 1 else math.sqrt(math.fsum(each * each for each in offsets))


def _tilt_tags(name: str, axes: str, summary: str) -> list[Tag]:
    truth = computed_tag(f"model.flux.{name}", "", summary, partial(_tilt, axes, {}))

    def read(world: World, station: Station) -> float:
        pools, errors = world.plants.copy_of(station.id), {axis: offset_error(world, station, axis) for axis in axes}
        return _tilt(axes, errors, pools) if len(pools[Core]) else 0.0

    return [truth, by_plant_computer(replace(truth, read=read))]


def _thermal_flux_per_m2_s(pools: Pools) -> float:
    core = pools.one(Core)
    born_per_s = core.kinetics.power_w * core.flux.neutrons_per_fission / FISSION_ENERGY_J
    path_cm = float(np.sum(pools[FluxNode]["thermal_path_cm"]))
    return born_per_s * path_cm / (len(pools[FuelAssembly]) * CM3_PER_BLOCK * _M2_PER_CM2)


SHAPE_TAGS = [
    *_tilt_tags("axial_offset", "y", "The top half's share of power, less the bottom's."),
    *_tilt_tags("tilt_x", "x", "The east half's share of power, less the west's."),
    *_tilt_tags("tilt_z", "z", "The south half's share of power, less the north's."),
    *_tilt_tags("radial_tilt", "xz", "The size of tilt_x and tilt_z together."),
]
THERMAL_FLUX = computed_tag("model.flux.thermal", "1/m²s", "The mean over the blocks of fuel.", _thermal_flux_per_m2_s)
