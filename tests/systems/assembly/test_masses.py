import numpy as np
import pytest

from systems.assembly.masses import MOST_MASSES, number_masses
from systems.physics.core_layout import Bulk, CoreLayout
from tests.systems.flux.rig import AIR, GRAPHITE, LIBRARY, PINS, WATER


def numbers(around, fuel, others=()):
    cells = np.zeros(np.max(fuel, axis=0) + 2, np.int64)
    for medium, places in ((1, fuel), (2, others)):
        for place in places:
            cells[place] = medium
    return number_masses(LIBRARY, CoreLayout((around, PINS, AIR), cells, tuple(fuel))).tolist()


@pytest.mark.parametrize(
    ("between", "metres", "count"),
    [(WATER, 0, 1), (WATER, 1, 2), (GRAPHITE, 3, 1), (GRAPHITE, 5, 2), (Bulk("heavy_water"), 5, 1), (AIR, 12, 1)],
)
def test_the_reach_of_a_mass_follows_from_what_lies_between(between, metres, count):
    assert max(numbers(between, [(1, 1, 1), (2 + metres, 1, 1)])) + 1 == count


def test_corners_chains_and_ducts_join_fuel():
    assert numbers(WATER, [(1, 1, 1), (1, 1, 5), (2, 2, 2), (3, 1, 3), (6, 1, 1)]) == [0, 1, 0, 0, 2]
    assert numbers(GRAPHITE, [(1, 1, 1), (5, 1, 1), (9, 1, 1)]) == [0, 0, 0]
    assert numbers(WATER, [(1, 1, 1), (4, 1, 1)], [(2, 1, 1), (3, 1, 1)]) == [0, 0]


def test_past_the_limit_the_smallest_masses_are_lumped_with_a_warning(yard):
    yard.do("fill 0 64 0 10 66 6 water", "setblock 0 67 0 reactor_controller")
    yard.do(*(f"setblock {x} 65 {z} fuel_channel[lattice=t0_slug]" for x in range(0, 11, 2) for z in (1, 3, 5)))
    yard.do("assemble 0 67 0 name=tank")
    assert yard["tank.model.masses"] == MOST_MASSES
    assert any("18 masses, and the 3 smallest" in rule for rule in yard.rules())
