"""Entities and their records, held in an esper world under stable ids of our own."""

import dataclasses
import hashlib
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import esper
import msgpack

from components.declare import Record

RecordT = TypeVar("RecordT", bound=Record)

_world_numbers = itertools.count()


class Entities:
    """Records are immutable, and every change passes through here. So hashes stay current, and can be rolled back."""

    def __init__(self) -> None:
        self._world_name = f"scrambox-{next(_world_numbers)}"
        self.next_id = 1
        self._esper_ids: dict[int, int] = {}
        self._ids: defaultdict[type[Record], set[int]] = defaultdict(set)
        self._keys: defaultdict[type[Record], dict[Hashable, int]] = defaultdict(dict)
        self._checksums: defaultdict[type[Record], int] = defaultdict(int)
        self._digests: dict[str, bytes] | None = None
        self._replaced: list[tuple[int, type[Record], Record | None]] | None = None

    def activate(self) -> None:
        """Make this the world that esper's functions act on. Several can be open in one process."""
        if esper.current_world != self._world_name:
            esper.switch_world(self._world_name)

    def close(self) -> None:
        self.activate()
        esper.switch_world("default")
        esper.delete_world(self._world_name)

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def find(self, kind: type[RecordT], entity_id: int) -> RecordT | None:
        if entity_id not in self._ids[kind]:
            return None
        self.activate()
        return esper.component_for_entity(self._esper_ids[entity_id], kind)

    def get(self, kind: type[RecordT], entity_id: int) -> RecordT:
        if (record := self.find(kind, entity_id)) is None:
            raise KeyError(f"entity {entity_id} has no {kind.kind}")
        return record

    def lookup(self, kind: type[RecordT], key: Hashable) -> RecordT | None:
        """Find the record with this value in its key field. Letter case in a name does not matter."""
        entity_id = self.id_of(kind, key)
        return None if entity_id is None else self.find(kind, entity_id)

    def all(self, kind: type[RecordT]) -> list[RecordT]:
        """List a kind of record in order of id, which esper's own queries do not keep."""
        return [self.get(kind, entity_id) for entity_id in sorted(self._ids[kind])]

    def id_of(self, kind: type[Record], key: Hashable) -> int | None:
        """Return the entity of the record that `lookup` would find."""
        return self._keys[kind].get(_folded(key))

    def keys(self, kind: type[Record]) -> Collection[Any]:
        """Return the keys of a kind of record, in no stable order."""
        return self._keys[kind].keys()

    def put(self, record: RecordT) -> RecordT:
        self._replace(record.id, type(record), record)
        return record

    def update(self, kind: type[RecordT], entity_id: int, **changes: Any) -> RecordT:
        return self.put(dataclasses.replace(self.get(kind, entity_id), **changes))

    def remove(self, kind: type[Record], entity_id: int) -> None:
        """Take a record off an entity, if it has one. An entity ends with its last record."""
        if entity_id in self._ids[kind]:
            self._replace(entity_id, kind, None)

    def checksum(self, kind: type[Record]) -> int:
        """Return the XOR of the hashes of all records of a kind: free to read, and blind to their history."""
        return self._checksums[kind]

    def digests(self) -> Mapping[str, bytes]:
        """Return the checksum of each kind that is present, by its name."""
        if self._digests is None:
            self._digests = {kind.kind: self._checksums[kind].to_bytes(32) for kind in self.kinds()}
        return self._digests

    def kinds(self) -> list[type[Record]]:
        return sorted((kind for kind, ids in self._ids.items() if ids), key=lambda kind: kind.kind)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Take back every change made inside, if it raises."""
        next_id, self._replaced = self.next_id, []
        replaced = self._replaced
        try:
            yield
        except BaseException:
            self.next_id, self._replaced = next_id, None
            for entity_id, kind, record in reversed(replaced):
                self._replace(entity_id, kind, record)
            raise
        finally:
            self._replaced = None

    def _replace(self, entity_id: int, kind: type[Record], new: Record | None) -> None:
        self.activate()
        old = self.find(kind, entity_id)
        if new == old:
            return
        self._checksums[kind] ^= _record_hash(old) ^ _record_hash(new)
        self._digests = None
        if self._replaced is not None:
            self._replaced.append((entity_id, kind, old))
        if old is not None and kind.key:
            del self._keys[kind][_folded(getattr(old, kind.key))]
        if new is None:
            self._ids[kind].remove(entity_id)
            if len(esper.components_for_entity(self._esper_ids[entity_id])) == 1:
                esper.delete_entity(self._esper_ids.pop(entity_id), immediate=True)
            else:
                esper.remove_component(self._esper_ids[entity_id], kind)
            return
        self._ids[kind].add(entity_id)
        if kind.key:
            self._keys[kind][_folded(getattr(new, kind.key))] = entity_id
        if entity_id in self._esper_ids:
            esper.add_component(self._esper_ids[entity_id], new)
        else:
            self._esper_ids[entity_id] = esper.create_entity(new)


def encode_record(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in _field_types(record.kind)}


def decode_record(kind_name: str, data: Mapping[str, Any]) -> Record:
    """Undo `encode_record`. Sequences must have been unpacked as tuples."""
    types = _field_types(kind_name)
    values = {
        name: types[name](value) if isinstance(types[name], type(Enum)) else value for name, value in data.items()
    }
    return Record.kinds[kind_name](**values)


@cache
def _field_types(kind_name: str) -> dict[str, Any]:
    return {field.name: field.type for field in dataclasses.fields(Record.kinds[kind_name])}


@cache
def _values_of(kind_name: str) -> Callable[[Record], object]:
    return operator.attrgetter(*_field_types(kind_name))


def _record_hash(record: Record | None) -> int:
    if record is None:
        return 0
    return int.from_bytes(hashlib.sha256(msgpack.packb(_values_of(record.kind)(record))).digest())


def _folded(key: Hashable) -> Hashable:
    return key.casefold() if isinstance(key, str) else key
