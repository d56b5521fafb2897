import math

import numpy as np
import pytest

from components.clock import TICK_S
from render.effects import sightings
from render.effects.sprites import MOST_FILL, MOST_SPRITES, arrange, sprites
from render.scene.camera import Camera
from tests.render.sites import PILE, PLANT, look, site


def seen(game):
    return look(game).scenery.sightings.sprites(game.box.tick * TICK_S)


def test_a_healthy_plant_shows_nothing():
    with site(*PLANT) as game:
        game.box.run(seconds=2)
        assert (len(seen(game)), game.scenery.sightings.props) == (0, [])


@pytest.mark.parametrize("mode", ["realistic", "creative_safe"])
@pytest.mark.parametrize(
    "line",
    [
        "inject blast 500 70 500 tnt=20 station=pile",
        "inject damage fire_spread 500 70 500 station=pile energy=1e6",
        "inject damage missile 500 70 500 station=pile energy=1e8 towards=up",
    ],
)
def test_damage_shows_at_its_place_for_a_while_in_any_mode(mode, line):
    with site(*PILE, line, server__mode=mode) as game:
        game.box.run(seconds=0.5)
        assert np.median(seen(game)[:, [0, 2]], axis=0) == pytest.approx([500.5, 500.5], abs=1)
        game.box.run(seconds=3)
        assert len(seen(game)) == 0


def test_steam_leaves_a_hole_at_the_rate_that_the_circuit_loses_and_stays_under_the_dome():
    with site(*PLANT, "inject break unit/cold_leg_a area=0.01") as game:
        box = game.box
        box.run(seconds=1)
        before_kg = box["unit.model.coolant_mass"]
        box.run(ticks=1)
        [jet] = box.view.jets()
        assert (jet.position, jet.is_steam) == (box.view.markers()["unit/cold_leg_a"], True)
        assert jet.flow_kg_s == pytest.approx((before_kg - box["unit.model.coolant_mass"]) / TICK_S, rel=0.05)
        shell, centres = box.view.containment("unit").cells, np.floor(seen(game)[:, :3]).astype(int)
        assert len(centres) > 30
        assert all(shell.is_inside(tuple(each)) for each in centres)


def test_steam_leaves_the_safety_valves_when_the_turbine_is_cut_off():
    with site(*PLANT, "inject blackout unit") as game:
        box, sources = game.box, set()
        for _ in range(90):
            box.run(seconds=1)
            sources |= {box.view.block(jet.position).name for jet in box.view.jets()}
        assert sources == {"safety_valve"}


@pytest.mark.parametrize("mode", ["realistic", "creative_safe"])
def test_an_overloaded_containment_blows_outwards_where_it_gives_way(mode):
    with site(*PLANT, "inject pressure unit 3e6", server__mode=mode) as game:
        game.box.run(ticks=2)
        table, [mark] = seen(game), game.scenery.marks(None)
        assert mark.is_alarm
        assert (table[:, 2] > mark.position[2] + 2).sum() > 10


def test_a_melt_glows_where_it_lies():
    with site(*PLANT, "inject reactivity unit 6000") as game:
        game.box.run(seconds=2)
        [melt], [crust] = game.box.view.melts(), [each for each in look(game).scenery.sightings.props if not each.block]
        assert tuple(map(math.floor, crust.centre)) == melt.position
        assert crust.colour[0] > 0.9 > crust.colour[2]


def test_a_plume_goes_with_the_wind():
    with site(*PILE, "inject release pile bq=1e15") as game:
        box = game.box
        box.run(seconds=1)
        before = seen(game)[:, [0, 2]].mean(axis=0)
        box.run(seconds=4)
        assert seen(game)[:, [0, 2]].mean(axis=0) - before == pytest.approx(
            [4 * box["world.wind.x"], 4 * box["world.wind.z"]], abs=1
        )


def test_debris_and_fuel_lie_where_a_blast_left_them():
    with site(
        *PILE,
        "inject blast 518 66 517 tnt=60 station=pile",
        "inject blast 500 64 500 tnt=100 station=pile",
        server__mode="realistic",
    ) as game:
        game.box.run(seconds=4)
        view = game.box.view
        lying = {(tuple(map(math.floor, each.centre)), each.block) for each in look(game).scenery.sightings.props}
        assert view.dropped_fuel()
        assert view.debris()
        assert lying >= {*view.dropped_fuel(), *((each.position, each.name) for each in view.debris())}


def test_a_great_fire_is_drawn_within_its_limit():
    wall = ("fill 490 64 500 505 75 500 wool", "inject damage fire_spread 497 68 502 station=pile energy=1e9")
    with site(*PILE, *wall) as game:
        game.box.run(seconds=4)
        assert len(game.box.view.flames()) > len(look(game).scenery.sightings.props) == sightings.MOST_FLAMES


def test_sprites_are_sorted_and_kept_within_their_budget():
    random, camera = np.random.default_rng(1), Camera((30_000_000.0, 64.0, 0.0))
    table = arrange(sprites(camera.eye + random.uniform(-20, 20, (20_000, 3)), 2.0, (1, 1, 1), 0.5), camera)
    depths_m = table[:, 0]
    assert len(table) == MOST_SPRITES
    assert depths_m.min() > 2
    assert (np.diff(depths_m) <= 0).all()
    assert ((table[:, 3] / depths_m / math.tan(camera.field_of_view_rad / 2)) ** 2).sum() == pytest.approx(
        MOST_FILL, rel=1e-3
    )


def test_a_core_on_fire_burns_on_top_where_no_block_may():
    with site(*PILE, "inject atws pile", "inject reactivity pile 1500", server__mode="creative_safe") as game:
        box = game.box
        for _ in range(300):
            if not box.view.flames():
                box.run(seconds=1)
        assert box["pile.model.fire"] > 0
        assert box.view.flames()
        assert all(
            box.view.block((x, y, z)).type.solid > box.view.block((x, y + 1, z)).type.solid
            for x, y, z in box.view.flames()
        )
