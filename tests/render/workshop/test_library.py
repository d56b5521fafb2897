import os

import pytest

from components.errors import BadInput
from render.play.messages import Tone
from render.workshop import library as library_module
from render.workshop.library import FORMATS
from render.workshop.materials import by_kind
from render.workshop.saving import path_for, save_box
from world.space import Box

HUT = Box((2, 64, 1), (5, 66, 3))


@pytest.fixture
def hut(game, enter):
    """A selection with air at its far sides, and with a wire."""
    for line in ("fill 2 64 1 4 64 2 brick", "setblock 2 65 1 pump[facing=north]", "setblock 4 65 2 scram_button"):
        enter(line)
    enter("link 2 65 1 4 65 2")
    game.workshop.wand.select(HUT)


def test_bundled_blueprints_give_their_size_and_materials(game, library):
    contents = library.contents(library.find("T0_pile"))
    listed = by_kind(game.box.view.catalogue, tuple(contents.materials.items()))
    assert contents.shape == (9, 8, 9)
    assert [(name, count) for name, _, count in listed[:2]] == [("Graphite", 208), ("Fuel channel", 125)]
    assert [entry.name for entry in library.search("AIR-cooled pile")] == ["t0_pile"]


def test_a_placeholder_is_listed_by_its_name_in_minecraft(game):
    materials = ("placeholder[name=minecraft:bee_nest]", 2), ("pump", 1), ("pump[facing=up]", 2)
    listed = by_kind(game.box.view.catalogue, materials)
    assert [(name, count) for name, _, count in listed] == [("Pump", 3), ("Bee nest (placeholder)", 2)]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_saved_selection_pastes_back_the_same(game, enter, hut, suffix):
    enter(f"/schem save 'my hut{suffix}'")
    enter("/schem load 'my hut'")
    enter("tp 2 70 1")
    assert "1 wire" in enter("/paste")
    assert game.box.view.read(Box((2, 70, 1), (5, 72, 3))).encode() == game.box.view.read(HUT).encode()


@pytest.mark.parametrize("suffix", [".blueprint", ".schem"])
def test_a_loaded_build_turns_about_the_player_and_outlives_its_file(game, enter, hut, folder, suffix):
    enter(f"/schem save hut{suffix}")
    enter("/schem load hut")
    (folder / f"hut{suffix}").unlink()
    for line in ("tp 20 70 20", "/rotate 180", "/paste"):
        enter(line)
    assert game.box.view.block((20, 71, 20)).text == "pump[facing=south]"


@pytest.mark.parametrize(("flags", "left"), [("", "air"), ("-a", "wool")])
def test_a_minecraft_build_brings_its_air(game, enter, hut, flags, left):
    for line in ("/schem save hut.schem", "/schem load hut", "tp 20 70 20", "setblock 23 72 22 wool"):
        enter(line)
    enter(f"/paste {flags}")
    assert game.box.view.block((23, 72, 22)).text == left


@pytest.mark.parametrize("name", ["it's #1 ## 100%s", "$HOME ~ a=b [c", "-f", "炉 é", "v1.2", "pr300", "x" * 64])
def test_an_odd_name_is_only_a_name(game, hut, library, name):
    assert save_box(game, HUT, path_for(name))
    entry = library.find(name)
    assert (entry.name, library.contents(entry).materials.total()) == (f"{name}.blueprint", 8)


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "1 to 64"), ("x" * 65, "1 to 64"), ("../up", "'/'"), ("a\tb", "hold"), (".schem", "dot"), ("nul", "device")],
)
def test_a_name_that_no_file_should_have_is_refused(game, name, cause):
    with pytest.raises(BadInput, match=cause):
        path_for(name)


def test_a_file_is_replaced_only_when_asked_and_then_kept(game, enter, hut, folder):
    (folder / "café.blueprint").write_text("first")
    assert "exists already" in enter("/schem save café")
    with pytest.raises(BadInput, match="exists already"):
        save_box(game, HUT, path_for("cafe\N{COMBINING ACUTE ACCENT}"))
    assert "replaced/café 1.blueprint" in enter("/schem save -f café")
    second = (folder / "café.blueprint").read_text()
    enter("/set glass")
    enter("/schem save -f café")
    assert [path.read_text() for path in sorted((folder / "replaced").iterdir())] == ["first", second]


def test_a_failed_save_leaves_the_old_file_alone(game, enter, folder):
    (folder / "hut.blueprint").write_text("first")
    game.workshop.wand.select(HUT)
    assert "only air" in enter("/schem save -f hut")
    assert [path.read_text() for path in folder.rglob("*.blueprint")] == ["first"]


def test_names_that_differ_in_case_are_told_apart(folder, library):
    for name in ("Hut", "hut"):
        (folder / f"{name}.blueprint").write_text("setblock 0 0 0 stone")
    assert [library.find(name).name for name in ("Hut", "hut")] == ["Hut.blueprint", "hut.blueprint"]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.blueprint", lambda path: path.write_text("fill 0 0 0 1 1 1 stne"), "a.blueprint, line 1: unknown block"),
        ("a.blueprint", lambda path: path.write_text(""), "places no block"),
        ("a.blueprint", lambda path: path.write_bytes(b"#\xff\0"), "not UTF-8"),
        ("a.blueprint", lambda path: path.mkdir(), "folder"),
        ("a.blueprint", os.mkfifo, "not a regular file"),
        ("a.nbt", lambda path: path.symlink_to("gone"), "no such file"),
        ("a.SCHEM", lambda path: path.write_bytes(b"\x1f\x8b\x08"), "cannot read a.SCHEM"),
        ("a.mcstructure", lambda path: path.write_text("x"), "Bedrock"),
        ("a\udcff.litematic", lambda path: path.write_text("x"), "cannot read a?.litematic"),
    ],
)
def test_a_bad_file_gives_its_error_and_breaks_nothing(game, enter, folder, library, name, make, cause):
    make(folder / name)
    before = game.box.state_hash()
    library.refresh()
    *good, bad = library.entries
    assert cause in library.contents(bad).problem
    assert not any(library.contents(entry).problem for entry in good)
    assert cause in enter(f"/schem load '{bad.name}'")
    assert (game.messages.all[-1].tone, game.box.state_hash()) == (Tone.PROBLEM, before)


def test_a_file_that_has_changed_is_read_again(folder, library):
    for text, shape in (("setblock 0 0 0 stone", (1, 1, 1)), ("fill 0 0 0 1 2 3 stone", (2, 3, 4))):
        (folder / "a.blueprint").write_text(text)
        assert library.contents(library.find("a")).shape == shape


def test_a_folder_that_cannot_be_listed_in_full_says_so(folder, library, monkeypatch):
    monkeypatch.setattr(library_module, "MAX_FILES", 1)
    for name in "ab":
        (folder / f"{name}.nbt").touch()
    library.refresh()
    assert "Only 1 of" in library.problem
    folder.rename(folder.with_name("moved"))
    folder.touch()
    library.refresh()
    assert "cannot list" in library.problem
    assert {entry.kind for entry in library.entries} == {"Bundled"}
