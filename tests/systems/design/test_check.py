import math

import numpy as np
import pytest

from components.errors import BadInput
from components.fuel import FuelAssembly, FuelSlice
from systems.design import check
from systems.design.cost import enrich
from systems.design.peaking import peaking_of
from tests.systems.design.builds import BUILDS, build, lay
from world.pools import Pools
from world.rows import new_rows


def unchanged_by(yard, line):
    before, stored = yard.simulation.state_hash(), set(yard.world.store)
    outcome = yard.simulation.apply(line, yard.files)
    assert (yard.simulation.state_hash(), set(yard.world.store), outcome.logged) == (before, stored, None)
    return outcome.refusal.reason if outcome.refusal else outcome.message


@pytest.mark.parametrize("name", BUILDS)
def test_checking_a_build_assembles_nothing(yard, name):
    assert "Shutdown margin" in unchanged_by(yard, "as owner check {} {} {}".format(*lay(yard, name)))
    assert yard.view.stations() == []


def test_a_station_is_found_by_name_marker_or_block(pile):
    said = {unchanged_by(pile, f"as mate check {build}") for build in ("PILE", "pile/controller", "4 67 4")}
    assert [each.splitlines()[0] for each in said] == ["Design check of pile: 0 faults, 1 warning."]
    pile.do("assemble pile/controller name=7")
    assert pile.do("check 7").startswith("Design check of 7:")


@pytest.mark.parametrize(("line", "words"), [("check", "STATION|POS"), ("check pil", "pile"), ("check 1 64", "X Y Z")])
def test_bad_input(pile, line, words):
    assert words in pile.bad(line)


def test_it_sees_edits_that_are_yet_to_be_assembled(pile):
    before = pile["pile.design.k_eff.cold.rods_out"]
    pile.do("fill 2 69 2 6 69 6 graphite")
    assert "Design check" in unchanged_by(pile, "check pile")
    after = pile["pile.design.k_eff.cold.rods_out"]
    pile.run()
    assert pile["pile.design.k_eff.cold.rods_out"] == pytest.approx(after, abs=1e-7)
    assert after < before - 0.003


def test_a_stranger_learns_nothing(pile):
    lines = ("check pile", "check pile/controller", "check 4 67 4", "get pile.design.beta")
    assert [unchanged_by(pile, f"as stranger {line}") for line in lines] == [*["NOT_A_MEMBER"] * 3, "ADMIN_ONLY"]
    pile.do("as owner claim 2 0", "as owner paste t0_pile 33 64 1", "paste t0_pile 900 64 0")
    assert unchanged_by(pile, "as stranger check 33 65 5") == "CLAIMED_LAND"
    assert unchanged_by(pile, "as stranger check 900 65 4") == "CHUNK_UNLOADED"
    assert unchanged_by(pile, "as owner check 34 65 5") == "ASSEMBLY_FAILED"


def test_a_running_core_is_not_checked_even_by_the_admin(hot_pile):
    assert unchanged_by(hot_pile, "check pile") == unchanged_by(hot_pile, "check 4 67 4") == "NOT_SHUT_DOWN"
    with pytest.raises(BadInput, match="is running"):
        hot_pile["pile.design.beta"]
    hot_pile.do("scram pile")
    hot_pile.run(3)
    assert hot_pile["pile.design.beta"] == pytest.approx(hot_pile["pile.model.beta"], rel=1e-3)


def test_a_plant_on_standby_is_told_the_boron_that_cooling_down_takes(unit):
    unit.do("commission unit standby", "config safety.margin_pcm 6000")
    unit.run(2)
    assert not unit["unit.shut_down"]
    assert f"borate to {unit['unit.design.boron.shutdown']:,.0f} ppm" in unit.do("check unit")


def test_a_core_that_has_drained_is_judged_as_if_refilled(unit):
    unit.do("inject break unit/cold_leg_a area=0.1")
    unit.run(15)
    assert unit["unit.model.k_eff"] < 0.6 < 0.9 < unit["unit.design.k_eff.cold.rods_in"]
    assert not unit["unit.design.warning.never_critical"]


def test_a_frozen_station_stays_frozen(pile):
    pile.do(*(f"as {name} tp 900 64 0" for name in ("owner", "mate", "stranger")))
    pile.run(70)
    assert pile["pile.state"] == "FROZEN"
    assert "Hot is the steady state" in unchanged_by(pile, "as owner check pile")


def test_tags_share_one_check_until_the_world_changes(pile, monkeypatch):
    calls, find = [], check.find_figures
    monkeypatch.setattr(check, "find_figures", lambda *arguments: calls.append(1) or find(*arguments))
    values = [pile[name] for name in pile.simulation.tag_names() if ".design." in name]
    assert all(map(math.isfinite, values))
    margin_pcm = pile["pile.design.shutdown_margin"]
    assert len(calls) == 1
    pile.do("inject reactivity pile -100")
    assert pile["pile.design.shutdown_margin"] == pytest.approx(margin_pcm + 100, abs=0.1)
    assert len(calls) == 2


