import gzip
import io
import random
import struct
from contextlib import suppress

import numpy as np
import pynbt
import pytest

from saves.builds import nbt as nbt_module
from saves.builds.formats import decode_build, encode_build
from tests.saves.builds.files import Raw, litematic, nbt, region, row, short, sponge, structure
from world.builds import Build
from world.volume import Volume

WRITTEN = [("a.schem", 2), ("a.schem", 3), ("a.litematic", 2), ("a.nbt", 2)]


def names(content):
    states = decode_build("file", content).states
    return np.array([state.removeprefix("minecraft:") for state in states.palette])[states.cells]


def sample(kinds=5, shape=(3, 4, 2)):
    cells = np.random.default_rng(1).permutation(np.prod(shape)).reshape(shape).astype(np.uint32) % kinds
    states = Volume([f"mod:block_{index}[a=1,b=x]" for index in range(kinds)], cells)
    originals = Volume(["", "pump[facing=west]"], (cells == 1).astype(np.uint32))
    return Build(states, originals, [((0, 0, 0), (2, 1, 1))], {"pumpe_ä𝔵": (1, 2, 0)})


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("first", [0, 120, 70_000])
def test_a_schematic_runs_along_x_then_z_then_y_with_any_numbers_in_its_palette(version, first):
    cells = names(sponge((2, 3, 4), [f"b{index}" for index in range(24)], version, first))
    assert cells.shape == (2, 3, 4)
    assert (cells[1, 0, 0], cells[0, 0, 1], cells[0, 1, 0], cells[1, 2, 3]) == ("b1", "b2", "b8", "b23")


def test_a_side_of_a_schematic_is_unsigned():
    build = decode_build("a", sponge((40_000, 1, 1), ["stone"] * 40_000))
    assert names(encode_build("a.schem", build, 3)).shape == (40_000, 1, 1)


def test_a_litematics_indexes_run_on_from_one_word_into_the_next():
    listed = [f"b{index % 20}" for index in range(50)]
    assert names(litematic(region((5, 5, 5), (50, 1, 1), listed))).ravel().tolist() == listed


def test_regions_share_one_box_with_void_between_and_air_under_blocks():
    backwards = region((-3, 0, 0), (-2, -1, -1), ["stone", "dirt"])
    over = region((-3, 0, 0), (2, 1, 1), ["air", "air"])
    cells = names(litematic(backwards, over, region((0, 0, 0), (1, 1, 1), ["glass"])))
    assert cells.ravel().tolist() == ["stone", "dirt", "air", "structure_void", "glass"]


def test_a_structure_may_list_its_blocks_in_any_form_and_leave_cells_out():
    blocks = [
        {"pos": [0, 0, 0], "state": 0},
        {"nbt": {"id": "sign"}, "pos": [1, 0, 0], "state": 1},
        {"state": 0, "pos": [4, 0, 0]},
        {"pos": [2, 0, 0], "state": 1},
    ]
    content = structure((5, 1, 1), blocks)
    assert names(content).ravel().tolist() == ["stone", *["oak_log[axis=x]"] * 2, "structure_void", "stone"]
    assert decode_build("a", content).block_entity_count == 1


def test_the_first_of_a_structures_palettes_counts():
    palettes = [[{"Name": "oak_planks"}], [{"Name": "birch_planks"}]]
    content = nbt({"size": [1, 1, 1], "blocks": [{"pos": [0, 0, 0], "state": 0}], "palettes": palettes})
    assert names(content).item() == "oak_planks"


@pytest.mark.parametrize(
    "text",
    [
        "🏠 plain UTF-8",
        "a\0b",
        "x" * 40_000,
        Raw(8, b"\0\x08\xed\xa0\xbc\xed\xbf\xa0\xc0\x80"),
        Raw(8, b"\0\x03\xe9t\xe9"),
    ],
    ids=["emoji", "null", "long", "modified", "latin"],
)
def test_no_text_in_the_metadata_keeps_a_build_from_being_read(text):
    assert names(sponge((1, 1, 1), ["stone"], Metadata={"Name": text})).item() == "stone"


def test_a_file_need_not_be_packed():
    assert names(gzip.decompress(row("stone"))).item() == "stone"


@pytest.mark.parametrize(("name", "version"), WRITTEN)
@pytest.mark.parametrize("kinds", [2, 4, 128, 129, 17_000])
def test_what_is_written_reads_back_the_same(name, version, kinds):
    build = sample(kinds, (41, 19, 23) if kinds > 1000 else (9, 5, 7))
    back = decode_build(name, encode_build(name, build, version))
    assert not back.states.differs_from(build.states).any()
    assert not back.originals.differs_from(build.originals).any()
    assert (back.wires, back.marks) == (build.wires, build.marks)


