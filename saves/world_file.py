"""One open world file: its content and its log."""

import heapq
import itertools
import math
import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path

from components.errors import BadInput
from saves import disk
from saves.disk import PathName, beside, explained, located
from saves.format import (
    APPLICATION_ID,
    FORMAT,
    MAX_CONTENT_BYTES,
    SCHEMA,
    Damage,
    Entry,
    Hashes,
    Logged,
    Snapshot,
    check,
    compress,
    expand_content,
    pack_hashes,
    unpack_hashes,
)
from systems import simulation
from world.log import Given
from world.store import content_digest

_LOG_TABLES = ("snapshots", "commands", "hashes")
_HASHES_IN_A_ROW = 200


class WorldFile:
    """Changes wait in memory, and `commit` writes them in one transaction. So one that fails loses nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        """What messages call it."""
        self.own_path: Path | None = None
        """None if what is written goes to a temporary file."""
        self._resources = ExitStack()
        self.close = weakref.finalize(self, self._resources.close)
        self._database: sqlite3.Connection
        self._written = False
        self._new_content: dict[str, bytes] = {}
        self._new_entries: list[Entry] = []
        self._cut_from: int | None = None
        self.next_sequence = 1

    @classmethod
    def temporary(cls) -> "WorldFile":
        """Make an empty one, which goes when it is closed."""
        file = cls("the world's temporary file")
        with file._opening("make"):
            file._connect(file._temporary_path())
            pragmas = ("synchronous = OFF", f"application_id = {APPLICATION_ID}", f"user_version = {FORMAT}")
            file._database.executescript(";".join([*(f"PRAGMA {pragma}" for pragma in pragmas), *SCHEMA]))
        return file

    @classmethod
    def private_copy(cls, name: PathName) -> "WorldFile":
        """Open a temporary copy of a world. The original may be in use, or in a folder that cannot be written to."""
        file, path = cls(os.fspath(name)), located(name)
        with file._opening("open"):
            _require_content(path)
            disk.copy_database(path, copy := file._temporary_path())
            file._load(copy)
        return file

    @classmethod
    def for_writing(cls, name: PathName) -> "WorldFile":
        """Open a world as its only writer."""
        file, path = cls(os.fspath(name)), located(name)
        with file._opening("open"):
            _require_content(path)
            if not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK):
                raise ValueError("it or its folder cannot be written to; open it read-only")
            file._resources.enter_context(disk.sole_writer(path))
            file._take(path)
        return file

    def duplicate(self, tick: int) -> "WorldFile":
        """Make a temporary copy, with all that waits."""
        file = WorldFile(self.name)
        with file._opening("copy"):
            file._connect(file._temporary_path())
            file._database.execute("PRAGMA synchronous = OFF")
            self._database.backup(file._database)
            self._write(file._database, tick)
            file.next_sequence = self.next_sequence
        return file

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

    def copy_to(self, name: PathName, tick: int, *, overwrite: bool) -> None:
        """Write a whole copy, with all that waits. Nothing but a world that no one has open is overwritten."""
        with _claimed(name, overwrite) as path:
            for suffix in ("-shm", *disk.JOURNAL_SUFFIXES):  # SQLite would apply a deleted world's to the new one.
                beside(path, suffix).unlink(missing_ok=True)
            with disk.replacing(path) as partial, closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                copy.execute("PRAGMA synchronous = OFF")
                copy.execute("PRAGMA journal_mode = MEMORY")
                self._database.backup(copy)
                copy.execute("PRAGMA journal_mode = MEMORY")
                self._write(copy, tick)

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

    @contextmanager
    def _opening(self, verb: str) -> Iterator[None]:
        with explained(f"{verb} {self.name}"), ExitStack() as on_failure:
            on_failure.callback(self.close)
            yield
            on_failure.pop_all()

    def _temporary_path(self) -> Path:
        folder = tempfile.mkdtemp(prefix="scrambox-")
        self._resources.callback(shutil.rmtree, folder, ignore_errors=True)
        return Path(folder, "private.world")

    def _take(self, path: Path) -> None:
        """Open the file itself. The caller holds its lock."""
        if disk.has_journal(path):
            # Opening would fold the journal into the file, and one that is refused must stay as it is.
            WorldFile.private_copy(self.name).close()
        self.own_path = path
        self._load(path)
        self._resources.callback(_put_to_rest, self._database)

    def _connect(self, path: Path) -> None:
        # Any thread may be the one that collects it.
        self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)
        self._resources.callback(self._database.close)

    def _load(self, path: Path) -> None:
        size_bytes = None if disk.has_journal(path) else path.stat().st_size
        self._connect(path)
        check(self._database, simulation.PHYSICS_REVISION, size_bytes)
        self._database.execute(f"PRAGMA synchronous = {'NORMAL' if self.own_path else 'OFF'}")
        for entry in self.entries_after(self.snapshots()[-1].sequence - 1):
            self.next_sequence = entry.sequence + 1


def require_room_for_world(name: PathName) -> None:
    """Raise the `BadInput` that saving a copy under this name would, before the work that is to be saved."""
    with _claimed(name, overwrite=True):
        pass


@contextmanager
def _claimed(name: PathName, overwrite: bool) -> Iterator[Path]:
    """Hold the right to put a new world at a path."""
    path = located(name)
    with explained(f"save to {os.fspath(name)}"):
        if path.exists():
            disk.require_regular_file(path)
        with disk.sole_writer(path):
            if path.exists():
                _prepare_to_overwrite(path, os.fspath(name), overwrite)
            yield path


def _require_content(path: Path) -> None:
    disk.require_regular_file(path)
    if path.stat().st_size == 0:
        raise ValueError("it is empty")


def _prepare_to_overwrite(path: Path, name: str, allowed: bool) -> None:
    """See that a file is a world, and fold in any journal that a crash left, so that it is whole until replaced."""
    if not allowed:
        raise ValueError("it exists already")
    if not os.access(path, os.W_OK):
        raise ValueError("it is write-protected")
    old = WorldFile(name)
    try:
        with closing(old):
            _require_content(path)
            old._take(path)
    except (ValueError, BadInput) as error:
        raise ValueError(f"{error}, and only a whole world is ever overwritten") from error


def _write_hashes(database: sqlite3.Connection, run: list[Hashes]) -> None:
    if run:
        database.execute("INSERT INTO hashes VALUES (?, ?, ?)", (run[0].sequence, run[0].tick, pack_hashes(run)))


def _put_to_rest(database: sqlite3.Connection) -> None:
    with suppress(sqlite3.Error):  # The journal then stays beside the file, and the next opening takes it up.
        database.execute("PRAGMA journal_mode = DELETE")
