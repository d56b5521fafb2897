"""A containment among players, chunks and packs."""

import math
import statistics
from unittest.mock import Mock

import numpy as np
import pytest

from components.atmosphere import Atmosphere
from components.containment import Containment
from components.places import Machine
from components.players import SERVER
from components.stations import Stale, Station
from systems.containment import build
from systems.containment.listing import shell_stresses
from tests.systems.containment.conftest import CORE, SHELL
from tests.systems.yard import Yard
from world.changes import note_changes
from world.shells import is_indoors
from world.space import Box
from world.volume import Volume


def row(yard):
    return yard.rows(Containment)[0]


def station(yard):
    return yard.world.entities.lookup(Station, "unit")


def edit(yard, *lines):
    yard.do(*(f"as owner {line}" for line in lines))
    yard.run()


def blast_away(yard, low, high):
    box = Box(low, high)
    yard.world.sections.write(box, Volume.filled(box.shape), np.ones(box.shape, np.bool_))
    note_changes(yard.world, box, SERVER)
    yard.run()


@pytest.fixture
def calls(monkeypatch):
    """Return a function that counts the surveys and the analyses so far."""
    spies = {name: Mock(wraps=getattr(build, name)) for name in ("survey_shell", "analyse")}
    for name, spy in spies.items():
        monkeypatch.setattr(build, name, spy)
    return lambda: tuple(spy.call_count for spy in spies.values())


def test_a_box_has_its_figures(boxed):
    assert (boxed["unit.containment.volume"], boxed["unit.containment.surface"]) == (9_998, 2_800)
    assert boxed["unit.containment.failure_pressure"] == pytest.approx(2.5 * boxed["unit.containment.design_pressure"])
    assert (row(boxed).floor_m, row(boxed).height_m, boxed["unit.containment.design_leak"]) == (
        65,
        25,
        pytest.approx(0.1),
    )
    assert [is_indoors(boxed.world, station(boxed).id, (x, 70, 5)) for x in (-1, 0, 1)] == [False, False, True]
    assert boxed[f"block@{boxed['unit.containment.weakest']}"] == "containment_wall"
    assert "by a flat panel of 20 × 25 blocks" in boxed.do("status unit")
    assert "Weakest: a flat panel of 20 × 25 blocks" in boxed.do("check unit")


def test_the_ground_is_no_floor(yard):
    yard.do(SHELL, "as owner setblock 5 64 5 stone", *CORE)
    assert (yard["unit.containment.formed"], yard["unit.containment.hole"]) == (False, "5,64,5")


def test_a_shell_built_after_its_station_is_noticed(yard):
    yard.do(*CORE)
    assert not yard["unit.containment.formed"]
    edit(yard, "fill 0 64 0 21 64 21 containment_wall", "fill 0 90 0 21 90 21 containment_wall")
    for wall in ("0 65 0 0 89 21", "21 65 0 21 89 21", "1 65 0 20 89 0", "1 65 21 20 89 21"):
        assert not yard["unit.containment.formed"]
        edit(yard, f"fill {wall} containment_wall")
    assert yard["unit.containment.volume"] == 9_998


def test_a_pipe_through_a_plain_wall_is_named_as_the_hole(boxed):
    edit(boxed, "setblock 0 70 8 pipe")
    assert (boxed["unit.containment.hole"], boxed["unit.containment.volume"]) == ("0,70,8", 0)
    assert "this pipe makes a hole in the containment" in boxed.rules()
    edit(boxed, "undo")
    assert (boxed["unit.containment.hole"], boxed["unit.containment.formed"]) == ("NONE", True)


def test_a_brick_hall_with_a_door_draws_no_warning(yard):
    yard.do("as owner fill 0 64 0 21 70 21 brick hollow", "as owner fill 0 65 3 0 66 3 air", *CORE)
    assert not any("containment" in rule for rule in yard.rules())


def test_the_volume_is_capped_and_follows_the_setting(boxed):
    boxed.do("config containment.max_volume_m3 9997")
    boxed.run(0.1)
    assert not boxed["unit.containment.formed"]
    assert "a containment holds at most 9,997 m³, not 9,998" in boxed.rules()
    edit(boxed, "setblock 15 65 15 stone")
    assert boxed["unit.containment.volume"] == 9_997


