"""The shape from tick to tick, and across a rebuild."""

import numpy as np
import pytest

from components.declare import Row
from components.kinetics import FISSION_GROUPS
from components.reactivity import PCM
from systems.flux.static import coefficient_pcm, k_effective, k_infinite
from systems.kinetics.steady import set_source_level
from tests.systems.flux.cores import CORES, WATER_RODS_PER_CM, two_piles
from tests.systems.flux.rig import (
    AIR,
    CLUSTERS,
    GRAPHITE,
    PINS,
    SLUGS,
    WATER,
    Rig,
    box,
    hot_water_core,
    middle_rods_per_cm,
    pile,
    tick_pools,
    water_core,
)
from world.pools import PackedPools
from world.rows import columns_of

RODDED = pytest.mark.parametrize(
    ("build", "rods"), [(pile, middle_rods_per_cm), (hot_water_core, lambda rig: WATER_RODS_PER_CM)]
)


def drive_rods(rig, rods_per_cm, insertion, ticks):
    for place in np.linspace(rig.insertion, insertion, ticks + 1)[1:]:
        rig.place_rods(place, rods_per_cm).tick()


def digests(pools):
    return {pool: each for pool, each in PackedPools([pools]).digests().items() if not Row.pooled[pool].shared}


@pytest.mark.parametrize("name", ["pile_rods_50", "water_rods_50", "two_piles", "mixed_pile"])
def test_a_critical_core_holds_its_power_and_shape(name):
    rig = CORES[name]().hold_critical(1e6)
    shares = rig.slices["power_share"].copy()
    rig.run(30)
    assert rig.kinetics.power_w == pytest.approx(1e6, rel=1e-6)
    assert rig.slices["power_share"] == pytest.approx(shares, abs=1e-6)
    assert rig.assemblies["power_share"].sum() == pytest.approx(1)


def test_the_shape_relaxes_to_the_eigenshape_as_precursors_follow():
    rig = pile().hold_critical(1e6)
    rig.place_rods(0.5, middle_rods_per_cm(rig))
    rig.budget.external += 1 / k_effective(rig.pools) - 1
    rig.run(1)
    early = rig.slices["power_share"].copy()
    rig.run(200)
    late = rig.slices["power_share"].copy()
    settled = rig.settle().slices["power_share"]
    assert abs(early / settled - 1).max() > 0.05
    assert late == pytest.approx(settled, rel=0.005)


def test_loosely_coupled_cubes_share_power_steadily_under_feedback():
    """An eigenshape would hand all the power from cube to cube."""
    rig, history = hot_water_core().hold_critical(1e6), []
    for _ in range(150):
        fuel_k = 600 + 300 * rig.slices["power_share"] * len(rig.slices)
        rig.heat["fuel_temperature_k"] += 0.1 * (fuel_k - rig.heat["fuel_temperature_k"])
        rig.tick(10)
        rig.budget.external -= rig.budget.total
        history.append(5 * rig.assemblies["power_share"])
    assert np.ptp(history[-20:], axis=0).max() < 0.01
    assert history[-1] == pytest.approx(np.ones(5), abs=0.1)


def test_a_source_brought_in_raises_the_power_to_its_steady_level():
    rig = CORES["source_1_corner"]()
    level_w = rig.kinetics.source_w / -rig.budget.total
    rig.run(300)
    assert rig.kinetics.power_w == pytest.approx(level_w, rel=1e-3)


def test_the_slices_hold_the_precursors_of_the_point_model():
    rig = pile().hold_critical(1e6)
    drive_rods(rig, middle_rods_per_cm(rig), 1.0, 30)
    rig.tick()
    while rig.core.flux.ticks_since_refresh:
        point_j = rig.kinetics.precursors_j[:FISSION_GROUPS].copy()
        rig.tick()
    assert rig.slices["precursors_j"].sum(axis=0) == pytest.approx(point_j, rel=1e-12)


@pytest.mark.parametrize(("build", "rods"), [(pile, middle_rods_per_cm), (water_core, lambda rig: WATER_RODS_PER_CM)])
def test_cold_reactivity_ignores_heat_and_follows_rods_and_boron(build, rods):
    rig, cold = build(), build().set(boron_ppm=500.0)
    rig.set(1000.0, 500.0, 560.0, 0.75 * rig.coolant["density_kg_m3"]).hold_critical(1e6).set(boron_ppm=500.0)
    drive_rods(rig, rods(rig), 0.6, 40)
    rig.run(5)
    expected = 1 - 1 / k_effective(cold.place_rods(0.6, rods(cold)).pools)
    assert rig.core.flux.cold_reactivity - rig.budget.external == pytest.approx(expected, abs=PCM)


def test_cold_reactivity_finds_the_lump_that_rods_leave_most_reactive():
    rig = Rig(box((3, 3, 3), SLUGS) | box((2, 2, 2), SLUGS, (8, 1, 1)), WATER)
    set_source_level(rig.core)
    rig.place_rods(1.0, 2e-3 * (rig.x < 4)).run(3)
    alone = Rig(box((2, 2, 2), SLUGS), WATER)
    assert 1 / (1 - rig.core.flux.cold_reactivity) == pytest.approx(k_effective(alone.pools), abs=2e-3)


