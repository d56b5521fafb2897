import pytest

from components.rods import Rod


@pytest.mark.parametrize(
    ("reason", "signal", "safe", "beyond"),
    [
        ("HIGH_PRIMARY_PRESSURE", "pressure", 16.55e6, 16.65e6),
        ("LOW_PRIMARY_PRESSURE", "pressure", 13.75e6, 13.65e6),
        ("LOW_COOLANT_FLOW", "flow", 0.905 * 889, 0.895 * 889),
        ("LOSS_OF_DRIVE_POWER", "pump_speed", 0.932, 0.928),
        ("HIGH_COOLANT_TEMP", "outlet_temperature", 601.8, 604.5),
        ("LOW_SG_LEVEL", "boiler_level", 0.563, 0.557),
    ],
)
def test_each_trip_acts_at_its_setpoint_on_one_loop_alone(unit, reason, signal, safe, beyond):
    assert unit.pose(0, **{signal: safe}).run(20)["unit.trip.state"] == "NORMAL"
    unit.pose(0, **{signal: beyond}).run(20)
    assert (unit["unit.trip.first_out"], unit["unit.trip.source"], unit["unit.model.rods"]) == (reason, "AUTOMATIC", 1)
    assert unit.refused("as owner reset unit").reason == "CAUSE_ACTIVE"


@pytest.mark.parametrize(
    ("signal", "value", "ticks"),
    [("pressure", 17e6, 0), ("pressure", 13e6, 10), ("flow", 700, 6), ("pump_speed", 0.5, 10), ("boiler_level", 0, 40)],
)
def test_a_trip_is_pending_for_just_its_delay(unit, signal, value, ticks):
    unit.pose(**{signal: value})
    states = [unit.run()["unit.trip.state"] for _ in range(60)]
    assert (states.count("TRIP_PENDING"), states[-1]) == (ticks, "TRIPPED")


def test_a_dip_shorter_than_the_delay_is_forgotten(unit):
    for _ in range(3):
        assert unit.pose(boiler_level=0.3).run(1.2)["unit.trip.state"] == "TRIP_PENDING"
        assert unit.pose(boiler_level=0.7).run(3)["unit.trip.state"] == "NORMAL"


def test_an_edit_does_not_restart_a_delay(unit):
    unit.pose(boiler_level=0.0).run(1.5).do("set unit/motor speed 0.003")
    assert unit.run(0.8)["unit.trip.first_out"] == "LOW_SG_LEVEL"


def test_each_loop_votes_by_itself(unit):
    unit.do(*(f"inject failure {unit.places('flow', loop)[0]}" for loop in (0, 1)))
    assert unit.run(2)["unit.trip.state"] == "NORMAL"
    unit.do(f"as owner break {unit.places('flow', 0)[1]}")
    assert unit.run(2)["unit.trip.first_out"] == "LOW_COOLANT_FLOW"
    unit.ramp(0.0).do("as owner permit unit cooldown")
    assert unit.refused("as owner reset unit").reason == "CAUSE_ACTIVE"


def test_the_pressurizers_level_trips_nothing(unit):
    unit.do(*(f"inject failure {place}" for place in unit.places("pressurizer_level")))
    assert unit.run(5)["unit.trip.state"] == "NORMAL"


def test_no_sensor_no_trip(unit):
    unit.ramp(0.0)
    for place in unit.places("boiler_level"):
        unit.do(f"break {place}", f"unlink {place}")
    assert unit.run(5)["unit.trip.status.LOW_SG_LEVEL"] == "missing"
    assert unit["unit.trip.state"] == "NORMAL"


def test_limits_follow_the_ratings(unit):
    unit.ramp(0.0).do("set unit/controller nominal_pressure 7e6")
    assert unit.run()["unit.trip.first_out"] == "HIGH_PRIMARY_PRESSURE"
    unit.pose(pressure=7.4e6).run(2).do("reset unit")
    assert unit.pose(pressure=6.3e6).run(2)["unit.trip.state"] == "NORMAL"
    assert unit.pose(pressure=6.1e6).run(2)["unit.trip.first_out"] == "LOW_PRIMARY_PRESSURE"


