from pathlib import Path

import pytest

import scrambox.scenarios

BY_HAND = Path(scrambox.scenarios.__file__).parent / "cases/water/by-hand.scn"
HELD = ("fission", "pressure", "inlet_temperature", "outlet_temperature", "core_flow", "boron")

BOILING = """
fill -1 65 -1 1 68 1 water
fill 0 66 0 0 67 0 fuel_channel[lattice=t2_hex,enrichment=4,absorber=70]
fill -1 66 0 -1 68 0 control_rod_channel[material=b4c,fingers=150,finger_diameter=0.007]
setblock -1 69 0 motor
fill 1 66 0 1 68 0 control_rod_channel[material=b4c,fingers=150,finger_diameter=0.007]
setblock 1 69 0 motor
setblock 0 64 1 core_inlet[orifice=0.03]
setblock 0 69 1 core_outlet
fill 0 70 1 0 74 1 pipe[bore=0.6]
fill 0 75 1 3 77 2 vessel[fill=0.5]
fill 3 64 1 3 74 1 pipe
fill 1 64 1 2 64 1 pipe
setblock 2 75 3 feed_pump[facing=north,flow=0.03]
setblock 2 75 4 water_supply[temperature=450]
setblock 4 77 1 turbine[throat=0.003]
setblock 5 77 1 condenser
setblock 0 78 1 pressure_sensor
setblock 0 79 1 regulator[setpoint=7e6]
link 0 79 1 0 78 1
link 0 79 1 4 77 1
setblock -1 76 1 level_sensor
setblock -2 76 1 regulator[setpoint=0.5]
link -2 76 1 -1 76 1
link -2 76 1 2 75 3
setblock 0 66 -2 reactor_controller[rated_power=3e7]
assemble 0 66 -2 name=unit
"""


def drift(yard, name, seconds=300):
    yard.do("config nuclide.k_burn 0")
    before = [yard[f"{name}.model.{tag}"] for tag in HELD]
    yard.run(seconds)
    assert yard[f"{name}.trip.state"] == "NORMAL"
    assert max(yard["world.balance.mass"], yard["world.balance.energy"]) < 1e-9
    return max(abs(yard[f"{name}.model.{tag}"] - old) / (old or 1.0) for tag, old in zip(HELD, before, strict=True))


@pytest.mark.parametrize("level", [1.0, 0.5, 0.05])
def test_a_commissioned_plant_stays_where_it_was_put(unit, level):
    unit.do(f"as owner commission unit power level={level}")
    assert unit["unit.model.power"] == pytest.approx(3e8 * level, rel=1e-4)
    # The regulators follow noisy sensors, which moves the power by a fixed amount.
    assert drift(unit, "unit") < 2e-3 / level


def test_the_answer_does_not_depend_on_what_went_before(unit):
    before = [unit[f"unit.model.{tag}"] for tag in HELD]
    unit.do("inject break unit/cold_leg_a area=0.02")
    unit.run(40)
    unit.do("as owner setblock unit/cold_leg_a pipe", "as owner commission unit power")
    assert [unit[f"unit.model.{tag}"] for tag in HELD] == pytest.approx(before, rel=2e-3)
    assert drift(unit, "unit", 60) < 2e-3


def test_standby_is_hot_with_the_rods_in(unit):
    boron_ppm = unit["unit.model.boron"]
    unit.do("as owner commission unit standby")
    assert (unit["unit.model.rods"], unit["unit.model.decay_heat"]) == (1.0, 0.0)
    assert unit["unit.model.inlet_temperature"] == pytest.approx(553, abs=2)
    assert unit["unit.model.boron"] > boron_ppm + 100
    assert drift(unit, "unit") < 0.01


def test_cold_is_filled_and_shut_down(unit):
    unit.do("as owner commission unit cold")
    assert unit["unit.model.inlet_temperature"] == pytest.approx(293.15, abs=0.5)
    assert unit["unit.model.pressure"] < 3e5
    assert (unit["unit.shut_down"], unit["unit.model.boron"]) == (True, pytest.approx(2000))


def test_a_plant_that_was_built_empty_can_be_commissioned(yard):
    lines = [line for line in BY_HAND.read_text().partition("always")[0].splitlines() if not line.startswith("#")]
    yard.do(*filter(None, lines))
    yard.do(*(f"set {name} running true" for name in ("pump", "heater", "charging")))
    yard.do(*(f"set {name}_vent open false" for name in ("top", "core", "boiler")), "commission wren power")
    assert yard["wren.model.boron"] == pytest.approx(820, abs=30)
    assert drift(yard, "wren") < 5e-3


def test_a_boiling_core_with_no_pump_is_held_by_its_rods(yard):
    yard.do("config containment.required_from_tier 9", *BOILING.strip().splitlines(), "commission unit power")
    assert 0.0 < yard["unit.model.rods"] < 1.0
    assert yard["unit.model.outlet_temperature"] == pytest.approx(559.5, abs=1.5)
    assert drift(yard, "unit", 120) < 0.02


@pytest.mark.parametrize("name", ["t2b_boiling", "t3_heavy_water"])
def test_a_plant_with_no_boron_is_commissioned_in_every_state_and_rides_out_a_turbine_trip(yard, name):
    yard.do(f"paste {name} 0 64 0 name=unit", "commission unit cold", "commission unit standby")
    assert (yard["unit.shut_down"], yard["unit.model.inlet_temperature"] > 525) == (True, True)
    for level in (0.5, 1.0):
        yard.do(f"commission unit power level={level}")
        assert drift(yard, "unit", 120) < 0.015
    assert yard["unit.model.mdnbr"] > 4
    yard.do("set unit/turbine running false")
    yard.run(60)
    assert (yard["unit.trip.first_out"], yard["unit.trip.status.safety_injection"]) == ("TURBINE_TRIP", "armed")
    assert (yard["unit.model.clad_failed"], yard["unit.containment.pressure"]) == (0, 101325)


def test_a_pile_with_no_fan_can_hold_a_low_power_on_its_draught(pile):
    pile.do("fill 3 64 0 5 64 0 air", "fill 3 64 8 5 64 8 air", "commission pile power level=0.03")
    assert drift(pile, "pile") < 1e-3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (["set unit/turbine running false"], "no heat sink"),
        (["setblock unit/turbine stone", "setblock unit/steam_dump stone"], "no heat sink"),
        (["set unit/pump_a running false", "set unit/pump_b running false"], "no heat sink"),
        (["set unit/feed_pump_a running false"], "feed that nothing supplies"),
        (["set unit/heater running false"], "heaters that hold its pressure are off"),
        (["fill 12 67 14 14 67 16 fuel_channel[lattice=t2_hex,enrichment=1]"], "too weak"),
    ],
)
def test_it_says_what_is_missing(unit, changes, words):
    unit.do(*changes)
    refusal = unit.refused("as owner commission unit power")
    assert (refusal.reason, words in refusal.message) == ("NO_STEADY_STATE", True), refusal.message
