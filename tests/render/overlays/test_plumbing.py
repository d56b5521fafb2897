import numpy as np
import pytest

from components.fluid import NodeKind
from tests.render.sites import PILE, PLANT, look, site
from world.space import positions_in


@pytest.fixture(scope="module")
def game():
    """A frozen pile, a running one, and PR-300, whose rows therefore do not begin at zero."""
    frozen = "as owner paste t0_pile 432 64 512 name=cold"
    with site(frozen, "as owner paste t0_pile 490 64 490 name=pile", PILE[1], *PLANT, "chunk unload 27 32") as game:
        game.box.run(seconds=61)
        assert game.box["cold.state"] == "FROZEN"
        yield game


@pytest.mark.parametrize("name", ["cold", "pile", "unit"])
def test_each_block_has_the_pressure_of_its_tooltip(game, name):
    reading, view = look(game, "pressure").lens.reading, game.box.view
    cells = positions_in(view.fluid_graph(name).cells)
    told = [{each.name: each.value for each in view.readings_at(cell)}["pressure"] for cell in cells]
    assert [reading.at(cell) for cell in cells] == told != []


def test_the_pressurizer_has_the_pressure_of_its_tag(game):
    reading, markers = look(game, "pressure").lens.reading, game.box.view.markers()
    assert reading.at(markers["unit/pressurizer"]) == pytest.approx(game.box["unit.core.pressure"], rel=0.005), (
        "a sensor's error"
    )
    assert reading.at(markers["unit/penetration_a"]) > 6e6
    assert reading.at(markers["unit/controller"]) is None


def test_a_shell_is_painted_only_once_its_air_is_under_pressure():
    with site(*PLANT) as game:
        assert look(game, "pressure").lens.reading.at((525, 72, 542)) is None
        game.box.do("inject pressure unit 3e5")
        reading = look(game, "pressure").lens.reading
        assert reading.at((525, 72, 542)) == pytest.approx(game.box["unit.containment.pressure"])


@pytest.mark.parametrize("overlay", ["temperature", "pressure"])
def test_the_plumbing_shows_through_walls_in_the_colours_of_its_blocks(game, overlay):
    reading, graph = look(game, overlay).lens.reading, game.box.view.fluid_graph("unit")
    [node] = graph.owners[(graph.cells == game.box.view.markers()["unit/boiler_a"]).all(axis=1)]
    shown = {
        tuple(place): value for dots in reading.dots for place, value in zip(dots.places, dots.values, strict=True)
    }
    assert shown[tuple(graph.places[node])] == reading.at(game.box.view.markers()["unit/boiler_a"])


@pytest.mark.parametrize("name", ["cold", "pile", "unit"])
def test_the_graph_has_the_nodes_of_its_tag_and_linked_ones_differ_in_colour(game, name):
    reading, graph = look(game, "graph").lens.reading, game.box.view.fluid_graph(name)
    inner = [index for index, node in enumerate(graph.nodes) if node.kind is not NodeKind.BOUNDARY]
    assert len(inner) == game.box[f"{name}.model.hydraulic_nodes"]
    assert any(each.startswith(name) and f"make {len(inner)} node" in each for each in reading.remarks)
    colours = {}
    for cell, node in zip(positions_in(graph.cells), graph.owners.tolist(), strict=True):
        assert colours.setdefault(node, reading.at(cell)) == reading.at(cell)
    for link in graph.links:
        if {link.source, link.target} <= colours.keys() & set(inner):
            assert colours[link.source] != colours[link.target]
    for node in inner:
        assert np.floor(graph.places[node]).tolist() in graph.cells_of(node).tolist()
    assert all(np.isfinite(lines.ends).all() for lines in reading.lines)


def test_the_node_under_the_crosshair_is_described(game):
    lens = look(game, "graph").lens
    game.actor.camera.look_at((508, 200, 509))
    detail = lens.detail(game.box.view.markers()["unit/boiler_a"])
    assert detail.heading.endswith("pool and dome")
    assert dict(detail.rows)["Size"].startswith("54 blocks")
    assert lens.detail((500, 63, 500)) is None
