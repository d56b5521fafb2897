"""Taking a scene from a world, by ways that the public API does not offer."""

from itertools import takewhile

from blocks.catalogue import Block
from components.access import Card
from components.accidents import Melt
from components.contamination import ReleaseEvent
from components.damage import Dropped, Fire, Loss, Search, Targets
from components.declare import Position
from components.fuel import FuelAssembly
from components.journal import Entry
from components.places import Carried, Claim, Machine, Section, Stowed, Terminal, Wrecked
from components.players import History, Override, Player
from components.sources import Kept
from components.stations import Stale, Station, Structure
from saves.blame import Blame
from saves.world_file import WorldFile
from scrambox.sandbox import Sandbox
from scrambox.scenarios.storm.scene import STATION_TAGS, FuelScene, Register, Scene, StationScene
from systems.building.change_log import newest_changes
from systems.building.design import cells_in
from systems.building.edits import Edit
from systems.building.stowage import holds_fuel
from systems.readings import existing_tags
from systems.simulation import Simulation
from systems.structure.rebuild import resurvey
from world import journal
from world.items import all_items, locate
from world.space import Box, add, positions_in
from world.stations import own_row, places_of


class Probe(Sandbox):
    """A sandbox that also shows what no tag does."""

    def __init__(self, file: WorldFile, simulation: Simulation | None, heavy: bool) -> None:
        super().__init__(file, simulation, heavy)
        self._blame = Blame(None)  # A storm is there to find our own faults.
        self.first_snapshot = file.snapshots()[-1]
        """Where a replay of the storm begins, which spares it a saved world's past."""

    def register(self) -> Register:
        every = self._simulation.world.entities.all
        return Register(every(Override), every(Player), every(Station), every(Claim), every(Card))

    def scene(self) -> Scene:
        world, view = self._simulation.world, self.view
        entities = world.entities
        stations = {station.id: self._station(station) for station in entities.all(Station)}
        tags = {name: tag.read(world, subject) for name, tag, subject in existing_tags(world, ("world", "player"))}
        tags |= {f"{each.name}.{tag}": value for each in stations.values() for tag, value in each.tags.items()}
        return Scene(
            tick=self.tick,
            digests=self._simulation.digests(),
            settings=view.settings(),
            tags=tags,
            stations=stations,
            players={player.name: player for player in view.players()},
            markers=view.markers(),
            loaded=view.loaded_chunks,
            sections={section.coordinates: section.content for section in entities.all(Section)},
            wires=frozenset((each.position, end) for each in entities.all(Terminal) for end in each.ends),
            fuel=self._fuel(),
            dirtied=frozenset((each.id, chunk) for each in entities.all(ReleaseEvent) for chunk in each.chunks),
            items={each: at.position for each in all_items(world) if (at := locate(world, each)) and at.position},
            next_id=entities.next_id,
            losses=frozenset(entities.all(Loss)),
            open_requests=frozenset(each.id for kind in (Search, Targets, Fire) for each in entities.all(kind)),
        )

    def journal_of(self, station_id: int) -> list[Entry]:
        """Return the entries that are kept, newest first."""
        return list(journal.newest_first(self._simulation.world, station_id))

    def entries_since(self, station_id: int, scene: Scene) -> list[Entry]:
        return list(
            takewhile(lambda entry: entry.id >= scene.next_id, journal.newest_first(self._simulation.world, station_id))
        )

    def edits_since(self, scene: Scene) -> list[tuple[int, Position, str]]:
        """List the id, the cell and the actor of each change by an edit."""
        world = self._simulation.world
        return [
            (change.id, cell, change.actor)
            for change in takewhile(lambda change: change.id >= scene.next_id, newest_changes(world))
            for each in Edit.decode(world.store.get(change.content)).sections
            for cell in positions_in(cells_in(each.section, each.mask))
        ]

    def changed_blocks(self, before: Scene, after: Scene) -> dict[Position, tuple[Block, Block]]:
        """Return the old and the new block of each cell that differs, loaded or not."""
        world, changed = self._simulation.world, {}
        for section in sorted({section for section, _ in before.sections.items() ^ after.sections.items()}):
            old, new = (world.sections.at_version(section, each.sections.get(section, "")) for each in (before, after))
            corner = Box.of_section(section).low
            for cell in zip(*(axis.tolist() for axis in old.differs_from(new).nonzero()), strict=True):
                changed[add(corner, cell)] = world.catalogue.parse(old[cell]), world.catalogue.parse(new[cell])
        return changed

    def _fuel(self) -> FuelScene:
        world = self._simulation.world
        entities, standing, wrecks = world.entities, dict[Position, int](), dict[Position, int]()
        for section in entities.all(Section):
            mask = world.sections.at_version(section.coordinates, section.content).where(
                lambda text: holds_fuel(world.catalogue.parse(text))
            )
            for place in positions_in(cells_in(section.coordinates, mask)):
                fuel_id = entities.id_of(Machine, place) or 0
                (wrecks if entities.find(Wrecked, fuel_id) else standing)[place] = fuel_id
        records = (digest for history in entities.all(History) for digest in (*history.undo, *history.redo))
        edits = (Edit.decode(world.store.get(digest)) for digest in records)
        sound = (station.id for station in entities.all(Station) if not entities.find(Stale, station.id))
        cores = tuple(map(world.plants.copy_of, sound))
        return FuelScene(
            standing=standing,
            wrecks=wrecks,
            carried={each.actor: each.id for each in entities.all(Carried)},
            dropped={each.id: each.position for each in entities.all(Dropped)},
            kept=frozenset(each.id for each in entities.all(Kept) if entities.find(Stowed, each.id)),
            recorded=tuple(each.id for edit in edits for each in edit.removed if each.block),
            stowed=frozenset(each.id for each in entities.all(Stowed)),
            in_cores=tuple(fuel for pools in cores for fuel in pools[FuelAssembly]["id"].tolist()),
            cores=cores,
        )

    def _station(self, station: Station) -> StationScene:
        world, name = self._simulation.world, station.name
        structure, stale = world.entities.get(Structure, station.id), bool(world.entities.find(Stale, station.id))
        return StationScene(
            name=name,
            controller=structure.controller,
            cells=frozenset(resurvey(world, station).places if stale else positions_in(places_of(structure))),
            chunks=structure.chunks,
            stale=stale,
            rod_targets={bank.bank: bank.target for bank in self.view.banks(name)},
            tags={tag: self[f"{name}.{tag}"] for tag in STATION_TAGS},
            melted_kg=float(own_row(world, station.id, Melt).fuel_kg),
        )
