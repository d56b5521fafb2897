import math

import numpy as np
import pytest

from components.boiling import Regime
from components.clock import AMBIENT_K, TICK_S
from components.fluid import FlowLink, FluidNode, NodeKind
from components.plant import Plant
from components.tubes import TubeWall
from systems.heat_structures.kernels import conduct_heat
from systems.heat_structures.reserve import boilers_reserve_j
from systems.physics.fluids import fill_water, saturation
from systems.structure.steady.solids import make_cold, settle_solids
from tests.systems.heat_structures.rig import enthalpy_at, enthalpy_of, put_water
from world.pools import PackedPools, Pools
from world.rows import new_rows


class Boiler:
    """Tubes from 1 to 3 m up a vessel of 10 m that holds saturated water and steam, with 889 kg/s inside them."""

    def __init__(self, level=0.7, inside_k=578.0, pressure_pa=6.4e6):
        pools = self.pools = Pools()
        pools[Plant], pools[FlowLink] = new_rows(Plant, 1), new_rows(FlowLink, 1)
        pools.allot(FluidNode, 2, pools.one(Plant).network.nodes)
        pools.allot(TubeWall, 1, pools.one(Plant).tube_walls)
        self.wall, (self.inside, self.vessel) = pools.one(TubeWall), pools[FluidNode]
        wall, vessel = self.wall, self.vessel
        wall.inside, wall.outside, wall.through, wall.bottom_m, wall.top_m = 0, 1, 0, 1.0, 3.0
        wall.surface_m2, wall.flow_area_m2, wall.diameter_m = 256.0, 0.4, 0.0125
        wall.wall_m2_k_w, wall.heat_capacity_j_k = 7e-5, 5200.0 * 256.0
        pools.one(FlowLink).flow_kg_s = 889.0
        self.inside.volume_m3, self.inside.height_m = 0.8, 2.0
        put_water(self.inside, 15.5e6, enthalpy_at(15.5e6, inside_k))
        vessel.kind, vessel.volume_m3, vessel.height_m, vessel.split = NodeKind.VESSEL, 40.0, 10.0, True
        put_water(vessel, pressure_pa, enthalpy_of(pressure_pa, 0.0), volume_m3=40.0 * level)
        edge = saturation(0, pressure_pa)
        fill_water(vessel.upper, 0, 40.0 * (1.0 - level), pressure_pa, edge.steam_energy_j_kg, 0.0)
        vessel.level, vessel.pool_m3, vessel.dome_temperature_k = level, 40.0 * level, edge.temperature_k

    def run(self, seconds):
        given_j = 0.0
        for _ in range(round(seconds / TICK_S)):
            self.pools.call(conduct_heat)
            given_j += self.pools[FluidNode]["wall_heat_w"].sum() * TICK_S
        return given_j

    def settled_w(self):
        assert settle_solids(self.pools)
        return self.wall.heat_w


def test_a_boiler_passes_what_its_three_resistances_allow():
    boiler = Boiler()
    flux_w_m2 = boiler.settled_w() / 256.0
    # Water at 305 °C, from the IAPWS tables.
    viscosity, conductivity, heat_capacity = 8.4e-5, 0.545, 5900.0
    reynolds, prandtl = 889.0 / 0.4 * 0.0125 / viscosity, viscosity * heat_capacity / conductivity
    inside = 0.023 * reynolds**0.8 * prandtl**0.4 * conductivity / 0.0125
    reduced = 6.4 / 22.064
    cooper = 55.0 * reduced**0.12 * (-math.log10(reduced)) ** -0.55 * 18.015**-0.5 * flux_w_m2**0.67
    assert flux_w_m2 * (1 / inside + 7e-5 + 1 / cooper) == pytest.approx(578.0 - 552.98, rel=0.02)
    assert (boiler.wall.immersed_inner.regime, boiler.wall.immersed_outer.regime) == (0, Regime.NUCLEATE_BOILING)


@pytest.mark.parametrize("level", [0.05, 0.2, 0.7])
@pytest.mark.parametrize(("inside_k", "pressure_pa"), [(578.0, 6.4e6), (400.0, 6.4e6), (600.0, 1e5)])
def test_ticks_lead_to_the_settled_state_and_the_joules_add_up(level, inside_k, pressure_pa):
    ticked, settled = Boiler(level, inside_k, pressure_pa), Boiler(level, inside_k, pressure_pa)
    make_cold(ticked.pools)
    assert ticked.run(20.0) == pytest.approx(-ticked.wall.energy_j, rel=1e-11)
    assert ticked.wall.heat_w == pytest.approx(settled.settled_w(), rel=1e-6)
    assert ticked.wall.energy_j == pytest.approx(settled.wall.energy_j, rel=1e-6)
    assert settled.inside.wall_heat_w == pytest.approx(-settled.vessel.wall_heat_w, rel=1e-6)


def test_only_the_tubes_under_water_boil_it():
    full_w, half, dry = Boiler(0.7).settled_w(), Boiler(0.2), Boiler(0.05)
    assert 0.0 < dry.settled_w() < 0.05 * full_w
    assert half.settled_w() == pytest.approx(0.5 * (full_w + dry.wall.heat_w), rel=1e-6)
    assert half.vessel.dome_heat_w == pytest.approx(0.5 * dry.wall.heat_w, rel=1e-6)


def test_cold_tubes_above_the_level_condense_the_dome_and_leave_the_pool_alone():
    boiler = Boiler(0.05, inside_k=500.0)
    assert boiler.settled_w() < -256.0 * 2000.0 * 53.0
    assert boiler.vessel.dome_heat_w == boiler.vessel.wall_heat_w
    assert boiler.wall.exposed_outer.regime == Regime.CONDENSATION


def test_a_moving_level_makes_no_heat_and_no_temperature_outside_the_fluids():
    boiler = Boiler()
    boiler.settled_w()
    wall, before_j, given_j = boiler.wall, boiler.wall.energy_j, 0.0
    for level in 0.2 + 0.15 * np.sin(np.arange(400) / 20.0):
        boiler.vessel.level = level
        given_j += boiler.run(TICK_S)
        assert 552.9 < AMBIENT_K + wall.energy_j / wall.heat_capacity_j_k < 578.01
    assert wall.energy_j + given_j == pytest.approx(before_j, rel=1e-12)


def test_walls_in_different_vessels_do_not_feel_one_another():
    boilers = [Boiler(pressure_pa=pressure_pa) for pressure_pa in (6.4e6, 4e6, 6.4e6)]
    alone_w = [boiler.settled_w() for boiler in boilers]
    both = PackedPools([boiler.pools for boiler in boilers])
    both.call(conduct_heat)
    assert both[TubeWall]["heat_w"] == pytest.approx(alone_w, rel=1e-9)


def test_a_boiler_above_a_core_holds_the_latent_heat_of_the_water_over_its_tubes():
    boiler = Boiler()

    def reserve_j(floor_m, walls=1):
        return boilers_reserve_j(np.tile(boiler.pools[TubeWall], walls), boiler.pools[FluidNode], floor_m)

    assert reserve_j(0.0) == 0
    boiler.inside.drains_to_core = True
    # 24 m³ at 6.4 MPa, from the steam tables, leaving as steam at the room's pressure.
    assert reserve_j(0.0) == reserve_j(0.0, walls=2) == pytest.approx(24 * 750.5 * (2675.5e3 - 1227.3e3), rel=3e-3)
    assert reserve_j(1.5) == 0
