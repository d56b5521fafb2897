"""The console: the world's commands as the acting player, and the few words that belong to the window."""

import os
import shlex
from collections.abc import Callable, Iterable

from components.errors import BadInput
from components.players import ADMIN
from render.play.line import Line
from render.play.messages import Tone
from render.play.phrase import Phrase, plain
from render.play.seat import Seat
from render.play.tool import Word
from systems.building.plans import PLANNED_VERBS
from world.commands import Command, find_command
from world.words import split_option, split_words


class Console:
    def __init__(self, seat: Seat, ask_to_quit: Callable[[], None], words: dict[str, Word]) -> None:
        self.line = Line()
        self._seat = seat
        self._box, self._actor, self._messages = seat.box, seat.actor, seat.messages
        self._words = {
            "player": Word(
                "player NAME [team=TEAM]",
                "Act as this player, who joins if need be, or as the admin.",
                range(1, 3),
                self._become,
                lambda: [*(player.name for player in seat.box.view.players()), ADMIN],
            ),
            "save": Word("save [FILE]", "Save now, or write a copy of the world.", range(2), self.save),
            "quit": Word("quit", "Save and close the window.", range(1), ask_to_quit),
            **words,
        }

    def submit(self) -> None:
        if not (text := self.line.take().lstrip("/ ")):
            return
        self._messages.say(f"{self._actor.title}> {text}", Tone.ECHO)
        self._messages.show_busy()
        with self._messages.reporting():
            if words := split_words(text):
                self._obey(text, words)

    def save(self, file: str | None = None) -> None:
        self._actor.report_position()
        self._messages.show_busy()
        with self._messages.reporting():
            self._seat.sandbox().save(file and os.path.expanduser(file))  # noqa: PTH111  (Path's may raise.)
            self._messages.say(f"Saved a copy as {file}." if file else "Saved.")

    def suggestions(self) -> list[str]:
        """List the words that could replace the one before the cursor."""
        typed = self.line.before.lstrip("/ ")
        verb, space, rest = typed.partition(" ")
        of_world = self._box.view.complete(typed, self._actor.name)
        if not space:
            return sorted({*_starting(verb, self._words), *of_world})
        if (word := self._words.get(verb.casefold())) is None:
            return of_world
        if not isinstance(word, Phrase):
            return [shlex.quote(each) for each in _starting(rest.lstrip(), word.suggest())]
        finished, _, unfinished = rest.rpartition(" ")
        own = [shlex.quote(each) for each in _starting(unfinished, word.offered(finished.split(), unfinished))]
        return (own or of_world) if self._has_slash else (of_world or own)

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
        """Give the usage of the command being typed, in each reading that it may still have."""
        if not (words := self.line.text.lstrip("/ ").split()):
            return "help lists the commands. Tab completes, Up and Down recall, and Esc closes."
        readings = [each for each in (self._own_word(words), self._command(_without_speaker(words)[1])) if each]
        if not self._has_slash and len(words) == 1:
            readings.reverse()
        usage = "   or   ".join(each.usage for each in readings)
        return f"{usage}\n{readings[0].summary}" if readings else ""

    def is_building(self) -> bool | None:
        """Say whether the line begins with a verb that builds or selects. None if it has no known verb yet."""
        words = self.line.text.lstrip("/ ").split()
        if word := self._own_word(words):
            return isinstance(word, Phrase)
        command = self._command(_without_speaker(words)[1])
        return command.verb in PLANNED_VERBS if command else None

    def edit(self) -> tuple[str | None, list[str]]:
        """Return the player and the words of the world's command that Enter would give. Raises `BadInput`."""
        words = split_words(self.line.text.lstrip("/ "))
        if (word := self._own_word(words)) is None:
            speaker, words = _without_speaker(words)
            return self._actor.name if speaker is None else None if speaker.casefold() == ADMIN else speaker, words
        if not (isinstance(word, Phrase) and word.edit):
            return None, []
        arguments, flags = word.read(words[1:])
        return self._actor.name, [str(each) for each in word.edit(*arguments, **flags)]

    @property
    def _has_slash(self) -> bool:
        """The first slash only opens the console, so one in the line was typed as WorldEdit's second."""
        return self.line.text.lstrip().startswith("/")

    def _own_word(self, words: list[str]) -> Word | None:
        """Of a verb that the window shares with the world, the number of arguments tells which is meant."""
        word = self._words.get(words[0].casefold()) if words else None
        is_too_long = isinstance(word, Phrase) and len(plain(words[1:])) >= word.counts.stop
        return None if is_too_long and self._command(words) else word

    def _obey(self, text: str, words: list[str]) -> None:
        verb, arguments = words[0].casefold(), words[1:]
        if isinstance(word := self._own_word(words), Phrase):
            given, flags = word.read(arguments)
            word.act(*given, **flags)
        elif word:
            if len(arguments) not in word.counts:
                raise BadInput(f"usage: {word.usage}")
            word.act(*arguments)
        elif verb == "help" and len(arguments) < 2:
            self._help(text, *arguments)
        else:
            # Whoever has the window runs the server, so what only the admin may do or see needs no change of player.
            as_written = verb in ("as", "help", "get") or ((command := self._command(words)) and command.admin_only)
            self._actor.give(text if as_written else self._actor.signed(text))

    def _help(self, text: str, topic: str = "") -> None:
        word = self._words.get(topic.lstrip("/").casefold())
        if not word or self._command([topic]):
            self._actor.give(text)
        if word:
            self._messages.say(f"{word.usage}\n{word.summary}")
        elif not topic:
            names = (f"//{verb}" if isinstance(each, Phrase) else each.usage for verb, each in self._words.items())
            self._messages.say(f"In the window: {', '.join(names)}")

    def _command(self, words: list[str]) -> Command | None:
        try:
            return find_command(self._box.view.commands, list(words)) if words else None
        except BadInput:
            return None

    def _become(self, name: str, option: str | None = None) -> None:
        key, team = ("team", None) if option is None else split_option(option) or (option, None)
        if key != "team" or (option and not team):
            raise BadInput(f"usage: {self._words['player'].usage}")
        self._actor.become(name, team)


def _without_speaker(words: list[str]) -> tuple[str | None, list[str]]:
    return (words[1], words[2:]) if len(words) > 1 and words[0].casefold() == "as" else (None, words)


def _starting(start: str, words: Iterable[str]) -> list[str]:
    return sorted(word for word in words if word.casefold().startswith(start.casefold()))
