"""How a command is declared. Its grammar, usage line and completions all follow from its handler's annotations."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, get_args

from blocks.values import Flag, Kind
from components.declare import Position
from components.errors import BadInput, unknown
from components.journal import Action
from components.places import Marker
from components.players import ADMIN, SPAWN, Player
from components.stations import Permission
from world.builds import Build
from world.space import require_in_world
from world.words import split_option
from world.world import World


class Files(Protocol):
    """The user's files, as the commands that read and write them see them. Failures are `BadInput`."""

    def read_text(self, name: str) -> str: ...

    def write_text(self, name: str, text: str) -> None: ...

    def read_build(self, name: str) -> Build: ...

    def write_build(self, name: str, build: Build, sponge_version: int) -> None:
        """Write the format that the name's ending stands for."""


@dataclass
class Call:
    """One use of a command: who gives it, and where."""

    world: World
    player: Player | None
    """None for the server's admin."""
    files: Files | None = None
    """None in a replay, which reads and writes no file."""
    words: list[str] = field(default_factory=list)
    """The verb and its arguments, as they will be logged."""

    @property
    def actor(self) -> str:
        return self.player.name if self.player else ADMIN

    @property
    def team(self) -> str:
        return self.player.team if self.player else ADMIN

    @property
    def origin(self) -> Position:
        """The position that `~` stands for."""
        return self.player.position if self.player else SPAWN

    def marker(self, name: str) -> Position:
        if (marker := self.world.entities.lookup(Marker, name)) is None:
            raise unknown("marker", name, (marker.name for marker in self.world.entities.all(Marker)))
        return marker.position

    def admit(self, position: Position) -> Position:
        return require_in_world(position)

    def require_player(self) -> Player:
        if self.player is None:
            raise BadInput(f"{self.words[0]} is for a player: write 'as NAME {self.words[0]} ...'")
        return self.player

    def require_files(self) -> Files:
        if self.files is None:
            raise BadInput("a replay reads and writes no file")
        return self.files

    def read_text(self, name: str) -> str:
        return self.require_files().read_text(name)


class Argument(ABC):
    """A kind of argument that depends on the world, or takes several words."""

    placeholder = ""

    def width(self, first_word: str) -> int:
        """Return how many words the argument takes, given its first."""
        return 1

    @abstractmethod
    def read(self, call: Call, words: list[str]) -> Any:
        """Return the value. It may rewrite `words` into the form that should be logged."""

    def suggest(self, call: Call) -> Iterable[str]:
        return ()


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind | Argument
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def placeholder(self) -> str:
        if isinstance(self.kind, Argument):
            return self.kind.placeholder or self.name.upper()
        return "|".join(self.kind.options) if 0 < len(self.kind.options) <= 4 else self.name.upper()

    def width(self, first_word: str) -> int:
        return self.kind.width(first_word) if isinstance(self.kind, Argument) else 1

    def read(self, call: Call, words: list[str]) -> Any:
        return self.kind.read(call, words) if isinstance(self.kind, Argument) else self.kind.parse(words[0], self.name)

    def suggest(self, call: Call) -> Iterable[str]:
        return self.kind.suggest(call) if isinstance(self.kind, Argument) else self.kind.options


