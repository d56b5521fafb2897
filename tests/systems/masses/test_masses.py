import numpy as np
import pytest

from components.core import Core, Mass
from components.errors import BadInput
from components.fuel import FuelAssembly, FuelSlice
from systems.structure.rebuild import rebuild_stale
from tests.systems.yard import Yard

WEST, EAST = "1,65,1", "3,65,1"
NORTH, SOUTH = "4,67,4", "4,67,13"
WALL = "fill 1 64 8 7 70 9"


def build_tank(yard, xs):
    yard.do("config containment.required_from_tier 9", "fill 0 64 0 4 66 2 water")
    for x in xs:
        yard.do(
            f"setblock {x} 65 1 fuel_channel[lattice=t2_hex,enrichment=1.2]",
            f"setblock {x} 66 1 control_rod_channel[bank={x},material=b4c,fingers=100,finger_diameter=0.007]",
            f"setblock {x} 67 1 motor[speed=1]",
        )
    yard.do("setblock 2 67 0 reactor_controller", "setblock 2 64 1 startup_source", "assemble 2 67 0 name=tank")
    return yard


@pytest.fixture(scope="module")
def commissioned_piles():
    with Yard() as yard:
        yard.do("paste t0_pile 0 64 0", "paste t0_pile 0 64 9", f"{WALL} water", "fill 3 70 12 5 70 12 graphite")
        yard.do("assemble 0 65 4 name=piles", "commission piles power")
        yield yard


@pytest.fixture
def piles(commissioned_piles):
    """Two unlike piles of one station at power, with a wall of water between."""
    with Yard(like=commissioned_piles) as yard:
        yield yard


def test_a_burst_in_the_quiet_cube_is_that_of_the_cube_alone():
    courses = []
    for xs in ((1, 3), (3,)):
        with Yard() as yard:
            build_tank(yard, xs)
            if len(xs) == 2:
                yard.do("rods tank 0.51 bank=1")
                while yard[f"model.mass.power@{WEST}"] < 1.0:
                    yard.run(0.25)
                yard.do("rods tank 0.6 bank=1")
            yard.run(20 - yard["world.time"])
            assert yard[f"model.mass.power@{EAST}"] < 1e-5
            yard.do("rods tank 0.3 bank=3")
            tags = f"model.mass.power@{EAST}", f"model.mass.k_eff@{EAST}", "tank.model.fuel_temperature"
            courses.append(np.array([(yard.run(), [yard[tag] for tag in tags])[1] for _ in range(15)]))
            assert yard["tank.journal.count.PROMPT_CRITICAL"] == 1
    # Later, the water that the cubes share would tell them apart.
    assert courses[0][:, 0].max() > 1e9 > courses[0][-1, 0]
    assert courses[0] == pytest.approx(courses[1], rel=0.01)


def test_each_mass_announces_its_own_prompt_criticality(yard):
    build_tank(yard, (1, 3)).do("rods tank 0.3 bank=1")
    yard.run(0.45)
    yard.do("rods tank 0 bank=3")
    yard.run(1)
    assert yard["tank.journal.count.PROMPT_CRITICAL"] >= 2


def test_a_station_is_shut_down_only_if_every_mass_is(yard):
    build_tank(yard, (1, 3)).do("rods tank 0.56 bank=3")
    margin_pcm = yard[f"model.mass.cold_reactivity@{WEST}"]
    assert yard["tank.shut_down"]
    yard.run(3)
    assert yard[f"model.mass.cold_reactivity@{WEST}"] == pytest.approx(margin_pcm, abs=0.1)
    k_eff = yard["tank.model.k_eff"]
    assert k_eff == yard[f"model.mass.k_eff@{EAST}"] > yard[f"model.mass.k_eff@{WEST}"] + 0.03
    for tag in (f"model.mass.cold_reactivity@{EAST}", "tank.model.reactivity"):
        assert yard[tag] == pytest.approx(1e5 * (1.0 - 1.0 / k_eff), abs=1.0)
    assert not yard["tank.shut_down"]
    with pytest.raises(BadInput, match="no core has fuel at 2 65 1"):
        yard["model.mass.power@2,65,1"]


def test_two_masses_are_commissioned_to_a_steady_state(piles):
    powers_w = [piles[f"model.mass.power@{place}"] for place in (NORTH, SOUTH)]
    assert sum(powers_w) == pytest.approx(2e6)
    assert powers_w[1] > 1.2 * powers_w[0]
    assert piles["piles.model.xenon.pit"] == pytest.approx(piles["piles.model.reactivity.xenon"], rel=0.05)
    piles.run_without_ageing(20)
    assert [piles[f"model.mass.power@{place}"] for place in (NORTH, SOUTH)] == pytest.approx(powers_w, rel=1e-4)
    assert piles["world.balance.energy"] < 1e-9


def test_merging_and_splitting_keep_power_and_precursors(piles):
    def stock():
        kinetics, fuel = piles.rows(Core)[0].kinetics, piles.rows(FuelAssembly)
        return [kinetics.power_w, *kinetics.precursors_j], fuel["power_share"][fuel["z"] < 8].sum()

    piles.do("rods piles 1")
    piles.run(2.3)
    for material, count in (("air", 1), ("water", 2)):
        before, north_share = stock()
        piles.do(f"fill 2 65 8 6 69 9 {material}")
        rebuild_stale(piles.world)
        assert piles["piles.model.masses"] == count
        assert stock()[0] == pytest.approx(before, rel=1e-12)
        assert piles.rows(FuelSlice)["power_share"].sum() == pytest.approx(1.0)
        assert count == 1 or stock()[1] == pytest.approx(north_share, rel=1e-9)
        piles.run(0.35)


def test_fuel_that_is_added_apart_starts_from_its_source_and_can_be_taken_away(yard):
    build_tank(yard, (3,)).run(1)
    power_w = yard[f"model.mass.power@{EAST}"]
    yard.do("setblock 1 65 1 fuel_channel[lattice=t2_hex,enrichment=0.8]")
    yard.run(1)
    assert yard[f"model.mass.power@{EAST}"] == pytest.approx(power_w, rel=1e-3)
    assert yard[f"model.mass.power@{WEST}"] > 0.1 * power_w
    yard.do("fill 1 65 1 3 65 1 water")
    yard.run()
    assert yard["tank.model.masses"] == len(yard.rows(Mass)) == 0


def test_a_thaw_and_ageing_bring_each_mass_to_its_own_source_level(yard):
    build_tank(yard, (1, 3)).do("setblock 1 65 1 fuel_channel[lattice=t2_hex,enrichment=1]")
    for line, seconds in (("age tank 0.2", 0), ("chunk unload 0 0 force", 100)):
        yard.do(line)
        yard.run(seconds)
        yard.do("chunk load 0 0")
        yard.run()
        masses = yard.rows(Mass)
        levels_w = masses["kinetics"]["source_w"] / -masses["budget"]["total"]
        assert masses["kinetics"]["power_w"] == pytest.approx(levels_w, rel=0.01)
        assert levels_w[1] > 1.2 * levels_w[0]


def test_a_nan_in_the_quiet_mass_isolates_the_station(yard):
    build_tank(yard, (1, 3)).do("rods tank 0.6 bank=1")
    yard.run(1)
    yard.rows(Mass)[1].flux.offset = np.nan
    yard.simulation.step()
    assert yard["tank.fault"] != "NONE"


def test_an_injected_nan_waits_for_the_tick(yard):
    build_tank(yard, (1, 3)).do("inject nan tank")
    assert yard["tank.model.reactivity"] < 0.0
    yard.run()
    assert yard["tank.fault"] != "NONE"
