"""Saving a box into the player's folder of blueprints, under a name that they have typed. No file is ever lost."""

import itertools
import shutil
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from components.errors import BadInput
from render.play.seat import Seat
from render.workshop.library import FORMATS, blueprints_folder
from render.workshop.wand import size_of
from saves.disk import explained, require_regular_file
from world.arguments import MAX_NAME_CHARACTERS
from world.space import Box

_NOT_IN_NAMES = '/\\:*?"<>|'
_REPLACED = "replaced"


def path_for(name: str, suffix: str = ".blueprint") -> Path:
    """Return the file that a name stands for. Its own ending, if it has one, gives the format."""
    name = unicodedata.normalize("NFC", name.strip())  # As a command's words are, or another file would be written.
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise BadInput(f"a name has 1 to {MAX_NAME_CHARACTERS} characters, not {len(name)}")
    if wrong := [each for each in name if each in _NOT_IN_NAMES or not each.isprintable()]:
        raise BadInput(f"a name cannot hold {wrong[0]!r}")
    if name.startswith("."):
        raise BadInput("a name cannot begin with a dot")
    if PureWindowsPath(name).is_reserved():
        raise BadInput(f"Windows keeps the name {name} for a device")
    return blueprints_folder() / (name if Path(name).suffix.casefold() in FORMATS else name + suffix)


def is_taken(path: Path) -> bool:
    with explained(f"use the name {path.name}"):
        return path.is_symlink() or path.exists()


def save_box(seat: Seat, box: Box, path: Path, *, overwrite: bool = False) -> bool:
    """Export a box, and say whether that was done. The last message tells of it either way."""
    if (taken := is_taken(path)) and not overwrite:
        raise BadInput(f"{path.name} exists already; choose another name, or replace it with -f")
    with explained(f"make {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    old = _keep_copy(path) if taken else None
    seat.messages.show_busy()
    if saved := seat.actor.do("export", *box.low, *box.high, path, quietly=True):
        kept = f" The old one is {_REPLACED}/{old.name}." if old else ""
        seat.messages.say(f"Saved the selection, {size_of(box)}, as {path.name}.{kept}")
    elif old:
        with suppress(OSError):
            old.unlink()
    return saved


def _keep_copy(path: Path) -> Path:
    with explained(f"keep a copy of {path.name}"):
        require_regular_file(path)
        (folder := path.parent / _REPLACED).mkdir(exist_ok=True)
        copies = (folder / f"{path.stem} {number}{path.suffix}" for number in itertools.count(1))
        return shutil.copyfile(path, next(copy for copy in copies if not is_taken(copy)))
