import numpy as np
import pytest
from scipy.linalg import solve_banded
from scipy.special import i0, i1

from blocks.catalogue import load_catalogue
from components.fuel import FuelSlice
from components.rods import Finger, Rod
from systems.physics.core_layout import Bulk
from systems.physics.fuel_design import design_of
from systems.physics.lattice import bulk_constants, cold_conditions, fresh_heavy_kg, solve_lattice
from systems.rods.build import place_rods, trim_rods
from systems.rods.columns import bessel_ratio, column_per_cm
from systems.rods.fingers import spread_absorber

SEGMENTED = "control_rod_channel[bank=2,bore=0.08,link_length=1,displacer_length=2.5,absorber_length=3]"


def cell_k(host, column, radius_cm, cell_cm2, rings=2000):
    """Solve two-group diffusion in a round cell with a column on its axis, by finite differences."""
    edges = np.concatenate(
        [np.linspace(0, radius_cm, 200, endpoint=False), np.linspace(radius_cm, np.sqrt(cell_cm2 / np.pi), rings)]
    )
    middles, areas = (edges[1:] + edges[:-1]) / 2, np.pi * np.diff(edges**2)
    d1, d2, a1, a2, down, yield1, yield2 = np.where((middles < radius_cm)[:, None], column, host).T

    def solve(diffusion, loss, source):
        half = np.diff(edges) / 2 / diffusion
        link = 2 * np.pi * edges[1:-1] / (half[1:] + half[:-1])
        upper, lower = np.r_[0, link], np.r_[link, 0]
        return solve_banded((1, 1), np.array([-upper, loss * areas + upper + lower, -lower]), source)

    births = areas * (yield2 > 0) / np.sum(areas * (yield2 > 0))
    for _ in range(60):
        fast = solve(d1, a1 + down, births)
        births = areas * (yield1 * fast + yield2 * solve(d2, a2, down * fast * areas))
        births /= (k := births.sum())
    return k


def k_with(host, fast_per_cm=0.0, thermal_per_cm=0.0):
    _, _, a1, a2, down, yield1, yield2 = host
    return (yield1 + yield2 * down / (a2 + thermal_per_cm)) / (a1 + fast_per_cm + down)


@pytest.mark.parametrize("diameter_m", [0.04, 0.08, 0.16])
def test_water_in_place_of_graphite_is_worth_what_a_fine_mesh_says(diameter_m):
    catalogue = load_catalogue()
    library, design = catalogue.library, design_of(catalogue.parse("fuel_channel[lattice=t1_cluster]"))
    host = solve_lattice(library, design, fresh_heavy_kg(library, design), cold_conditions(library, design)).constants
    materials = "water", "nuclear_graphite"
    exact = [cell_k(host, bulk_constants(library, Bulk(each), 293.15), 50 * diameter_m, 1e4) for each in materials]
    ours = [k_with(host, *column_per_cm(library, each, diameter_m, 1.0, host)) for each in materials]
    assert np.log(ours[0] / ours[1]) == pytest.approx(np.log(exact[0] / exact[1]), rel=0.04)


@pytest.mark.parametrize("x", [1e-3, 0.5, 3.0, 12.0])
def test_the_continued_fraction_gives_the_bessel_functions(x):
    assert bessel_ratio(x) == pytest.approx(2 * i1(x) / (x * i0(x)), rel=1e-9)


def test_each_segment_counts_by_its_overlap(pile):
    pile.do(f"setblock 4 70 4 {SEGMENTED}")
    pile.run()
    pools = pile.world.plants.copy_of(pile.world.plants.running[0])
    fingers = pools[Finger][pools[Rod]["bank"][pools[Finger]["rod"]] == 2]
    fingers = fingers[np.argsort(fingers["enters_at"])]
    absorber, water, graphite = (
        fingers[0][f"{name}_per_cm"] for name in ("thermal_absorption", "water_thermal", "displacer_thermal")
    )
    assert water > 100 * abs(graphite)
    # The share of absorber and of displacer in each metre, from the top.
    for insertion, absorbing, displaced in (
        (0.0, (0, 0, 0, 0, 0), (0, 1, 1, 0.5, 0)),
        (0.25, (1, 0.25, 0, 0, 0), (0, 0, 0.75, 1, 0.75)),
        (0.9, (0, 0.5, 1, 1, 0.5), (0, 0, 0, 0, 0)),
    ):
        place_rods(pools, insertion)
        wanted = [a * absorber + d * graphite + (1 - a - d) * water for a, d in zip(absorbing, displaced, strict=True)]
        assert pools[FuelSlice]["rod_thermal_absorption_per_cm"][fingers["slice"]] == pytest.approx(wanted, abs=1e-12)


def test_moving_one_bank_keeps_the_share_of_its_neighbours_in_the_same_fuel(unit):
    unit.do("rods unit 0.02 bank=1")
    unit.run(1.5)
    unit.do("rods unit 0.02 bank=2")
    unit.run(1)
    whole = unit.rows(FuelSlice).copy()
    whole["rod_thermal_absorption_per_cm"] = 0.0
    spread_absorber(unit.rows(Finger), unit.rows(Rod), whole)
    fingers, insertions = unit.rows(Finger), unit.rows(Rod)["insertion"]
    overlaps = np.clip(
        (insertions[fingers["rod"]] - fingers["enters_at"]) / (fingers["fills_at"] - fingers["enters_at"]), 0, 1
    )
    summed = np.bincount(fingers["slice"], overlaps * fingers["thermal_absorption_per_cm"], len(whole))
    assert summed.max() > 0
    assert unit.rows(FuelSlice)["rod_thermal_absorption_per_cm"] == pytest.approx(summed, rel=1e-4)
    assert whole.tobytes() == unit.rows(FuelSlice).tobytes()


@pytest.mark.parametrize(
    ("properties", "rule"),
    [
        ("displacer_length=2", "this rod's displacer has no water to displace"),
        ("bore=0.01", "this rod's fingers are wider than their bore"),
        ("bore=0.2,fingers=16", "this has room for only 15 of a rod's 16 fingers"),
    ],
)
def test_a_rod_that_makes_no_sense_is_named(pile, properties, rule):
    pile.do(f"setblock 4 70 4 control_rod_channel[{properties}]")
    pile.run()
    assert set(pile.rules()) == {rule}


def test_parked_rods_stay_until_the_others_can_do_no_more(pile):
    pile.do("set 4 70 4 parked 0.2", "setblock 3 70 3 control_rod_channel[absorber_length=2,parked=0.7]")
    pile.run()
    pools = pile.world.plants.copy_of(pile.world.plants.running[0])
    for hold, part_length, free, parked in ((0, 0.7, 0, 0), (0.125, 0.7, 0, 0.1), (0.5, 0.7, 0.5, 0.2), (1, 0.7, 1, 1)):
        trim_rods(pools, hold)
        assert pools[Rod]["insertion"][[0, 1, 4]] == pytest.approx([part_length, free, parked])
    pile.do("commission pile power")
    assert pile.rows(Rod)["insertion"][[0, 4]] == pytest.approx([0.7, 0.2])
