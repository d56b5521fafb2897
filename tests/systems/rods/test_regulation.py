import pytest

REGULATOR = "0 68 3"


@pytest.fixture
def wired(pile):
    """The pile with a regulator that touches a flux sensor, and is wired to a rod of its large bank."""
    pile.do(f"setblock {REGULATOR} regulator", f"link {REGULATOR} 3 70 3")
    return pile


@pytest.fixture
def held(wired):
    wired.do("commission pile power level=0.5")
    return wired


def banks(yard):
    return [bank.insertion for bank in yard.view.banks("pile")]


def test_it_takes_its_level_from_commission_and_is_mostly_still(held):
    assert (held.rules(), held["pile.regulator"]) == ([], 0.5)
    fine, moving = banks(held)[1], 0
    held.do("inject reactivity pile 30")
    held.run(30)
    for _ in range(100):
        before = banks(held)
        held.run(0.5)
        moving += banks(held) != before
        assert held["reading@pile/flux_sensor_1"] == pytest.approx(1e6, rel=0.01)
    assert moving < 20
    assert banks(held)[0] > banks(held)[1] == fine


def test_it_goes_to_a_new_level_on_a_safe_period(held):
    held.do("as owner regulate pile 0.9")
    for _ in range(100):
        held.run(1)
        assert not 0 < held["pile.model.period"] < 35
        assert held["pile.model.fission"] < 0.92
    assert held["pile.model.fission"] == pytest.approx(0.9, rel=0.015)


def test_its_setpoint_is_the_reading_at_full_power(held):
    held.do(f"set {REGULATOR} setpoint 1.6e6")
    held.run(60)
    assert held["pile.model.fission"] == pytest.approx(0.4, rel=0.015)


def test_it_is_off_until_it_is_given_a_level(wired):
    wired.run(5)
    assert banks(wired) == [1.0, 1.0]
    wired.do("commission pile power", "commission pile cold")
    wired.run(5)
    assert banks(wired) == [1.0, 1.0]


def test_it_pulls_no_rod_after_a_trip_and_a_reset_even_in_one_tick(held):
    held.do("scram pile", "reset pile")
    held.run(20)
    assert (banks(held), held["pile.regulator"]) == ([1.0, 1.0], 0)


def test_it_makes_up_for_another_bank_and_yields_its_own(held):
    assert "regulator" not in held.do("as owner rods pile 1 bank=2")
    held.run(60)
    assert held["pile.model.fission"] == pytest.approx(0.5, rel=0.015)
    assert held.do("as owner rods pile 0.4 bank=1").endswith("Their regulator is off.")
    held.run(100)
    assert (banks(held)[0], held["pile.regulator"]) == (0.4, 0)


def test_it_raises_one_alarm_while_it_has_no_stroke_left(held):
    held.do("inject reactivity pile -12000")
    held.run(200)
    assert (banks(held)[0], held["pile.alarms.top"], held["pile.alarms.standing"]) == (0.0, "OUT_OF_STROKE", 1)
    assert held.do("journal show pile action=ALARM").count("fully out") == 1
    held.do("as owner regulate pile 0")
    held.run(10)
    assert held["pile.alarms.standing"] == 0


def test_rods_that_are_fully_in_as_it_starts_up_raise_no_alarm(wired):
    wired.do("commission pile cold", "config sensor.noise_multiplier 10", "config protection.disabled SHORT_PERIOD")
    for _ in range(10):
        wired.run(9.5)
        wired.do("as owner regulate pile 0.5")
        wired.run(0.5)
        wired.do("as owner rods pile 1")
    assert "OUT_OF_STROKE" not in wired.do("alarm list pile")


def test_it_obeys_a_rod_block(held):
    held.do("set pile/cabinet rod_block_flux 0.1")
    held.run(1)
    before = banks(held)
    held.do("regulate pile 1")
    held.run(10)
    assert (held["pile.trip.rod_block"], banks(held)) == (True, before)
    held.do("regulate pile 0.3")
    held.run(10)
    assert banks(held)[0] > before[0]


def test_stopped_it_leaves_the_rods_and_started_it_takes_them_again(held):
    held.do(f"set {REGULATOR} running false", "inject reactivity pile -30")
    before = banks(held)
    held.run(20)
    assert banks(held) == before
    assert "stopped" in held.refused("regulate pile 1").message
    held.do(f"set {REGULATOR} running true")
    held.run(40)
    assert held["pile.model.fission"] == pytest.approx(0.5, rel=0.015)


@pytest.mark.parametrize("cause", ["inject failure pile/flux_sensor_1", "panel pile backup"])
def test_it_lets_go_when_blind_or_when_control_moves(held, cause):
    held.do("setblock 0 64 3 backup_panel")
    held.run()
    held.do(cause)
    held.run(2)
    assert (held["pile.regulator"], held["pile.trip.state"]) == (0, "NORMAL")


def test_it_can_hold_a_local_power_with_all_the_rods_of_a_motor(pile):
    pile.do("setblock 6 71 6 in_core_detector", "setblock 7 71 6 regulator[setpoint=0.6]", "link 7 71 6 pile/motor")
    pile.do("link 6 71 6 pile/controller", "commission pile power level=0.5")
    pile.run(90)
    assert pile["reading@6,71,6"] == pytest.approx(0.3, rel=0.02)
    assert banks(pile)[0] == banks(pile)[1]


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ([f"unlink {REGULATOR}"], "this regulator drives no rod"),
        ([f"set {REGULATOR} setpoint 0"], "a regulator cannot hold a flux of 0"),
        (
            [f"link {REGULATOR} pile/flux_sensor_1", "setblock 0 69 3 heater", f"link {REGULATOR} 0 69 3"],
            "a regulator of flux moves only rods",
        ),
        (["setblock 0 68 5 regulator", "link 0 68 5 pile/motor"], "some of its rods obey the regulator at 0 68"),
    ],
)
def test_miswiring_is_named(wired, lines, rule):
    wired.do(*lines)
    wired.run()
    assert wired.rules()[0].startswith(rule)
