import math

import pytest

from blocks.catalogue import load_catalogue
from components.rods import Rod
from systems.rods.kernels import release_rod
from world.rows import new_rows

WATER_AT_305_C_KG_M3 = 716.0


def fall(stroke_m, fluid_kg_m3):
    """Return the insertion and speed after each tick from the trip."""
    rod = new_rows(Rod, 1)[0]
    for name, value in load_catalogue().types["control_rod_channel"].figures.items():
        rod[name] = value
    rod.stroke_m, history = stroke_m, [(0.0, 0.0)]
    while rod.insertion < 1.0:
        release_rod(rod, fluid_kg_m3)
        history.append((rod.insertion, rod.fall_speed_m_s))
    return history


def test_a_rod_falls_through_hot_water_as_the_closed_form_says():
    history = fall(1.0, WATER_AT_305_C_KG_M3)
    terminal_m_s, pull_m_s2 = 1.56, 0.93 * 9.80665
    for ticks in range(1, 14):
        depth_m = terminal_m_s**2 / pull_m_s2 * math.log(math.cosh(pull_m_s2 * 0.05 * ticks / terminal_m_s))
        assert history[3 + ticks][0] == pytest.approx(depth_m, abs=0.002)
    assert history[3][0] == 0.0
    assert (history[3 + 6][0], history[3 + 12][0]) == pytest.approx((0.291, 0.751), abs=0.01)
    assert max(speed for _, speed in history) == pytest.approx(terminal_m_s, abs=0.01)
    assert 0.05 * (len(history) - 4) == pytest.approx(0.944, abs=0.05)


def test_in_air_it_is_almost_free_fall():
    assert 0.05 * (len(fall(5.0, 1.2)) - 4) == pytest.approx(math.sqrt(2 * 5.0 / (0.98 * 9.80665)), abs=0.05)


@pytest.mark.parametrize("steam_kg_m3", [0.6, 36.5])
def test_in_steam_it_falls_faster_as_the_closed_form_says_and_hits_the_bottom(steam_kg_m3):
    history, pull_m_s2 = fall(1.0, steam_kg_m3), 9.80665 * (0.98 - steam_kg_m3 * 0.0056 / 80)
    terminal_m_s = math.sqrt(2 * 80 * pull_m_s2 / (steam_kg_m3 * 0.838))
    for ticks in range(1, 9):
        depth_m = terminal_m_s**2 / pull_m_s2 * math.log(math.cosh(pull_m_s2 * 0.05 * ticks / terminal_m_s))
        assert history[3 + ticks][0] == pytest.approx(depth_m, abs=0.002)
    in_water = fall(1.0, WATER_AT_305_C_KG_M3)
    assert len(history) - 4 < 0.6 * (len(in_water) - 4)
    assert history[-2][1] > 3.0 > 0.4 > in_water[-2][1]


def test_a_bank_moves_at_its_motor_speed_and_stops_at_its_target(pile):
    pile.do("as owner rods pile 0.9 bank=2")
    pile.run(10)
    assert [bank.insertion for bank in pile.view.banks("pile")] == pytest.approx([1.0, 1.0 - 10 * 0.02 / 5])
    pile.run(20)
    assert pile.view.banks("pile")[1].insertion == 0.9


@pytest.mark.parametrize("loss", ["break pile/rod_shaft", "set pile/motor running false", "inject failure pile/motor"])
def test_rods_fall_without_their_drive_even_with_no_trip(hot_pile, loss):
    hot_pile.do("config protection.disabled LOSS_OF_DRIVE_POWER", loss)
    hot_pile.run(2)
    assert (hot_pile["pile.model.rods"], hot_pile["pile.trip.state"]) == (1.0, "NORMAL")


def test_a_failed_rod_sticks_through_a_scram(hot_pile):
    before = hot_pile["pile.model.rods"]
    hot_pile.do("inject failure pile/rod_channel", "scram pile")
    hot_pile.run(3)
    assert [bank.insertion for bank in hot_pile.view.banks("pile")] == pytest.approx([1.0, before])


def test_every_absorber_holds_the_core_down(pile):
    k_eff = {}
    for material in load_catalogue().library.absorbers:
        pile.do(f"fill 3 70 3 5 70 5 control_rod_channel[material={material}]")
        pile.run()
        k_eff[material] = pile["pile.model.k_eff"]
    assert len(set(k_eff.values())) == 5
    assert max(k_eff.values()) < 0.99
    # Cadmium is black only to thermal neutrons.
    assert max(k_eff["b4c"], k_eff["hafnium"], k_eff["ag_in_cd"]) < k_eff["cadmium"]