def test_nothing_is_surveyed_without_an_edit_that_could_matter(boxed, calls):
    boxed.run(30)
    boxed.do("as owner fill 60 64 0 63 70 3 containment_wall", "as owner setblock 23 70 5 stone")
    assert not boxed.world.entities.all(Stale)
    edit(boxed, "fill 12 65 12 13 66 13 stone", "setblock 10 65 8 protection_cabinet")
    assert (calls(), boxed["unit.containment.volume"]) == ((0, 0), 9_989)
    edit(boxed, "setblock 0 70 5 containment_wall")
    assert calls() == (1, 0)
    edit(boxed, *(f"fill -1 65 {z} -1 89 {z} containment_wall" for z in (6, 12, 18)))
    assert calls() == (2, 1)


def test_bricks_near_a_station_with_no_shell_leave_it_alone_until_they_close_round_it(pile):
    pile.run()
    live = pile.world.plants.live
    edit(pile, "fill -5 61 -5 14 61 14 brick", "setblock 30 64 30 brick")
    assert pile.world.plants.live is live
    assert not pile.world.entities.all(Stale)
    edit(pile, "fill -5 61 -5 14 80 14 brick hollow")
    assert pile["pile.containment.formed"]


def test_only_a_change_to_its_blocks_calls_for_a_new_test(boxed):
    edit(boxed, "fill 0 65 5 0 66 5 containment_hatch")
    revision = row(boxed).revision
    edit(boxed, "setblock 15 65 15 stone", "setblock -1 70 5 stone", "set 0 65 5 open true")
    edit(boxed, "assemble 9 65 8 name=unit")
    assert row(boxed).revision == revision
    edit(boxed, "setblock 0 70 5 containment_wall")
    assert row(boxed).revision > revision


def test_an_unloaded_chunk_keeps_the_last_result_until_it_loads(boxed):
    boxed.do("chunk unload 1 1")
    edit(boxed, "setblock 0 70 5 containment_penetration")
    assert (boxed["unit.containment.formed"], boxed["unit.containment.design_leak"]) == (True, pytest.approx(0.1))
    boxed.do("chunk load 1 1")
    boxed.run(0.1)
    assert boxed["unit.containment.design_leak"] == pytest.approx(0.105)


def test_a_hole_in_sight_opens_it_whatever_is_unloaded(boxed):
    boxed.do("chunk unload 1 1")
    edit(boxed, "break 0 70 5")
    assert not boxed["unit.containment.formed"]


def test_the_shell_takes_no_tickets(boxed):
    edit(boxed, "fill 10 65 8 15 65 8 pipe", "setblock 16 65 8 containment_penetration")
    boxed.do("inject reactivity unit 1", "leave owner", "leave mate", "leave stranger")
    boxed.run()
    assert (boxed["unit.state"], boxed["unit.tickets"], boxed["unit.containment.formed"]) == ("HELD", 1, True)
    assert boxed.world.entities.lookup(Machine, (0, 70, 5)) is None


def test_the_capacity_is_log_normal_and_follows_the_preset():
    def luck(seed, preset):
        with Yard(seed, {"difficulty.preset": preset}) as yard:
            yard.do("join owner", "fill 7 64 7 12 68 12 containment_wall hollow", *CORE)
            return math.log(row(yard).capacity_pa / row(yard).failure_pa)

    draws = [luck(seed, "STANDARD") for seed in range(60)]
    # Three standard errors.
    assert abs(statistics.mean(draws)) < 3 * 0.15 / math.sqrt(60)
    assert statistics.stdev(draws) == pytest.approx(0.15, rel=3 / math.sqrt(120))
    assert (luck(0, "HARDCORE"), luck(0, "TRAINING")) == pytest.approx((draws[0] * 0.25 / 0.15, 0.0))


def test_reassembly_does_not_roll_the_capacity_again(boxed):
    capacity_pa = row(boxed).capacity_pa
    edit(boxed, "break 9 65 8", "break 0 70 5")
    edit(boxed, "setblock 7 65 8 reactor_controller", "setblock 0 70 5 containment_wall")
    edit(boxed, "assemble 7 65 8 name=other")
    assert row(boxed).capacity_pa == capacity_pa != row(boxed).failure_pa


