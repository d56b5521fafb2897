import math

import numpy as np
import pytest
from scipy.integrate import quad, solve_ivp
from scipy.optimize import brentq

from components.boiling import Regime
from components.chf import ChfTable
from components.clock import AMBIENT_K, AMBIENT_PA, TICK_S
from components.fluid import NodeKind
from components.heat import Passage
from components.pins import PinDesign
from systems.burnup.build import follow_inventory
from systems.decay_heat.kernels import total_decay_heat
from systems.heat_structures.kernels import conduct_heat
from systems.heat_structures.pellets import fink_conductivity_w_m_k
from systems.heat_structures.pins import centre_k, level_pin, molten_share, pellet_state
from systems.physics.boiling.dry import minimum_film_k
from systems.physics.hot_channel import minimum_dnbr
from systems.physics.lattice import block_geometry
from tests.systems.heat_structures.rig import (
    CLUSTERS,
    FEED,
    INLET,
    OUTLET,
    WATER,
    Rig,
    enthalpy_at,
    enthalpy_of,
    pressurized_core,
    put_air,
    put_water,
)

CELSIUS = 273.15


def oxide_j_kg_k(temperature_k):
    """Fink's heat capacity, in the form per kilogram of ORNL/TM-2000/351."""
    einstein = 548.68 / temperature_k
    vibrations = 302.27 * einstein**2 * np.exp(einstein) / np.expm1(einstein) ** 2
    defects = 8.741e7 * 18531.7 * np.exp(-18531.7 / temperature_k) / temperature_k**2
    return vibrations + 2 * 8.463e-3 * temperature_k + defects


def heat_pins_to(rig, temperature_k):
    for piece in rig.slices:
        for pin in (piece.pins.average, piece.pins.hot):
            level_pin(rig.pools.one(PinDesign), pin, temperature_k)
    rig.rebuild()


def drain(rig):
    for node in rig.stack:
        put_air(node)


def dry_hot_pins(rig):
    return rig.slices["pins"]["hot"]["surface"]["dry"].astype(bool)


@pytest.mark.parametrize(("temperature_k", "conductivity"), [(600.0, 5.140), (2000.0, 2.061)])
def test_the_tables_follow_fink(temperature_k, conductivity):
    design = Rig({(0, 0, 0): WATER}).pools.one(PinDesign)
    found_k, slope, resistivity = pellet_state(design, quad(oxide_j_kg_k, AMBIENT_K, temperature_k)[0])
    assert found_k == pytest.approx(temperature_k, abs=0.5)
    assert 1.0 / slope == pytest.approx(oxide_j_kg_k(temperature_k), rel=0.015)
    assert 1.0 / resistivity == pytest.approx(conductivity, rel=0.002)


def test_conductivity_rises_again_when_hot_and_with_density():
    assert fink_conductivity_w_m_k(3000.0, 0.05) > 1.3 * fink_conductivity_w_m_k(2000.0, 0.05)
    assert fink_conductivity_w_m_k(600.0, 0.03) / 5.140 == pytest.approx(0.931 / 0.885, rel=1e-3)


@pytest.mark.parametrize("power_w", [3e8, 9e8])
def test_a_steady_pin_obeys_the_conductivity_integral(power_w):
    rig = pressurized_core(3e8, axial_peak=1.0)
    rig.set_power(power_w)
    rig.assemblies["crisis_factor"] = 0.1
    rig.run(90.0)
    pin = rig.slices[2].pins.average
    linear_w_m = pin.surface.flux_w_m2 * math.pi * 9.1e-3
    assert linear_w_m == pytest.approx(power_w / 30_000, rel=0.01)
    edge_k = pin.surface.temperature_k + linear_w_m / math.tau * (math.log(4.55 / 3.86) / 18 + 1 / (3.78e-3 * 5700))

    def inside_k(depth):
        def miss(end_k):
            return quad(fink_conductivity_w_m_k, edge_k, end_k, (0.05,))[0] - depth * linear_w_m / (4 * math.pi)

        return brentq(miss, edge_k, 3000.0)

    rise_k = inside_k(1.0) - edge_k
    assert centre_k(rig.pools.one(PinDesign), pin) == pytest.approx(inside_k(1.0), abs=0.015 * rise_k)
    assert rig.heat["fuel_temperature_k"][2] == pytest.approx(quad(inside_k, 0, 1)[0], abs=0.015 * rise_k)