def test_faults_come_first_and_a_repeated_finding_comes_once(pile):
    pile.do("break pile/controller")
    pile.do("fill 3 72 3 5 72 3 fan")
    lines = pile.do("check pile").splitlines()
    assert lines[0].startswith("Design check of pile: 1 fault, ")
    assert lines[1].startswith("Fault at 0 65 4: the controller is gone")
    assert [line.endswith("Likewise at 2 other places.") for line in lines if "does not touch the core" in line] == [
        True
    ]
    assert pile["pile.design.warning.no_steady_state"]


def test_a_lone_controller_has_only_its_fault(yard):
    yard.do("setblock 0 64 0 reactor_controller")
    assert yard.do("check 0 64 0").splitlines()[0] == "Design check of the build at 0 64 0: 1 fault, 0 warnings."


def test_with_no_steady_state_hot_is_even_warmth(yard):
    build(yard, "graphite pot")
    figures = yard.view.design("s").figures
    assert f"nominal outlet temperature, {yard['s.nominal_outlet_temperature']:.0f} K" in yard.do("check s")
    assert figures.at_power is None
    assert abs(figures.hot.out - figures.cold.out) > 1e-3


def test_the_moderator_and_stuck_rod_warnings(yard):
    build(yard, "graphite pot")
    assert yard["s.design.warning.positive_moderator"] == (yard["s.design.coefficient.moderator"] > 0) is True
    yard.do("paste t0_pile 20 64 0 name=p", "fill 23 70 3 25 70 5 graphite", "config safety.margin_pcm 100")
    yard.do("setblock 24 70 4 control_rod_channel[fingers=40]")
    assert list(yard.view.design("p").hazards) == ["stuck_rod", "fast_drive"]


def test_peaking_of_blocks_that_are_sliced_unlike():
    pools = Pools()
    assemblies = pools[FuelAssembly] = new_rows(FuelAssembly, 3)
    pools[FuelSlice] = new_rows(FuelSlice, 4)
    assemblies["x"], assemblies["y"], assemblies["slices"]["count"] = (-1, -1, 0), (64, 65, 64), (1, 1, 2)
    # A column of two blocks with 0.3 and 0.1, beside a block whose halves have 0.4 and 0.2.
    pools[FuelSlice]["power_share"] = np.array([0.3, 0.1, 0.4, 0.2])
    assert peaking_of(pools) == pytest.approx((0.8 * 3, 0.6 * 3, (0.3 + 0.8) / 2 * 3))


@pytest.mark.parametrize(
    ("percent", "feed_kg", "swu"), [(4.4, 9.0, 6.66), (0.711, 1, 0), (0.4805, 0.5, 0), (0.2, 0, 0)]
)
def test_what_a_kilogram_takes(percent, feed_kg, swu):
    assert enrich(percent / 100, 0.0025) == pytest.approx((feed_kg, swu), abs=0.005)


def test_cost_and_materials_follow_the_blocks_and_the_settings(yard):
    yard.do("fill 0 64 0 2 66 2 water", "setblock 1 65 1 fuel_channel[lattice=t2_hex,enrichment=4.4,absorber=2000]")
    yard.do("setblock -1 65 1 reactor_controller", "assemble -1 65 1 name=s")

    def per_kg():
        return [
            yard[f"s.design.cost.{tag}"] / yard["s.model.heavy_metal"] for tag in ("feed", "separative_work", "energy")
        ]

    assert per_kg() == pytest.approx([9.0, 6.66, 1.2e9], rel=2e-3)
    yard.do("config economy.ore_yield_multiplier 2", "config economy.swu_cost_multiplier 3")
    yard.do("config economy.kwh_per_swu 2500")
    assert per_kg() == pytest.approx([4.5, 3 * 6.66, 150 * 1.2e9], rel=2e-3)
    yard.do("config economy.tails_percent 0.5")
    assert per_kg()[0] == pytest.approx(3.9 / 0.211 / 2)
    # 6000 rods with pellets of 3.78 mm radius, and 26 m³ of water round them.
    assert yard["s.design.mass.fuel"] == pytest.approx(6000 * math.pi * 3.78e-3**2 * 10_400, rel=1e-3)
    assert yard["s.design.mass.reflector"] == pytest.approx(26 * 998.2, rel=1e-3)
    assert [count for _, count in yard.view.design("s").blocks] == [26, 1, 1]


def test_a_ruin_has_no_figures_though_its_blocks_are_back(pile):
    pile.do("as owner fill -1 64 -1 12 75 12 air")
    pile.run()
    pile.do("as owner undo")
    assert pile.view.design("pile").figures is None
    assert "neither controller nor fuel" in pile.do("check pile")
