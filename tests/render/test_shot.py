import subprocess
import sys

import pytest

from render.overlays.catalogue import OVERLAYS
from render.panels.theme import SCRAM
from render.play.start import first_world
from render.shot import shot
from scrambox import BadInput, Sandbox
from scrambox.cli import main
from tests.child import in_a_child
from tests.render.desktop import SCRAMBOX, find_colour, read_picture, without_display


@pytest.fixture
def world(tmp_path):
    with first_world() as box:
        box.do("join eve")
        box.do("as eve tp -40 90 7")
        box.do("fill -38 85 0 -38 95 14 brick")
        box.save(tmp_path / "site.world")
    return tmp_path / "site.world"


def command_line(*arguments):
    sys.argv[1:] = arguments
    with pytest.raises(SystemExit) as exit_:
        main()
    return exit_.value.code


@pytest.fixture(scope="module")
def draw():
    """A process that has drawn without a display can open no window, so this one must not."""
    with in_a_child(command_line, without_display()) as scrambox:

        def draw(world, *options):
            out = world.with_suffix(".png")
            assert scrambox("shot", world, out, *options) == 0
            return read_picture(out)

        yield draw


@pytest.mark.graphics
def test_a_shot_shows_the_pile_and_its_panel_and_leaves_the_world_alone(draw, world):
    before = world.read_bytes()
    picture = draw(world)
    assert picture.shape == (720, 1280, 3)
    assert len(find_colour(picture, SCRAM)) > 5000
    assert picture[330:390, 470:530].mean() < 90, "the graphite is dark"
    red, _, blue = picture[5, 440]
    assert blue > red + 20, "the sky is at the top"
    assert world.read_bytes() == before
    assert sorted(path.name for path in world.parent.iterdir()) == ["site.png", "site.world"]


@pytest.mark.graphics
def test_a_shot_through_a_players_eyes_shows_the_wall_before_them(draw, world):
    red, green, blue = draw(world, "--player", "Eve")[200:500, 200:700].mean(axis=(0, 1))
    assert red > 1.2 * max(green, blue)


@pytest.mark.graphics
def test_a_world_with_nobody_in_it_shows_the_ground_at_spawn(draw, tmp_path):
    Sandbox.new(path=tmp_path / "empty.world").close()
    red, green, blue = draw(tmp_path / "empty.world")[500:600].mean(axis=(0, 1))
    assert green > 1.2 * max(red, blue)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"player": "evee"}, "did you mean 'eve'"),
        ({"size": (0, 720)}, "320"),
        ({"overlay": "stres"}, "did you mean 'stress'"),
        ({"side": "nort"}, "did you mean 'north'"),
        ({"layers": -1}, "0 layers or more"),
        ({"layers": 9}, "at most 8 layers"),
        ({"layers": 2, "cutaway": False}, "both whole and sliced"),
    ],
)
def test_bad_input_draws_nothing(world, options, cause):
    with pytest.raises(BadInput, match=cause):
        shot(world, world.with_suffix(".png"), **options)
    assert not world.with_suffix(".png").exists()


def test_the_help_names_every_overlay():
    said = subprocess.run([*SCRAMBOX, "shot", "--help"], capture_output=True, text=True, check=True).stdout
    assert [overlay.name for overlay in OVERLAYS if overlay.name not in said] == []


@pytest.mark.graphics
def test_a_dome_is_cut_open_to_show_its_plant_but_is_whole_under_its_stress(draw, tmp_path):
    def share(picture, channel):
        scene = picture[100:600, 200:600]
        return (scene[..., channel] > scene[..., 0] + 70).mean()

    with Sandbox.new(path=(world := tmp_path / "dome.world")) as box:
        box.do("paste pr300 512 64 512 name=unit")
    cut, whole, stress = draw(world), draw(world, "--whole"), draw(world, "--overlay", "stress")
    assert share(cut[50:], 2) > 0.01 > share(whole[150:], 2), "the core's water is blue, and the wall is grey"
    assert share(stress, 1) > 0.4, "a fifth of its strength is green"


@pytest.mark.graphics
def test_a_blast_shows_where_it_may_break_nothing(draw, tmp_path):
    def fire(world):
        red, _, blue = draw(world)[:600, :880].transpose(2, 0, 1)
        return ((red > 230) & (blue < 140)).sum()

    with Sandbox.new(settings={"server.mode": "creative_safe"}) as box:
        box.do("paste t0_pile 512 64 512 name=pile")
        box.do("inject blast 516 73 516 tnt=50 station=pile")
        box.run(seconds=0.4)
        box.save(tmp_path / "during.world")
        box.run(seconds=4)
        box.save(tmp_path / "after.world")
        assert box["world.damage.applied"] == 0
    assert fire(tmp_path / "during.world") > 10_000 + fire(tmp_path / "after.world")


@pytest.mark.graphics
def test_a_slice_and_an_xray_each_show_the_fuel_in_a_pile(draw, world):
    def fuel(*options):
        red, green, blue = draw(world, *options)[100:560, 200:700].transpose(2, 0, 1)
        return ((red > 1.1 * green) & (green > 0.7 * red) & (blue < 0.6 * green)).sum()

    assert min(fuel("--slice", "4", "--side", "north"), fuel("--xray")) > 3000 + fuel()
