"""Stand-ins against the same core with every slice taking its own ticks."""

import numpy as np
import pytest

from components.core import Core
from components.fuel import FuelAssembly, FuelSlice
from components.stand_ins import Member, StandIn
from systems.physics.fuel_rows import stored_heat_j
from tests.systems.yard import Yard

TOLERANCES = {"power": 0.03, "core_flow": 0.005, "pressure": 0.002, "fuel_temperature": 0.02}


def copy_out(yard):
    return yard.world.plants.copy_of(yard.world.plants.running[0])


def is_active(yard):
    return bool(yard.rows(Core)[0].heat.stand_ins.active)


def slow_a_pump_and_scram(yard):
    """Yield the readings and the slices' heat after each stage."""
    yard.do("config protection.disabled HIGH_FLUX,SHORT_PERIOD")
    for line, seconds in (("set unit/pump_a speed 0.98", 1.3), ("scram unit", 2.0), ("status unit", 6.0)):
        yard.do(line)
        yard.run(seconds)
        yield {tag: yard[f"unit.model.{tag}"] for tag in (*TOLERANCES, "mdnbr")}, copy_out(yard)[FuelSlice]["heat"]


def test_each_slice_of_a_large_core_has_one_stand_in_and_a_small_core_has_none(channel, unit):
    assert sorted(channel.rows(Member)["slice"].tolist()) == list(range(len(channel.rows(FuelSlice))))
    assert (channel["unit.model.column_groups"], len(channel.rows(StandIn))) == (9, 45)
    for name in ("rod_surface_m2", "wall_surface_m2"):
        assert channel.rows(StandIn)["coolant"][name].sum() == pytest.approx(
            channel.rows(FuelSlice)["coolant"][name].sum()
        )
    assert (unit["unit.model.column_groups"], len(unit.rows(StandIn))) == (0, 0)


def test_a_fall_in_flow_and_a_scram_run_as_they_do_slice_by_slice(channel, monkeypatch):
    with Yard(like=channel) as twin:
        grouped = list(slow_a_pump_and_scram(channel))
        monkeypatch.setattr("systems.stand_ins.build.MOST_UNGROUPED_COLUMNS", 1000)
        for (mine, my_heat), (theirs, their_heat) in zip(grouped, slow_a_pump_and_scram(twin), strict=True):
            for tag, tolerance in TOLERANCES.items():
                assert mine[tag] == pytest.approx(theirs[tag], rel=tolerance), tag
            assert 0.85 < mine["mdnbr"] / theirs["mdnbr"] < 1.05
            fuel_k, moderator_k = (
                my_heat[name] - their_heat[name] for name in ("fuel_temperature_k", "moderator_temperature_k")
            )
            assert np.abs(moderator_k).max() < 0.05
            assert np.sqrt(np.mean(fuel_k * fuel_k)) < 30.0
        assert channel["unit.trip.first_out"] == twin["unit.trip.first_out"] == "MANUAL"
        assert (len(channel.rows(StandIn)), len(twin.rows(StandIn))) == (45, 0)


def test_handing_back_loses_no_heat_and_reading_changes_nothing(channel):
    channel.do("scram unit")
    channel.run(0.15)
    assert is_active(channel)
    before, heat = channel.simulation.state_hash(), channel.rows(StandIn)["heat"]
    held_j = heat["fuel_energy_j"].sum() + heat["moderator_energy_j"].sum()
    assert stored_heat_j(copy_out(channel)) == pytest.approx(held_j, rel=1e-13)
    assert channel["world.balance.energy"] < 1e-12
    assert channel.simulation.state_hash() == before


def test_an_edit_between_two_refreshes_keeps_the_books(channel):
    channel.do("scram unit")
    channel.run(0.15)
    fuel = channel.rows(FuelAssembly)[555]
    channel.do(f"setblock {fuel.x} {fuel.y} {fuel.z} graphite")
    channel.run(0.5)
    assert len(channel.rows(Member)) == 1209
    assert max(channel["world.balance.energy"], channel["world.balance.mass"]) < 1e-12


def test_in_an_accident_every_slice_takes_its_own_ticks(channel):
    channel.do("inject atws unit", "inject reactivity unit 600")
    for _ in range(60):
        channel.run()
        if channel["unit.model.clad_failed"]:
            break
    assert 0.0 < channel["unit.model.clad_failed"] < 0.5
    channel.run()
    assert not is_active(channel)
    assert channel["world.balance.energy"] < 1e-12


def test_both_tick_paths_and_a_reload_give_the_same_bits(channel):
    channel.do("scram unit")
    channel.run(0.35)
    with Yard(like=channel) as reloaded:
        channel.run(1.5)
        for _ in range(30):
            reloaded.simulation.step()
        assert reloaded.simulation.digests() == channel.simulation.digests()
