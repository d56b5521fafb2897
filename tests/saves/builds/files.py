"""Build files made byte by byte from the formats' descriptions, with nothing of PyNBT's or ours in them."""

import gzip
import struct
from typing import NamedTuple


class Raw(NamedTuple):
    kind: int
    payload: bytes


def short(value):
    return Raw(2, struct.pack(">H", value))


def tag(value):
    match value:
        case Raw():
            return value
        case int():
            return Raw(3, struct.pack(">i", value))
        case bytes():
            return Raw(7, struct.pack(">i", len(value)) + value)
        case str():
            return Raw(8, struct.pack(">H", len(value.encode())) + value.encode())
        case list():
            items = [tag(item) for item in value]
            head = struct.pack(">bi", items[0].kind if items else 0, len(items))
            return Raw(9, head + b"".join(item.payload for item in items))
    named = (bytes([tag(item).kind]) + tag(name).payload + tag(item).payload for name, item in value.items())
    return Raw(10, b"".join(named) + b"\0")


def nbt(root):
    return gzip.compress(b"\x0a\0\0" + tag(root).payload)


def varint(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + varint(value // 128)


def sponge(size, states, version=2, first=0, **changes):
    """`states` run along x, then z, then y."""
    palette = {state: first + index for index, state in enumerate(dict.fromkeys(states))}
    data = b"".join(varint(palette[state]) for state in states)
    root = {"Version": version, "Width": short(size[0]), "Height": short(size[1]), "Length": short(size[2])}
    if version == 3:
        return nbt({"Schematic": {**root, "Blocks": {"Palette": palette, "Data": data}, **changes}})
    return nbt({**root, "Palette": palette, "BlockData": data, **changes})


def row(*states):
    return sponge((len(states), 1, 1), states)


def region(position, size, names):
    palette = list(dict.fromkeys(["air", *names]))
    bits = max(2, (len(palette) - 1).bit_length())
    stream = sum(palette.index(name) << bits * place for place, name in enumerate(names))
    words = [stream >> 64 * word & (2**64 - 1) for word in range((len(names) * bits + 63) // 64)]
    return {
        "Position": dict(zip("xyz", position, strict=True)),
        "Size": dict(zip("xyz", size, strict=True)),
        "BlockStatePalette": [{"Name": f"minecraft:{name}"} for name in palette],
        "BlockStates": Raw(12, struct.pack(f">i{len(words)}Q", len(words), *words)),
    }


def litematic(*regions):
    return nbt({"Version": 6, "Regions": {str(number): each for number, each in enumerate(regions)}})


def structure(size, blocks, **changes):
    palette = [{"Name": "minecraft:stone"}, {"Name": "minecraft:oak_log", "Properties": {"axis": "x"}}]
    return nbt({"size": list(size), "blocks": blocks, "palette": palette, **changes})