def test_the_centre_lines_of_the_reference_core():
    mean = pressurized_core(axial_peak=1.0)
    centres_k = [centre_k(mean.pools.one(PinDesign), piece.pins.average) for piece in mean.slices]
    assert np.mean(centres_k) - CELSIUS == pytest.approx(616.0, abs=15.0)
    assert pressurized_core().core.heat.peak_fuel_temperature_k - CELSIUS == pytest.approx(993.0, abs=30.0)


def test_decay_heat_lies_where_the_fissions_were():
    rig = pressurized_core()
    shape = rig.slices["power_share"] * 5.0
    assert rig.heat["decay_share"] == pytest.approx(shape)
    rig.set_shape(np.ones(40))
    rig.set_power(0.0, equilibrium=False)
    rig.run(5.0)
    rig.rebuild()
    assert rig.heat["decay_share"] == pytest.approx(shape)
    rig.set_power(3e8)
    rig.run(100.0)
    assert rig.heat["decay_share"] - 1 / 8 == pytest.approx((shape - 1 / 8) / math.e, rel=0.01)


def test_a_pellet_cools_as_on_a_fine_mesh():
    rig = pressurized_core(axial_peak=1.0)
    rig.set_water(15.5e6, enthalpy_at(15.5e6, 500.0), 1778.0)
    rig.set_power(0.0)
    heat_pins_to(rig, 600.0)
    rig.run(3.0)
    film_m_k_w = 1.0 / (rig.pools[Passage][0].bath.forced_w_m2_k * math.pi * 9.1e-3)
    edges_m = np.linspace(0.0, 3.78e-3, 41)
    masses_kg_m, half_clad = 10400 * math.pi * np.diff(edges_m**2), math.log(4.55 / 3.86) / (2 * math.tau * 18)

    def rates(_, all_k):
        pellet_k, clad_k = all_k[:-1], all_k[-1]
        conductivities = np.array([fink_conductivity_w_m_k(each_k, 0.05) for each_k in pellet_k])
        inner_w_m = -math.tau * edges_m[1:-1] * conductivities[1:] * np.diff(pellet_k) / edges_m[1]
        gap_m_k_w = (0.5 * edges_m[1] / conductivities[-1] + 1 / 5700) / (math.tau * 3.78e-3) + half_clad
        flows_w_m = np.array(
            [0.0, *inner_w_m, (pellet_k[-1] - clad_k) / gap_m_k_w, (clad_k - 500) / (film_m_k_w + half_clad)]
        )
        clad_j_m_k = 6550 * math.pi * (4.55e-3**2 - 3.86e-3**2) * 318
        return -np.diff(flows_w_m) / np.array([*(masses_kg_m * oxide_j_kg_k(pellet_k)), clad_j_m_k])

    fine_k = solve_ivp(rates, (0.0, 3.0), np.full(41, 600.0), "BDF", rtol=1e-6).y[:-1, -1]
    assert 515.0 < np.average(fine_k, weights=masses_kg_m) < 540.0
    assert rig.heat["fuel_temperature_k"][0] == pytest.approx(np.average(fine_k, weights=masses_kg_m), abs=1.5)


def test_a_burst_heats_the_pellet_by_the_capacity_that_kinetics_is_told():
    rig = pressurized_core()
    before = rig.heat.copy()
    rig.set_power(3e9, equilibrium=False)
    rig.run(TICK_S, [conduct_heat])
    heating_j = (3e9 - 3e8) * TICK_S * rig.slices["power_share"] * rig.assemblies[0].decay.prompt_share
    rises_k = rig.heat["fuel_temperature_k"] - before["fuel_temperature_k"]
    assert rises_k == pytest.approx(heating_j / before["fuel_heat_capacity_j_k"], rel=0.04)
    assert before["fuel_heat_capacity_j_k"].sum() == pytest.approx(14_005 * oxide_j_kg_k(790.0), rel=0.01)


