import itertools
import math

import numpy as np
import pytest

from components.clock import TICK_S
from components.decay_heat import FAST_GROUPS, LOOK_AHEAD_S
from components.fuel import HEAVY_NUCLIDES
from components.rules import Rules
from systems.decay_heat.kernels import age_slow_groups, release_decay_heat, total_decay_heat
from systems.heat_structures.kernels import conduct_heat
from tests.systems.heat_structures.rig import SLUGS, WATER, Rig
from tests.systems.kinetics.bench import Bench

DAY_S = 86_400.0
TIMES_S = (1.0, 10.0, 100.0, 3600.0, 36_000.0, DAY_S, 10.0 * DAY_S)
ENDLESS_PERCENT = (6.156, 4.747, 3.099, 1.310, 0.649, 0.504, 0.287)
ONE_YEAR_PERCENT = (6.078, 4.669, 3.021, 1.231, 0.571, 0.426, 0.210)
SCRAM_TIMES_S = (0.5, 0.8, 1.2, 10.0, 60.0)


def standard_fuel(captures=0.0, clock_factor=1.0):
    """One block with the standard's own U-235 fissions. At 100 W, its watts are per cent."""
    rig = Rig({(0, 0, 0): SLUGS})
    rig.decay = rig.assemblies[0].decay
    rig.decay.fission_product_factor, rig.decay.captures_per_fission = 1.0, captures
    rig.pools.one(Rules).decay_heat_clock_factor = clock_factor
    rig.pools.call(total_decay_heat)
    rig.set_power(100.0)
    return rig


def run(rig, seconds):
    rig.run(seconds, [release_decay_heat])
    return rig.core.decay_power_w


def after_shutdown(rig, *times_s):
    """Run in real time for up to an hour, which ends the fast groups, and reach each later time in one slow step."""
    rig.set_power(0.0, equilibrium=False)
    powers_w = []
    for start_s, end_s in itertools.pairwise((0.0, *times_s)):
        run(rig, real_s := max(min(end_s, 3600.0) - start_s, 0.0))
        if end_s > 3600.0:
            rig.decay.groups_w[:FAST_GROUPS] = 0.0
            age_slow_groups(rig.assemblies, end_s - start_s - real_s)
        powers_w.append(rig.decay.groups_w.sum())
    return np.array(powers_w)


def one_year():
    rig = standard_fuel()
    rig.decay.groups_w[FAST_GROUPS:] = 0.0
    age_slow_groups(rig.assemblies, 365.25 * DAY_S)
    return rig


@pytest.mark.parametrize(
    ("make", "table", "fast_share"), [(standard_fuel, ENDLESS_PERCENT, 0.664), (one_year, ONE_YEAR_PERCENT, 0.672)]
)
def test_decay_heat_follows_the_standard(make, table, fast_share):
    groups_w = make().decay.groups_w
    assert groups_w[:FAST_GROUPS].sum() / groups_w.sum() == pytest.approx(fast_share, abs=0.002)
    assert after_shutdown(make(), *TIMES_S) == pytest.approx(table, abs=0.01)


@pytest.mark.parametrize(("time_s", "points"), [(0.0, 0.27), (DAY_S, 0.09)])
def test_actinides_follow_their_chain(time_s, points):
    [added] = after_shutdown(standard_fuel(0.6), time_s) - after_shutdown(standard_fuel(), time_s)
    parent, daughter = math.exp(-4.91e-4 * time_s), math.exp(-3.41e-6 * time_s)
    chain_mev = 0.474 * parent + 0.419 * (4.91e-4 * daughter - 3.41e-6 * parent) / (4.91e-4 - 3.41e-6)
    assert added == pytest.approx(100.0 * 0.6 * chain_mev / 200.0, rel=1e-9)
    assert added == pytest.approx(points, abs=0.005)


@pytest.mark.parametrize(("clock_factor", "percent"), [(1.0, 1.95), (72.0, 0.66)])
def test_fifteen_minutes_on_one_clock_and_on_two(clock_factor, percent):
    assert after_shutdown(standard_fuel(clock_factor=clock_factor), 900.0) == pytest.approx(percent, abs=0.01)