def test_a_hatch_opens_whole_for_an_operator_and_is_journalled(boxed):
    edit(boxed, "fill 0 65 5 0 66 5 containment_hatch")
    assert boxed["unit.containment.design_leak"] == pytest.approx(0.11)
    assert boxed.refused("as stranger set 0 65 5 open true").reason == "NOT_A_MEMBER"
    assert boxed.refused("as mate set 0 65 5 open true").reason == "ROLE_FORBIDS"
    edit(boxed, "set 0 65 5 open true")
    assert (boxed["unit.containment.open_area"], boxed["unit.containment.formed"]) == (2, True)
    assert (boxed["unit.journal.count.HATCH_OPEN"], boxed.block(0, 66, 5)) == (1, "containment_hatch[open=true]")
    edit(boxed, "set 0 66 5 open false")
    assert boxed["unit.containment.open_area"] == 0


def test_a_hatch_does_not_move_its_blocks_on_a_foreign_claim(boxed):
    edit(boxed, "fill -17 65 5 0 65 5 containment_hatch")
    boxed.do("config contam.station_radius_m 0", "as stranger claim -2 0")
    assert boxed.refused("as owner set 0 65 5 open true").reason == "CLAIMED_LAND"
    edit(boxed, "break -16 65 5", "set 0 65 5 open true")
    assert (boxed["unit.containment.open_area"], boxed.block(-17, 65, 5)) == (
        1,
        boxed.world.catalogue.parse("containment_hatch").text,
    )


def test_an_air_lock_is_open_only_with_both_doors(boxed):
    edit(
        boxed,
        "fill -3 64 4 0 67 6 containment_wall hollow",
        *(f"fill {x} 65 5 {x} 66 5 containment_hatch" for x in (0, -3)),
    )
    edit(boxed, "set 0 65 5 open true")
    assert boxed["unit.containment.open_area"] == 0
    edit(boxed, "set -3 65 5 open true")
    assert boxed["unit.containment.open_area"] == 2


def test_a_line_needs_a_valve_on_each_side(boxed):
    edit(boxed, "fill 10 65 8 11 65 8 vessel[fill=0.5]", "fill 12 65 8 24 65 8 pipe", "setblock 25 65 8 vessel")
    edit(boxed, "setblock 21 65 8 containment_penetration[bore=0.2]")
    assert boxed.view.station_at((25, 65, 8)).name == "unit"
    for x in (19, 23):
        assert boxed["unit.containment.unisolated_area"] == pytest.approx(math.pi * 0.01)
        assert any("cannot be shut on both sides" in rule for rule in boxed.rules())
        edit(boxed, f"setblock {x} 65 8 valve")
    assert boxed["unit.containment.unisolated_area"] == 0
    edit(boxed, "setblock 22 66 8 vessel")
    assert boxed["unit.containment.unisolated_area"] > 0


def test_the_shell_is_guarded_like_the_station_even_with_a_hole(boxed):
    for _ in range(2):
        for line in ("break 21 80 5", "setblock 22 80 5 stone", "fill 15 91 15 16 95 16 wool"):
            assert boxed.refused(f"as stranger {line}").reason == "NOT_A_MEMBER"
        assert boxed.refused("as mate break 21 80 5").reason == "ROLE_FORBIDS"
        edit(boxed, "break 0 70 5")
    assert boxed["unit.journal.count.BLOCK_BREAK"] == 1
    boxed.do("as stranger setblock 23 80 5 stone")


def test_a_core_in_anothers_shell_does_not_lock_its_owner_out(boxed):
    boxed.do(
        *(f"as stranger {line}" for line in ("setblock 15 70 15 fuel_channel", "setblock 16 70 15 reactor_controller"))
    )
    boxed.do("as stranger assemble 16 70 15 name=cuckoo", "as owner break 0 70 5")
    assert boxed.refused("as stranger break 0 71 5").reason == "NOT_A_MEMBER"