def test_melting_holds_the_temperature_until_the_latent_heat_is_in():
    rig = Rig({(0, 0, 0): WATER})
    drain(rig)
    heat_pins_to(rig, 3100.0)
    design, pin = rig.pools.one(PinDesign), rig.slices[0].pins.average
    design.gap_m_k_w, heating_w_kg = 1e9, 5e4
    rig.set_power(heating_w_kg * block_geometry(rig.library, WATER).fuel_kg)
    history = []
    for _ in range(160):
        rig.run(TICK_S, [conduct_heat])
        history.append((centre_k(design, pin), molten_share(design, pin)))
    centres_k, molten = np.array(history).T
    assert np.sum(centres_k == 3120.0) * TICK_S == pytest.approx(259e3 / heating_w_kg, abs=2 * TICK_S)
    assert (molten[0], molten[-1]) == (0.0, 1.0)
    assert (np.diff(molten) >= 0.0).all()
    assert np.diff(centres_k)[-1] / TICK_S == pytest.approx(heating_w_kg / 414, rel=1e-3)
    assert np.isfinite(rig.heat["fuel_heat_capacity_j_k"]).all()


def test_the_margin_of_the_reference_core():
    rig = pressurized_core()
    heat = rig.core.heat
    assert 3.3 < heat.mdnbr < 4.1

    def calculated(pressure_pa=15.5e6, flow_kg_s=1778.0, inlet_k=563.15, power_w=3e8):
        return minimum_dnbr(rig.pools.one(ChfTable), heat.hot_channel, pressure_pa, flow_kg_s, inlet_k, power_w)

    assert 0.96 * heat.mdnbr < calculated() < heat.mdnbr, "it takes each eighth's quality at the top, not the middle"
    assert max(calculated(flow_kg_s=1500.0), calculated(inlet_k=570.0), calculated(power_w=3.2e8)) < calculated()
    assert calculated(power_w=0.0) == calculated(power_w=1e3) == 99.0
    assert 0.0 <= calculated(flow_kg_s=0.0, pressure_pa=0.0) < 1.0


def test_the_margin_is_that_of_the_hottest_column_and_of_either_direction_of_flow():
    rig = pressurized_core()
    even = rig.core.heat.mdnbr
    rig.set_shape(rig.slices["power_share"] * np.repeat([0.95, 0.95, 0.95, 1.2, 0.95], 8))
    rig.settle()
    upward = rig.core.heat.mdnbr
    assert 0.7 * even < upward < even / 1.2
    assert rig.core.heat.hot_channel.shares.sum() == pytest.approx(1.43 * 1.2 / 5)
    rig.stack["enthalpy_j_kg"] = rig.nodes[INLET].enthalpy_j_kg
    rig.links["flow_kg_s"] *= -1.0
    rig.run(2 * TICK_S)
    assert rig.core.heat.mdnbr == pytest.approx(upward, rel=1e-3)


def test_crisis_factors_are_lognormal_and_follow_from_seed_and_id():
    blocks = {(x, 0, z): CLUSTERS for x in range(30) for z in range(30)}
    first, again, other = (np.log(Rig(blocks, seed=seed).assemblies["crisis_factor"]) for seed in (1, 1, 2))
    assert (first == again).all()
    assert abs(np.corrcoef(first, other)[0, 1]) < 0.1
    assert (first.mean(), first.std()) == pytest.approx((0.0, 0.08), abs=0.008)


@pytest.mark.parametrize("crisis_factor", [0.9, 1.15])
def test_the_crisis_comes_when_the_margin_falls_to_the_factor(crisis_factor):
    rig = pressurized_core(6e8)
    rig.assemblies["crisis_factor"] = 0.1
    rig.assemblies[3].crisis_factor = crisis_factor
    margins = []
    while not dry_hot_pins(rig).any():
        margins.append(rig.core.heat.mdnbr)
        rig.set_power(rig.core.kinetics.power_w * 1.002, equilibrium=False)
        rig.run(2 * TICK_S)
    assert margins[-1] == pytest.approx(crisis_factor, rel=0.01)
    assert set(rig.slices["assembly"][dry_hot_pins(rig)]) == {3}


def test_a_pin_stays_in_film_boiling_at_a_power_that_it_once_bore_wet():
    rig = pressurized_core()
    rig.assemblies["crisis_factor"] = 1.0
    wet_k = rig.core.heat.peak_clad_temperature_k
    rig.set_power(1.3e9, equilibrium=False)
    rig.run(8.0)
    rig.set_power(3e8, equilibrium=False)
    rig.run(120.0)
    assert dry_hot_pins(rig).any()
    assert rig.core.heat.peak_clad_temperature_k > wet_k + 200.0
    assert rig.core.heat.mdnbr == 1.0
    rig.set_power(0.0, equilibrium=False)
    rig.run(60.0)
    rig.set_power(3e8, equilibrium=False)
    rig.run(60.0)
    assert not dry_hot_pins(rig).any()
    assert rig.core.heat.peak_clad_temperature_k == pytest.approx(wet_k, abs=0.1)


