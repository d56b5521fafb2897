import pytest

from components.errors import BadInput
from render.play.preferences import PreferencesFile
from render.play.seat import Mode
from render.play.worlds import free_name, list_worlds, make_world
from scrambox import Sandbox


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for key in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(key, str(tmp_path))
    (tmp_path / "scrambox").mkdir()
    return tmp_path / "scrambox"


def tap(controls, *keys):
    for key in keys:
        controls.press_key(key)
    for key in reversed(keys):
        controls.release_key(key)


def test_no_two_actions_share_a_key(game, controls):
    chords = [(each.chord, each.when) for group in game.keys.groups.values() for each in group]
    assert len(set(chords)) == len(chords)


def test_a_key_that_is_taken_is_swapped(game, controls):
    game.rebinding = "pause"
    tap(controls, "F")
    assert (game.keys["pause"], game.keys["fly"], game.pace.paused) == ("F", "P", True)
    tap(controls, "F")
    assert (game.pace.paused, game.actor.body.flying) == (False, False)
    game.keys.reset()
    assert (game.keys["pause"], game.preferences.keys) == ("P", {})


@pytest.mark.parametrize(
    ("action", "keys", "spelt"),
    [
        ("fly", ["LCTRL", "LSHIFT", "J"], "Ctrl+Shift+J"),
        ("forward", ["LCTRL", "J"], "J"),
        ("run", ["RSHIFT"], "Right Shift"),
        ("fly", ["ESCAPE"], "F"),
    ],
)
def test_chords(game, controls, action, keys, spelt):
    game.rebinding = action
    tap(controls, *keys)
    assert (game.keys[action], game.rebinding) == (spelt, None)


def test_a_new_key_walks_and_the_old_one_does_not(game, controls):
    game.keys.bind("forward", "J")
    for key, walks in (("W", False), ("J", True)):
        before = list(game.actor.body.feet)
        controls.press_key(key)
        controls.update(0.1)
        assert (game.actor.body.feet[0] != before[0]) == walks


def test_the_key_that_opens_the_console_is_not_typed_into_it(game, controls):
    for letter in "tp":
        controls.press_key(letter.upper())
        controls.type_text(letter)
    assert (game.mode, game.console.line.text) == (Mode.CONSOLE, "p")


def test_time_stands_still_in_the_menu(game, controls):
    game.pace.paused = False
    tap(controls, "ESCAPE")
    controls.update(0.2)
    assert (game.mode, game.box.tick) == (Mode.MENU, 0)


def test_preferences_come_back(game):
    file = PreferencesFile()
    file.preferences.keys["fly"], file.preferences.scale = "J", 1.5
    file.write_changes()
    again = PreferencesFile()
    assert (again.preferences, again.problem) == (file.preferences, "")


@pytest.mark.parametrize(("text", "cause"), [('{"scale": 9}', "scale"), ('{"scale": 1,}', "line 1"), ("", "JSON")])
def test_a_broken_file_is_named_and_never_overwritten(home, text, cause):
    (home / "preferences.json").write_text(text)
    file = PreferencesFile()
    file.preferences.scale = 2.0
    file.write_changes()
    assert cause in file.problem
    assert (home / "preferences.json").read_text() == text


def test_a_new_world_has_its_settings_and_replaces_none():
    path = make_world(" Ünit ## 100% ", " 7 ", {"server.mode": "realistic"})
    with Sandbox.open(path, readonly=True) as box:
        assert (box.view.seed, box.view.settings()["server.mode"]) == (7, "realistic")
    with pytest.raises(BadInput, match="already"):
        make_world("Ünit ## 100%.world", "1", {})
    assert (list(list_worlds()), free_name(path.stem)) == ([path], "Ünit ## 100% 2")


@pytest.mark.parametrize(("name", "seed"), [("../up", "1"), (".hidden", "1"), ("", "1"), ("x" * 61, "1"), ("a", "one")])
def test_a_bad_name_or_seed_makes_nothing(name, seed):
    with pytest.raises(BadInput, match=r"name|seed"):
        make_world(name, seed, {})
    assert list_worlds() == {}
