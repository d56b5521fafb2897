import math

import pytest

from components.clock import TICK_S
from components.drives import Regulator
from tests.systems.drives.rig import BEHIND, TANK, Rig

SENSOR, REGULATOR, MACHINE = range(3)


def loop(tuning, machine="control_valve[stroke_time=0.05]", sensor="pressure_sensor", reading=1e6):
    rig = Rig(sensor, f"regulator[{tuning}]", machine, "vessel", spacing=1)
    rig.sensors[SENSOR].reading = reading
    return rig


def test_a_steady_error_gives_a_step_and_then_a_ramp():
    rig = loop("setpoint=1e6,band=1e5,reset_time=20").settle()
    rig.sensors[SENSOR].reading = 1.01e6
    assert rig.run().links[MACHINE].opening == pytest.approx(0.1)
    assert rig.run(40).links[MACHINE].opening == pytest.approx(0.1 * (1 + 40 / 20))


def test_a_tank_answers_a_step_of_load_as_a_critically_damped_loop():
    """With T·dx/dt = u − load and a reset time of 4·T·band, the error is load·t/T·exp(−t/(2·T·band))."""
    rig = loop("setpoint=0.5,band=0.1,reset_time=80", "feed_pump", "level_sensor", 0.5).settle()

    def fluid():
        rig.sensors[SENSOR].reading += (rig.links[MACHINE].speed - 0.4) * TICK_S / 200

    for time_s in range(40, 400, 40):
        error = 0.5 - rig.run(40, fluid).sensors[SENSOR].reading
        assert error == pytest.approx(0.4 * time_s / 200 * math.exp(-time_s / 40), rel=0.01)


@pytest.mark.parametrize(("far_pa", "back_pa", "opening"), [(2e6, 0.99e6, 0.3), (1e5, 1.01e6, 0.5)])
def test_the_integral_does_not_wind_up(far_pa, back_pa, opening):
    rig = loop("setpoint=1e6,band=1e5,reset_time=20")
    rig.regulator.integral = 0.4
    rig.settle().sensors[SENSOR].reading = far_pa
    rig.run(100).sensors[SENSOR].reading = back_pa
    assert rig.run().regulator.output == pytest.approx(opening)


@pytest.mark.parametrize(
    ("machine", "sensor", "action", "direction"),
    [
        ("heater", "pressure_sensor", "auto", 1),
        ("feed_pump", "level_sensor", "auto", 1),
        ("turbine", "pressure_sensor", "auto", -1),
        ("control_valve", "level_sensor", "auto", -1),
        ("control_valve", "flow_sensor", "auto", 1),
        ("control_valve", "level_sensor", "raises", 1),
        ("feed_pump", "level_sensor", "lowers", -1),
    ],
)
def test_which_way_it_acts(machine, sensor, action, direction):
    rig = loop(f"setpoint=0.5,band=0.1,action={action}", machine, sensor, 0.5 - 0.025 * direction).settle()
    assert (rig.rules, rig.regulator.direction, rig.regulator.node) == ([], direction, TANK)
    assert rig.drive(MACHINE).position == pytest.approx(0.25)


def test_opposed_machines_share_its_range():
    rig = loop("setpoint=1e6,band=1e5,reset_time=0", "heater").add("control_valve").wire(REGULATOR, MACHINE, 4)
    for reading, positions in ((0.95e6, [0.5, 0]), (1e6, [0, 0]), (1.03e6, [0, 0.3])):
        rig.sensors[SENSOR].reading = reading
        assert [rig.settle().drive(index).position for index in (MACHINE, 4)] == pytest.approx(positions)


def test_feed_follows_steam_with_the_pumps_that_are_left():
    pump = "feed_pump[flow=0.1]"
    rig = Rig("level_sensor", "regulator[setpoint=0.7]", pump, pump, "flow_sensor").wire(REGULATOR, 0, 2, 3, 4)
    rig.nodes[BEHIND].density_kg_m3 = 800
    rig.sensors["reading"][[0, 4]] = 0.7, 64
    assert rig.settle().links["speed"][2:4].tolist() == pytest.approx([0.4, 0.4])
    assert rig.fail(3).run(5).links["speed"][2:4].tolist() == pytest.approx([0.8, 0.0])
    rig.sensors[0].reading, rig.sensors[4].working = 0.8, False
    assert rig.run(5).links[2].speed == pytest.approx(0.5)


