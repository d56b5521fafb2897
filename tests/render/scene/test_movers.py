import numpy as np
import pytest

from blocks.catalogue import load_catalogue
from render.scene.appearances import Appearances
from render.scene.arrows import MOST_ARROWS, STEAM, WATER, Arrows
from render.scene.meshing import Mesher
from render.scene.movers import Movers
from render.scene.solids import EAST, WEST, Ink
from render.scene.veil import NO_VEIL, Veil
from systems.hydraulics.currents import Currents
from tests.render.sites import PILE, PLANT, look, site
from world.space import Box, add

ORIGIN = (0.0, 0.0, 0.0)


class Stage:
    """The moving triangles of a game, in the world's coordinates."""

    def __init__(self, game):
        self.game, self.looks = game, Appearances(game.box.view.catalogue)
        self._movers = Movers(game.box.view, self.looks)

    def solid(self, time_s=0.0, veil=NO_VEIL):
        game = look(self.game)
        chunks = frozenset((x, z) for x in range(31, 34) for z in range(31, 34))
        meshes = Mesher(game.box.view, self.looks).update(chunks, veil)
        parts = {
            add(Box.of_section(section).low, place): part
            for section, mesh in meshes.items()
            for place, part in (mesh.moving if mesh else {}).items()
        }
        self._movers.show(game.scenery.workings, veil, game.actor.camera.eye)
        return self._movers.solid(parts, ORIGIN, time_s)

    def absorber(self, x, z, **options):
        """Return the heights between which the absorber in a column lies."""
        solid = self.solid(**options)
        own = solid[(abs(solid[:, [0, 2]] - (x + 0.5, z + 0.5)) < 0.3).all(axis=1)]
        heights = own[(own[:, 3:5] == Ink.ACCENT.value).all(axis=1), 1]
        return [heights.min(), heights.max()] if len(heights) else []


def test_a_rod_stands_at_its_insertion_and_fills_the_fuel_after_a_scram():
    with site(*PILE) as game:
        stage, tip_m = Stage(game), 70 - 5 * game.box.view.banks("pile")[1].insertion
        assert tip_m > 66
        assert stage.absorber(516, 516) == pytest.approx([tip_m, tip_m + 5], abs=1e-3)
        assert stage.absorber(516, 516, veil=Veil(Box((510, 70, 510), (522, 255, 522))))[1] == pytest.approx(70)
        assert stage.absorber(516, 516, veil=Veil(Box((500, 64, 510), (516, 255, 522)))) == []
        game.box.do("scram pile")
        game.box.run(seconds=10)
        assert stage.absorber(516, 516) == pytest.approx([65, 70])


def test_a_channel_that_belongs_to_no_station_has_a_rod_at_rest():
    with site("setblock 512 64 512 control_rod_channel") as game:
        assert Stage(game).absorber(512, 512) == [64, 65]


def test_a_fan_turns_until_it_has_run_down():
    def moved():
        return np.floor((before := stage.solid(0.0))[(before != stage.solid(0.1)).any(axis=1), :3]).astype(int)

    with site(*PILE, "as owner set 515 64 512 running false") as game:
        stage = Stage(game)
        assert len(np.unique(moved(), axis=0)) == 4
        game.box.run(seconds=120)
        assert np.unique(moved(), axis=0).tolist() == [[515, 64, 520], [517, 64, 512], [517, 64, 520]]


def test_other_players_who_are_online_stand_where_they_are():
    with site("join ada team=south", "as ada tp 515 64 500", "join bo", "as bo tp 505 64 500", "leave bo") as game:
        game.actor.become("owner")
        corners = Stage(game).solid()[:, :3]
        assert corners.min(axis=0) == pytest.approx([515, 64, 500], abs=0.2)
        assert corners.max(axis=0) == pytest.approx([516, 65.8, 501], abs=0.2)


def test_the_xray_shows_the_water_at_the_level_that_its_vessel_reads():
    with site(*PLANT) as game:
        [level] = [each.value for each in game.box.view.readings_at((525, 75, 532)) if each.name == "level"]
        levels_m = {place[::2]: level_m for place, level_m in game.box.view.water_levels_m("unit").items()}
        assert levels_m[525, 532] == pytest.approx(73 + 6 * level / 100)


def straight_pipe(speed_m_s, void=0.0, length=1):
    positions = np.repeat([(x, 0, 0) for x in range(length)], 2, axis=0)
    outward, each = np.tile([speed_m_s, -speed_m_s], length), np.ones(2 * length)
    return Currents(positions, np.tile([EAST, WEST], length), 0.5 * each, 100 * outward, outward, void * each)


@pytest.fixture
def looks():
    return Appearances(load_catalogue())


@pytest.mark.parametrize("sense", [1, -1])
def test_an_arrow_points_and_slides_with_the_flow_and_faster_in_a_faster_one(looks, sense):
    slides_m = []
    for speed_m_s in (0.2, 2.0, 20.0):
        arrows = Arrows(looks, [straight_pipe(sense * speed_m_s)], NO_VEIL, ORIGIN)
        first, later = (arrows.solid(ORIGIN, time_s)[:, :3] for time_s in (0.0, 0.4))
        slides_m.append(sense * (later - first)[:, 0].mean())
        radii_m, is_ahead = np.hypot(*(first[:, 1:] - 0.5).T), sense * (first[:, 0] - first[:, 0].mean()) > 0
        assert 0.25 < radii_m[is_ahead].max() < radii_m[~is_ahead].min()
    assert 0 < slides_m[0] < slides_m[1] < slides_m[2]


def test_arrows_tell_steam_from_water_and_leave_still_or_cut_pipes_bare(looks):
    def tiles(currents, veil=NO_VEIL):
        return set(Arrows(looks, [currents], veil, ORIGIN).solid(ORIGIN, 0.0)[:, 6])

    assert tiles(straight_pipe(1.0)) == {looks.plain_tile(WATER)}
    assert tiles(straight_pipe(1.0, void=1.0)) == {looks.plain_tile(STEAM)}
    assert tiles(straight_pipe(0.0)) == tiles(straight_pipe(1.0), Veil(Box((0, 0, 0), (0, 255, 0)))) == set()


def test_only_the_nearest_arrows_are_drawn(looks):
    one, many = (
        Arrows(looks, [straight_pipe(1.0, length=length)] * copies, NO_VEIL, ORIGIN).solid(ORIGIN, 0.0)
        for length, copies in ((1, 1), (50, 30))
    )
    assert len(many) == MOST_ARROWS * len(one)
    assert many[:, 0].max() < 2 * MOST_ARROWS / 30
