"""What accidents do to the land, the air and the players."""

from collections.abc import Collection

from components.announcements import Announcement
from components.damage import Debris, Dropped, Effect, Loss
from components.declare import ChunkKey, Position, Vector
from components.dose import Exposure
from components.places import Claim, Stowed
from components.stations import Station
from systems.accidents.listing import MeltInfo, core_flames, describe_melt, spared_bursts
from systems.contamination.listing import PuffInfo, contamination_map, list_puffs
from systems.contamination.standing import Standing, standing_of
from systems.damage.intake import EFFECT_TICKS
from systems.damage.listing import debris, effects, flames
from systems.dose.health import exposure_of, pace_of
from systems.heat_sections.picture import temperatures_k
from systems.hydraulics.listing import Jet, list_jets
from systems.view.base import Viewpoint
from world.arguments import find_player


class AccidentsView(Viewpoint):
    def temperatures_k(self, chunks: Collection[ChunkKey]) -> dict[Position, Vector]:
        """Return the 16³ temperatures of each section of some chunks that may not be all at ambient."""
        return temperatures_k(self._world, chunks)

    def contamination_bq_m2(self) -> dict[ChunkKey, float]:
        return contamination_map(self._world)

    def standing(self, chunk: ChunkKey) -> Standing:
        """Say who has claimed a chunk, whose territory it is, and whether it is protected."""
        return standing_of(self._world, chunk)

    def claims(self) -> dict[ChunkKey, str]:
        """Return the team that holds each claimed chunk."""
        return {claim.chunk: claim.team for claim in self._world.entities.all(Claim)}

    def losses(self) -> list[Loss]:
        """List the blocks that accidents and devices have taken, as far back as the world remembers."""
        return self._world.entities.all(Loss)

    def effects(self) -> list[Effect]:
        """List the blasts and the like of the last three seconds, those that were denied too."""
        world = self._world
        return effects(world) + [
            burst for each in world.plants.running for burst in spared_bursts(world, each, EFFECT_TICKS)
        ]

    def flames(self) -> list[Position]:
        """List the blocks that are alight, and those on top of a burning core."""
        world = self._world
        return flames(world) + [top for each in world.plants.running for top in core_flames(world, each)]

    def jets(self) -> list[Jet]:
        """List the steam and water that running stations spill from holes and valves."""
        return [jet for each in self._world.plants.running for jet in list_jets(self._world, each)]

    def melts(self) -> list[MeltInfo]:
        return [melt for each in self._world.entities.all(Station) if (melt := describe_melt(self._world, each.id))]

    def puffs(self) -> list[PuffInfo]:
        return list_puffs(self._world)

    def debris(self) -> list[Debris]:
        return debris(self._world)

    def dropped_fuel(self) -> list[tuple[Position, str]]:
        """List the place and the block of each assembly that lies on the ground."""
        entities = self._world.entities
        return [(each.position, entities.get(Stowed, each.id).block) for each in entities.all(Dropped)]

    def exposure(self, player: str) -> Exposure:
        return exposure_of(self._world, find_player(self._world, player))

    def pace(self, player: str) -> float:
        """Return the share of their usual speed that sickness leaves a player."""
        return pace_of(self._world, find_player(self._world, player))

    def announcements(self) -> dict[str, Announcement]:
        """Return the last announcement about each station that has had one."""
        entities = self._world.entities
        return {entities.get(Station, each.id).name: each for each in entities.all(Announcement)}
