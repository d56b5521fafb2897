"""Files that other people's tools have saved, against figures from a reader that shares nothing with ours."""

import hashlib
import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from blocks.minecraft.states import AIR_NAMES
from saves.user_files import UserFiles
from scrambox import BadInput, Sandbox
from world.space import Box

FOLDER = Path(os.environ.get("SCRAMBOX_REFERENCE", ""), "builds").resolve()


@pytest.fixture
def entries():
    if not (FOLDER / "index.json").is_file():
        pytest.skip("these builds are not ours to ship; set SCRAMBOX_REFERENCE to a folder with builds/index.json")
    return json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))["files"]


@pytest.fixture
def readable(entries):
    return [entry for entry in entries if entry["format"] != "mcedit-legacy"]


def check(states, entry):
    named = ((cell, states[cell].partition("[")[0]) for cell in np.ndindex(states.cells.shape))
    cells = [(cell, name) for cell, name in named if name not in (*AIR_NAMES, "minecraft:structure_void")]
    counts = sorted(Counter(name for _, name in cells).items(), key=lambda pair: (-pair[1], pair[0]))
    found = {
        "size": dict(zip("xyz", states.cells.shape, strict=True)),
        "non_air": len(cells),
        "top5": [list(pair) for pair in counts[:5]],
        "cells_sha256": hashlib.sha256(
            "".join(f"{x},{y},{z},{name}\n" for (x, y, z), name in cells).encode()
        ).hexdigest(),
    }
    assert found == {key: entry[key] for key in found}, entry["file"]


def test_each_file_matches_the_index(readable):
    assert len(readable) >= 7
    for entry in readable:
        check(UserFiles(FOLDER).read_build(entry["file"]).states, entry)


def test_the_legacy_file_is_refused(entries):
    (legacy,) = (entry for entry in entries if entry["format"] == "mcedit-legacy")
    with Sandbox.new() as box, pytest.raises(BadInput, match=r"legacy .* save it as \.schem"):
        box.do(f"paste {legacy['file']} 0 64 0", folder=FOLDER)


@pytest.mark.parametrize("ending", ["schem", "schem version=3", "litematic", "nbt"])
@pytest.mark.parametrize("mapping", ["", "mapping=keep.toml"])
def test_each_file_is_pasted_whole_and_its_export_reads_back_the_same(readable, tmp_path, ending, mapping):
    (tmp_path / "keep.toml").write_text('[paste]\n"*" = "placeholder"')
    file = f"out.{ending.split()[0]}"
    with Sandbox.new() as box:
        for entry in readable:
            x, y, z = (entry["size"][axis] - 1 for axis in "xyz")
            message = box.do(f"paste '{FOLDER / entry['file']}' 0 64 0 {mapping}", folder=tmp_path)
            assert message.startswith(f"Pasted {entry['non_air']} blocks.")
            pasted = box.view.read(own := Box((0, 64, 0), (x, 64 + y, z)))
            for line in (f"export 0 64 0 {x} {64 + y} {z} out.{ending}", "undo", f"paste {file} 0 64 0"):
                box.do(line, folder=tmp_path)
            assert not box.view.read(own).differs_from(pasted).any()
            if mapping:
                check(UserFiles(tmp_path).read_build(file).states, entry)
            box.do("undo")