def test_a_sudden_loss_of_pressure_is_no_crisis_by_itself():
    rig = pressurized_core()
    for node in rig.nodes[INLET:]:
        put_water(node, 12.5e6, node.enthalpy_j_kg)
    rig.run(2.0)
    assert not dry_hot_pins(rig).any()


def test_a_dry_core_heats_up_and_is_quenched_when_water_returns():
    rig = pressurized_core()
    rig.set_power(1.2e7)
    rig.set_water(3e5, enthalpy_of(3e5, 1.2))
    rig.run(400.0)
    surface = rig.slices[3].pins.average.surface
    assert (surface.regime, rig.core.heat.mdnbr) == (Regime.SINGLE_PHASE_VAPOUR, 0.0)
    assert surface.temperature_k > 1000.0

    rig.set_water(3e5, enthalpy_of(3e5, 0.0), 100.0)
    before_j, made_j, given_j, history = rig.stored_j, rig.ledger.heat_net_j, 0.0, []
    for _ in range(2400):
        given_j += rig.run(TICK_S)
        history.append((surface.regime, surface.temperature_k, surface.flux_w_m2))
    regimes, walls_k, fluxes_w_m2 = np.array(history).T
    changes = np.flatnonzero(np.diff(regimes))
    assert [*regimes[changes], regimes[-1]] == [Regime.FILM_BOILING, Regime.TRANSITION_BOILING, Regime.NUCLEATE_BOILING]
    bath = rig.pools[Passage][3].bath
    assert walls_k[changes[0]] == pytest.approx(minimum_film_k(bath), abs=1.0)
    assert 5.0 * fluxes_w_m2[changes[0]] < fluxes_w_m2.max() <= bath.critical_w_m2 / rig.assemblies[0].crisis_factor
    assert bath.saturation_k < walls_k.min() < bath.saturation_k + 10.0
    assert rig.stored_j + given_j == pytest.approx(before_j + rig.ledger.heat_net_j - made_j, rel=1e-12)


@pytest.mark.parametrize("pressure_pa", [2e3, 1e5, 7e6])
@pytest.mark.parametrize("quality", [0.3, 0.99, 1.1])
def test_an_emptying_node_is_never_heated_past_the_pins(pressure_pa, quality):
    rig = Rig({(0, 0, 0): WATER})
    heat_pins_to(rig, 1000.0)
    rig.set_water(pressure_pa, enthalpy_of(pressure_pa, quality))
    node = rig.stack[0]
    room_j = node.lower.water_kg * (enthalpy_at(pressure_pa, 1000.0) - 461.5 * 1000.0) - node.lower.energy_j
    rig.run(TICK_S)
    assert 0.0 < node.wall_heat_w * TICK_S < room_j


def test_direct_heat_goes_to_the_water_at_once_and_not_to_a_dry_node():
    for dry, share in ((False, 0.05 * 609 / (609 + 2801 + 716)), (True, 0.0)):
        rig = Rig({(0, 0, 0): WATER})
        if dry:
            drain(rig)
        rig.rebuild()
        rig.pools.one(PinDesign).gap_m_k_w = 1e9
        rig.set_power(1e6, equilibrium=False)
        given_j = rig.run(TICK_S)
        assert given_j / rig.ledger.heat_net_j == pytest.approx(share, rel=0.01, abs=1e-9)
        assert (rig.heat["moderator_energy_j"] == 0.0).all()


