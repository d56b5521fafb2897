import numpy as np
import pytest

from components.clock import AMBIENT_K, TICK_S
from systems.structure.steady.solids import make_cold, settle_solids
from tests.systems.heat_structures.rig import (
    AIR,
    CLUSTERS,
    SLUGS,
    WATER,
    Rig,
    enthalpy_at,
    pile,
    pressurized_core,
    put_air,
)


def powered(rig, power_w):
    rig.set_power(power_w)
    return rig


def channels(also=()):
    rig = Rig({(x, y, 0): CLUSTERS for x in range(2) for y in range(3)} | dict.fromkeys(also, SLUGS), 2.0)
    rig.set_shape(np.where(rig.coolant["node"] == AIR, 0.01, 1.0 + np.arange(len(rig.slices)) % 3))
    rig.set_water(7e6, enthalpy_at(7e6, 543.0), 120.0)
    rig.set_power(2e7)
    rig.settle()
    return rig


@pytest.mark.parametrize(
    "make",
    [
        lambda: powered(pile(20.0), 2e6),
        lambda: powered(pile(20.0), 200.0),
        lambda: powered(pile(2.0), 2e6),
        lambda: powered(pile(0.0), 1e4),
        lambda: powered(pile(0.0), 1e-3),
        pressurized_core,
        lambda: pressurized_core(0.0),
        lambda: powered(Rig({(0, 0, 0): WATER}, pot=True), 1e7),
        channels,
        lambda: channels([(2, 0, 0), (2, 1, 0)]),
    ],
)
def test_ticks_leave_settled_solids_alone(make):
    rig = make()
    power_w = rig.core.kinetics.power_w
    assert settle_solids(rig.pools)
    assert rig.ledger.heat_net_j == rig.ledger.heat_gross_j == 0.0
    before, wall_heats_w = rig.heat.copy(), rig.nodes["wall_heat_w"].copy()
    assert wall_heats_w.sum() == pytest.approx(power_w, rel=1e-8, abs=1e-3)
    rig.run(20.0)
    for field in ("fuel_temperature_k", "moderator_temperature_k"):
        assert rig.heat[field] == pytest.approx(before[field], abs=1e-7)
    assert rig.nodes["wall_heat_w"] == pytest.approx(wall_heats_w, rel=1e-8, abs=1e-3)
    assert rig.core.heat.balanced_power_w == pytest.approx(power_w, rel=1e-8, abs=1e-3)


def test_the_pile_at_two_megawatts():
    rig = pile()
    excess = rig.slices["power_share"] * 125 - 1.0
    rig.set_shape(1.0 + 0.75 * excess / excess.max())
    assert settle_solids(powered(rig, 2e6).pools)
    # The band is for shapes that peak at 1.5 to 2.
    assert 217.0 < rig.core.heat.peak_clad_temperature_k - 273.15 < 263.0


def test_fuel_in_film_boiling_settles_wet_if_it_can():
    rig = pressurized_core()
    wet_k = rig.core.heat.peak_fuel_temperature_k
    rig.set_power(1.5e9)
    rig.run(6.0)
    assert rig.slices["pins"]["hot"]["surface"]["dry"].any()
    assert settle_solids(powered(rig, 300e6).pools)
    assert rig.core.heat.peak_fuel_temperature_k == pytest.approx(wet_k)


def drained():
    rig = Rig({(0, 0, 0): WATER})
    for node in rig.stack:
        put_air(node)
    return rig


@pytest.mark.parametrize("make", [lambda: pile(0.0), drained, lambda: Rig({(0, 0, 0): WATER, (0, 1, 0): SLUGS})])
def test_without_enough_cooling_there_is_no_steady_state_and_nothing_changes(make):
    rig = powered(make(), 4e7)
    rig.run(TICK_S)
    before = rig.pools.encode()
    assert not settle_solids(rig.pools)
    assert rig.pools.encode() == before


@pytest.mark.parametrize("cool", [make_cold, settle_solids])
@pytest.mark.parametrize("make", [lambda: pile(0.0), lambda: Rig({(0, 0, 0): WATER, (0, 1, 0): CLUSTERS})])
def test_a_core_without_power_goes_cold(cool, make):
    rig = powered(make(), 2e6)
    rig.run(30.0)
    rig.set_power(0.0)
    cool(rig.pools)
    rig.run(TICK_S)
    all_k = [*rig.heat["moderator_temperature_k"], *rig.coolant["temperature_k"], rig.core.heat.peak_fuel_temperature_k]
    assert np.array(all_k) == pytest.approx(AMBIENT_K, abs=1e-6)
    assert rig.stored_j == pytest.approx(0.0, abs=10.0)