def test_a_stopped_turbine_trips_only_above_half_power(unit):
    unit.ramp(0.49).plant.turbine_stopped = True
    assert (unit.run(1)["unit.trip.state"], unit["unit.trip.status.TURBINE_TRIP"]) == ("NORMAL", "blocked")
    assert unit.ramp(0.51)["unit.trip.first_out"] == "TURBINE_TRIP"


def test_an_earthquake_trips_and_dies_away(unit):
    unit.do("inject quake unit 0.09")
    assert unit.run(1)["unit.trip.state"] == "NORMAL"
    unit.do("inject quake unit 0.2")
    assert unit.run(1)["unit.trip.first_out"] == "SEISMIC"
    assert unit.refused("reset unit").reason == "CAUSE_ACTIVE"
    assert unit.run(60)["unit.core.acceleration"] == 0.0
    assert unit.refused("as owner inject quake unit 1").reason == "ADMIN_ONLY"


def test_losing_the_instruments_supply_trips_and_blinds_but_does_not_inject(unit):
    unit.plant.electric.instruments_powered = False
    assert (unit.run(2)["unit.trip.first_out"], unit["unit.core.pressure"]) == ("CABINET_FAILURE", 0.0)
    assert not unit["unit.trip.injection"]
    unit.plant.electric.instruments_powered = True
    assert unit.run()["unit.core.pressure"] == pytest.approx(15.5e6, rel=0.002)
    unit.do("reset unit")
    assert unit.run(2)["unit.trip.state"] == "NORMAL"


def test_a_reading_that_is_no_number_is_a_fault_and_leaves_no_trace(unit):
    assert unit.pose(pressure=float("nan")).run()["unit.trip.first_out"] == "HIGH_PRIMARY_PRESSURE"
    assert unit.pose(pressure=15.5e6).run()["unit.core.pressure"] == pytest.approx(15.5e6, rel=0.002)


def test_a_setpoint_can_only_be_tightened(unit):
    assert unit.refused("as owner set unit/cabinet low_flow 0.8").reason == "TOO_LOOSE"
    assert unit.refused("as owner set unit/cabinet high_flux 1.2").reason == "TOO_LOOSE"
    unit.do("as owner set unit/cabinet low_flow 0.95")
    assert unit.pose(flow=0.94 * 889).run(3)["unit.trip.first_out"] == "LOW_COOLANT_FLOW"


def test_a_cabinet_built_with_a_loose_setpoint_keeps_to_the_servers(unit):
    unit.do("setblock unit/cabinet protection_cabinet[high_flux=2]")
    assert unit.ramp(1.06)["unit.trip.state"] == "NORMAL"
    assert unit.ramp(1.08)["unit.trip.first_out"] == "HIGH_FLUX"


def test_a_held_reset_is_armed_until_the_causes_have_stayed_away(unit):
    unit.do("scram unit")
    assert unit.run(10)["unit.trip.state"] == "TRIPPED"
    unit.do("reset unit hold=2")
    assert unit.run(1.95)["unit.trip.state"] == "RESET_ARMED"
    assert unit.refused("rods unit 0").reason == "TRIPPED"
    assert (unit.run()["unit.trip.state"], unit["unit.trip.first_out"]) == ("NORMAL", "NONE")
    unit.do("scram unit", "reset unit hold=2")
    unit.pose(boiler_level=0.0).run(1).pose(boiler_level=0.7).run(5)
    assert (unit["unit.trip.state"], unit["unit.trip.first_out"]) == ("TRIPPED", "LOW_SG_LEVEL")


