"""Loading a scenario: its includes, parameters and `world` line, with every line checked before any runs."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from blocks.values import Value, show
from components.errors import BadInput, Refused, unknown
from saves.user_files import UserFiles
from scrambox.sandbox import Sandbox
from scrambox.scenarios.grammar import Grammar, read_corners
from scrambox.scenarios.lines import Line, Remembered, fill_in, names_in
from scrambox.scenarios.steps import PARSERS, Deny, Do, Let, NameRegion, keyword_of, parse_assignment, parse_step
from systems.console import COMMANDS
from systems.simulation import SETTINGS
from world.settings import SEED, STORED, TextFile
from world.words import split_option, split_words

Box = TypeVar("Box", bound=Sandbox)

MAX_LINES = 200_000
MAX_INCLUDES = 1000
MAX_INCLUDE_DEPTH = 32

WORLD_KEYS = {"seed": SEED, **{setting.key: setting.kind for setting in SETTINGS}}
GRAMMAR = Grammar(COMMANDS, [*PARSERS, "world", "include", "param"])


@dataclass
class Scenario:
    file: Path
    script: list[tuple[Line, list[str]]] = field(default_factory=list)
    """Each line to run, with its words as written."""
    parameters: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Value] = field(default_factory=dict)
    seed: int | None = None
    saved_world: Path | None = None
    world_line: Line | None = None
    files: set[Path] = field(default_factory=set)
    """The files that the scenario is read from, and those that its settings name."""

    def open_world(self, heavy: bool = False, kind: type[Sandbox] = Sandbox) -> Sandbox:
        """Make the world that the scenario starts in. A saved world is copied, and never written."""
        with (self.world_line or Line(self.file, 1, "")).blamed():
            if self.saved_world is None:
                return kind.new(self.seed or 0, self.settings, heavy=heavy)
            if self.seed is not None:
                raise BadInput("a saved world keeps its seed, so seed= cannot go with from=")
            return open_copy(kind, self.saved_world, self.settings, heavy)

    def configure(self, key: str, text: str, folder: Path = Path()) -> None:
        """Set the seed or a setting. A file's name is relative to `folder`."""
        value = parse_world_key(key, text)
        if isinstance(WORLD_KEYS[key], TextFile) and value and not STORED.fullmatch(text):
            self.files.add(folder / text)
            value = str((folder / text).absolute())
        if key == "seed":
            self.seed = int(value)
        else:
            self.settings[key] = value


def open_copy(kind: type[Box], saved_world: Path, settings: Mapping[str, Value], heavy: bool = False) -> Box:
    """Open a private copy of a world, with some of its settings changed."""
    box = kind.open(saved_world, readonly=True, heavy=heavy)
    try:
        for key, value in settings.items():
            box.do(f"config {key} {shlex.quote(show(value))}")
    except (BadInput, Refused) as error:
        box.close()
        raise BadInput(str(error)) from None
    return box


def parse_world_key(key: str, text: str) -> Value:
    if key not in WORLD_KEYS:
        raise unknown("setting", key, [*WORLD_KEYS, "from"])
    return WORLD_KEYS[key].parse(text, key)


def load_scenario(file: Path, overrides: Mapping[str, str] | None = None) -> Scenario:
    """Read and check a scenario. Overrides beat its `param` and `world` lines; those that name neither are ignored."""
    overrides = overrides or {}
    loader = _Loader(Scenario(file), overrides)
    loader.read(file, ())
    scenario = loader.scenario
    if not scenario.script and not scenario.world_line:
        raise BadInput(f"{file} has no line to run")
    for key, text in overrides.items():
        if key in WORLD_KEYS and key not in scenario.parameters:
            scenario.configure(key, text)
    return scenario


class _Loader:
    def __init__(self, scenario: Scenario, overrides: Mapping[str, str]) -> None:
        self.scenario = scenario
        self._overrides = overrides
        self._values: dict[str, str] = {}
        """Each parameter's value so far, and a stand-in for each `let`."""
        self._declared_on: dict[str, Line] = {}
        self._line_count = 0
        self._include_count = 0

    def read(self, file: Path, includers: tuple[Path, ...]) -> None:
        text = UserFiles(Path()).read_text(str(file))
        if file.resolve() in map(Path.resolve, includers):
            raise BadInput(f"the includes loop: {' includes '.join(each.name for each in (*includers, file))}")
        self.scenario.files.add(file)
        self._line_count += text.count("\n") + 1
        if self._line_count > MAX_LINES:
            raise BadInput(f"{file} makes the scenario too long; the limit is {MAX_LINES:,} lines, with includes")
        for number, row in enumerate(text.split("\n"), 1):
            line = Line(file, number, row.strip())
            with line.blamed():
                if words := split_words(line.text):
                    self._take(line, words, (*includers, file))

    def _take(self, line: Line, words: list[str], includers: tuple[Path, ...]) -> None:
        filled = fill_in(words, self._values)
        settled = not any(isinstance(self._values[name], Remembered) for name in names_in(words))
        keyword = keyword_of(filled[0])
        if keyword in ("world", "param", "include") and not settled:
            raise BadInput(f"{keyword} is read before the run, so it can use a param but not a let")
        if keyword == "world":
            self._world(line, filled[1:])
        elif keyword == "param":
            self._param(line, *parse_assignment(filled[1:], "param NAME=DEFAULT"))
        elif keyword == "include":
            self._include(line, filled[1:], includers)
        else:
            self._check(filled, settled)
            self.scenario.script.append((line, words))

    def _check(self, words: list[str], settled: bool) -> None:
        match parse_step(words):
            case Do(command) | Deny(command):
                (GRAMMAR.check if settled else GRAMMAR.find)(command)
            case NameRegion(_, corners) if settled:
                read_corners(corners, None)
            case Let(name):
                if name in self.scenario.parameters:
                    raise BadInput(f"{name} is a param; give this value another name")
                self._values[name] = Remembered(1)

    def _world(self, line: Line, words: list[str]) -> None:
        scenario = self.scenario
        if scenario.script or scenario.world_line:
            raise BadInput("the world line comes first, and only once")
        scenario.world_line = line
        seen = set()
        for word in words:
            if (option := split_option(word)) is None:
                raise BadInput(f"{word[:80]!r} does not belong here; write world [seed=N] [from=FILE] [KEY=VALUE]...")
            key, text = option
            if key in seen:
                raise BadInput(f"{key} is given twice")
            seen.add(key)
            if key == "from":
                scenario.saved_world = line.file.parent / text
            else:
                scenario.configure(key, text, line.file.parent)

    def _param(self, line: Line, name: str, default: str) -> None:
        if isinstance(self._values.get(name), Remembered):
            raise BadInput(f"{name} is already a let; give this param another name")
        first = self._declared_on.setdefault(name, line)
        if first.file == line.file and first != line:
            raise BadInput(f"the param {name} is already on line {first.number}")
        # The first default wins, so that a scenario can choose a value for the file that it then includes.
        self._values[name] = self.scenario.parameters.setdefault(name, self._overrides.get(name, default))

    def _include(self, line: Line, words: list[str], includers: tuple[Path, ...]) -> None:
        if len(words) != 1:
            raise BadInput("write include FILE, with quotes if the name has spaces")
        self._include_count += 1
        if self._include_count > MAX_INCLUDES or len(includers) > MAX_INCLUDE_DEPTH:
            raise BadInput(f"too many includes; the limits are {MAX_INCLUDES:,} in all, and {MAX_INCLUDE_DEPTH} deep")
        self.read(line.file.parent / words[0], includers)
