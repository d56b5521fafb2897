"""The channel reactor under its regulators, and under the bundled script."""

import pytest

from scrambox import Sandbox

ZONES = ("centre", "east", "south", "west", "north", "south_east", "south_west", "north_west", "north_east")


def test_it_is_commissioned_in_every_state_and_holds_a_low_level(channel):
    assert channel.rules() == []
    for state in ("standby", "cold"):
        channel.do(f"commission unit {state}")
        assert (channel["unit.model.k_eff"] < 0.99, channel["unit.regulator"]) == (True, 0)
    channel.do("commission unit power level=0.3")
    channel.run(60)
    assert channel["unit.model.fission"] == pytest.approx(0.3, rel=0.015)


def test_the_regulators_keep_their_zones_even_and_the_calculated_dnbr_steady(channel):
    channel.do("rods unit 0.58 bank=10")
    for _ in range(20):
        channel.run(5)
        assert channel["unit.model.flux.radial_tilt"] < 0.04
        assert channel["unit.core.dnbr"] > 1.8
    powers = [sum(channel[f"reading@unit/{zone}_{half}"] for half in ("upper", "lower")) for zone in ZONES]
    assert max(powers) / min(powers) < 1.03


@pytest.mark.parametrize(("script", "first_out"), [(False, "LOW_DNBR"), (True, "NONE")])
def test_with_no_zones_the_power_tilts_to_a_trip_unless_the_script_holds_it(script, first_out):
    lines = ["paste t1_channel 0 64 0 name=unit", "commission unit power"]
    lines += [f"unlink unit/{zone}_regulator unit/{zone}_{half}" for zone in ZONES for half in ("upper", "lower")]
    if script:
        lines += ["card issue unit ada", "card insert unit unit/computer", "mode unit/controller REMOTE"]
        lines += ["script load unit/computer tilt_damper"]
    with Sandbox.new(0) as box:
        box.do("join ada")
        for line in lines:
            box.do(f"as ada {line}")
        box.run(100)
        assert box["unit.trip.first_out"] == first_out
