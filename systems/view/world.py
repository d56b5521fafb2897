"""The blocks, players, settings and commands of a world."""

from collections.abc import Mapping

from blocks.catalogue import Block, Catalogue
from blocks.values import Value
from components.declare import ChunkKey, Position
from components.places import Marker, Section
from components.players import Player
from systems.console import COMMANDS
from systems.view.base import Viewpoint
from world.commands import Call, Command
from world.completion import complete
from world.space import Box
from world.volume import Volume


class WorldView(Viewpoint):
    @property
    def seed(self) -> int:
        return self._world.seed

    @property
    def catalogue(self) -> Catalogue:
        return self._world.catalogue

    @property
    def commands(self) -> Mapping[str, Command]:
        """Every command, by its verb."""
        return COMMANDS

    @property
    def loaded_chunks(self) -> frozenset[ChunkKey]:
        return self._world.chunks.loaded

    @property
    def edits_version(self) -> int:
        """A number that changes whenever any block does."""
        return self._world.entities.checksum(Section)

    def block(self, position: Position) -> Block:
        """Return a block, whether or not its chunk is loaded."""
        return self._world.block(position)

    def read(self, box: Box) -> Volume:
        return self._world.sections.read(box)

    def section(self, section: Position) -> Volume:
        """Return a 16³ cube of blocks, which must not be changed."""
        return self._world.sections.section(section)

    def section_version(self, section: Position) -> str:
        return self._world.sections.version(section)

    def edited_sections(self) -> list[Position]:
        """List the sections that differ from the generated terrain."""
        return [each.coordinates for each in self._world.entities.all(Section)]

    def markers(self) -> dict[str, Position]:
        return {marker.name: marker.position for marker in self._world.entities.all(Marker)}

    def players(self) -> list[Player]:
        return self._world.entities.all(Player)

    def settings(self) -> dict[str, Value]:
        settings = self._world.settings
        return {key: settings[setting] for key, setting in sorted(settings.declared.items())}

    def setting(self, key: str) -> Value:
        settings = self._world.settings
        return settings[settings.declared[key]]

    def complete(self, line: str, player: str | None = None) -> list[str]:
        """List the words that could replace the last, unfinished word of a command."""
        return complete(COMMANDS, Call(self._world, self._actor(player)), line)
