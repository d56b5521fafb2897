"""What a world file holds, and the checks that one must pass before anything in it is believed."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import msgpack
import zstandard

from world.store import content_digest

APPLICATION_ID = int.from_bytes(b"Scrm")
FORMAT = 1
SQLITE_MARK = b"SQLite format 3\0"
SHORT_HASH_BYTES = 4
MAX_CONTENT_BYTES = 256 * 2**20
MAX_TICKS_AFTER_SNAPSHOT = 72_000
"""Bounds the work that a file can ask for with one number."""


def _column(name: str, *types: str) -> str:
    # SQLite does not hold a column to its type, but its integrity check does test constraints.
    return f"{name} CHECK (typeof({name}) IN ({', '.join(map(repr, types))}))"


_ENTRY = f"sequence INTEGER PRIMARY KEY, {_column('tick', 'integer')}"
SCHEMA = (
    f"CREATE TABLE metadata (key TEXT PRIMARY KEY, {_column('value', 'integer')})",
    f"CREATE TABLE content (digest TEXT PRIMARY KEY, {_column('data', 'blob')})",
    f"CREATE TABLE snapshots ({_ENTRY}, {_column('revision', 'integer')}, {_column('state', 'text')})",
    f"CREATE TABLE commands ({_ENTRY}, {_column('line', 'text')}, {_column('refusal', 'text', 'null')})",
    f"CREATE TABLE hashes ({_ENTRY}, {_column('data', 'blob')})",
)


@dataclass(frozen=True)
class Snapshot:
    sequence: int
    """The place in the log. Snapshots, commands and hashes share one count, which orders those of the same tick."""
    tick: int
    revision: int
    """The physics under which the log goes on from here."""
    state: str
    """The digest of its content."""


@dataclass(frozen=True)
class Logged:
    sequence: int
    tick: int
    line: str
    refusal: str | None


@dataclass(frozen=True)
class Hashes:
    sequence: int
    tick: int
    by_component: Mapping[str, bytes]


Entry: TypeAlias = Snapshot | Logged | Hashes


class Damage(ValueError):
    """A fault in a file's contents. Whoever knows the file's name makes `BadInput` of it."""

    def __str__(self) -> str:
        return f"it is damaged: {super().__str__()}"


def shortened(digests: Mapping[str, bytes]) -> dict[str, bytes]:
    """Cut each digest down for the log. Not all of them are evenly mixed, so each is folded, not sliced."""
    return {name: zlib.crc32(digest).to_bytes(SHORT_HASH_BYTES) for name, digest in digests.items()}


def compress(content: bytes) -> bytes:
    return zstandard.compress(content, -1)  # A third quicker than level 1, for a snapshot 6% larger.


def expand(data: bytes, what: str) -> bytes:
    """A frame must declare its size, and the library unpacks no more than that."""
    try:
        if zstandard.frame_content_size(data) > MAX_CONTENT_BYTES:
            raise Damage(f"{what} unpacks to more than {MAX_CONTENT_BYTES // 2**20} MiB")
        return zstandard.decompress(data)
    except zstandard.ZstdError:
        raise Damage(f"{what} cannot be unpacked") from None


def expand_content(digest: str, data: bytes) -> bytes:
    what = f"content {str(digest)[:12]!r}"
    if content_digest(content := expand(data, what)) != digest:
        raise Damage(f"{what} does not match its hash")
    return content


def pack_hashes(run: Sequence[Hashes]) -> bytes:
    """Pack consecutive entries into one row, each as its changes to the one before. None marks a component gone."""
    rows = []
    before: Mapping[str, bytes] = {}
    for entry in run:
        changed = {name: short for name, short in entry.by_component.items() if before.get(name) != short}
        rows.append((entry.tick, changed | dict.fromkeys(sorted(before.keys() - entry.by_component.keys()))))
        before = entry.by_component
    return compress(msgpack.packb(rows))


def unpack_hashes(sequence: int, data: bytes) -> Iterator[Hashes]:
    what = f"the row of hashes numbered {sequence}"
    content = expand(data, what)
    hashes: dict[str, bytes] = {}
    try:
        for offset, (tick, changed) in enumerate(msgpack.unpackb(content)):
            hashes = {name: short for name, short in (hashes | changed).items() if short is not None}
            if not isinstance(tick, int) or not all(isinstance(name, str) and name.isprintable() for name in changed):
                raise TypeError
            yield Hashes(sequence + offset, tick, hashes)
    except (TypeError, ValueError):
        raise Damage(f"{what} is malformed") from None


def check(database: sqlite3.Connection, physics_revision: int, size_bytes: int | None) -> None:
    """Raise `ValueError` with the cause, unless this is a whole world that this version can read.

    `size_bytes` is that of the file, or None if a journal beside it holds part of the world.
    """
    try:
        _check_identity(database)
        # SQLite notices a missing page, but fills the missing end of one with zeros.
        if size_bytes is not None and size_bytes % database.execute("PRAGMA page_size").fetchone()[0]:
            raise Damage("it is truncated, or has stray bytes at its end")
        _check_tables(database)
        _check_log(database, physics_revision)
        for digest, data in database.execute("SELECT digest, data FROM content"):
            expand_content(digest, data)
    except UnicodeDecodeError:
        raise Damage("its tables are not those of a world") from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise ValueError("it is not a Scrambox world") from None
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
            raise Damage("it is truncated, or part of it is overwritten") from None
        raise


def _check_identity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise ValueError("it is not a Scrambox world")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise ValueError(f"it was made by a newer Scrambox, in format {version}; this one reads format {FORMAT}")
    if version < 1:
        raise Damage(f"there is no format {version}")


def _check_tables(database: sqlite3.Connection) -> None:
    # An exact match also keeps out views and triggers, which would run a stranger's SQL.
    if {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")} != set(SCHEMA):
        raise Damage("its tables are not those of a world")
    if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damage("it fails the database's integrity check")


def _check_log(database: sqlite3.Connection, physics_revision: int) -> None:
    (revision,) = database.execute("SELECT max(revision) FROM snapshots").fetchone()
    if revision is None:
        raise Damage("it holds no snapshot")
    if revision > physics_revision:
        raise ValueError(
            f"it was made by a newer Scrambox, with physics revision {revision}; this one has {physics_revision}"
        )
    if (end := database.execute("SELECT value FROM metadata WHERE key = 'tick'").fetchone()) is None:
        raise Damage("it does not say which tick it has reached")
    entries = database.execute(
        "SELECT sequence, tick, 1 FROM snapshots UNION ALL SELECT sequence, tick, 0 FROM commands "
        "UNION ALL SELECT sequence, tick, 0 FROM hashes ORDER BY 1"
    ).fetchall()
    last_sequence, last_tick, is_snapshot = entries[0]
    if not is_snapshot or last_tick < 0 or not 0 <= last_sequence <= entries[-1][0] < 2**62:
        raise Damage("its log does not begin with a snapshot")
    snapshot_tick = last_tick
    for sequence, tick, is_snapshot in [*entries[1:], (entries[-1][0] + 1, end[0], False)]:
        if sequence == last_sequence or not last_tick <= tick <= snapshot_tick + MAX_TICKS_AFTER_SNAPSHOT:
            raise Damage(f"its log jumps from tick {last_tick} to tick {tick}")
        last_sequence, last_tick, snapshot_tick = sequence, tick, tick if is_snapshot else snapshot_tick
