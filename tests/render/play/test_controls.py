import pytest

from render.play.hands import REPEAT_S
from render.play.seat import Mode
from render.play.tooltip import describe


def click(controls, button):
    controls.press_button(button)
    controls.release_button()


def tap(controls, *keys):
    for key in keys:
        controls.press_key(key)
    for key in keys:
        controls.release_key(key)


def test_place_pick_break_and_undo(game, controls, face):
    face((0, 63, 0))
    click(controls, "RIGHT")
    assert game.box["block@0,64,0"] == "air", "nothing is placed inside the player"
    game.actor.camera.look_at((2.5, 64, 0.5))
    tap(controls, "_2")
    held = game.hotbar.held
    click(controls, "RIGHT")
    assert game.box.view.block((2, 64, 0)) == held
    face((2, 64, 0))
    tap(controls, "_5")
    click(controls, "MIDDLE")
    assert game.hotbar.selected == 1
    click(controls, "LEFT")
    assert game.box["block@2,64,0"] == "air"
    tap(controls, "LCTRL", "Z")
    assert game.box.view.block((2, 64, 0)) == held


def test_a_held_button_repeats_but_not_after_one_slow_frame(game, controls, face):
    game.mode, game.actor.body.flying = Mode.LOOK, True
    face((0, 63, 0))
    controls.press_button("LEFT")
    controls.update(5.0)
    assert game.box["block@0,62,0"] == "dirt"
    for _ in range(4):
        controls.update(REPEAT_S / 4)
    assert [game.box[f"block@0,{y},0"] for y in (63, 62, 61)] == ["air", "air", "dirt"]


def test_right_click_presses_the_scram_button_unless_sneaking(game, controls, face, enter):
    enter("tp 5 64 7")
    x, y, z = face("pile/scram_button")
    controls.press_key("LSHIFT")
    click(controls, "RIGHT")
    assert (game.box[f"block@{x - 1},{y},{z}"], game.desk.first_out) == ("graphite", None)
    controls.release_key("LSHIFT")
    click(controls, "LEFT")
    click(controls, "RIGHT")
    assert game.desk.first_out == "MANUAL"


def test_right_click_assembles_a_new_core(game, controls, face, enter):
    enter("fill 4 64 -5 5 65 -4 fuel_channel")
    enter("setblock 3 65 -4 reactor_controller")
    face((3, 65, -4))
    click(controls, "RIGHT")
    assert (game.desk.station.name, game.desk.station.fuel_blocks) == ("unit1", 8)
    assert game.desk.read("core.power") is None
    game.desk.take_count()
    assert "count_rate_sensor" in game.messages.all[-1].text


def test_a_sprint_is_reported_at_most_four_times_a_second(game, controls, monkeypatch):
    game.actor.do("tp", 20, 64, -6)
    lines, do = [], game.box.do
    monkeypatch.setattr(game.box, "do", lambda line: lines.append(line) or do(line))
    game.actor.camera.look_at((-99, 65, -5.5))
    for key in ("W", "LCTRL"):
        controls.press_key(key)
    for _ in range(128):
        controls.update(1 / 64)
    assert len(lines) == 8
    controls.lose_focus()
    for _ in range(64):
        controls.update(1 / 64)
    assert len(lines) == 8
    assert game.actor.find("builder").position == game.actor.body.position == (4, 64, -6)


def test_keys_in_the_console_are_only_text(game, controls):
    controls.type_text("/")
    for letter in "wen":
        controls.press_key(letter.upper())
        controls.type_text(letter)
    controls.update(0.2)
    assert (game.console.line.text, game.mode, game.box.tick) == ("wen", Mode.CONSOLE, 0)
    assert game.actor.body.feet[::2] == [0.5, 0.5]


def test_f4_goes_round_the_players_and_the_admin(game, controls, enter):
    enter("join eve")
    enter("as eve tp 40 64 40")
    seen = []
    for _ in range(3):
        tap(controls, "F4")
        seen.append((game.actor.title, game.actor.body.position))
    assert seen == [("eve", (40, 64, 40)), ("admin", (40, 64, 40)), ("builder", (0, 64, 0))]


def test_the_tooltip_reads_a_sensor_live(game, enter):
    sensor = game.box.view.markers()["pile/flux_sensor_1"]
    enter("commission pile power level=0.5")
    game.box.run(seconds=1)
    value, unit = dict(describe(game.box.view, sensor, in_detail=False).rows)["flux"].split()
    assert float(value) * {"kW": 1e3, "MW": 1e6}[unit] == pytest.approx(1e6, rel=0.1)
