import math

from render.play.body import Intent
from render.play.integrity import rows, truth_rows
from render.scene.appearances import Appearances
from render.scene.meshing import Mesher
from tests.render.sites import PLANT, look, site


def page(game):
    containment = game.desk.containment()
    return {name: text for name, text, _ in rows(game.desk, containment) + truth_rows(containment)}


def test_a_player_opens_the_hatch_and_walks_in():
    with site(*PLANT) as game:
        x, y, z = hatch = game.box.view.markers()["unit/hatch"]
        game.actor.do("tp", x, y, z + 1)
        game.actor.camera.look_at((x + 0.5, y + 1.5, z + 0.5))
        assert math.isclose(game.actor.camera.forward[2], -1, abs_tol=0.02)

        def walk():
            for _ in range(10):
                game.update(Intent(forward=1), 0.1)
            return game.actor.body.position

        game.actor.body.flying = True
        assert walk() == (x, y, z + 1)
        assert game.hands.use()
        game.box.run(ticks=1)
        assert walk()[2] < hatch[2] - 2
        assert page(game)["Start interlock"] == "holds the rods: a hatch is open"


def test_the_page_follows_a_containment_from_its_test_to_its_breach():
    with site(PLANT[0]) as game:
        box = game.box
        box.run(ticks=1)
        assert (page(game)["Leak test"], page(game)["Start interlock"]) == ("due", "holds the rods: no leak test")
        box.do("as owner leaktest unit")
        box.run(seconds=60)
        assert page(game)["Leak test"].startswith("0:19:00 to go")
        box.do(PLANT[1])
        assert (page(game)["State"], page(game)["Start interlock"]) == ("INTACT", "clear")
        box.do("inject hydrogen unit 20")
        assert page(game)["Hydrogen"] == f"{100 * box['unit.containment.hydrogen']:.1f} %" != "0.0 %"
        box.do("inject pressure unit 3e6")
        box.run(seconds=1)
        assert page(game)["State"] == "BREACHED"
        assert "CONTAINMENT BREACHED" in game.desk.alarms()


def test_the_cutaway_hides_the_near_wall_only_and_only_from_outside():
    def is_hidden(*position):
        return game.actor.veil.cuts(position)

    with site(*PLANT, "as owner tp 525 70 548") as game:
        view, chunks = game.box.view, game.sight()[1]
        mesher = Mesher(view, Appearances(view.catalogue))
        whole = mesher.update(chunks)
        game.actor.camera.look_at((525.5, 71.5, 542.5))
        assert game.actor.aim().position == (525, 71, 542)
        look(game, cutaway=True)
        assert [is_hidden(525, 71, 542), is_hidden(525, 71, 516), is_hidden(525, 64, 538)] == [True, False, False]
        assert game.actor.aim() is None
        cut = mesher.update(chunks, game.actor.veil)
        assert cut[32, 5, 33] is None or len(cut[32, 5, 33].vertices) < len(whole[32, 5, 33].vertices)

        game.actor.do("tp", 525, 70, 538)
        look(game, cutaway=True)
        assert not game.actor.veil.shells
        restored = mesher.update(chunks, game.actor.veil)
        assert restored[32, 5, 33].vertices.tobytes() == whole[32, 5, 33].vertices.tobytes()


def test_an_open_hatch_can_be_seen_through():
    with site() as game:
        looks = Appearances(game.box.view.catalogue)
        tiles = [looks.skin(looks.number(text)).side for text in ("containment_hatch", "containment_hatch[open=true]")]
        assert [looks.images[tile][8, 8, 3] for tile in tiles] == [255, 0]