@RODDED
@pytest.mark.parametrize("ticks_after", [0, 7, 19])
def test_a_rebuild_in_mid_transient_leaves_the_core_on_its_course(build, rods, ticks_after):
    steady, rebuilt = build(), build()
    for rig in (steady, rebuilt):
        rig.place_rods(0.3, rods(rig)).hold_critical(1e6)
        drive_rods(rig, rods(rig), 0.4, 20)
        rig.tick(ticks_after)
    rebuilt.rebuild()
    assert rebuilt.kinetics.power_w == steady.kinetics.power_w
    assert rebuilt.kinetics.precursors_j == pytest.approx(steady.kinetics.precursors_j, rel=1e-12)
    assert rebuilt.budget.total == pytest.approx(steady.budget.total, abs=0.02 * abs(steady.budget.total))
    assert rebuilt.budget.rod_step == 0
    for rig in (steady, rebuilt):
        rig.run(5)
    assert rebuilt.kinetics.power_w == pytest.approx(steady.kinetics.power_w, rel=1e-3)


@pytest.mark.parametrize("step_pcm", [200, -3000])
def test_rebuilding_faster_than_the_shape_refreshes_does_not_hold_the_power_back(step_pcm):
    steady, rebuilt = pile(2).hold_critical(1e6), pile(2).hold_critical(1e6)
    for rig in (steady, rebuilt):
        rig.budget.external += step_pcm * PCM
    steady.tick(100)
    for _ in range(10):
        rebuilt.tick(10)
        rebuilt.rebuild()
    assert rebuilt.kinetics.power_w == pytest.approx(steady.kinetics.power_w, rel=1e-6)


def test_breaking_a_reflector_block_changes_reactivity_by_its_static_worth():
    rig = pile(3).set(fuel_k=500.0).hold_critical(1e6)
    rig.run(1.5)
    rig.replace((0, 2, 3), AIR)
    worth = 1 - 1 / k_effective(rig.pools)
    assert worth < -20 * PCM
    assert rig.budget.total == pytest.approx(worth, rel=0.02)
    assert rig.kinetics.power_w == pytest.approx(1e6, rel=1e-6)


def test_scratch_carries_nothing_from_tick_to_tick():
    clean, spoiled = pile(2).hold_critical(1e6), pile(2).hold_critical(1e6)
    for step in range(45):
        for kind in spoiled.pools:
            for column in columns_of(kind).values():
                if column.is_float and not column.field.saved:
                    column.of(spoiled.pools[kind])[:] = np.nan
        for rig in (clean, spoiled):
            rig.place_rods(0.005 * step, middle_rods_per_cm(rig)).tick()
    assert digests(spoiled.pools) == digests(clean.pools)


def test_reading_a_core_changes_nothing_that_is_saved():
    rig = CORES["pile_rods_50"]()
    before = digests(rig.pools)
    k_effective(rig.pools), k_infinite(rig.pools), coefficient_pcm(rig.pools, "moderator")
    assert digests(rig.pools) == before


def test_cores_that_share_pools_run_as_they_do_alone():
    rigs = [CORES["mixed_pile"](), two_piles(), pile(2)]
    for rig in rigs:
        rig.hold_critical(1e6).place_rods(0.3, 2e-4).set(fuel_k=400.0)
    together = PackedPools([rig.pools for rig in rigs])
    for rig in rigs:
        rig.tick(45)
    tick_pools(together, 45)
    for index, rig in enumerate(rigs):
        assert digests(together.part(index)) == digests(rig.pools)


@pytest.mark.parametrize("seed", range(4))
def test_a_jumble_of_blocks_has_one_k_whichever_way_up_and_holds_steady(seed):
    chance = np.random.default_rng(seed)
    media = [SLUGS, CLUSTERS, GRAPHITE, AIR, *([PINS, WATER] if seed % 2 else [])]
    blocks = {cell: media[chance.integers(len(media))] for cell in box((3, 2, 3), AIR)}
    rig, turned = Rig(blocks, GRAPHITE), Rig({(z, 3 - y, 4 - x): each for (x, y, z), each in blocks.items()}, GRAPHITE)
    assert k_effective(turned.pools) == pytest.approx(k_effective(rig.pools), rel=1e-3)
    rig.hold_critical(1e6).run(10)
    assert rig.kinetics.power_w == pytest.approx(1e6, rel=1e-3)


def test_a_slug_of_water_into_a_dry_core_gives_no_false_burst():
    rig = water_core()
    rig.coolant["boron_ppm"], rig.coolant["density_kg_m3"] = 5000.0, 20.0
    rig.run(3)
    rig.coolant["density_kg_m3"] = 700.0
    for _ in range(5):
        rig.tick()
        assert rig.budget.total <= 1.0 - 1.0 / k_effective(rig.pools) + 1e-6
