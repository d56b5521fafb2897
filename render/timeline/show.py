"""A world whose commands come from somewhere else than the player."""

from abc import ABC, abstractmethod
from pathlib import Path

from scrambox.open_world import OpenWorld
from scrambox.recording import Recording


class Show(ABC):
    def __init__(self, box: OpenWorld, name: str, source: Path | None) -> None:
        self.box = box
        self.name = name
        self.source = source
        """The world that it was read from."""
        self.starts_paused = False
        self.problem = ""
        """Why it has stopped short."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def run(self, *, ticks: int) -> None:
        """Go on by at most some ticks. Raises `BadInput` if it has to stop short."""

    @abstractmethod
    def record(self) -> Recording:
        """Open a recording of its own of all that it has to show."""

    @abstractmethod
    def fork(self, path: Path) -> None:
        """Write a world with its past up to where it stands."""
