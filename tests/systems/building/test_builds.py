import pytest

from blocks.catalogue import load_catalogue
from saves.user_files import UserFiles
from scrambox import Sandbox
from systems.building import blueprints
from tests.saves.builds.files import row, sponge

PISTON = "minecraft:piston[extended=false,facing=north]"


@pytest.fixture
def site(yard, tmp_path):
    yard.files = UserFiles(tmp_path)
    return yard


def blocks(site, count, z=0):
    return [site.block(x, 64, z) for x in range(count)]


def test_a_build_is_one_edit_that_names_what_has_no_match(site, tmp_path):
    (tmp_path / "My House.SCHEM").write_bytes(row("red_concrete", "oak_stairs[half=top]", "mod:cog", "mod:cog", PISTON))
    message = site.do("as owner paste 'My House.SCHEM' 0 64 0")
    assert message == "Pasted 5 blocks. Placeholders keep 3 blocks with no match here: 2 mod:cog, 1 piston."
    assert blocks(site, 3) == ["concrete", "wood", "placeholder[name=mod:cog]"]
    site.do("as owner undo")
    assert blocks(site, 5) == ["air"] * 5


def test_a_build_needs_the_pasters_rights(site, tmp_path):
    (tmp_path / "a.schem").write_bytes(row("stone"))
    site.do("as owner claim 0 0")
    assert site.refused("as stranger paste a.schem 0 64 0").reason == site.refused("as stranger break 0 63 0").reason


def test_air_replaces_blocks_only_when_asked_to_and_void_never(site, tmp_path):
    (tmp_path / "a.schem").write_bytes(row("air", "cave_air", "structure_void", "glass"))
    site.do("fill 0 64 0 3 64 0 brick", "paste a.schem 0 64 0")
    assert blocks(site, 4) == ["brick", "brick", "brick", "glass"]
    site.do("paste a.schem 0 64 0 with_air")
    assert blocks(site, 4) == ["air", "air", "brick", "glass"]


def test_the_whole_box_turns_and_a_placeholder_goes_back_out_turned_with_it(site, tmp_path):
    (tmp_path / "a.schem").write_bytes(sponge((2, 1, 3), [PISTON, *["air"] * 5]))
    site.do("paste a.schem 0 64 0 rotate=90", "export 2 64 0 2 64 0 b.nbt")
    build = site.files.read_build("b.nbt")
    assert (build.states.palette, build.originals) == ([PISTON.replace("north", "east")], None)


@pytest.mark.parametrize("file", ["plant.schem", "plant.schem version=3", "plant.litematic", "plant.NBT"])
def test_a_plant_comes_back_with_its_properties_wires_and_markers(site, tmp_path, file):
    site.do("paste pr300 0 64 0 name=unit", "export 0 64 0 26 110 30 before", f"export 0 64 0 26 110 30 {file}")
    site.do(f"paste {file.split()[0]} 100 64 0 name=copy", "export 100 64 0 126 110 30 after")
    before, after = (sorted((tmp_path / name).read_text(encoding="utf-8").split("\n")) for name in ("before", "after"))
    assert before == after
    assert {line.split()[0] for line in after if line} >= {"fill", "link", "mark"}
    assert all(state.startswith("minecraft:") for state in site.files.read_build(file.split()[0]).states.palette)
    assert "critical" in site.do("commission copy power")


def test_every_block_comes_back_and_plain_ones_need_no_metadata(site):
    names = [name for name in load_catalogue().types if name != "lava"]
    site.do(*(f"setblock {x} 64 0 {name}" for x, name in enumerate(names)))
    site.do(f"export 0 64 0 {len(names)} 64 0 all.schem", "paste all.schem 0 64 9")
    assert blocks(site, len(names), z=9) == names
    kept = site.files.read_build("all.schem").originals.palette
    assert {"stone", "grass", "concrete", "brick", "glass", "copper", "wood", "wool", "water"}.isdisjoint(kept)


def test_a_build_from_a_world_with_other_packs_says_so(site):
    site.do("pack add square_pwr", "setblock 0 64 0 fuel_channel[lattice=pwr_17x17]", "export 0 64 0 0 64 0 a.nbt")
    site.do("undo", "pack remove square_pwr forget_undo")
    assert "other packs: unknown lattice 'pwr_17x17'" in site.bad("paste a.nbt 0 64 0")


