"""Where a world's tables lie: opening its file or a private copy, and writing a copy elsewhere."""

import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from components.errors import BadInput
from saves import disk
from saves.disk import PathName, beside, explained, located
from saves.format import (
    APPLICATION_ID,
    FORMAT,
    SCHEMA,
    check,
)
from saves.tables import Tables
from systems import simulation


class WorldFile(Tables):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.own_path: Path | None = None
        """None if what is written goes to a temporary file."""
        self._resources = ExitStack()
        self.close = weakref.finalize(self, self._resources.close)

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


def _put_to_rest(database: sqlite3.Connection) -> None:
    with suppress(sqlite3.Error):  # The journal then stays beside the file, and the next opening takes it up.
        database.execute("PRAGMA journal_mode = DELETE")
