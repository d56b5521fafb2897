"""The player's folder of worlds: listing them, and making new ones. Nothing here overwrites or deletes one."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from blocks.values import Value
from components.errors import BadInput
from render.play.preferences import Bookmark, Preferences
from saves.disk import explained, located
from scrambox.sandbox import Sandbox
from scrambox.scenarios.lessons.lesson import Lesson
from scrambox.text import numbered
from world.settings import SEED

FIRST_PLAYER = "builder"
MAX_NAME_CHARACTERS = 60

_SUFFIX = ".world"
_NOT_IN_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
"""What some system's file names cannot hold, or would hide the file."""


def data_folder() -> Path:
    return platformdirs.user_data_path("scrambox", appauthor=False)


def made_folder(name: str) -> Path:
    """Return a folder among the player's data, which exists."""
    folder = data_folder() / name
    with explained(f"make {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def worlds_folder() -> Path:
    return located(made_folder("worlds"))


def list_worlds() -> dict[Path, os.stat_result]:
    """The last one played comes first."""
    found = {path: path.stat() for path in worlds_folder().glob(f"*{_SUFFIX}") if path.is_file()}
    return dict(sorted(found.items(), key=lambda item: -item[1].st_mtime))


def free_name(stem: str) -> str:
    return next(name for name in numbered(stem, " ") if not os.path.lexists(worlds_folder() / f"{name}{_SUFFIX}"))


def typed_path(text: str) -> Path:
    """File managers copy a path with quotes round it."""
    if not (text := text.strip(" \"'")):
        raise BadInput("give the path of a file")
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's raises for an unknown user.)


def as_name(text: str) -> str:
    """Make some text fit to name a file."""
    return _NOT_IN_NAME.sub("_", text.strip())[:MAX_NAME_CHARACTERS]


def new_path(name: str) -> Path:
    name = name.strip().removesuffix(_SUFFIX)
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise BadInput(f"a world's name has 1 to {MAX_NAME_CHARACTERS} characters")
    if wrong := _NOT_IN_NAME.search(name):
        raise BadInput(f"a world's name cannot {'begin with' if wrong[0] == '.' else 'hold'} {wrong[0]!r}")
    if os.path.lexists(path := worlds_folder() / f"{name}{_SUFFIX}"):
        raise BadInput(f"there is already a world named {name}")
    return path


def make_world(name: str, seed: str, settings: Mapping[str, Value]) -> Path:
    path = new_path(name)
    with Sandbox.new(SEED.parse(seed.strip() or "0", "the seed"), settings) as box:
        box.do(f"join {FIRST_PLAYER} team=home")
        box.save(path)
    return path


def make_lesson_world(lesson: Lesson, preferences: Preferences) -> Path:
    path = new_path(free_name(lesson.title))
    with lesson.new_world() as box:
        box.save(path)
    preferences.bookmarks[path] = Bookmark(lesson=lesson.name)
    return path


def lesson_world(lesson: Lesson, preferences: Preferences) -> Path | None:
    """Find the world in which a lesson was last begun, if it is not over there."""
    for path, bookmark in reversed(preferences.bookmarks.items()):
        if bookmark.lesson == lesson.name and bookmark.steps_done < len(lesson.steps) and path.is_file():
            return path
    return None
