"""The console: the world's commands as the acting player, and the few words that belong to the window."""

import os
import shlex
from collections.abc import Callable, Iterable

from components.errors import BadInput
from components.players import ADMIN
from render.play.actor import Actor
from render.play.line import Line
from render.play.messages import Messages, Tone
from render.play.tool import Word
from scrambox.sandbox import Sandbox
from world.commands import Command, find_command
from world.words import split_option, split_words


class Console:
    def __init__(
        self, box: Sandbox, actor: Actor, messages: Messages, ask_to_quit: Callable[[], None], words: dict[str, Word]
    ) -> None:
        self.line = Line()
        self._box = box
        self._actor = actor
        self._messages = messages
        self._words = {
            "player": Word(
                "player NAME [team=TEAM]",
                "Act as this player, who joins if need be, or as the admin.",
                range(1, 3),
                self._become,
                lambda: [*(player.name for player in box.view.players()), ADMIN],
            ),
            "save": Word("save [FILE]", "Save now, or write a copy of the world.", range(2), self.save),
            "quit": Word("quit", "Save and close the window.", range(1), ask_to_quit),
            **words,
        }

    def submit(self) -> None:
        if not (text := self.line.take().lstrip("/ ")):
            return
        self._messages.say(f"{self._actor.title}> {text}", Tone.ECHO)
        try:
            if words := split_words(text):
                self._obey(text, words)
        except BadInput as error:
            self._messages.say(str(error), Tone.PROBLEM)

    def save(self, file: str | None = None) -> None:
        self._actor.report_position()
        try:
            self._box.save(file and os.path.expanduser(file))  # noqa: PTH111  (Path's raises for an unknown user.)
        except BadInput as error:
            self._messages.say(str(error), Tone.PROBLEM)
        else:
            self._messages.say(f"Saved a copy as {file}." if file else "Saved.")

    def suggestions(self) -> list[str]:
        """List the words that could replace the one before the cursor."""
        typed = self.line.before.lstrip("/ ")
        verb, space, rest = typed.partition(" ")
        if space and (word := self._words.get(verb.casefold())):
            return [shlex.quote(each) for each in _starting(rest.lstrip(), word.suggest())]
        own = [] if space else _starting(verb, self._words)
        return sorted({*own, *self._box.view.complete(typed, self._actor.name)})

    def complete(self) -> None:
        """Finish the word before the cursor, as far as all the suggestions agree."""
        if not (choices := self.suggestions()):
            return
        unfinished = self.line.before.lstrip("/ ").rpartition(" ")[2]
        shared = os.path.commonprefix(choices)  # noqa: RUF071  (These are words, not paths.)
        if len(shared) >= len(unfinished):
            finished = len(choices) == 1 and not shared.endswith(("=", "[", ","))
            self.line.before = self.line.before.removesuffix(unfinished) + shared + " " * finished

    def hint(self) -> str:
        """Give the usage of the command being typed."""
        words = self.line.text.lstrip("/ ").split()
        if words and words[0].casefold() == "as":
            words = words[2:]
        if not words:
            return "help lists the commands. Tab completes, Up and Down recall, and Esc closes."
        entry = self._words.get(words[0].casefold()) or self._command(words)
        return f"{entry.usage}\n{entry.summary}" if entry else ""

    def _obey(self, text: str, words: list[str]) -> None:
        verb, arguments = words[0].casefold(), words[1:]
        if word := self._words.get(verb):
            if len(arguments) not in word.counts:
                raise BadInput(f"usage: {word.usage}")
            word.act(*arguments)
        elif verb == "help" and len(arguments) == 1 and (word := self._words.get(arguments[0].casefold())):
            self._messages.say(f"{word.usage}\n{word.summary}")
        else:
            # Whoever has the window runs the server, so what only the admin may do or see needs no change of player.
            as_written = verb in ("as", "help", "get") or ((command := self._command(words)) and command.admin_only)
            self._actor.give(text if as_written else self._actor.signed(text))
            if verb == "help" and not arguments:
                self._messages.say(f"In the window: {', '.join(word.usage for word in self._words.values())}")

    def _command(self, words: list[str]) -> Command | None:
        try:
            return find_command(self._box.view.commands, list(words))
        except BadInput:
            return None

    def _become(self, name: str, option: str | None = None) -> None:
        key, team = ("team", None) if option is None else split_option(option) or (option, None)
        if key != "team" or (option and not team):
            raise BadInput(f"usage: {self._words['player'].usage}")
        self._actor.become(name, team)


def _starting(start: str, words: Iterable[str]) -> list[str]:
    return sorted(word for word in words if word.casefold().startswith(start.casefold()))
