"""All the state of one world."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgpack

from blocks.catalogue import Block, Catalogue, load_catalogue
from blocks.packs.combining import combine
from blocks.packs.reading import Pack, read_pack
from components.agenda import Agenda
from components.clock import TICKS_PER_SECOND, Clock
from components.declare import Position, Record
from components.errors import BadInput
from components.journal import Agent
from components.packs import StoredPack
from components.places import Machine
from components.rules import Rules
from world.chunks import Chunks
from world.entities import Entities, decode_record, encode_record
from world.heat_sections import HeatSections
from world.log import Given
from world.plants import Plants
from world.pools import Pools
from world.sections import Sections
from world.settings import STORED, TERRAIN, Setting, Settings, TextFile
from world.store import SectionStore
from world.terrain import generate_section
from world.volume import Volume

HEAT_FIELD = "heat_field"
"""Its name among the digests and in a snapshot."""

_MOST_RECORDS_LISTED = 16


class World:
    """State is in the entities' records, the live pools and the heat field. Bulky content is named by its hash."""

    def __init__(self, settings: Iterable[Setting], store: SectionStore) -> None:
        self.store = store
        self.entities = Entities()
        self._stored_records: dict[type[Record], tuple[int, str]] = {}
        self.settings = Settings(settings, self.entities)
        self.chunks = Chunks(self.entities)
        self.sections = Sections(self.entities, self.chunks, store, self._generate)
        self.plants = Plants(self.entities, store)
        self.heat = HeatSections(store)
        self.tick_order: Sequence[str] = ()
        """The names of the systems that move it."""
        self.catch_up: Callable[[World, Pools, int], Pools] = lambda world, frozen, ticks: frozen
        """What those systems make of a station that has been frozen for some ticks."""
        self.read_log: Callable[[], Iterable[Given]] = tuple
        """The commands that have led here. Only a command that changes nothing may read them."""
        self.instrument: tuple[Agent, str] | None = None
        """The computer or device through which a player is acting just now, for the journal. It is not state."""
        self._catalogue, self._packs_checksum = load_catalogue(), 0

    @property
    def catalogue(self) -> Catalogue:
        """The bundled catalogue with this world's packs over it. It follows their records, through a rollback too."""
        if self.entities.checksum(StoredPack) != self._packs_checksum:
            self._load_packs()
        return self._catalogue

    @property
    def packs(self) -> tuple[Pack, ...]:
        """In the order in which they apply."""
        stored = self.entities.all(StoredPack)
        return tuple(read_pack(each.name, self.store.get(each.content).decode(errors="replace")) for each in stored)

    @property
    def tick(self) -> int:
        return int(self.plants.live[Clock]["tick"][0])

    @property
    def seed(self) -> int:
        return int(self.plants.live[Clock]["seed"][0])

    @property
    def agenda(self) -> Agenda:
        return self.plants.live.one(Agenda)

    def block(self, position: Position) -> Block:
        return self.catalogue.parse(self.sections.block(position))

    def entity_at(self, position: Position) -> int:
        """Return the id of the block at a position, first making it an entity if it is still a plain cell."""
        return self.entities.id_of(Machine, position) or self.entities.put(Machine(self.entities.new_id(), position)).id

    def review_chunks(self) -> None:
        """Have the chunk system look at players and stations in the next tick."""
        self.agenda.chunks_due_tick = 0
        if self.heat.live or self.heat.parked or self.heat.standing:
            self.review_heat_soon()

    def review_heat_soon(self) -> None:
        """Have the heat system run at the next whole second."""
        agenda = self.agenda
        agenda.heat_due_tick = min(agenda.heat_due_tick, (self.tick // TICKS_PER_SECOND + 1) * TICKS_PER_SECOND)

    def publish_rules(self) -> None:
        """Copy the settings that kernels read into their row."""
        rules = self.plants.live[Rules]
        for setting in self.settings.declared.values():
            if setting.rule:
                rules[setting.rule] = setting.as_rule(self.settings[setting])
        self._load_files()

    def keep_file(self, setting: Setting, value: str, read_text: Callable[[str], str]) -> str:
        """If a value names a file, check its text and store it. Return the value that then needs no file."""
        if not isinstance(setting.kind, TextFile) or not (name := setting.kind.parse(value.strip(), setting.key)):
            return value
        text = self._stored_text(setting, name) if STORED.fullmatch(name) else read_text(name)
        setting.kind.load(Pools(), name, text)
        return f"sha256:{self.store.put(text.encode())}"

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Leave the world as it was, if what runs inside raises."""
        with self.entities.transaction(), self.plants.transaction(), self.heat.transaction():
            yield

    def digests(self) -> dict[str, bytes]:
        """Hash each kind of component that is present, by its name."""
        pools, entities = self.plants.live, self.entities
        return {
            "ids": entities.next_id.to_bytes(32, "little"),
            HEAT_FIELD: self.heat.digest(),
            **entities.digests(),
            **pools.digests(),
        }

    def encode(self) -> dict[str, Any]:
        """Return all state as plain data, with every field under its name."""
        entities = self.entities
        records = {kind.kind: self._list_or_store(kind) for kind in entities.kinds()}
        plants, heat = self.plants.encode(), self.heat.encode()
        return {"next_id": entities.next_id, "records": records, "plants": plants, HEAT_FIELD: heat}

    def decode(self, data: Mapping[str, Any]) -> None:
        """Fill an empty world from `encode`'s data, whose sequences must have been unpacked as tuples."""
        self.entities.next_id = data["next_id"]
        for kind_name, records in data["records"].items():
            listed = msgpack.unpackb(self.store.get(records), use_list=False) if isinstance(records, str) else records
            for record in listed:
                self.entities.put(decode_record(kind_name, record))
        self.plants.decode(data["plants"])
        self.heat.decode(data[HEAT_FIELD])
        self._load_files()
        self._load_packs()

    def _list_records(self, kind: type[Record]) -> list[dict[str, Any]]:
        return [encode_record(record) for record in self.entities.all(kind)]

    def _list_or_store(self, kind: type[Record]) -> list[dict[str, Any]] | str:
        """List a kind's records, or store them and give the digest. Then they cost nothing until one changes."""
        checksum = self.entities.checksum(kind)
        if (stored := self._stored_records.get(kind)) and stored[0] == checksum:
            return stored[1]
        records = self._list_records(kind)
        if len(records) <= _MOST_RECORDS_LISTED:
            return records
        self._stored_records[kind] = checksum, self.store.put(msgpack.packb(records))
        return self._stored_records[kind][1]

    def _load_packs(self) -> None:
        self._catalogue, self._packs_checksum = combine(self.packs), self.entities.checksum(StoredPack)

    def _load_files(self) -> None:
        for setting in self.settings.declared.values():
            if isinstance(setting.kind, TextFile):
                name = str(self.settings[setting])
                setting.kind.load(self.plants.live, name, self._stored_text(setting, name) if name else None)

    def _stored_text(self, setting: Setting, name: str) -> str:
        try:
            return self.store.get(name.removeprefix("sha256:")).decode(errors="replace")
        except BadInput as error:
            raise BadInput(f"{setting.key} names a text that this world cannot supply: {error}") from None

    def _generate(self, section: Position) -> Volume:
        return generate_section(str(self.settings[TERRAIN]), self.seed, section)
