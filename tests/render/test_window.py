"""The program as a player starts it, in a process of its own."""

import subprocess

import pytest

from render.panels.theme import BLUE, SCRAM
from scrambox import Sandbox
from tests.render.desktop import PATIENCE_S, SCRAMBOX, find_colour, playing, read_picture, without_display

pytestmark = pytest.mark.graphics

LAYER = [(x, 64, z) for x in (3, 4, 5) for z in (-6, -5, -4)]


def test_a_fuel_layer_laid_by_hand_is_saved_and_replays(tmp_path):
    world = tmp_path / "by hand.world"
    with playing(world, tmp_path) as desktop:
        picture = read_picture(desktop.screenshot())
        _, all_rods_y = next(point for point in find_colour(picture, BLUE) if point[0] > 900)  # Its slider's handle.
        desktop.click_at(1245, all_rods_y + 5)
        desktop.wait_for_tag("pile.model.rods", lambda insertion: insertion < 1)
        desktop.click_at(*find_colour(picture, SCRAM).mean(axis=0).astype(int))
        desktop.wait_for_tag("pile.trip.source", "OPERATOR_PANEL")

        desktop.click_at(500, 450)
        desktop.send("key", "f", "key", "2")
        for _ in range(5):  # Further than straight down, where the view stops.
            desktop.send("mousemove_relative", 0, 250)
            desktop.screenshot()
        for x, y, z in [*LAYER, (2, 64, -5)]:
            desktop.enter(f"tp {x} {y + 3} {z}")
            desktop.screenshot()
            desktop.send("click", 3)
            desktop.wait_for_tag(f"block@{x},{y},{z}", "fuel_channel")
        desktop.send("click", 1)
        desktop.wait_for_tag("block@2,64,-5", "air")

        desktop.enter("setblock 2 64 -5 reactor_c\t")
        desktop.screenshot()
        desktop.send("click", 3)
        desktop.screenshot()
        desktop.send("key", "F5")
        desktop.enter("player eve", "break pile/controller", "quit")
        assert desktop.process.wait(PATIENCE_S) == 0

    with Sandbox.open(world, readonly=True) as box:
        assert {station.name: station.fuel_blocks for station in box.view.stations()} == {"pile": 125, "unit1": 9}
        assert box["block@pile/controller"] == "reactor_controller"
        assert box["pile.journal.last_actor"] == "eve"
    replay = [*SCRAMBOX, "replay", str(world), "--watch", "pile.trip.first_out"]
    replayed = subprocess.run(replay, env=without_display(), capture_output=True, text=True, timeout=PATIENCE_S)
    assert replayed.returncode == 0, replayed.stdout + replayed.stderr
    assert "MANUAL" in replayed.stdout


def test_a_pack_added_in_play_is_drawn_and_offered_and_can_go_again(tmp_path):
    def magenta():
        red, green, blue = read_picture(desktop.screenshot()).transpose(2, 0, 1)
        return ((red > 90) & (blue > 90) & (green < 20)).sum()

    look = '{ pattern = "slab", colour = "#ff00ff", accent = "#cc00cc" }'
    (tmp_path / "loud.toml").write_text(
        f'[blocks.loud]\nlike = "brick"\nlook = {look}\n[blocks.concrete]\nlook = {look}'
    )
    with playing(tmp_path / "loud.world", tmp_path) as desktop:
        assert magenta() == 0
        desktop.enter("pack add loud.toml")
        desktop.wait_for(lambda: magenta() > 50_000, 60)
        (tmp_path / "loud.toml").write_text(f'[blocks.loud]\nlike = "brick"\nlook = {look}')
        desktop.enter("pack add loud.toml")
        desktop.wait_for(lambda: magenta() == 0, 60)
        desktop.send("key", "e")
        desktop.wait_for(lambda: magenta() > 200, 60)
        desktop.send("key", "Escape")
        desktop.enter("pack remove loud")
        desktop.screenshot()
        desktop.send("key", "e")
        desktop.screenshot()
        desktop.wait_for(lambda: magenta() == 0, 60)


def test_with_no_display_play_says_so_and_makes_no_world(tmp_path):
    command = [*SCRAMBOX, "play", "new.world"]
    done = subprocess.run(command, env=without_display(), cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "no display" in done.stderr
