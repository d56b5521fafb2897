import pytest

from components.fuel import FuelSlice
from tests.systems.yard import Yard

COOLER = "unit/moderator_cooler"


@pytest.fixture(scope="module")
def commissioned():
    with Yard() as yard:
        yard.do("join owner", "paste t3_heavy_water 0 64 0 name=unit", "commission unit power")
        yield yard


@pytest.fixture
def heavy(commissioned):
    with Yard(like=commissioned) as yard:
        yield yard


def moderator_k(yard):
    return yard.rows(FuelSlice)["heat"]["moderator_temperature_k"].mean()


def test_a_cooler_takes_what_the_moderator_is_given(heavy):
    heat, before_k = heavy.rows(FuelSlice)["heat"], moderator_k(heavy)
    direct_w = 0.934 * 3e8 * heat["direct_share"].mean()
    # The gas gap lets through about a hundredth as much again.
    assert 7e5 * (before_k - 330) == pytest.approx(1.01 * direct_w, rel=0.02)
    heavy.run(20)
    assert moderator_k(heavy) == pytest.approx(before_k, abs=0.1)
    assert heavy["world.balance.energy"] < 1e-12


@pytest.mark.parametrize("loss", [f"set {COOLER} running false", f"inject failure {COOLER}", f"break {COOLER}"])
def test_without_it_the_moderator_keeps_that_heat(heavy, loss):
    heavy.run()
    before_k, capacity_j_k = moderator_k(heavy), heavy.rows(FuelSlice)["heat"]["moderator"]["cold_j_k"].sum()
    heavy.do(loss)
    heavy.run(2)
    assert moderator_k(heavy) - before_k == pytest.approx(2 * 7e5 * (before_k - 330) / capacity_j_k, rel=0.03)


def test_it_needs_the_grid(heavy):
    with Yard(like=heavy) as dark:
        before_k = moderator_k(heavy)
        heavy.do("scram unit")
        dark.do("inject blackout unit")
        heavy.run(20)
        dark.run(20)
        assert moderator_k(heavy) < before_k - 1 < before_k < moderator_k(dark)


def test_it_never_warms_the_moderator(heavy):
    heavy.do("commission unit cold")
    heavy.run(10)
    assert moderator_k(heavy) == pytest.approx(293.15, abs=0.01)


@pytest.mark.parametrize(
    ("change", "words"),
    [("running false", "no moderator_cooler is running"), ("conductance 1e5", "coolers are too small")],
)
def test_commission_refuses_a_moderator_that_would_boil(heavy, change, words):
    key, value = change.split()
    heavy.do(f"setblock {COOLER} moderator_cooler[{key}={value}]")
    assert words in heavy.refused("commission unit power").message


def test_assembly_misses_a_cooler(heavy):
    heavy.do(f"break {COOLER}")
    heavy.run()
    assert heavy.rules() == ["nothing cools the liquid moderator"]


def test_a_solid_moderator_has_no_use_for_one(pile):
    pile.do("setblock 0 65 6 moderator_cooler")
    pile.run()
    assert pile.rules() == ["this core has no separate liquid moderator, so the moderator_cooler does nothing"]
