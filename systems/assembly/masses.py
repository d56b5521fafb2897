"""Telling which fuel shares its neutrons, from the migration lengths that lie between."""

from dataclasses import replace

import numpy as np

from blocks.materials import MaterialLibrary
from components.clock import AMBIENT_K
from components.declare import Integers, Vector
from systems.physics.core_layout import Bulk, CoreLayout, FuelDesign
from systems.physics.diffusion.mesh import BLOCK_CM, migration_length_cm
from systems.physics.lattice import bulk_constants
from systems.physics.site import Finding, Site
from world.kernel import kernel
from world.space import AROUND

COUPLED_LENGTHS = 8.0
"""Beyond this many migration lengths, under 40 neutrons in 100,000 cross, which is small beside the delayed share."""
LONGEST_MIGRATION_CM = 200.0
"""Air stops no neutrons, but they spread out in it."""
MOST_MASSES = 16

_UNCLAIMED, _NO_FUEL = 0, -1
_STEPS = np.array([step for step in AROUND if any(step)])


def part_masses(library: MaterialLibrary, site: Site, layout: CoreLayout) -> CoreLayout:
    """Return a layout with its masses. It and the site list the fuel mass by mass, and otherwise as before."""
    numbers = number_masses(library, layout)
    if (count := int(numbers.max()) + 1) == 1:
        return layout
    if count > MOST_MASSES:
        smallest = np.argsort(-np.bincount(numbers), kind="stable")[MOST_MASSES - 1 :]
        is_lumped = np.isin(numbers, smallest)
        numbers[is_lumped] = count
        rule = f"the fuel lies in {count} masses, and the {len(smallest)} smallest are followed as if they were one"
        remedy = f"Join them into at most {MOST_MASSES}, or part the build in two with a gap"
        site.findings.append(Finding(False, site.fuel[int(is_lumped.argmax())].position, rule, remedy))
    order = np.argsort(numbers, kind="stable").tolist()
    site.fuel = [site.fuel[row] for row in order]
    sizes = np.unique(numbers, return_counts=True)[1]
    return replace(layout, fuel_cells=tuple(layout.fuel_cells[row] for row in order), masses=tuple(sizes.tolist()))


def number_masses(library: MaterialLibrary, layout: CoreLayout) -> Integers:
    """Return the mass of each assembly, counted from zero in the order of their first rows."""
    depths = np.array([_lengths_per_block(library, medium) for medium in layout.media])[layout.cells]
    depths = np.pad(depths, 1, constant_values=np.inf)
    fuel = np.ravel_multi_index(tuple(np.array(layout.fuel_cells).T + 1), depths.shape)
    labels, (_, height, width) = np.full(depths.size, _NO_FUEL), depths.shape
    labels[fuel] = _UNCLAIMED
    strides, lengths_m = (_STEPS * (height * width, width, 1)).sum(axis=1), np.sqrt(np.square(_STEPS).sum(axis=1))
    queue, is_queued = np.zeros((2, depths.size), np.int64)
    _spread(depths.ravel(), fuel, strides, lengths_m, labels, np.full(depths.size, COUPLED_LENGTHS), queue, is_queued)
    numbers: Integers = labels[fuel] - 1
    return numbers


def _lengths_per_block(library: MaterialLibrary, medium: FuelDesign | Bulk) -> float:
    if isinstance(medium, FuelDesign):
        return 0.0
    constants = np.array(bulk_constants(library, medium, AMBIENT_K))
    return BLOCK_CM / min(float(migration_length_cm(constants)), LONGEST_MIGRATION_CM)


@kernel
def _spread(
    depths: Vector,
    fuel: Integers,
    strides: Integers,
    lengths_m: Vector,
    labels: Integers,
    distances: Vector,
    queue: Integers,
    is_queued: Integers,
) -> None:
    """Label each mass by a search for shortest paths, which starts afresh from all the fuel that it reaches.

    Distances are kept from one mass to the next: whatever lies beyond a cell that is nearer to an earlier mass is its.
    """
    label = 0
    for seed in fuel:
        if labels[seed] != _UNCLAIMED:
            continue
        label += 1
        labels[seed], distances[seed], queue[0] = label, 0.0, seed
        taken, given = 0, 1
        while taken < given:
            cell, taken = queue[taken % len(queue)], taken + 1
            is_queued[cell] = False
            for step in range(len(strides)):
                other = cell + strides[step]
                distance = distances[cell] + 0.5 * lengths_m[step] * (depths[cell] + depths[other])
                if distance < distances[other]:
                    distances[other] = distance
                    if labels[other] == _UNCLAIMED:
                        labels[other], distances[other] = label, 0.0
                    if not is_queued[other]:
                        queue[given % len(queue)], is_queued[other] = other, True
                        given += 1
