"""Minecraft builds, in each format."""

import gzip
import io
import struct
from functools import cache

import pynbt

from saves.builds.formats import decode_build, encode_build
from scrambox import Sandbox
from tests.fuzz.mutations import odd_value, spoil_bytes, spoil_tree
from tests.fuzz.typed import give
from tests.saves.builds.files import Raw, nbt

_FORMATS = (("a.schem", 2), ("a.schem", 3), ("a.litematic", 3), ("a.nbt", 3))
_LINES = (
    *("fill 0 64 0 2 65 1 stone", "setblock 0 66 0 motor[speed=1]", "setblock 1 66 0 scram_button", "mark m 0 66 0"),
    *("setblock 2 66 0 protection_cabinet", "link 1 66 0 2 66 0", "export 0 64 0 2 66 1 valid.schem"),
)


@cache
def _valid_files(folder):
    with Sandbox.new() as box:
        for line in _LINES:
            box.do(line, folder=folder)
    build = decode_build("valid.schem", (folder / "valid.schem").read_bytes())
    return [(name, gzip.decompress(encode_build(name, build, version))) for name, version in _FORMATS]


def _plain(tag):
    if isinstance(tag, dict):
        return {name: _plain(each) for name, each in tag.items()}
    if isinstance(tag, list):
        return [_plain(each) for each in tag]
    if isinstance(tag, pynbt.TAG_Long_Array):
        return Raw(12, struct.pack(f">i{len(tag.value)}q", len(tag.value), *tag.value))
    return {bytearray: bytes, tuple: list}.get(type(tag.value), lambda value: value)(tag.value)


def _writable(value):
    match value:
        case dict():
            return {name: _writable(each) for name, each in value.items()}
        case list():
            return [_writable(each) for each in value]
        case float():
            return Raw(6, struct.pack(">d", value))
        case int() if not -(2**31) <= value < 2**31:
            return Raw(4, struct.pack(">q", value))
    return value


def _odd_tag(chance):
    """Besides plain values, arrays and lists that lie about their length."""
    lying = struct.pack(">i", chance.choice((0, 3, -1, 2**31 - 1))) + bytes(chance.choice((0, 12, 24)))
    return chance.choice((odd_value(chance), Raw(chance.choice((7, 11, 12)), lying), Raw(9, b"\x0a" + lying)))


def builds(chance, folder, samples):
    name, content = chance.choice(_valid_files(samples.folder))
    way = chance.random()
    if way < 0.75:
        root = _plain(pynbt.NBTFile(io.BytesIO(content)))
        for _ in range(chance.choice((1, 1, 2))):
            root = spoil_tree(chance, root, _odd_tag)
        content = nbt(_writable(root))
    else:
        content = spoil_bytes(chance, content if way < 0.95 else gzip.compress(content, mtime=0))
    (folder / name).write_bytes(content)
    with Sandbox.new() as box:
        return give(box, f"paste {name} 2 64 2 {chance.choice(('', 'rotate=90', 'with_air'))}", folder)
