"""What an overloaded world does less often, and what it never does."""

import pytest

from components.core import Core
from components.fuel import FuelSlice
from scrambox import Sandbox
from tests.saves.worlds import replay_to_end
from tests.systems.yard import Yard


def changes_in_four_seconds(yard):
    def look():
        core, fuel = yard.rows(Core)[0], yard.rows(FuelSlice)[0]
        return core.heat.mdnbr, fuel.power_share, fuel.poisons.xenon, core.history.burnup_mwd_kg, core.kinetics.power_w

    yard.run(2.0)
    seen = [look()]
    for _ in range(80):
        yard.run()
        seen.append(look())
    return [len(set(values)) - 1 for values in zip(*seen, strict=True)]


@pytest.mark.parametrize(
    ("stage", "counts"),
    [(0, [40, 4, 4, 4, 80]), (1, [20, 2, 4, 4, 80]), (2, [20, 2, 2, 2, 80]), (3, [20, 2, 2, 2, 80])],
)
def test_each_stage_halves_the_next_rates(unit, stage, counts):
    unit.do("config physics.long_steps false", f"config physics.shed_load {stage}")
    assert changes_in_four_seconds(unit) == counts


def test_a_trip_comes_in_the_same_tick_and_the_rods_fall_alike(unit):
    with Yard(like=unit) as shedding:
        shedding.do("config physics.shed_load 3")
        for yard in (unit, shedding):
            yard.do("inject reactivity unit 100")
        for _ in range(40):
            for yard in (unit, shedding):
                yard.run()
            assert shedding["unit.trip.state"] == unit["unit.trip.state"]
            assert shedding["unit.model.rods"] == pytest.approx(unit["unit.model.rods"], abs=1e-4)
            assert shedding["unit.model.fission"] == pytest.approx(unit["unit.model.fission"], rel=5e-3)
        assert unit["unit.model.rods"] == 1.0


def test_no_time_is_lost_to_slow_physics_as_the_stage_comes_and_goes(unit):
    with Yard(like=unit) as shedding:
        for yard in (unit, shedding):
            yard.do("scram unit")
        for stage in (2, 0, 3, 1, 2, 0):
            shedding.do(f"config physics.shed_load {stage}")
            for yard in (unit, shedding):
                yard.run(7.0)
        for tag in ("reactivity.xenon", "burnup", "decay_heat"):
            assert shedding[f"unit.model.{tag}"] == pytest.approx(unit[f"unit.model.{tag}"], rel=2e-3), tag
        assert shedding["world.balance.activity"] < 1e-12


def test_a_world_that_shed_load_replays(tmp_path):
    with Sandbox.new(seed=1, path=tmp_path / "busy.world") as box:
        for line in (
            "paste t0_pile 0 64 0 name=pile",
            "commission pile power",
            "config physics.shed_load 2",
            "config physics.shed_load 0",
        ):
            box.do(line)
            box.run(seconds=11)
        ended = box.tick, box.state_hash()
    assert replay_to_end(tmp_path / "busy.world")[:2] == ended
