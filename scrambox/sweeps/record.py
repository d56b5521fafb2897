"""A sweep's results so far, kept so that the same command can go on from them."""

import hashlib
import json
import sqlite3
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from pathlib import Path

import platformdirs

from saves.disk import explained
from scrambox.sweeps.measuring import Run

KEPT_DAYS = 30


class Record:
    """One SQLite file for each fingerprint, so that sweeps cannot mix and a kill cannot leave half a result."""

    def __init__(self, fingerprint: str) -> None:
        self._path = platformdirs.user_state_path("scrambox", appauthor=False) / "sweeps" / f"{fingerprint}.sqlite"
        with self._explained():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch()
            _remove_old(self._path.parent)
            self._database = sqlite3.connect(self._path, isolation_level=None)
            self._database.execute("CREATE TABLE IF NOT EXISTS runs (number INTEGER PRIMARY KEY, result TEXT)")
            self._database.execute("CREATE TABLE IF NOT EXISTS outputs (digest TEXT PRIMARY KEY)")

    def runs(self) -> dict[int, Run]:
        with self._explained():
            return {number: Run(**json.loads(text)) for number, text in self._database.execute("SELECT * FROM runs")}

    def keep(self, number: int, run: Run) -> None:
        with self._explained():
            self._database.execute("REPLACE INTO runs VALUES (?, ?)", (number, json.dumps(asdict(run))))

    def forget_runs(self) -> None:
        with self._explained():
            self._database.execute("DELETE FROM runs")

    def note_output(self, content: bytes) -> None:
        with self._explained():
            self._database.execute("REPLACE INTO outputs VALUES (?)", (hashlib.sha256(content).hexdigest(),))

    def wrote(self, path: Path) -> bool:
        """Say whether a file is one of this sweep's, and has not been changed since."""
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        with self._explained():
            return bool(self._database.execute("SELECT 1 FROM outputs WHERE digest = ?", (digest,)).fetchone())

    def close(self) -> None:
        self._database.close()

    def _explained(self) -> AbstractContextManager[None]:
        return explained(f"keep the sweep's results in {self._path}")


def _remove_old(folder: Path) -> None:
    for file in folder.glob("*.sqlite"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > KEPT_DAYS * 86_400:
                file.unlink()
