"""NBT through PyNBT, with the limits and checks that a stranger's file calls for. A bad file raises `ValueError`."""

import gzip
import io
import struct
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

import mutf8
import numpy as np
import pynbt

from components.declare import Position

MAX_UNPACKED_BYTES = 128 * 2**20
MAX_TAGS = 1_000_000

Tag: TypeAlias = Any
Compound: TypeAlias = Mapping[str, Tag]
Value = TypeVar("Value")

LIST, COMPOUND = 9, 10
_KINDS = (
    *(None, pynbt.TAG_Byte, pynbt.TAG_Short, pynbt.TAG_Int, pynbt.TAG_Long, pynbt.TAG_Float, pynbt.TAG_Double),
    *(pynbt.TAG_Byte_Array, pynbt.TAG_String, pynbt.TAG_List, pynbt.TAG_Compound),
    *(pynbt.TAG_Int_Array, pynbt.TAG_Long_Array),
)
_GZIP_MARK = b"\x1f\x8b"
_CUT_SHORT = "it ends too soon, so it was cut short or is damaged"


class Reader:
    """What PyNBT reads through: it calls this with a `struct` format for numbers, and `src.read` for bytes.

    PyNBT's own reader believes any length, takes a short read for a whole one, and fails on a text over 32,767 bytes.
    """

    def __init__(self, content: bytes) -> None:
        self.content, self.at, self.src = content, 0, self
        self._tags_left = MAX_TAGS
        self._last_format = ""

    def __call__(self, form: str, size: int) -> Any:
        self._last_format = form
        if form[-1] in "iq" and form[:-1] not in ("", "b"):  # An array, which as a tuple would take ten times the room.
            return np.frombuffer(self.take(size), ">i4" if form[-1] == "i" else ">i8")
        values = struct.unpack(f">{form}", self.take(size))
        if form == "bi":  # A list's kind and length.
            if not 0 <= values[0] < len(_KINDS) or (values[0] == 0 and values[1] > 0):
                raise ValueError("it is damaged: a list is of no known kind")
            self.count_tags(max(values[1], 0))
        return values

    def read(self, size: int) -> bytes:
        if self._last_format != "h":
            return self.take(size)
        self.count_tags(1)
        text = self.take(size & 0xFFFF)
        if text.isascii() and b"\0" not in text:
            return text
        # PyNBT takes only Java's modified UTF-8. Some tools write otherwise, in a title or on a sign.
        try:
            mutf8.decode_modified_utf8(text)
        except (UnicodeDecodeError, RuntimeError):
            return bytes(mutf8.encode_modified_utf8(text.decode(errors="replace")))
        return text

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.content) - self.at:
            raise ValueError(_CUT_SHORT)
        self.at += size
        return self.content[self.at - size : self.at]

    def count_tags(self, count: int) -> None:
        self._tags_left -= count
        if self._tags_left < 0:
            raise ValueError(f"it has more than {MAX_TAGS:,} tags beside its blocks, which is the limit")

    def compound(self) -> Compound:
        """Read a compound that has no name, as in a list."""
        compound: Compound = pynbt.TAG_Compound.read(self, has_name=False)
        return compound

    def text(self) -> str:
        return str(pynbt.TAG_String.read(self, has_name=False).value)


def read_nbt(packed: bytes, long_lists: Mapping[str, Callable[[Reader], Any]]) -> Compound:
    """Return a file's root. Any list in it that `long_lists` names is read by that function, and not tag by tag."""
    reader, root = Reader(_unpacked(packed)), {}
    if reader.content[:1] != bytes([COMPOUND]):
        raise ValueError("it is not a build from Minecraft's Java Edition" if reader.content else "it is empty")
    try:
        reader.take(1)
        reader.text()
        while kind := reader.take(1)[0]:
            name, tag_type = reader.text(), _KINDS[kind]
            is_long = kind == LIST and name in long_lists
            root[name] = long_lists[name](reader) if is_long else tag_type and tag_type.read(reader, has_name=False)
    except RecursionError:
        raise ValueError("its tags nest hundreds deep, which no build's do") from None
    except (IndexError, struct.error):
        raise ValueError(f"it is damaged near byte {reader.at:,} of its content") from None
    return root


def _unpacked(packed: bytes) -> bytes:
    if not packed.startswith(_GZIP_MARK):
        return packed
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            content = file.read(MAX_UNPACKED_BYTES + 1)
    except EOFError:
        raise ValueError(_CUT_SHORT) from None
    except (gzip.BadGzipFile, zlib.error):
        raise ValueError("it is damaged, and does not unpack") from None
    if len(content) > MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB, which is the limit")
    return content


def write_nbt(name: str, root: Compound) -> bytes:
    """Equal roots give equal bytes."""
    content = io.BytesIO()
    pynbt.NBTFile(name=name, value=root).save(content)
    return gzip.compress(content.getvalue(), compresslevel=6, mtime=0)


def field(compound: Compound, name: str, kind: type[Value], default: Value | None = None) -> Value:
    """Return a tag's value: an `int`, `str`, `bytearray`, `np.ndarray`, or a `list` or `dict` of tags."""
    if name not in compound:
        if default is None:
            raise ValueError(f"it is damaged: {name[:80]!r} is missing")
        return default
    if not isinstance(value := getattr(compound[name], "value", None), kind):
        raise ValueError(f"it is damaged: {name[:80]!r} is the wrong kind of tag")
    return value


def compounds(compound: Compound, name: str) -> list[Compound]:
    """Return a list of compounds. One that is missing is empty."""
    items = field(compound, name, list, [])
    if items and not isinstance(items[0], dict):
        raise ValueError(f"it is damaged: {name!r} is the wrong kind of list")
    return items


def triple(compound: Compound, name: str) -> Position:
    """Read x, y and z from an array, a list or a compound, since each format has its own way."""
    tag: Any = field(compound, name, object)
    if isinstance(tag, dict):
        tag = [tag.get(axis) for axis in "xyz"]
    if isinstance(tag, list | np.ndarray) and len(tag) == 3:
        x, y, z = tag.tolist() if isinstance(tag, np.ndarray) else (getattr(each, "value", None) for each in tag)
        if isinstance(x, int) and isinstance(y, int) and isinstance(z, int):
            return x, y, z
    raise ValueError(f"it is damaged: {name[:80]!r} is not three whole numbers")


def compound_list(items: Iterable[Compound] = ()) -> Tag:
    return pynbt.TAG_List(pynbt.TAG_Compound, [pynbt.TAG_Compound(item) for item in items])
