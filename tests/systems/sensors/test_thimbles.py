import math

import pytest

from components.core import Core
from components.errors import BadInput
from components.fuel import FuelAssembly
from components.sensors import Sensor
from components.stations import Station
from systems.physics.doubt import shape_doubt
from systems.scripts import _read


def block_share(yard, place):
    fuel = yard.rows(FuelAssembly)
    (share,) = (each.power_share for each in fuel if (each.x, each.y, each.z) == place)
    return share * len(fuel) * yard.rows(Core)[0].kinetics.power_w / 2e6


def warnings(yard):
    return " ".join(str(each) for each in yard.view.stations()[0].findings)


@pytest.mark.parametrize(
    ("place", "depth", "tip"),
    [("3 71 6", "", (3, 67, 6)), ("3 71 6", ",depth=2", (3, 69, 6)), ("8 66 3", ",depth=6", (2, 66, 3))],
)
def test_a_detector_reads_the_block_at_its_tip(hot_pile, place, depth, tip):
    hot_pile.do(f"as owner setblock {place} in_core_detector[grade=precision{depth}]")
    hot_pile.run(1)
    reading = hot_pile[name := f"reading@{place.replace(' ', ',')}"]
    assert 0.0 < abs(reading / block_share(hot_pile, tip) - 1.0) < 0.007
    assert _read(hot_pile.world, hot_pile.world.entities.all(Station)[0], name) == reading


def test_a_detector_lags_by_a_second_and_its_loss_trips_nothing(hot_pile):
    hot_pile.do("config sensor.noise_multiplier 0", "as owner fill 2 71 6 3 71 6 in_core_detector")
    hot_pile.run()
    start = hot_pile["reading@3,71,6"]
    hot_pile.rows(Sensor)["lagged"][hot_pile.rows(Sensor)["watched_share"] > 0.0] = 0.0
    hot_pile.run(1)
    assert hot_pile["reading@3,71,6"] == pytest.approx(start * (1.0 - 1.0 / math.e), rel=0.005)
    hot_pile.do("as owner fill 2 71 6 3 71 6 air")
    hot_pile.run(2)
    assert (hot_pile["reading@3,71,6"], hot_pile["pile.trip.first_out"]) == (0.0, "NONE")
    with pytest.raises(BadInput, match="no station has a sensor at 4 67 4"):
        hot_pile["reading@4,67,4"]


def test_a_lost_detector_can_be_given_up_at_power_but_no_channel(hot_pile):
    hot_pile.do("as owner setblock 3 71 6 in_core_detector")
    hot_pile.run()
    hot_pile.do("as owner break 3 71 6")
    hot_pile.run()
    assert "Replace it, or unlink its place" in warnings(hot_pile)
    hot_pile.do("as owner unlink 3 71 6")
    hot_pile.run()
    assert (warnings(hot_pile), hot_pile["pile.trip.state"]) == ("", "NORMAL")
    assert hot_pile.refused("as owner unlink pile/flux_sensor_1").reason == "NOT_SHUT_DOWN"


def test_a_tip_in_no_fuel_is_told_so(hot_pile):
    hot_pile.do("as owner setblock 3 71 6 in_core_detector[depth=9]", "as owner setblock 1 71 1 in_core_detector")
    hot_pile.run()
    assert "no fuel at its depth of 9" in warnings(hot_pile)
    assert "from 2 to 6" in warnings(hot_pile)
    assert "no fuel in line with it" in warnings(hot_pile)
    assert hot_pile["reading@3,71,6"] == hot_pile["reading@1,71,1"] == 0.0


def test_detectors_count_for_what_they_newly_watch(hot_pile):
    doubts, errors = [], []
    for place, depth in (("", 0), ("3 71 6", 3), ("3 72 6", 4), ("6 71 2", 6)):
        if place:
            hot_pile.do(f"as owner setblock {place} in_core_detector[depth={depth}]")
        hot_pile.run()
        doubts.append(shape_doubt(hot_pile.rows(Sensor)))
        errors.append(abs(hot_pile["pile.core.flux.tilt_x"] - hot_pile["pile.model.flux.tilt_x"]))
    assert doubts[0] > doubts[1] == doubts[2] > doubts[3] > 0.02
    assert 0.015 > errors[0] > errors[1] > errors[3] > 0.0


def test_a_detector_wins_back_some_of_the_calculated_margin(unit):
    unit.do("config sensor.noise_multiplier 0")
    unit.run(1)
    before = unit["unit.core.dnbr"]
    x, y, z = unit.view.markers()["unit/controller"]
    unit.do(f"as owner setblock {x} {y} {z + 1} in_core_detector")
    unit.run(1)
    assert 1.01 * before < unit["unit.core.dnbr"] < unit["unit.model.mdnbr"]


def test_the_plant_computer_shows_nothing_without_flux_sensors(hot_pile):
    assert hot_pile["pile.core.reactivity.xenon"] < 0.0
    hot_pile.do("as owner fill 0 67 3 0 67 5 air")
    hot_pile.run()
    assert hot_pile["pile.core.reactivity.xenon"] == hot_pile["pile.core.flux.axial_offset"] == 0.0