def test_it_averages_the_sensors_that_work_and_holds_when_blind():
    rig = loop("setpoint=1e6,band=1e5", reading=1.02e6).add("pressure_sensor").wire(REGULATOR, SENSOR, 4)
    rig.sensors[4].reading = 1.06e6
    assert rig.settle().links[MACHINE].opening == pytest.approx(0.4)
    for dead in (SENSOR, 4):
        rig.sensors[dead].working, rig.sensors[dead].reading = False, 0.0
        assert rig.run(1).links[MACHINE].opening == pytest.approx(0.6)


def test_a_failed_one_holds_and_a_stopped_one_lets_go():
    rig = loop("setpoint=1e6,band=1e5", "control_valve[opening=0.9]", reading=1.02e6).settle().fail(REGULATOR)
    rig.sensors[SENSOR].reading = 2e6
    assert rig.run(5).links[MACHINE].opening == pytest.approx(0.2)
    assert rig.set(REGULATOR, running=False).run(5).links[MACHINE].opening == 0.9


@pytest.mark.parametrize(("reset_time_s", "last"), [(0, 0.0), (20, 0.6)])
def test_one_built_on_a_running_plant_makes_no_step(reset_time_s, last):
    rig = Rig("pressure_sensor", "turbine[opening=0.6]").settle()
    rig.sensors[0].reading = 1e6
    rig.add(f"regulator[setpoint=1e6,reset_time={reset_time_s}]").wire(2, 0, 1)
    assert rig.run().links[1].opening == pytest.approx(0.6, abs=0.006)
    assert rig.run(10).links[1].opening == pytest.approx(last)


def test_a_turbine_that_comes_back_starts_from_shut():
    rig = loop("setpoint=1e6", "turbine")
    rig.regulator.integral = 0.8
    rig.settle().plant.protection.breakers_open = True
    rig.run(5).plant.protection.breakers_open = False
    assert rig.run(5).links[MACHINE].opening == 0.0


def test_fitting_again_changes_no_bit():
    rig = loop("setpoint=1e6", "heater", reading=0.99e6).add("battery").add("generator").add("pump")
    rig.plant.electric.grid_lost = True
    rig.run(12)
    twin = rig.pools.copy()
    rig.fit().run(1)
    other = Rig()
    other.pools = twin
    assert other.run(1).pools.encode() == rig.pools.encode()


@pytest.mark.parametrize(
    ("blocks", "rule"),
    [
        (["regulator", "pressure_sensor", "turbine"], "has no setpoint"),
        (["regulator[setpoint=70]", "level_sensor", "turbine"], "cannot be 70"),
        (["regulator[setpoint=1]", "turbine"], "has no sensor"),
        (["regulator[setpoint=1]", "level_sensor"], "drives nothing"),
        (["regulator[setpoint=1]", "level_sensor", "pressure_sensor", "turbine"], "of pressure and level"),
        (["regulator[setpoint=1]", "count_rate_sensor", "turbine"], "cannot hold count rate"),
        (["regulator[setpoint=1]", "level_sensor", "valve"], "cannot throttle the valve"),
    ],
)
def test_a_miswired_one_says_so_and_leaves_its_machines_alone(blocks, rule):
    rig = Rig(*blocks).wire(0, *range(1, len(blocks))).run(1)
    assert any(rule in each for each in rig.rules)
    assert not rig.regulator.running


def test_a_wire_to_a_lost_machine_is_not_replaced_by_a_neighbour():
    rig = loop("setpoint=1e6").wire(REGULATOR, SENSOR, 9)
    assert rig.rules == ["its wire to 9 0 0 leads to nothing that works", "this regulator drives nothing"]


def test_a_machine_obeys_the_regulator_that_is_wired_to_it():
    rig = loop("setpoint=1e6,band=1e5", reading=1.02e6).add("regulator[setpoint=0.95e6,band=1e5]")
    rig.wire(4, SENSOR, MACHINE).settle()
    assert rig.rules == ["the control_valve at 2 0 0 obeys the regulator at 4 0 0"]
    assert rig.pools[Regulator]["running"].tolist() == [False, True]
    assert rig.links[MACHINE].opening == pytest.approx(0.7)