def test_a_breached_shell_keeps_its_figures_until_it_is_closed(boxed):
    failure_pa = row(boxed).failure_pa
    boxed.rows(Atmosphere)["breached"] = True
    blast_away(boxed, (0, 70, 5), (0, 72, 7))
    assert (row(boxed).formed, row(boxed).lost_blocks, row(boxed).failure_pa) == (True, 9, failure_pa)
    edit(boxed, "fill 0 70 5 0 71 7 containment_wall")
    assert (row(boxed).lost_blocks, row(boxed).repairs) == (3, 0)
    edit(boxed, "fill 0 72 5 0 72 7 containment_wall")
    assert (row(boxed).lost_blocks, row(boxed).repairs) == (0, 1)


def test_a_breach_that_broke_nothing_is_mended_at_its_own_block(boxed):
    boxed.rows(Atmosphere)["breached"] = True
    edit(boxed, "setblock 0 66 2 containment_wall")
    assert row(boxed).repairs == 0
    edit(boxed, f"setblock {boxed['unit.containment.weakest'].replace(',', ' ')} containment_wall")
    assert row(boxed).repairs == 1


def test_a_ruin_keeps_its_shell_until_that_is_opened(boxed):
    edit(boxed, "fill 8 65 8 9 65 8 air")
    assert (boxed["unit.formed"], boxed["unit.containment.volume"]) == (False, 10_000)
    blast_away(boxed, (0, 70, 5), (0, 70, 5))
    assert boxed["unit.containment.state"] == "BREACHED"


def test_a_pack_adds_materials(yard):
    yard.files["steel.toml"] = '[blocks.steel]\nlike = "containment_wall"\nshell.bending_pa = 180e6\n'
    yard.files["weak.toml"] = '[tags.containment_material_weak]\nblocks = ["glass"]\n'
    yard.files["bad.toml"] = '[blocks.hard]\nlike = "containment_wall"\nshell.bending_pa = 0\n'
    assert "shell.bending_pa" in yard.bad("pack add bad.toml")
    yard.do("pack add steel.toml", SHELL.replace("containment_wall", "steel"), *CORE)
    assert yard["unit.containment.failure_pressure"] == pytest.approx(1.13e6, rel=0.005)
    edit(yard, "setblock 0 70 5 glass")
    yard.do("pack add weak.toml")
    yard.run(0.1)
    assert yard["unit.containment.failure_pressure"] == pytest.approx(1.919e6 * 3 / 16, rel=0.002)


def test_stress_shows_on_both_layers_of_a_wall(boxed):
    edit(boxed, "fill -1 63 -1 22 91 22 containment_wall hollow")
    places, loads = shell_stresses(boxed.world, station(boxed), 0.5 * row(boxed).failure_pa)
    load = dict(zip(map(tuple, places.tolist()), loads, strict=True))
    assert load[0, 77, 10] == load[-1, 77, 10] == loads.max() == pytest.approx(0.5)
    assert load[10, 91, 10] == pytest.approx(0.5 * 0.113 / 0.157, abs=0.005)


def test_pr300_holds_its_own_large_break(unit):
    unit.do("inject break unit/cold_leg_a area=0.39")
    peak_pa = max((unit.run(1), unit["unit.containment.pressure"])[1] for _ in range(120))
    assert 2e5 < peak_pa < 101_325 + unit["unit.containment.design_pressure"]
    assert (unit["unit.containment.state"], unit["unit.containment.unisolated_area"]) == ("INTACT", 0)


def test_pr300_blows_its_steam_outdoors(unit):
    unit.do("inject blackout unit")
    unit.run(120)
    assert unit["unit.core.steam_pressure"] > 7.4e6
    assert unit["unit.containment.pressure"] == pytest.approx(101_325, abs=500)


def test_a_wrecked_core_can_be_inspected(unit):
    unit.do("inject reactivity unit 3000")
    unit.run(30)
    for place in ((12, 67, 14), (13, 67, 15), (14, 67, 16)):
        assert all(reading.name for reading in unit.view.readings_at(place))
    assert unit.refused("commission unit cold").reason in ("DAMAGED", "NOT_FORMED")
