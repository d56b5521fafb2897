import pytest

from components.core import Core
from components.fuel import FuelSlice
from systems.flux.power_coefficient import heat_worth_pcm, power_coefficient_pcm
from systems.flux.static import k_effective


def pools_of(yard):
    return yard.world.plants.copy_of(yard.rows(Core)[0].station_id)


def measured_pcm(low, high):
    """Go both ways, since the shape moves with the change and adds the same second-order gain to each."""
    return 0.5 * (swapped_pcm(low, high) - swapped_pcm(high, low))


def swapped_pcm(low, high):
    """Return the reactivity of one level's fuel and coolant in another's core, with its rods, boron and poisons."""
    mixed = low.copy()
    for part, name in (("heat", "fuel_temperature_k"), ("coolant", "temperature_k"), ("coolant", "density_kg_m3")):
        mixed[FuelSlice][part][name] = high[FuelSlice][part][name]
    return 1e5 * (1.0 / k_effective(low) - 1.0 / k_effective(mixed))


@pytest.mark.parametrize(("fixture", "name"), [("hot_pile", "pile"), ("unit", "unit")])
def test_the_coefficient_is_the_slope_between_two_commissioned_levels(request, fixture, name):
    yard = request.getfixturevalue(fixture)
    high, shown_pcm = pools_of(yard), yard[f"{name}.core.reactivity.power_coef"]
    yard.do(f"commission {name} power level=0.9")
    mean_pcm = 0.5 * (shown_pcm + yard[f"{name}.model.reactivity.power_coef"])
    assert mean_pcm == pytest.approx(measured_pcm(pools_of(yard), high) / 10.0, rel=0.1)
    assert mean_pcm < -1.0


def levels_with_checked_heat(yard, blueprint, high_level):
    """Commission two levels a tenth apart. The rods move the power between them, and the flow moves a little."""
    yard.do(f"paste {blueprint} 0 64 0 name=unit", f"commission unit power level={high_level}")
    high = pools_of(yard)
    yard.do(f"commission unit power level={high_level - 0.1}")
    low = pools_of(yard)
    high_w, low_w = (each.one(Core).kinetics.power_w * each[FuelSlice]["power_share"] for each in (high, low))
    mean_pcm = 0.5 * sum(heat_worth_pcm(each, (high_w - low_w) / 10.0) for each in (low, high))
    assert mean_pcm == pytest.approx(measured_pcm(low, high) / 10.0, rel=0.1)
    return low, high


def test_a_boiling_reactor_counts_the_slip_of_its_steam(yard):
    assert power_coefficient_pcm(levels_with_checked_heat(yard, "t2b_boiling", 1.0)[1]) < -30.0


def test_a_channel_reactor_feeds_on_itself_at_low_power_and_is_warned(yard):
    low, high = levels_with_checked_heat(yard, "t1_channel", 0.5)
    assert power_coefficient_pcm(low) > power_coefficient_pcm(high) > 0.0
    yard.run(5)
    assert "P2 POSITIVE_POWER_COEFFICIENT" in yard.do("alarm list unit")


def test_the_warning_follows_changes_and_leaves_a_steady_core_alone(hot_pile, monkeypatch):
    answers = [1.0, -0.1]
    monkeypatch.setattr("systems.alarms.coefficient.power_coefficient_pcm", lambda pools: answers.pop(0))
    hot_pile.run(60)
    assert (hot_pile["pile.alarms.standing"], answers) == (1, [-0.1])
    hot_pile.do("commission pile power level=0.5")
    hot_pile.run(5)
    assert (hot_pile["pile.alarms.standing"], answers) == (1, [])
    hot_pile.do("commission pile cold")
    hot_pile.run(5)
    assert hot_pile["pile.alarms.standing"] == 0


def test_a_plant_with_no_flow_has_a_finite_coefficient(yard):
    yard.do("paste pr300 0 64 0 name=unit")
    assert -1e4 < yard["unit.model.reactivity.power_coef"] < 0.0
