"""One thing that the window can do beyond walking about. `Game` lists them, and each takes only the hooks it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from render.play.keymap import Action
from render.play.seat import Seat


@dataclass(frozen=True)
class Word:
    """A word of the console that belongs to the window, and not to the world."""

    usage: str
    summary: str
    counts: range
    """How many arguments it takes."""
    act: Callable[..., object]
    suggest: Callable[[], Iterable[str]] = tuple


class Tool:
    group = ""
    """The heading of its keys in the menu."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def actions(self) -> Iterable[Action]:
        return ()

    def words(self) -> dict[str, Word]:
        return {}

    def update(self, seconds: float) -> None:
        """Follow a frame of play."""

    def look(self) -> None:
        """Take in what is about to be drawn."""

    def after_ticks(self) -> None:
        """Follow a few ticks of the world. At speed this comes many times a frame."""

    def follow_jump(self) -> None:
        """Forget all that was read of the world, which is at another time and may have another view."""

    def click(self, button: str) -> bool:
        """Say whether it has taken a click on the world: LEFT, RIGHT or MIDDLE."""
        return False

    def release(self) -> None:
        """Follow the end of any click."""

    def scroll(self, up: float) -> bool:
        """Say whether it has taken a turn of the wheel."""
        return False

    def cancel(self) -> bool:
        """Say whether Escape has put an end to something."""
        return False
