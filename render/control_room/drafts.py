"""Scripts that have been typed but not loaded. Each is a file in the player's data folder, written as it changes."""

import hashlib
from contextlib import suppress
from pathlib import Path

from components.declare import Position
from components.errors import BadInput
from render.play.actor import Actor
from render.play.worlds import data_folder
from saves.disk import explained
from saves.user_files import UserFiles
from systems.view.control import ComputerInfo
from world.words import split_words

_FILES = UserFiles(Path())


class Drafts:
    def __init__(self, actor: Actor, world: Path | None) -> None:
        """Worlds in different folders may have one name."""
        name = f"{world.stem[:40]}-{hashlib.sha256(bytes(world)).hexdigest()[:8]}" if world else "unsaved"
        self.problem = ""
        """Why the last draft could not be read or written."""
        self._actor = actor
        self._folder = data_folder() / "drafts" / name
        self._texts: dict[Position, str | None] = {}

    def path(self, computer: Position) -> Path:
        return self._folder / f"computer_{'_'.join(map(str, computer))}.lua"

    def text(self, computer: ComputerInfo) -> str:
        """Return its draft, or else the script that it runs."""
        draft = self._draft(computer.position)
        return (computer.source or "") if draft is None else draft

    def is_edited(self, computer: ComputerInfo) -> bool:
        return self.text(computer) != (computer.source or "")

    def edit(self, computer: Position, text: str) -> bool:
        """Say whether it is on the disk. It is kept in memory either way."""
        self._texts[computer], self.problem, path = text, "", self.path(computer)
        try:
            with explained(f"write {path}"):
                self._folder.mkdir(parents=True, exist_ok=True)
            _FILES.write_text(str(path), text)
        except BadInput as error:
            self.problem = str(error)
        return not self.problem

    def discard(self, computer: Position) -> None:
        self._texts[computer], self.problem = None, ""
        with suppress(OSError):  # At worst it is offered again.
            self.path(computer).unlink()

    def load(self, computer: ComputerInfo, options: str) -> bool:
        """Give the text to `script load`, with its options. The draft goes only once the world has it."""
        position, words = computer.position, split_words(options)
        if not self.edit(position, self.text(computer)):
            raise BadInput(self.problem)
        if not any(word.casefold().startswith("station=") for word in words):
            words.append(f"station={computer.station}")
        if loaded := self._actor.do("script", "load", *position, self.path(position), *words):
            self.discard(position)
        return loaded

    def stop(self, computer: ComputerInfo) -> None:
        """The world forgets a script that is stopped, so its text becomes the draft."""
        text = self.text(computer)
        if self._actor.do("script", "stop", *computer.position) and text:
            self.edit(computer.position, text)

    def _draft(self, computer: Position) -> str | None:
        if computer not in self._texts:
            self._texts[computer], path = None, self.path(computer)
            try:
                with explained(f"read {path}"):
                    exists = path.exists()
                self._texts[computer] = _FILES.read_text(str(path)) if exists else None
            except BadInput as error:
                self.problem = str(error)
        return self._texts[computer]
