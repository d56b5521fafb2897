"""The files that a run reads, packed so that it can be made where they are not."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from blocks.values import Value
from components.errors import BadInput
from saves.disk import copy_database, explained, located, require_regular_file
from saves.user_files import UserFiles
from saves.world_file import WorldFile
from scrambox.scenarios.lines import Remembered, fill_in, names_in
from scrambox.scenarios.scenario import GRAMMAR, WORLD_KEYS, Scenario
from scrambox.scenarios.steps import Deny, Do, Let, Step, parse_step
from world.settings import STORED, TextFile

MAX_PARCEL_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Copies(UserFiles):
    """A parcel's files, under the names that they have at home. What is written stays among them."""

    root: Path

    def path_of(self, name: str) -> Path:
        home = self.folder / name
        return self.root / hashlib.sha256(ascii(home.as_posix()).encode()).hexdigest()[:32]

    def setting(self, key: str, value: Value) -> Value:
        """Point a setting that names a file at its copy."""
        return str(self.path_of(str(value))) if names_a_file(key, value) else value


@dataclass
class Parcel:
    contents: dict[str, bytes] = field(default_factory=dict)
    """By the path at home."""

    def add_file(self, path: Path) -> None:
        if path.as_posix() not in self.contents:
            with explained(f"read {path}"):
                require_regular_file(path)
                self._require_room(path, path.stat().st_size)
                self.contents[path.as_posix()] = path.read_bytes()

    def add_world(self, path: Path) -> None:
        """Take a world as it is at this moment, even while it is played."""
        if path.as_posix() in self.contents:
            return
        WorldFile.private_copy(path).close()  # Refuses whatever is no world.
        with explained(f"read {path}"), tempfile.TemporaryDirectory() as folder:
            self._require_room(path, path.stat().st_size)
            copy_database(located(path), copy := Path(folder, "copy"))
            with closing(sqlite3.connect(copy)) as database:
                self.contents[path.as_posix()] = database.serialize()

    def add_scenario(self, scenario: Scenario) -> None:
        """Take what a scenario's world and commands read. Its includes are already among its lines."""
        if scenario.saved_world:
            self.add_world(scenario.saved_world)
        for key, value in scenario.settings.items():
            if names_a_file(key, value):
                self.add_file(Path(str(value)))
        exported: set[Path] = set()
        for (line, _), (step, settled) in zip(scenario.script, foreseen_steps(scenario), strict=True):
            if not isinstance(step, Do | Deny):
                continue
            with line.blamed():
                command, own = GRAMMAR.find(step.words)
                if "export" in command.verb.split():
                    exported |= {line.file.parent / word for word in own if "=" not in word}
                for name in _file_names(step.words, settled):
                    path = line.file.parent / name
                    # A bare word that is no file may be a bundled blueprint, pack or script.
                    if path not in exported and "sha256:" not in name and (set(name) & set("./\\") or path.is_file()):
                        self.add_file(path)

    @contextmanager
    def unpacked(self) -> Iterator[Copies]:
        """Lay the files out for one run. Bad input names them as they are known at home."""
        with tempfile.TemporaryDirectory(prefix="scrambox-run-") as root:
            copies = Copies(Path(), Path(root))
            for name, content in self.contents.items():
                copies.path_of(name).write_bytes(content)
            try:
                yield copies
            except BadInput as error:
                message = str(error)
                for name in self.contents:
                    message = message.replace(str(copies.path_of(name)), name)
                raise BadInput(message) from None

    def _require_room(self, path: Path, size_bytes: int) -> None:
        if size_bytes + sum(map(len, self.contents.values())) > MAX_PARCEL_BYTES:
            raise BadInput(f"with {path}, the files that each run needs pass the limit of {MAX_PARCEL_BYTES:,} bytes")


def names_a_file(key: str, value: Value) -> bool:
    is_file_setting = isinstance(WORLD_KEYS.get(key.casefold()), TextFile)
    return is_file_setting and str(value).casefold() not in ("", "none") and not STORED.fullmatch(str(value))


def foreseen_steps(scenario: Scenario) -> Iterator[tuple[Step, bool]]:
    """Yield each line's step, with a stand-in for every `let`, and whether it needed none."""
    values = dict(scenario.parameters)
    for _, words in scenario.script:
        step = parse_step(fill_in(words, values))
        yield step, names_in(words) <= scenario.parameters.keys()
        if isinstance(step, Let):
            values[step.name] = Remembered(1)


def _file_names(words: list[str], settled: bool) -> list[str]:
    command, own = GRAMMAR.find(words)
    if command.verb == "config":
        return own[2:] if len(own) == 3 and names_a_file(own[1], own[2]) else []
    try:
        names = GRAMMAR.check(words)
    except BadInput:
        if settled:
            raise
        # The stand-in does not suit its place, so any word may be the file.
        return [name for word in own if Path(name := word.rpartition("=")[2]).suffix[1:].isalpha()]
    if any(isinstance(name, Remembered) for name in names):
        raise BadInput("files are gathered before the runs, so a param can name one but a let cannot")
    return names
