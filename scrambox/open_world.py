"""What a world that is being played has in common with one that is being replayed."""

import numbers
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

from components.clock import TICKS_PER_SECOND
from components.errors import BadInput
from saves.blame import Blame
from saves.disk import PathName
from systems.readings import Watch
from systems.simulation import Simulation
from systems.ticker import Timing
from systems.view import View
from world.tags import Tag
from world.words import MAX_DURATION_TICKS, nearest_tick


class OpenWorld(ABC):
    _blame = Blame(None)

    @abstractmethod
    def do(self, line: str, *, folder: PathName | None = None) -> str: ...

    @abstractmethod
    def close(self) -> None: ...

    def run(self, seconds: float | None = None, *, ticks: int | None = None) -> None:
        """Let time pass: either seconds of play, rounded to the nearest tick, or ticks."""
        with self._blame:
            self._advance(ticks_in(seconds, ticks), ())

    def run_watching(self, ticks: int, watches: Sequence[Watch]) -> int:
        """Run at most some ticks, and return how many. It stops once a watched tag may have left its range.

        It may stop needlessly but never late, so test the tags and call it again.
        """
        with self._blame:
            return self._advance(_whole_ticks(ticks), watches)

    def time_ticks(self, ticks: int) -> Timing:
        """Have each system timed in the next ticks, whenever they run, and return the `Timing` that will fill.

        They run slower, to the same result. Another call, `reload` or `crash` ends it.
        """
        return self._open_simulation().ticker.time_ticks(_whole_ticks(ticks))

    def __getitem__(self, tag: str) -> Any:
        """Read a tag: a float, int, bool or str."""
        with self._blame:
            return self._open_simulation().read(tag)

    def tags(self) -> list[str]:
        """List the world, station and player tags that exist now."""
        with self._blame:
            return self._open_simulation().tag_names()

    def declared(self, tag: str) -> Tag:
        """Return a tag's declaration, with its `unit`, `summary` and `words`."""
        return self._open_simulation().declared(tag)

    @property
    def tick(self) -> int:
        return self._open_simulation().tick

    @property
    def view(self) -> View:
        """Blocks, players and stations, for reading. Ask again after `reload`, `crash` or `seek`."""
        return self._open_simulation().view

    def state_hash(self) -> str:
        """Return a hex digest of all simulation state."""
        return self._open_simulation().state_hash()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def _advance(self, ticks: int, watches: Sequence[Watch]) -> int: ...

    @abstractmethod
    def _open_simulation(self) -> Simulation: ...


def ticks_in(seconds: float | None, ticks: int | None) -> int:
    if (seconds is None) == (ticks is None):
        raise BadInput("give either seconds or ticks")
    return _whole_ticks(ticks) if seconds is None else _seconds_as_ticks(seconds)


def _whole_ticks(ticks: object) -> int:
    if type(ticks) is int and 0 <= ticks <= MAX_DURATION_TICKS:
        return ticks
    if isinstance(ticks, bool) or not isinstance(ticks, numbers.Integral) or not 0 <= int(ticks) <= MAX_DURATION_TICKS:
        raise BadInput(f"ticks must be a whole number from 0 to {MAX_DURATION_TICKS:,}, not {ticks!r}")
    return int(ticks)


def _seconds_as_ticks(seconds: object) -> int:
    limit_s = MAX_DURATION_TICKS // TICKS_PER_SECOND
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real) or seconds < 0 or not seconds <= limit_s:
        raise BadInput(f"seconds must be a number from 0 to {limit_s:,}, not {seconds!r}")
    return nearest_tick(float(seconds) * TICKS_PER_SECOND)
