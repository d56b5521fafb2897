"""The bundled blueprints, and the blueprints and Minecraft builds in the player's folder."""

import itertools
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from blocks.blueprints import bundled_blueprints
from components.declare import Position
from components.errors import BadInput, Refused, unknown
from render.play.worlds import data_folder
from saves.disk import explained, require_regular_file
from saves.user_files import UserFiles
from scrambox.text import opening_comments
from systems.building.builds import is_build
from systems.building.plans import Plan
from systems.view import View

FORMATS = {
    ".blueprint": "Blueprint",
    ".schem": "WorldEdit schematic",
    ".litematic": "Litematica schematic",
    ".nbt": "Minecraft structure",
}
MAX_FILES = 2000

_BUNDLED = "Bundled"
_HEAD_BYTES = 1024
_SIZE_COMMENT = re.compile(r"[\d ×]+ blocks")


def blueprints_folder() -> Path:
    return data_folder() / "blueprints"


@dataclass(frozen=True)
class Contents:
    shape: Position = (0, 0, 0)
    materials: Counter[str] = field(default_factory=Counter)
    problem: str = ""
    """Why it cannot be read."""


@dataclass(frozen=True)
class Entry:
    name: str
    source: str
    """What `paste` is given."""
    kind: str
    description: str = ""
    size_bytes: int = 0
    changed_ns: int = 0
    """With the size, it makes a file that has changed another entry, which is read afresh."""


class Library:
    def __init__(self, view: View, show_busy: Callable[[], None]) -> None:
        self.entries: list[Entry] = []
        self.problem = ""
        """Why the folder's files are not all listed."""
        self.view = view
        self._show_busy = show_busy
        self._contents: dict[Entry, Contents] = {}
        self._catalogue = view.catalogue

    def refresh(self) -> None:
        """The folder is made too, so that there is somewhere to drop a file."""
        folder, self.problem = blueprints_folder(), ""
        self.entries = [Entry(name, name, _BUNDLED, _description(text)) for name, text in bundled_blueprints().items()]
        try:
            with explained(f"list {folder}"):
                folder.mkdir(parents=True, exist_ok=True)
                paths = (path for path in folder.iterdir() if path.suffix.casefold() in FORMATS or is_build(path.name))
                listed = list(itertools.islice(paths, MAX_FILES + 1))
        except BadInput as error:
            self.problem = drawable(str(error))
            return
        self.entries += map(_entry, sorted(listed[:MAX_FILES], key=lambda path: (path.name.casefold(), path.name)))
        self.problem = f"Only {MAX_FILES:,} of the folder's files are listed." * (len(listed) > MAX_FILES)

    def search(self, text: str) -> list[Entry]:
        """List the entries that have every word in their name, kind or description."""
        words = text.casefold().split()
        return [
            entry
            for entry in self.entries
            if all(word in f"{entry.name} {entry.kind} {entry.description}".casefold() for word in words)
        ]

    def find(self, name: str) -> Entry:
        """The ending may be left out. Of several that fit, it is the one in the same case, and then the newest."""
        self.refresh()
        spellings = {name + suffix for suffix in ("", *FORMATS)}
        folded = {spelling.casefold() for spelling in spellings}
        if not (fitting := [entry for entry in self.entries if entry.name.casefold() in folded]):
            raise unknown("blueprint", name, (entry.name for entry in self.entries))
        return max(fitting, key=lambda entry: (entry.name in spellings, entry.changed_ns))

    def plan(self, entry: Entry, quarter_turns: int = 0) -> Plan:
        """Return the plan of a blueprint that is pasted at 0 0 0."""
        words = ["paste", entry.source, "0", "0", "0", f"rotate={90 * quarter_turns}"]
        self._show_busy()
        try:
            plan = self.view.plan(words, None, UserFiles(Path()))
        except (BadInput, Refused) as error:
            raise BadInput(drawable(str(error).replace(entry.source, entry.name))) from None
        if plan is None:
            raise BadInput(f"{entry.name} places no block")
        return plan

    def is_read(self, entry: Entry) -> bool:
        if self._catalogue is not self.view.catalogue:
            self._catalogue, self._contents = self.view.catalogue, {}
        return entry in self._contents

    def contents(self, entry: Entry) -> Contents:
        if not self.is_read(entry):
            try:
                plan = self.plan(entry)
                self._contents[entry] = Contents(plan.box.shape, plan.materials)
            except BadInput as error:
                self._contents[entry] = Contents(problem=str(error))
        return self._contents[entry]

    def borrow(self, entry: Entry, folder: Path) -> Entry:
        """Copy a file into a folder, so that what is pasted later is what was shown, whatever becomes of the file."""
        if problem := self.contents(entry).problem:
            raise BadInput(problem)
        if entry.kind == _BUNDLED:
            return entry
        with explained(f"read {entry.name}"):
            require_regular_file(path := Path(entry.source))
            return replace(entry, source=str(shutil.copyfile(path, folder / f"borrowed{path.suffix}")))


def drawable(text: str) -> str:
    """A file's name need not be Unicode, and then cannot be drawn."""
    return "".join(each if each.isprintable() else "?" for each in unicodedata.normalize("NFC", text))


def _entry(path: Path) -> Entry:
    try:
        status = path.stat()
    except OSError:  # Reading it will name the cause.
        return _stamped_entry(path, 0, 0)
    return _stamped_entry(path, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=MAX_FILES)
def _stamped_entry(path: Path, size_bytes: int, changed_ns: int) -> Entry:
    suffix, head = path.suffix.casefold(), b""
    with suppress(OSError):
        if suffix == ".blueprint" and path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES)
    description = _description(head.decode("utf-8-sig", "replace"))
    kind = FORMATS.get(suffix, "Minecraft build")
    return Entry(drawable(path.name), str(path), kind, description, size_bytes, changed_ns)


def _description(text: str) -> str:
    """Join the comments that a blueprint begins with, but for the size that `export` notes."""
    comments = (comment for comment in opening_comments(text) if not _SIZE_COMMENT.fullmatch(comment))
    return drawable(" ".join(comments).expandtabs(1))
