import numpy as np
import pytest

from components.core import Core
from components.flux import FAST_YIELD, THERMAL_YIELD, FluxNode
from components.fuel import FuelSlice
from components.kinetics import FISSION_ENERGY_J
from render.overlays.overlay import MOST_DOTS
from tests.render.sites import PILE, PLANT, look, site
from world.space import positions_in

SITES = pytest.mark.parametrize(("lines", "name"), [(PILE, "pile"), (PLANT, "unit")], ids=["pile", "pr300"])
SECOND_PILE = "as owner paste t0_pile 490 64 490 name=cold"


def painted(game, overlay, name):
    reading = look(game, overlay).lens.reading
    return np.array([reading.at(cell) for cell in positions_in(game.box.view.neutron_field(name).cells)])


@SITES
def test_flux_has_the_mean_of_its_tag_and_times_the_cross_sections_gives_the_power(lines, name):
    with site(*lines) as game:
        box = game.box
        box.run(seconds=1)
        assert 1e4 * painted(game, "flux", name).mean() == pytest.approx(box[f"{name}.model.flux.thermal"])
        field, live = box.view.neutron_field(name), box._simulation.world.plants.live
        yields = live[FluxNode]["constants"]
        born = field.fast_per_cm2_s * yields[:, FAST_YIELD] + field.thermal_per_cm2_s * yields[:, THERMAL_YIELD]
        powers_w = 1e6 * field.block_means(born) / live.one(Core).flux.neutrons_per_fission * FISSION_ENERGY_J
        assert powers_w == pytest.approx([box.view.readings_at(cell)[0].value for cell in positions_in(field.cells)])
        assert powers_w.sum() == pytest.approx(box[f"{name}.model.fission"] * box.view.stations()[0].rated_power_w)


@SITES
def test_xenon_adds_up_to_its_worth_in_the_budget(lines, name):
    with site(*lines) as game:
        field = game.box.view.neutron_field(name)
        assert field.xenon_pcm.sum() == pytest.approx(game.box[f"{name}.model.reactivity.xenon"])
        atoms = game.box._simulation.world.plants.live[FuelSlice]["poisons"]["xenon"].sum()
        assert 1e6 * painted(game, "xenon", name).sum() == pytest.approx(atoms)


def test_the_shape_shows_at_any_power_and_fresh_fuel_has_no_xenon():
    with site(PILE[0]) as game:
        game.box.run(seconds=1)
        assert "no xenon" in look(game, "xenon").lens.reading.remarks[0]
        for _ in ("cold", "at power"):
            flux = painted(game, "flux", "pile")
            assert 0.75 < flux.max() / max(game.lens.reading.scale.stops) <= 1
            assert flux.min() < 0.5 * flux.max()
            game.box.do(PILE[1])


def test_of_two_cores_each_is_set_against_its_own_peak():
    with site(SECOND_PILE, *PLANT) as game:
        game.box.run(seconds=1)
        assert painted(game, "flux", "cold").max() == 1
        assert [dots.values.max() for dots in game.lens.reading.dots] == [1, 1]
        field = game.box.view.neutron_field("unit")
        assert (np.floor(field.centres) == field.cells[field.blocks]).all()
        assert 1e4 * field.thermal_per_cm2_s.mean() == pytest.approx(game.box["unit.model.flux.thermal"])


def test_a_frozen_core_is_shown_as_it_stopped():
    with site(PILE[0], "as owner tp 0 64 0") as game:
        game.box.run(seconds=120)
        game.actor.become("admin")
        game.actor.stand_at((508, 66, 508))
        assert 1e4 * painted(game, "flux", "pile").mean() == pytest.approx(game.box["pile.model.flux.thermal"])
        assert game.lens.reading.remarks[0].startswith("pile (frozen)")


def test_a_slice_can_be_aimed_at_through_the_walls():
    with site(*PLANT) as game:
        lens, field = look(game, "flux").lens, game.box.view.neutron_field("unit")
        peak = field.thermal_per_cm2_s.argmax()
        game.actor.camera.look_at(tuple(field.centres[peak]))
        detail = lens.detail(None)
        assert detail.heading.endswith(f"slice {peak % 8 + 1} of 8")
        assert dict(detail.rows)["Thermal flux"].partition(" ")[0] in lens.reading.remarks[0]


def test_the_charts_have_north_and_the_top_uppermost_and_east_at_the_right():
    with site(*PILE) as game:
        cells = game.box.view.neutron_field("pile").cells
        (_, _, north), (east, top, _) = cells.min(axis=0), cells.max(axis=0)
        game.box.do(f"fill {east} {top - 4} {north} {east} {top} {north} graphite")
        game.box.do(f"fill {east - 4} {top} {north} {east - 4} {top} {north + 4} graphite")
        game.box.run(seconds=1)
        flux = painted(game, "flux", "pile")
        above, side = (chart.values for chart in game.lens.reading.charts)
        assert (np.argwhere(np.isnan(above)).tolist(), np.argwhere(np.isnan(side)).tolist()) == ([[0, 4]], [[0, 0]])
        column = (game.box.view.neutron_field("pile").cells[:, ::2] == (east - 1, north + 2)).all(axis=1)
        assert above[2, 3] == pytest.approx(flux[column].mean())


def test_many_dots_are_thinned_but_each_peak_stays_and_each_dot_is_described_as_itself():
    piles = [f"as owner paste t0_pile {x} 64 490 name=pile{x}" for x in (470, 490, 530)]
    with site(*piles) as game:
        game.box.run(seconds=1)
        sets = look(game, "flux").lens.reading.dots
        assert [len(dots.values) for dots in sets] == [125, 125, MOST_DOTS - 250]
        for dots in sets:
            assert dots.values[-1] == 1
            assert [dots.describe(dot).extent.low for dot in range(len(dots.values))] == positions_in(
                dots.places.astype(int)
            )
