"""Finding what is to be watched, and the files that come of it."""

import os
from pathlib import Path

from components.errors import BadInput
from render.play.worlds import made_folder
from render.timeline.replaying import Replaying
from render.timeline.show import Show
from render.timeline.watching import Watching
from saves.disk import located
from scrambox.recording import Recording
from scrambox.scenarios.library import CASES, bundled_names, find_scenarios, scenarios_in
from scrambox.text import numbered
from world.words import counted

_MOST_NAMED = 12


def open_replay(path: Path, tick: int | None = None) -> Replaying:
    return Replaying(Recording.open(path), path.stem, located(path), tick)


def open_scenario(target: Path) -> Watching:
    """Open a file, or a bundled case by its name."""
    first, *others = files = find_scenarios(target)
    if others:
        names = [name_of(file) for file in files[:_MOST_NAMED]] + ["…"] * (len(files) > _MOST_NAMED)
        raise BadInput(f"{target} holds {counted(len(files), 'scenario')}; choose one: {', '.join(names)}")
    return Watching(first)


def open_show(target: Path, *, replay: bool, tick: int | None) -> Show | None:
    """Open what `play` was given, unless it is a world to play in."""
    if replay and (target.suffix.casefold() == ".scn" or target.as_posix() in bundled_cases()):
        raise BadInput(f"{target} is a scenario, which has no recording until it has run; leave out --replay and --at")
    if replay:
        return open_replay(target, tick)
    try:
        return open_scenario(target) if is_scenario(target) else None
    except BadInput as error:
        if target.suffix.casefold() == ".scn" or os.path.lexists(target) or target.as_posix() in bundled_names():
            raise
        raise BadInput(f"{error}\nTo make a new world, give a name that ends in .world") from None


def is_scenario(target: Path) -> bool:
    """Only a name that ends in `.world` makes a new world, so a mistyped scenario cannot."""
    suffix = target.suffix.casefold()
    return suffix == ".scn" or (suffix != ".world" and not os.path.isfile(target))  # noqa: PTH113  (Never raises.)


def name_of(file: Path) -> str:
    return file.relative_to(CASES).with_suffix("").as_posix() if file.is_relative_to(CASES) else str(file)


def bundled_cases() -> dict[str, Path]:
    return {name: path for name, path in bundled_names().items() if path.is_file()}


def scenarios_folder() -> Path:
    return made_folder("scenarios")


def own_scenarios() -> dict[str, Path]:
    folder = scenarios_folder()
    return {file.relative_to(folder).with_suffix("").as_posix(): file for file in scenarios_in(folder)}


def free_scenario_file(stem: str) -> Path:
    files = (scenarios_folder() / f"{name}.scn" for name in numbered(stem, " "))
    return next(file for file in files if not os.path.lexists(file))