def test_what_is_written_has_the_tags_that_minecrafts_tools_look_for():
    contents = (gzip.decompress(encode_build(name, sample(), version)) for name, version in WRITTEN)
    two, three, lite, template = (pynbt.NBTFile(io.BytesIO(content)) for content in contents)
    assert (two.name, two["Version"].value, two["PaletteMax"].value) == ("Schematic", 2, len(two["Palette"]))
    assert (three.name, three["Schematic"]["Version"].value) == ("", 3)
    assert three["Schematic"]["Blocks"]["Data"].value == two["BlockData"].value
    assert lite["Regions"]["Main"]["BlockStatePalette"][0]["Name"].value == "minecraft:air"
    assert (lite["Metadata"]["TotalBlocks"].value, lite["Metadata"]["EnclosingSize"]["y"].value) == (24, 4)
    last = template["blocks"][23]
    assert [each.value for each in last["pos"]] == [2, 3, 1]
    assert template["palette"][last["state"].value]["Name"].value in sample().states[2, 3, 1]


def test_a_stand_in_that_an_editor_has_replaced_stays_replaced():
    content = gzip.decompress(encode_build("a.nbt", sample(), 2))
    assert decode_build("a", content.replace(b"block_1", b"block_x", 1)).originals.palette == [""]


def nested(depth):
    return Raw(9, b"\x09\0\0\0\x01" * depth + b"\0\0\0\0\0")


BAD_FILES = {
    "legacy MCEdit": nbt({"Width": short(1), "Materials": "Alpha", "Blocks": b"\x01"}),
    "it is empty": b"",
    "not a build from Minecraft's Java Edition": b"PK\x03\x04",
    "not a Sponge schematic, a litematic or a structure": nbt({"Data": {"LevelName": "home"}}),
    "cut short": row("stone", "dirt")[:-12],
    "does not unpack": row("stone")[:-8] + bytes(8),
    "version 4": sponge((1, 1, 1), ["stone"], 4),
    "65,535 × 65,535 × 65,535 blocks; the limit is 16,777,216": sponge((65_535,) * 3, ["stone"]),
    "holds no block": sponge((0, 1, 1), []),
    "calls for 8 blocks, and it has 1": sponge((2, 2, 2), ["stone"]),
    "not in its palette": sponge((1, 1, 1), ["stone"], BlockData=b"\x05"),
    "'Palette' is the wrong kind": sponge((1, 1, 1), ["stone"], Palette="stone"),
    "is no Minecraft block": row("stone],x"),
    "more than 1,000,000 tags": nbt({"list": Raw(9, struct.pack(">bi", 1, 2**31 - 1))}),
    "no known kind": nbt({"list": Raw(9, struct.pack(">bi", 0, 500))}),
    "ends too soon": nbt({"array": Raw(12, struct.pack(">i", 2**31 - 1))}),
    "too soon": nbt({"array": Raw(7, struct.pack(">i", -1))}),
    "was cut short": nbt({"blocks": Raw(9, struct.pack(">bi", 10, 2**31 - 1))})[:-1],
    "nest hundreds deep": nbt({"list": nested(100_000)}),
    "damaged near byte": nbt({"odd": Raw(77, b"")}),
    "calls for 2 words": litematic(region((0, 0, 0), (40, 1, 1), ["stone"])),
    "0 regions": litematic(),
    "2,000,000,001 × 1 × 1": litematic(*(region((x, 0, 0), (1, 1, 1), ["stone"]) for x in (-(10**9), 10**9))),
    "regions span 33,554,432": litematic(*[region((0, 0, 0), (256, 256, 256), ["stone"])] * 2),
    "outside its size": structure((1, 1, 1), [{"pos": [-1, 0, 0], "state": 0}]),
    "a block is not in": structure((1, 1, 1), [{"pos": [0, 0, 0], "state": -1}]),
    "limit for a side": structure((10**6, 1, 1), []),
    "newer Scrambox": structure((1, 1, 1), [], Scrambox={"Version": 99}),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        decode_build("file", BAD_FILES[cause])


def test_a_bomb_is_unpacked_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr(nbt_module, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(ValueError, match="unpacks to more than 1 MiB"):
        decode_build("file", gzip.compress(bytes(2**22)) + b"what would be called damage")


@pytest.mark.parametrize(("name", "version"), WRITTEN)
def test_every_cut_is_refused_and_no_changed_byte_does_worse(name, version):
    content, dice = gzip.decompress(encode_build(name, sample(2), version)), random.Random(1)
    for place in range(1, len(content)):
        with pytest.raises(ValueError, match="cut short"):
            decode_build(name, content[:place])
        with suppress(ValueError):
            decode_build(
                name, content[:place] + dice.choice(b"\0\1\3\7\x09\x0a\x80\xff").to_bytes() + content[place + 1 :]
            )