def test_a_users_mapping_lies_over_the_bundled_one_both_ways(site, tmp_path):
    (tmp_path / "a.schem").write_bytes(row("black_wool", "red_wool", "mod:cog"))
    (tmp_path / "m.toml").write_text('[paste]\n"black_*" = "graphite"\n"mod:*" = "shaft"\n[export]\nshaft = "mod:rod"')
    site.do("paste a.schem 0 64 0 mapping=m.toml")
    assert blocks(site, 3) == ["graphite", "wool", "shaft"]
    (tmp_path / "m.toml").write_text('[export]\nshaft = "mod:rod"')
    stored = len(site.world.store)
    site.do("export 0 64 0 2 64 0 b.schem mapping=m.toml")
    assert site.files.read_build("b.schem").states[2, 0, 0] == "mod:rod"
    assert len(site.world.store) == stored


def test_a_wire_goes_with_its_machine(site, tmp_path):
    (tmp_path / "m.toml").write_text('[paste]\nchest = "wood"')
    site.do("setblock 0 64 0 chest", "setblock 2 64 0 motor", "link 0 64 0 2 64 0", "export 0 64 0 2 64 0 a.schem")
    assert site.do("paste a.schem 0 64 5") == "Pasted 2 blocks and 1 wire."
    assert site.do("paste a.schem 0 64 9 mapping=m.toml") == "Pasted 2 blocks."


def test_the_log_needs_neither_the_files_nor_todays_bundled_mapping(site, tmp_path, monkeypatch):
    (tmp_path / "private.schem").write_bytes(row("stone", "dirt", PISTON))
    (tmp_path / "private.toml").write_text('[paste]\ndirt = "copper"')
    outcome = site.simulation.apply("paste private.schem 0 64 0 MAPPING=private.toml", site.files)
    pasted = blocks(site, 3)
    site.do("undo")
    monkeypatch.setattr(blueprints, "bundled_mapping_text", lambda: '[paste]\n"*" = "wool"')
    assert "private" not in outcome.logged
    assert site.simulation.apply(outcome.logged, None) == outcome
    assert blocks(site, 3) == pasted
    site.do("paste private.schem 0 64 0")
    assert blocks(site, 3) == ["wool"] * 3


def test_a_world_is_recovered_bit_for_bit_once_the_file_is_gone(tmp_path):
    with Sandbox.new(path=tmp_path / "a.world", heavy=True) as box:
        for line in ("paste t0_pile 0 64 0", "export 0 64 0 8 72 8 a.litematic", "paste a.litematic 40 64 0 name=pile"):
            box.do(line, folder=tmp_path)
        (tmp_path / "a.litematic").unlink()
        before = box.state_hash()
        box.crash()
        assert (box.state_hash(), box.notice) == (before, None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("paste none.schem 0 64 0", "cannot read none.schem: no such file"),
        ("paste air.schem 0 64 0", "places no block"),
        ("paste cut.schem 0 64 0", "cannot read cut.schem: it ends too soon"),
        ("paste a.mcstructure 0 64 0", "Bedrock Edition"),
        ("paste a.schem 0 64 0 name=x", "needs one controller"),
        ("paste a.schem 0 255 0", "256"),
        ("paste a.schem 0 64 0 mapping=none.toml", "cannot read none.toml"),
        ("paste t0_pile 0 64 0 with_air", "for Minecraft builds"),
        ("export 0 63 0 1 63 1 a.schematic", "end the name with .schem"),
        ("export 0 63 0 1 63 1 a.nbt version=2", "ends with .schem"),
        ("export 0 63 0 1 63 1 a.schem version=1", "choose from 2, 3"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(site, tmp_path, line, cause):
    tall = sponge((1, 2, 1), ["stone"] * 2)
    for name, content in {
        "a.schem": tall,
        "a.mcstructure": tall,
        "air.schem": row("air"),
        "cut.schem": tall[:30],
    }.items():
        (tmp_path / name).write_bytes(content)
    assert cause in site.bad(line)
    assert (tmp_path / "a.schem").read_bytes() == tall


def test_a_hash_of_something_else_is_no_build(site):
    assert "not a Minecraft build" in site.bad(f"paste minecraft@sha256:{site.world.store.put(b'text')} 0 64 0")
