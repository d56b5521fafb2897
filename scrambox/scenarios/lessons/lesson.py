"""What a lesson's file holds. The files lie beside this one, and their names give their order."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from blocks.values import Value
from scrambox.sandbox import Sandbox


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Step(_Table):
    """In any text, `{NAME}` stands for the key of the window's action of that name."""

    title: str
    text: str
    goals: dict[str, str]
    """What to do, and the conditions that show it done, with `and` between them. A goal that is reached stays so."""
    advice: dict[str, str] = {}
    """Conditions, and what to say while they hold. The first that does is shown."""
    commands: tuple[str, ...] = ()
    """Lines that the player may send to the console."""
    event: str = ""
    """The label of a button, which gives `event_commands` as they are written."""
    event_commands: tuple[str, ...] = ()
    places: dict[str, str] = {}
    """Markers to point out, and their labels."""


class Lesson(_Table):
    name: str
    title: str
    summary: str
    ending: str
    seed: int = 1
    settings: dict[str, Value] = {}
    set_up: tuple[str, ...]
    advice: dict[str, str] = {}
    """As a step's, for all steps. It comes first."""
    steps: tuple[Step, ...]

    def new_world(self) -> Sandbox:
        """Make an unsaved world in which the lesson begins."""
        box = Sandbox.new(self.seed, self.settings)
        for line in self.set_up:
            box.do(line)
        return box


@cache
def lessons() -> dict[str, Lesson]:
    texts = (file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parent.glob("*.toml")))
    return {lesson.name: lesson for lesson in (Lesson(**tomllib.loads(text)) for text in texts)}
