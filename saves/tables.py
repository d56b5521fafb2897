"""A world's content and its log, as the tables of an open database."""

import heapq
import itertools
import math
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import astuple

from components.errors import BadInput
from saves.disk import explained
from saves.format import (
    MAX_CONTENT_BYTES,
    Damage,
    Entry,
    Hashes,
    Logged,
    Snapshot,
    compress,
    expand_content,
    pack_hashes,
    unpack_hashes,
)
from world.log import Given
from world.store import content_digest

_LOG_TABLES = ("snapshots", "commands", "hashes")
_HASHES_IN_A_ROW = 200


class Tables:
    """Changes wait in memory, and `commit` writes them in one transaction. So one that fails loses nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        """What messages call it."""
        self.next_sequence = 1
        self._database: sqlite3.Connection
        """`WorldFile` connects it."""
        self._written = False
        self._new_content: dict[str, bytes] = {}
        self._new_entries: list[Entry] = []
        self._cut_from: int | None = None

    def put(self, content: bytes) -> str:
        if len(content) > MAX_CONTENT_BYTES:
            raise BadInput(f"a world file cannot hold a piece of more than {MAX_CONTENT_BYTES // 2**20} MiB")
        digest = content_digest(content)
        if digest not in self._new_content:
            with explained(f"read {self.name}"):
                if not self._database.execute("SELECT 1 FROM content WHERE digest = ?", (digest,)).fetchone():
                    self._new_content[digest] = compress(content)
        return digest

    def get(self, digest: str) -> bytes:
        with explained(f"read {self.name}"):
            if digest in self._new_content:
                return expand_content(digest, self._new_content[digest])
            if row := self._database.execute("SELECT data FROM content WHERE digest = ?", (digest,)).fetchone():
                return expand_content(digest, row[0])
            raise Damage(f"content {str(digest)[:12]!r} is missing")

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """Forget the content put inside, if that raises. A file that was pasted by mistake then leaves no trace."""
        count = len(self._new_content)
        try:
            yield
        except BadInput:
            while len(self._new_content) > count:
                self._new_content.popitem()
            raise

    @property
    def committed_tick(self) -> int:
        with explained(f"read {self.name}"):
            return int(self._database.execute("SELECT value FROM metadata WHERE key = 'tick'").fetchone()[0])

    def snapshots(self) -> list[Snapshot]:
        with explained(f"read {self.name}"):
            return list(itertools.starmap(Snapshot, self._rows_after("snapshots", -1)))

    def commands_after(self, sequence: int) -> Iterator[Logged]:
        with explained(f"read {self.name}"):
            yield from itertools.starmap(Logged, self._rows_after("commands", sequence))

    def given(self, before: float = math.inf) -> Iterator[Given]:
        """Yield the commands before a place in the log, numbered, with those that wait to be written."""
        written = (each for each in self.commands_after(-1) if each.sequence < (self._cut_from or math.inf))
        commands = itertools.chain(written, (each for each in self._new_entries if isinstance(each, Logged)))
        for number, each in enumerate(itertools.takewhile(lambda each: each.sequence < before, commands), 1):
            yield Given(number, each.tick, each.line, each.refusal)

    def entries_after(self, sequence: int) -> Generator[Entry, None, None]:
        """Yield the committed log in order."""
        with explained(f"read {self.name}"):
            rows = self._rows_after("hashes", sequence)
            hashes = (entry for first, _, data in rows for entry in unpack_hashes(first, data))
            snapshots = itertools.starmap(Snapshot, self._rows_after("snapshots", sequence))
            kinds: list[Iterator[Entry]] = [snapshots, self.commands_after(sequence), hashes]
            yield from heapq.merge(*kinds, key=lambda entry: entry.sequence)

    def append(self, entry: Entry) -> None:
        """Add an entry, which must bear `next_sequence`."""
        self._new_entries.append(entry)
        self.next_sequence = entry.sequence + 1

    def cut_after(self, snapshot: Snapshot) -> None:
        """Drop the log that follows a snapshot, once there is something to commit in its place."""
        self._cut_from = self.next_sequence = snapshot.sequence + 1

    def end_at(self, tick: int, sequence: int) -> None:
        """Make a private copy's log end at a tick, before a place in it. Its content stays, for commands to come."""
        rows = self._database.execute("SELECT * FROM hashes WHERE sequence < ? ORDER BY 1 DESC LIMIT 1", (sequence,))
        run = [each for first, _, data in rows for each in unpack_hashes(first, data) if each.sequence < sequence]
        for table in _LOG_TABLES:
            first = run[0].sequence if run and table == "hashes" else sequence
            self._database.execute(f"DELETE FROM {table} WHERE sequence >= ?", (first,))
        _write_hashes(self._database, run)
        self.next_sequence = sequence
        self.commit(tick)

    def commit(self, tick: int) -> None:
        """Write all that waits, and that play has reached this tick."""
        try:
            if not self._written:  # Not on opening, so that a world which is only looked at keeps its bytes.
                self._database.execute("PRAGMA journal_mode = WAL")
                self._written = True
            self._write(self._database, tick)
        except sqlite3.Error as error:
            raise BadInput(
                f"cannot write to {self.name}: {error}. Nothing is lost while the world stays open: "
                "put that right, or save it somewhere else"
            ) from error
        self.forget_uncommitted()

    def forget_uncommitted(self) -> None:
        self._new_content, self._new_entries, self._cut_from = {}, [], None

    def _write(self, database: sqlite3.Connection, tick: int) -> None:
        set_tick = "UPDATE metadata SET value = ? WHERE key = 'tick'"
        if not self._new_entries and not self._new_content:  # Once a second of play, so it has a short way.
            database.execute(set_tick, (tick,))
            return
        with database:
            database.execute("BEGIN")
            database.execute("INSERT OR IGNORE INTO metadata VALUES ('tick', 0)")
            database.execute(set_tick, (tick,))
            for table in _LOG_TABLES if self._cut_from is not None else ():
                database.execute(f"DELETE FROM {table} WHERE sequence >= ?", (self._cut_from,))
            database.executemany("INSERT INTO content VALUES (?, ?)", self._new_content.items())
            hashes: list[Hashes] = []
            for entry in self._new_entries:
                if not isinstance(entry, Hashes) or len(hashes) == _HASHES_IN_A_ROW:
                    _write_hashes(database, hashes)
                    hashes = []
                if isinstance(entry, Hashes):
                    hashes.append(entry)
                else:
                    table = "snapshots" if isinstance(entry, Snapshot) else "commands"
                    database.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", astuple(entry))
            _write_hashes(database, hashes)

    def _rows_after(self, table: str, sequence: int) -> sqlite3.Cursor:
        return self._database.execute(f"SELECT * FROM {table} WHERE sequence > ? ORDER BY sequence", (sequence,))


def _write_hashes(database: sqlite3.Connection, run: list[Hashes]) -> None:
    if run:
        database.execute("INSERT INTO hashes VALUES (?, ?, ?)", (run[0].sequence, run[0].tick, pack_hashes(run)))