@dataclass(frozen=True)
class Command:
    """A handler takes a `Call` and then its arguments, and returns what to tell the user.

    Each argument is `Annotated` with a `Kind` or an `Argument`. Keyword-only ones are written `key=value`, or bare
    if they are `bool`; a `**` parameter takes any other `key=value`.
    """

    verb: str
    """One word, or two."""
    handler: Callable[..., str]
    admin_only: bool = False
    needs: Permission | None = None
    """What the gate demands at the station that the command names."""
    action: Action | None = None
    """What the gate enters in that station's journal."""
    logged: bool = True
    """False for a command that changes nothing in the world."""
    sees_structure: bool = False
    """Whether stations must be assembled again first, as for any command that names one."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.handler) or "").partition("\n")[0]

    @cached_property
    def positional(self) -> list[Parameter]:
        return self._parameters(inspect.Parameter.POSITIONAL_OR_KEYWORD)

    @cached_property
    def options(self) -> Mapping[str, Parameter]:
        return {option.name: option for option in self._parameters(inspect.Parameter.KEYWORD_ONLY)}

    @cached_property
    def takes_any_option(self) -> bool:
        return inspect.getfullargspec(inspect.unwrap(self.handler)).varkw is not None

    @cached_property
    def usage(self) -> str:
        pieces = [(parameter.placeholder, parameter.required) for parameter in self.positional]
        for name, option in self.options.items():
            pieces.append((name if isinstance(option.kind, Flag) else f"{name}={option.placeholder}", option.required))
        usage = " ".join([self.verb, *(text if required else f"[{text}]" for text, required in pieces)])
        return usage + " [key=value]..." * self.takes_any_option

    def parse(self, call: Call) -> dict[str, Any]:
        """Read the arguments that follow the verb in `call.words`."""
        words, at = call.words, len(self.verb.split())
        arguments: dict[str, Any] = {}
        for parameter in self.positional:
            if at == len(words) or self._is_option(words[at], parameter):
                if parameter.required:
                    raise BadInput(f"{parameter.placeholder} is missing; usage: {self.usage}")
                break
            end = at + parameter.width(words[at])
            taken = words[at:end]
            arguments[parameter.name] = parameter.read(call, taken)
            words[at:end], at = taken, end
        for index in range(at, len(words)):
            key, value = self._read_option(call, index)
            if key in arguments:
                raise BadInput(f"{key} is given twice")
            arguments[key] = value
        for name, option in self.options.items():
            if option.required and name not in arguments:
                raise BadInput(f"{name}= is missing; usage: {self.usage}")
        return arguments

    def _is_option(self, word: str, expected: Parameter) -> bool:
        """A bare flag can stand where an argument may be left out."""
        key, text = split_option(word) or (word.casefold(), None)
        option = self.options.get(key)
        return option is not None and (text is not None or (isinstance(option.kind, Flag) and not expected.required))

    def _read_option(self, call: Call, index: int) -> tuple[str, Any]:
        word = call.words[index]
        key, text = split_option(word) or (word.casefold(), None)
        option = self.options.get(key)
        if option and text is not None:
            value = option.read(call, logged := [text])
            call.words[index] = word.removesuffix(text) + logged[0]
            return key, value
        if option and isinstance(option.kind, Flag):
            return key, True
        if text is not None and self.takes_any_option and key not in inspect.signature(self.handler).parameters:
            return key, text
        if option or not self.options:
            raise BadInput(f"{word[:80]!r} does not belong here; usage: {self.usage}")
        raise BadInput(f"{unknown('option', key, self.options)} (usage: {self.usage})")

    def _parameters(self, style: Any) -> list[Parameter]:
        _, *declared = inspect.signature(self.handler).parameters.values()
        return [
            Parameter(each.name, Flag() if each.annotation is bool else get_args(each.annotation)[1], each.default)
            for each in declared
            if each.kind is style
        ]


def command(
    verb: str,
    *,
    admin_only: bool = False,
    needs: Permission | None = None,
    action: Action | None = None,
    logged: bool = True,
    sees_structure: bool = False,
) -> Callable[[Callable[..., str]], Command]:
    """Turn a handler into a `Command`."""
    return lambda handler: Command(verb, handler, admin_only, needs, action, logged, sees_structure)


def find_command(commands: Mapping[str, Command], words: list[str]) -> Command:
    """Return the command that some words begin with, and put its verb into canonical form."""
    words[0] = words[0].lstrip("/").casefold()
    if words[0] in commands:
        return commands[words[0]]
    second_words = [verb.split()[1] for verb in commands if verb.startswith(f"{words[0]} ")]
    if not second_words:
        raise unknown("command", words[0], {verb.split()[0] for verb in commands})
    if len(words) < 2:
        raise BadInput(f"{words[0]} needs one of: {', '.join(second_words)}")
    if words[1].casefold() not in second_words:
        raise unknown(f"{words[0]} command", words[1], second_words)
    words[1] = words[1].casefold()
    return commands[" ".join(words[:2])]