def test_graphite_passes_its_heat_to_the_channels():
    rig = Rig({(0, 0, 0): CLUSTERS})
    rig.set_water(7e6, enthalpy_at(7e6, 540.0), 100.0)
    rig.set_power(3.5e6)
    rig.settle()
    piece, block = rig.slices[0], block_geometry(rig.library, CLUSTERS)
    wall = piece.pins.channel_wall
    direct_w = 3.5e6 * rig.assemblies[0].decay.prompt_share * piece.heat.direct_share
    assert wall.flux_w_m2 * block.channel_wall_m2 == pytest.approx(direct_w)
    cell_m = 0.28 / math.sqrt(math.pi)

    def graphite_m2_k_w(radius_m):
        return quad(
            lambda inner_m: 0.04 / inner_m * (cell_m**2 - inner_m**2) / (cell_m**2 - 0.044**2), 0.044, radius_m
        )[0]

    mean_m2_k_w = quad(lambda radius_m: graphite_m2_k_w(radius_m) * 2 * radius_m, 0.044, cell_m)[0] / 100
    resistance_m2_k_w = mean_m2_k_w / (cell_m**2 - 0.044**2) + 40 / 44 / 300 + 0.04 * math.log(1.1) / 19
    assert piece.heat.moderator_temperature_k - wall.temperature_k == pytest.approx(wall.flux_w_m2 * resistance_m2_k_w)


def test_dry_clusters_radiate_to_the_graphite():
    rig = Rig({(0, 0, 0): CLUSTERS})
    drain(rig)
    heat_pins_to(rig, 1200.0)
    rig.run(TICK_S)
    black_w = 5.67e-8 * 1200.0**4 * block_geometry(rig.library, CLUSTERS).channel_wall_m2
    assert rig.heat["moderator_energy_j"][0] / TICK_S == pytest.approx(black_w / (1 / 0.8 + 1 / 0.85 - 1), rel=0.01)


def test_only_the_pins_above_the_level_of_a_pot_overheat():
    rig = Rig({(0, 0, 0): WATER}, pot=True)
    pot = rig.stack[0]
    put_water(pot, AMBIENT_PA, enthalpy_of(AMBIENT_PA, 0.0), volume_m3=0.5 * pot.volume_m3)
    pot.level = pot.void = 0.5
    rig.set_power(2e6)
    rig.run(100.0)
    assert (rig.heat["fuel_temperature_k"][:4] < 400.0).all()
    assert (rig.heat["fuel_temperature_k"][4:] > 450.0).all()


def test_spare_capacity_counts_the_water_that_can_reach_the_fuel():
    rig = Rig({(0, 0, 0): WATER})

    def spare_j():
        rig.run(1.0)
        return rig.core.heat.spare_capacity_j

    boiling_j_m3 = 998.2 * (2675.5e3 - 83.9e3)
    with_both = spare_j()
    rig.nodes[OUTLET].kind, rig.nodes[OUTLET].volume_m3 = NodeKind.VESSEL, 11.0
    put_water(rig.nodes[OUTLET], AMBIENT_PA, enthalpy_at(AMBIENT_PA, AMBIENT_K))
    assert spare_j() - with_both == pytest.approx(10.0 * boiling_j_m3, rel=1e-3)
    rig.links[-1].opening = 0.0
    assert with_both - spare_j() == pytest.approx(boiling_j_m3, rel=1e-3)
    in_core_j = spare_j()
    rig.links[FEED].opening = 0.0
    assert spare_j() == pytest.approx(in_core_j)
    drain(rig)
    assert in_core_j - spare_j() == pytest.approx(0.6098 * boiling_j_m3, rel=1e-3)
    assert spare_j() == pytest.approx(2801 * quad(oxide_j_kg_k, AMBIENT_K, 673.15)[0] + 716 * 380 * 310, rel=0.01)


def test_a_rebuild_changes_nothing_in_running_pins():
    rig, twin = pressurized_core(), pressurized_core()
    for each in (rig, twin):
        each.set_power(1.5e9, equilibrium=False)
        each.run(5.0)
    rig.rebuild()
    follow_inventory(twin.pools)  # A rebuild also brings the yields of decay heat up to date.
    twin.pools.call(total_decay_heat)
    for each in (rig, twin):
        each.run(1.0)
    assert rig.slices["pins"].tobytes() == twin.slices["pins"].tobytes()


@pytest.mark.parametrize("poison", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("field", ["pressure_pa", "temperature_k", "enthalpy_j_kg", "void", "rings"])
def test_a_number_that_is_not_finite_stays_in_its_own_node(poison, field):
    rig, twin = pressurized_core(), pressurized_core()
    if field == "rings":
        rig.slices[7].pins.average.rings_j_kg[1] = poison
    else:
        rig.stack[field][7] = poison
    with np.errstate(invalid="ignore"):
        rig.run(0.2)
    twin.run(0.2)
    assert (rig.stack["wall_heat_w"][:7] == twin.stack["wall_heat_w"][:7]).all()
