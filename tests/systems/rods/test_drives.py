import numpy as np
import pytest

from components.protection import Function, Voter
from components.rods import Rod
from systems.design.trial import reactivity_pcm
from systems.flux.static import k_effective
from systems.rods.build import place_rods


@pytest.fixture
def servo_pile(pile):
    pile.do("set pile/motor kind servo", "commission pile power")
    return pile


@pytest.mark.parametrize("cause", ["scram pile", "inject blackout pile", "set pile/motor running false"])
def test_a_servo_takes_its_rods_in_at_its_own_speed(servo_pile, cause):
    before = servo_pile["pile.model.rods"]
    servo_pile.do(cause)
    servo_pile.run(4)
    assert 5.0 * (servo_pile["pile.model.rods"] - before) == pytest.approx(4 * 0.4, abs=0.021)
    servo_pile.run(9)
    assert servo_pile["pile.model.rods"] == 1.0


@pytest.mark.parametrize("loss", ["break pile/rod_shaft", "inject failure pile/motor"])
def test_rods_that_are_parted_from_a_servo_fall(servo_pile, loss):
    servo_pile.do(loss)
    servo_pile.run(1.5)
    assert servo_pile["pile.model.rods"] == 1.0


def test_a_scram_test_allows_for_the_servo(servo_pile):
    servo_pile.do("as owner scramtest pile")
    servo_pile.run(14)
    assert "the scram test passes in" in servo_pile.do("journal show pile")


def test_in_a_stepback_a_servo_drives_in_and_stops_and_the_regulator_keeps_the_lower_level(unit):
    unit.do("config difficulty.preset TRAINING", "regulate unit 1")
    unit.do("config protection.disabled LOW_COOLANT_FLOW,LOSS_OF_DRIVE_POWER,LOW_DNBR")
    unit.do("setblock unit/motor motor[speed=0.002,kind=servo]")
    unit.run(1)
    unit.do("set unit/pump_a running false")
    insertions = []
    for _ in range(60):
        unit.run()
        insertions.append(unit["unit.model.rods"])
    assert np.diff(insertions).max() == pytest.approx(0.4 * 0.05)
    assert abs(insertions[-1] - insertions[-2]) < 0.001
    assert 0.05 < insertions[-1] < 0.9
    assert (unit["unit.trip.stepback"], unit["unit.regulator"]) == (True, pytest.approx(0.49))


def test_the_insertion_rate_is_near_that_of_static_solves(pile):
    pools, worths = pile.world.plants.copy_of(pile.world.plants.running[0]), []
    for insertion in np.linspace(0, 1, 6):
        place_rods(pools, insertion * (pools[Rod]["bank"] == 1))
        worths.append(reactivity_pcm(k_effective(pools)))
    assert pile["pile.model.insertion_rate"] == pytest.approx(np.abs(np.diff(worths)).max() * 0.02, rel=0.3)


def test_a_fast_drive_is_flagged_and_blocked_sooner(pile):
    def seen():
        pile.run()
        limits = {voter.function: voter.limit for voter in pile.rows(Voter)}
        blocks = limits[Function.ROD_BLOCK_PERIOD], round(limits[Function.ROD_BLOCK_FLUX] / 2e6, 6)
        return pile["pile.trip.fast_drive"], "A bank of rods can add" in pile.do("check pile"), *blocks

    assert seen() == (True, True, 40.0, 1.02)
    pile.do("config protection.insertion_rate 100")
    assert seen() == (False, False, 20.0, 1.04)
    pile.do("set pile/motor speed 0.2")
    assert seen() == (True, True, 40.0, 1.02)


def test_the_reference_water_plant_is_within_the_limit(unit):
    assert 1.0 < unit["unit.model.insertion_rate"] < 10.0
