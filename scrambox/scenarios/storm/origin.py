"""The world that a storm starts in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from scrambox.scenarios.scenario import open_copy
from scrambox.scenarios.storm.probe import Probe
from world.words import join_words


@dataclass(frozen=True)
class Origin:
    seed: int = 0
    """Of the dice, and of the world if it is a new one."""
    settings: Mapping[str, str] = field(default_factory=dict)
    saved_world: Path | None = None

    def open(self) -> Probe:
        if self.saved_world:
            return open_copy(Probe, self.saved_world, self.settings)
        return Probe.new(self.seed, self.settings)

    @property
    def world_line(self) -> str:
        """The path is absolute, since the scenario may be written anywhere."""
        source = f"from={self.saved_world.absolute()}" if self.saved_world else f"seed={self.seed}"
        return join_words(["world", source, *(f"{key}={value}" for key, value in self.settings.items())])