@pytest.mark.parametrize("block", ["accelerometer", "in_core_detector", "protection_cabinet"])
def test_a_channel_that_is_built_over_at_power_is_lost_and_votes(hot_pile, block):
    hot_pile.do(f"as owner setblock pile/flux_sensor_1 {block}")
    hot_pile.run(1)
    assert hot_pile.refused("as owner unlink pile/flux_sensor_1").reason == "NOT_SHUT_DOWN"
    hot_pile.do("as owner set pile/fan running true")
    hot_pile.run(1)
    assert hot_pile["pile.trip.state"] == "NORMAL"
    hot_pile.do(f"as owner setblock pile/flux_sensor_2 {block}")
    hot_pile.run(1)
    assert hot_pile["pile.trip.first_out"] == "HIGH_FLUX"


def test_a_jammed_cabinet_ignores_everything_until_it_is_replaced(unit):
    unit.do("inject atws unit", "as owner scram unit", "set unit/motor speed 0.003")
    unit.pose(pressure=10e6).run().plant.pump_lost = True
    unit.run(5)
    assert (unit["unit.trip.state"], unit["unit.trip.first_out"]) == ("FAILED_ARMED", "NONE")
    assert (unit["unit.model.rods"], unit["unit.trip.injection"]) == (0.5, False)
    assert unit.refused("reset unit").reason == "CABINET_JAMMED"
    unit.do("setblock unit/cabinet protection_cabinet[low_dnbr=1.5]")
    assert unit.run(3)["unit.trip.first_out"] == "LOW_PRIMARY_PRESSURE"


def test_rods_fall_without_power_whatever_the_cabinet_does(unit):
    unit.do("inject atws unit")
    unit.plant.electric.rod_drives_powered = False
    assert (unit.run(2)["unit.model.rods"], unit["unit.trip.state"]) == (1.0, "FAILED_ARMED")
    assert unit.refused("rods unit 0").reason == "NO_DRIVE"


def test_injection_latches_below_its_pressure(unit):
    assert not unit.pose(pressure=12.55e6).run(2)["unit.trip.injection"]
    assert unit.pose(pressure=12.45e6).run(2)["unit.trip.injection"]
    assert unit.pose(pressure=15.5e6).run(2)["unit.trip.status.SAFETY_INJECTION"] == "active"
    unit.do("reset unit")
    assert (unit.run()["unit.trip.injection"], unit["unit.journal.count.SAFETY_INJECTION"]) == (False, 1)


def test_the_rod_block_holds_withdrawal_but_not_insertion(unit):
    unit.ramp(1.05).do("rods unit 0")
    assert (unit.run(5)["unit.model.rods"], unit["unit.trip.rod_block"]) == (0.5, True)
    assert unit.ramp(1.03).run(5)["unit.model.rods"] < 0.5
    unit.ramp(1.05).do("rods unit 1")
    assert unit.run(20)["unit.model.rods"] > 0.5


def test_a_stepback_drops_the_rods_and_catches_them_below_half_power(unit):
    unit.plant.pump_lost = True
    assert 0.5 < unit.run(0.35).ramp(0.45).run()["unit.model.rods"] < 0.9
    caught = unit["unit.model.rods"]
    unit.do("rods unit 0")
    assert (unit.run(5)["unit.model.rods"], unit["unit.trip.state"]) == (caught, "NORMAL")
    assert unit.ramp(0.52).run(0.3)["unit.model.rods"] > caught
    assert unit["unit.journal.count.STEPBACK"] == 1


def test_a_scram_during_a_stepback_is_not_caught(unit):
    unit.plant.pump_lost = True
    unit.run(0.25).do("scram unit", "reset unit")
    assert unit.ramp(0.3).run(2).rows(Rod)["insertion"].min() == 1.0


def test_there_is_no_stepback_from_below_half_power(unit):
    unit.ramp(0.49).plant.pump_lost = True
    assert (unit.run(2)["unit.model.rods"], unit["unit.trip.stepback"]) == (0.5, False)
