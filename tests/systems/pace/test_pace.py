"""Long steps against single ticks."""

import pytest

from tests.systems.yard import Yard

TAGS = ("power", "pressure", "core_flow", "outlet_temperature", "fuel_temperature", "decay_heat", "mdnbr")


@pytest.fixture
def twins(unit):
    """Two like plants, of which only the first may take long steps."""
    with Yard(like=unit) as ticking:
        ticking.do("config physics.long_steps false")
        yield unit, ticking


def worst_gap(twins, seconds, every_s):
    """Run both. Return the largest relative difference, and the share of the time that the first was calm."""
    gaps, calm = [], []
    for _ in range(round(seconds / every_s)):
        for yard in twins:
            yard.run(every_s)
        gaps += [abs(twins[0][f"unit.model.{tag}"] / twins[1][f"unit.model.{tag}"] - 1.0) for tag in TAGS]
        calm.append(twins[0]["unit.model.calm"])
        assert not twins[1]["unit.model.calm"]
    return max(gaps), sum(calm) / len(calm)


def test_a_slow_change_of_power_runs_the_same_in_long_steps(twins):
    for yard in twins:
        yard.do("rods unit 0.2 bank=1")
    gap, calm_share = worst_gap(twins, 150.0, 3.05)
    assert twins[0]["unit.model.fission"] < 0.97
    assert calm_share > 0.9
    assert gap < 1e-3
    assert max(twins[0]["world.balance.energy"], twins[0]["world.balance.mass"]) < 1e-12


@pytest.mark.parametrize(
    "line", ["scram unit", "inject blackout unit", "inject reactivity unit 50", "set unit/pump_a running false"]
)
def test_a_sudden_change_ends_a_rest_at_once(twins, line):
    for yard in twins:
        yard.run(5.05)
        yard.do(line)
    gap, _ = worst_gap(twins, 0.15, 0.05)
    assert not twins[0]["unit.model.calm"]
    assert max(gap, worst_gap(twins, 3.0, 0.25)[0]) < 2e-3


def test_a_leak_into_the_containment_is_followed_tick_by_tick(unit):
    unit.do("inject break unit/cold_leg_a area=1e-6")
    unit.run(10.0)
    assert not unit["unit.model.calm"]
    assert unit["world.balance.mass"] < 1e-12


def test_a_boiling_core_keeps_its_steady_state_in_long_steps(yard):
    yard.do("paste t2b_boiling 0 64 0 name=unit", "commission unit power")
    with Yard(like=yard) as ticking:
        ticking.do("config physics.long_steps false")
        gap, calm_share = worst_gap((yard, ticking), 60.0, 2.05)
    assert calm_share > 0.3
    assert gap < 3e-3
