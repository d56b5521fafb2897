"""The files that commands read and write."""

import os
from dataclasses import dataclass
from pathlib import Path

from saves.builds.formats import decode_build, encode_build
from saves.disk import explained, located, replacing, require_regular_file
from saves.format import SQLITE_MARK
from world.builds import Build

MAX_FILE_BYTES = 64 * 2**20

_WORLD_SUFFIXES = (".world", ".world-wal", ".world-shm", ".world-journal", ".world-lock")


@dataclass(frozen=True)
class UserFiles:
    """Names are relative to a folder. Text is UTF-8, with or without a mark, and with any line ends."""

    folder: Path

    def path_of(self, name: str) -> Path:
        return located(self.folder / name)

    def read_text(self, name: str) -> str:
        path = self.path_of(name)
        with explained(f"read {name}"):
            _require_readable(path, "a text file")
            try:
                return path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError as error:
                line = error.object.count(b"\n", 0, error.start) + 1
                raise ValueError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None

    def read_build(self, name: str) -> Build:
        path = self.path_of(name)
        with explained(f"read {name}"):
            _require_readable(path, "a Minecraft build")
            return decode_build(name, path.read_bytes())

    def write_text(self, name: str, text: str) -> None:
        with explained(f"write {name}"):
            _write(self.path_of(name), text.encode())

    def write_build(self, name: str, build: Build, sponge_version: int) -> None:
        with explained(f"write {name}"):
            _write(self.path_of(name), encode_build(name, build, sponge_version))


def _require_readable(path: Path, wanted: str) -> None:
    require_regular_file(path)
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise ValueError(f"it has {size:,} bytes; the limit is {MAX_FILE_BYTES:,}")
    if _is_world(path):
        raise ValueError(f"it is a world, not {wanted}")


def _write(path: Path, content: bytes) -> None:
    if path.exists():
        require_regular_file(path)
        if belongs_to_world(path):
            raise ValueError("it is a world or another database, which an export never overwrites")
        if not os.access(path, os.W_OK):
            raise ValueError("it is write-protected")
    with replacing(path) as partial:
        partial.write_bytes(content)


def belongs_to_world(path: Path) -> bool:
    """Say whether a regular file is a world, or one of those that lie beside it."""
    return path.name.endswith(_WORLD_SUFFIXES) or _is_world(path)


def _is_world(path: Path) -> bool:
    if path.with_name(f"{path.name}-shm").exists():  # In use: reading it would drop SQLite's locks in this process.
        return True
    with path.open("rb") as file:
        return file.read(len(SQLITE_MARK)) == SQLITE_MARK
