import pytest

from blocks.catalogue import load_catalogue
from components.rods import Rod

SMALL = ("fill 1 64 0 3 66 2 fuel_channel", "setblock 0 64 0 reactor_controller")


def test_every_fault_is_listed_at_once_with_place_rule_and_remedy(yard):
    yard.do("fill 0 64 0 2 64 0 graphite", "setblock 3 64 0 shaft", "setblock 4 64 0 reactor_controller")
    assert "touches no core" in yard.refused("assemble 4 64 0 name=s").message
    yard.do(*(line.replace("0 64 0", "-1 64 0") for line in SMALL), "setblock 0 64 0 graphite", "break 4 64 0")
    yard.do("setblock 0 65 0 control_rod_channel", "setblock -1 65 0 flux_sensor", "setblock -2 64 0 flux_sensor")
    yard.do("setblock 2 63 1 fan", "setblock 0 63 0 control_rod_channel", "setblock 4 66 0 reactor_controller")
    lines = yard.do("assemble -1 64 0 name=s").splitlines()[1:]
    for place, words in [
        ("0 65 0", "no drive"),
        ("0 63 0", "enters no fuel"),
        ("-2 64 0", "does not touch the core"),
        ("2 63 1", "no air"),
        ("4 66 0", "a spare"),
        ("-1 64 0", "no trip is automatic"),
    ]:
        assert sum(f"at {place}: " in line and words in line and line.count(". ") == 1 for line in lines) == 1
    assert len(lines) == 6
    assert yard["s.formed"]


def test_a_core_needs_fuel(yard):
    yard.do("fill 1 64 0 3 66 2 graphite", SMALL[1])
    refusal = yard.refused("assemble 0 64 0 name=s")
    assert (refusal.reason, "no fuel" in refusal.message) == ("ASSEMBLY_FAILED", True)


def test_a_bare_core_forms_with_estimates_and_has_no_instrument_tags(yard):
    yard.do(*SMALL, "setblock 3 66 2 fuel_channel[lattice=t1_cluster]", "assemble 0 64 0 name=s")
    assert (yard["s.tier"], yard["s.rated_power"]) == (1, 26 * 16e3 + 3.5e6)
    assert not [name for name in yard.simulation.tag_names() if ".core." in name]
    assert [trip.reason for trip in yard.view.trips("s") if trip.status == "armed"] == ["MANUAL"]


def test_a_core_that_outgrows_its_limit_keeps_running_as_it_was(hot_pile):
    hot_pile.do("config nuclide.k_burn 0")
    mass_kg = hot_pile["pile.model.heavy_metal"]
    hot_pile.do("as owner fill 8 66 6 50 66 6 fuel_channel")
    hot_pile.run(5)
    assert (hot_pile["pile.formed"], hot_pile["pile.model.heavy_metal"]) == (False, mass_kg)
    assert "spans at most 32" in hot_pile.rules()[0]
    assert hot_pile["pile.model.fission"] == pytest.approx(1.0, abs=1e-4)
    hot_pile.do("as owner fill 30 66 6 50 66 6 air")
    hot_pile.run()
    assert hot_pile["pile.formed"]


def test_a_core_never_takes_in_another_station_or_claimed_land(yard):
    yard.do("fill 14 64 0 17 64 0 fuel_channel", "setblock 13 64 0 reactor_controller", "as stranger claim 1 0")
    assert "2 fuel blocks" in yard.do("as owner assemble 13 64 0 name=north")
    yard.do("setblock 18 64 0 reactor_controller")
    assert "part of north" in yard.do("assemble 18 64 0 name=other")
    assert yard["other.model.heavy_metal"] == yard["north.model.heavy_metal"]


def test_a_rod_beside_fuel_shares_its_fingers_among_the_blocks_that_it_touches(yard):
    yard.do(*SMALL, "assemble 0 64 0 name=s", "fill 2 64 1 2 66 1 graphite")
    yard.run()
    unrodded = yard["s.model.k_eff"]
    yard.do("fill 2 64 1 2 66 1 control_rod_channel")
    yard.run()
    (rod,) = yard.rows(Rod)
    assert (rod.stroke_m, rod.insertion) == (3.0, 1.0)
    assert 0.9 * unrodded < yard["s.model.k_eff"] < unrodded - 0.002


def test_a_wire_brings_in_a_distant_cabinet(yard):
    yard.do(*SMALL, "assemble 0 64 0 name=s", "setblock 30 64 0 protection_cabinet", "link 30 64 0 s/controller")
    yard.run()
    assert yard["s.trip.status.CABINET_FAILURE"] == "armed"
    yard.do("unlink 30 64 0 s/controller")
    yard.run()
    assert yard["s.trip.first_out"] == "CABINET_FAILURE"


def test_a_team_has_a_limit_of_stations(pile):
    pile.do("config limits.max_stations_per_team 1")
    assert pile.refused("as mate paste t0_pile 30 64 0 name=second").reason == "STATION_LIMIT"


def extremes():
    """Yield every block of a core with its numbers all at their least, and all at their most."""
    catalogue = load_catalogue()
    for name, block in catalogue.types.items():
        for end in (0, 1) if block.part else ():
            if values := [f"{key}={each.range[end]}" for key, each in block.properties.items() if each.range]:
                yield f"{name}[{','.join(values)}]"


@pytest.mark.parametrize("block", list(extremes()))
def test_no_value_that_a_block_accepts_can_stop_the_tick(yard, block):
    yard.do(*SMALL, "assemble 0 64 0 name=s", f"setblock 2 67 1 {block}")
    yard.run(1)
    assert yard["world.tick"] == 20
    assert yard["s.fault"] == "NONE"
    assert any("has room for only 15" in rule for rule in yard.rules()) == ("fingers=2000" in block)


@pytest.mark.parametrize(("key", "limit"), [("max_sensors_per_station", 43), ("max_fluid_nodes_per_station", 100)])
def test_a_station_over_a_limit_does_not_form(yard, key, limit):
    yard.do(f"config limits.{key} {limit}")
    refusal = yard.refused("as owner paste pr300 0 64 0 name=unit")
    assert refusal.reason == "ASSEMBLY_FAILED"
    assert str(limit) in str(refusal)
