"""Reading a command's words without a world, so that a slip on a late line is found before a long run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from components.declare import Position
from components.errors import BadInput, unknown
from components.players import SPAWN
from world.arguments import PositionArgument
from world.commands import Argument, Call, Command, Parameter, find_command
from world.space import Box


class _Rehearsal(Call):
    """The admin's call in a world of which only the markers are known, or nothing at all."""

    def __init__(self, words: list[str], markers: Mapping[str, Position] | None = None) -> None:
        self.player, self.words, self._markers = None, words, markers
        self.file_names: list[str] = []

    def marker(self, name: str) -> Position:
        if self._markers is None:
            return SPAWN
        for known, position in self._markers.items():
            if known.casefold() == name.casefold():
                return position
        raise unknown("marker", name, self._markers)

    def admit(self, position: Position) -> Position:
        # With no world, `~` has no true origin.
        return position if self._markers is None else super().admit(position)


@dataclass(frozen=True)
class _Unread(Parameter):
    """A parameter whose words are counted, and read only if that needs no world."""

    def read(self, call: Call, words: list[str]) -> Any:
        if isinstance(self.kind, PositionArgument):
            return PositionArgument().read(call, words)
        if isinstance(call, _Rehearsal) and isinstance(self.kind, Argument) and "FILE" in self.kind.placeholder:
            call.file_names.append(words[0])
        return None if isinstance(self.kind, Argument) else super().read(call, words)


class _Outline(Command):
    def _parameters(self, style: Any) -> list[Parameter]:
        return [_Unread(each.name, each.kind, each.default) for each in super()._parameters(style)]


class Grammar:
    """The commands, and the other words that may begin a line."""

    def __init__(self, commands: Mapping[str, Command], keywords: Iterable[str]) -> None:
        self._commands = {verb: _Outline(verb, each.handler, logged=each.logged) for verb, each in commands.items()}
        self._verbs = {verb.split()[0] for verb in commands}
        self._keywords = set(keywords)

    def find(self, words: list[str]) -> tuple[Command, list[str]]:
        """Return a line's command, and its words without any `as PLAYER`."""
        first = words[0].lstrip("/").casefold()
        if first != "as" and first not in self._verbs:
            raise unknown("command", first, self._verbs | self._keywords)
        if first == "as" and len(words) < 3:
            raise BadInput("write as PLAYER COMMAND")
        own = words[2:] if first == "as" else list(words)
        return find_command(self._commands, own), own

    def check(self, words: list[str]) -> list[str]:
        """Refuse a malformed command. Return the words that may name files for it to read."""
        command, own = self.find(words)
        command.parse(rehearsal := _Rehearsal(own))
        return rehearsal.file_names


def read_corners(words: list[str], markers: Mapping[str, Position] | None) -> Box:
    """Read `POS POS`. Without markers, only the form is checked."""
    argument, call = PositionArgument(), _Rehearsal(words, markers)
    split = argument.width(words[0])
    if len(words) <= split or len(words) != split + argument.width(words[split]):
        raise BadInput("a region needs two corners, each X Y Z or a marker")
    return Box.around([argument.read(call, words[:split]), argument.read(call, words[split:])])