def scram(clock_factor):
    """Return the fission and the thermal power at each of `SCRAM_TIMES_S`."""
    rig, bench = standard_fuel(clock_factor=clock_factor), Bench(2e-5, 0.0068, 100.0)

    def reactivity(time_s):
        """A rod falls from 0.2 s against drag, to a terminal 1.56 m/s, through an S-curve worth 8000 pcm."""
        fall = max(time_s - 0.2, 0.0) * 0.93 * 9.81 / 1.56
        travel = min(1.56 * 1.56 / (0.93 * 9.81) * math.log(math.cosh(fall)), 1.0)
        return -0.08 * (travel - math.sin(math.tau * travel) / math.tau)

    fission, thermal = [], []
    for time_s in SCRAM_TIMES_S:
        while bench.ticks < round(time_s / TICK_S):
            bench.run_to((bench.ticks + 1) * TICK_S, reactivity)
            rig.core.kinetics.mean_power_w = bench.kinetics.mean_power_w
            run(rig, TICK_S)
        fission.append(bench.kinetics.power_w)
        thermal.append(bench.kinetics.power_w * rig.decay.prompt_share + rig.core.decay_power_w)
    return fission, thermal


@pytest.mark.parametrize(("clock_factor", "last_percent"), [(1.0, 3.9), (72.0, 3.0)])
def test_scram_from_full_power(clock_factor, last_percent):
    fission, thermal = scram(clock_factor)
    assert fission == pytest.approx([38.0, 7.70, 6.38, 2.40, 0.45], rel=0.03)
    assert thermal[:4] == pytest.approx([42.0, 13.6, 12.2, 7.1], abs=1.2)
    assert thermal[4] == pytest.approx(last_percent, abs=0.2)


def test_equilibrium_is_steady_from_any_tick_and_heat_equals_fission_power():
    rig = Rig({(0, 0, 0): SLUGS, (1, 0, 0): WATER})
    rig.run(0.35)
    rig.set_power(3e4)
    before = rig.assemblies.tobytes()
    rig.run(3.0, [release_decay_heat, conduct_heat])
    assert rig.assemblies.tobytes() == before
    assert rig.core.heat.thermal_power_w == pytest.approx(3e4, rel=1e-14)
    rig.set_power(0.0)
    assert (rig.core.decay_power_w, rig.core.heat.coming_decay_heat_j) == (0.0, 0.0)


def test_coming_heat_is_what_a_day_then_gives():
    rig = standard_fuel(0.6)
    rig.decay.groups_w[:FAST_GROUPS] = 0.0
    rig.set_power(0.0, equilibrium=False)
    rig.pools.one(Rules).decay_heat_clock_factor = LOOK_AHEAD_S / 1000
    powers_w = [run(rig, 1.0)]
    promised_j = rig.core.heat.coming_decay_heat_j
    powers_w += [run(rig, 1.0) for _ in range(1000)]
    assert np.trapezoid(powers_w, dx=LOOK_AHEAD_S / 1000) == pytest.approx(promised_j, rel=1e-5)


def test_a_pulse_gives_its_whole_energy_to_the_slow_groups_wherever_it_falls_in_the_second():
    totals_w = []
    for wait_s in (0.0, 0.6):
        rig = standard_fuel()
        rig.set_power(0.0)
        run(rig, wait_s)
        rig.set_power(2000.0, equilibrium=False)
        run(rig, TICK_S)
        rig.set_power(0.0, equilibrium=False)
        run(rig, 1.0 - wait_s - TICK_S)
        totals_w.append(rig.decay.groups_w[FAST_GROUPS])
    assert totals_w == pytest.approx([100.0 * 8.0943e-4 / 200.0] * 2, rel=1e-3)


def test_a_rebuild_keeps_the_groups_and_follows_the_fuel():
    rig = Rig({(0, 0, 0): SLUGS, (1, 0, 0): SLUGS})
    rig.set_power(1e4)
    decay = rig.assemblies["decay"]
    groups_w, total_w = decay["groups_w"].copy(), rig.core.decay_power_w
    heavy_kg = rig.slices[1].inventory.heavy_kg
    heavy_kg[HEAVY_NUCLIDES.index("Pu-239")], heavy_kg[HEAVY_NUCLIDES.index("U-235")] = heavy_kg[0], 0.0
    rig.core.decay_power_w = 0.0
    rig.rebuild()
    assert (decay["groups_w"] == groups_w).all()
    assert rig.core.decay_power_w == total_w
    assert 0.90 < decay["fission_product_factor"][1] < 0.93 < 1.0 < decay["fission_product_factor"][0] < 1.02
    assert 0.6 < decay["captures_per_fission"][0] < 1.2
