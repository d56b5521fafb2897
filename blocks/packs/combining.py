"""Laying packs over the bundled catalogue, and listing all that is wrong with one that does not fit."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from blocks.block_types import BlockTag, BlockType
from blocks.catalogue import Catalogue, load_catalogue
from blocks.lattices import Lattice
from blocks.nuclides import HEAVY_METAL, Element
from blocks.packs import block_rules
from blocks.packs.ranges import RANGES
from blocks.packs.reading import MAX_PACKS, Fault, Pack, Table, leaves
from blocks.packs.shapes import build, range_faults
from blocks.substances import Absorber, Material
from components.errors import BadInput, unknown

MAX_FAULTS_SHOWN = 40
MAX_LIKES_AHEAD = 64
"""In a chain of entries that are each like one further down the file."""


class Kind(NamedTuple):
    noun: str
    model: type[BaseModel]
    most_added: int
    """By all of a world's packs together."""


TABLES = {
    "elements": Kind("element", Element, 256),
    "materials": Kind("material", Material, 256),
    "absorbers": Kind("absorber", Absorber, 64),
    "lattices": Kind("lattice", Lattice, 64),
    "blocks": Kind("block", BlockType, 128),
    "tags": Kind("tag", BlockTag, 128),
}
"""An entry names only those of earlier tables, or by `like` one of its own."""

_OF_LIBRARY = ("elements", "materials", "absorbers", "lattices")
_HEADING = ("format", "name", "description")
_SYMBOL = re.compile(r"[A-Z][A-Za-z0-9-]{0,15}"), "a capital, and then up to 15 letters, digits or -"
_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}"), "a small letter, and then up to 39 small letters, digits or _"
_MATERIAL_KEY = re.compile(r"fuel|clad|coolant|moderator|channel\.walls\.\d+\.material")
_WITH_SCATTERING = ("thermal_transport_b", "scattering_b", "lethargy_gain", "fast_transport_b", "fast_removal_b")


def entries_of(catalogue: Catalogue, table: str) -> Mapping[str, Any]:
    if table in _OF_LIBRARY:
        return dict(getattr(catalogue.library, table))
    return catalogue.types if table == "blocks" else catalogue.tags


def table_of(entry: BaseModel) -> Table:
    """Return an entry as a file would give it."""
    return entry.model_dump(mode="json", exclude_defaults=True)


def complaint(source: str, faults: list[str]) -> BadInput:
    if len(faults) == 1:
        return BadInput(f"{source}: {faults[0]}")
    more = [f"and {len(faults) - MAX_FAULTS_SHOWN:,} more"] * (len(faults) > MAX_FAULTS_SHOWN)
    return BadInput("\n  ".join([f"{source} has {len(faults):,} faults:", *faults[:MAX_FAULTS_SHOWN], *more]))


@lru_cache(maxsize=2 * MAX_PACKS)
def combine(packs: tuple[Pack, ...]) -> Catalogue:
    """Return the catalogue of a world with these packs, or raise `BadInput` for the first that has faults."""
    if len(packs) > MAX_PACKS:
        raise BadInput(f"a world can have at most {MAX_PACKS} packs")
    return _Layer(combine(packs[:-1]), packs[-1]).finish() if packs else load_catalogue()


def _merged(base: Table, changes: Table) -> Table:
    """Tables merge key by key. A formula is one value, as a list is."""
    merged = dict(base)
    for key, value in changes.items():
        is_table = isinstance(value, dict) and isinstance(base.get(key), dict) and key != "atoms"
        merged[key] = _merged(base[key], value) if is_table else value
    return merged


class _Layer:
    """One pack on its way over a catalogue."""

    def __init__(self, under: Catalogue, pack: Pack) -> None:
        self._under, self._pack = under, pack
        self._faults: dict[tuple[str, str], str] = {}
        self._entries = {table: dict(entries_of(under, table)) for table in TABLES}
        """Those that are sound."""
        self._given: dict[str, dict[str, Table]] = {table: {} for table in TABLES}
        self._drafts: dict[tuple[str, str], Table | None] = {}
        """None for one that has a fault of its own or in what it is like, or that is being made."""
        self._underway: list[str] = []

    def finish(self) -> Catalogue:
        self._take_tables()
        for table, given in self._given.items():
            for name in given:
                self._draft(table, name)
        catalogue = self._assemble()
        if self._faults:
            faults = [f"{' '.join(filter(None, place))}: {message}" for place, message in self._faults.items()]
            raise complaint(self._pack.source, [each if each.isprintable() else repr(each)[1:-1] for each in faults])
        return catalogue

    def _blame(self, table: str, name: str, key: str, message: str) -> None:
        self._faults.setdefault((f"[{table}.{name[:80]}]" if table else "", key[:120]), message)

    def _names(self, table: str) -> list[str]:
        return [*self._entries[table], *self._given[table]]

    def _take_tables(self) -> None:
        description = self._pack.tables.get("description", "")
        is_text = isinstance(description, str)
        for fault in range_faults({"description": description}, {}) if is_text else [("description", "must be text")]:
            self._blame("", "", *fault)
        for table, entries in self._pack.tables.items():
            if table in TABLES and isinstance(entries, dict):
                self._take_entries(table, entries)
            elif table in TABLES:
                self._blame("", "", table, f"write each entry under [{table}.NAME], with single brackets")
            elif table not in _HEADING:
                self._blame("", "", table, str(unknown("table or key", table, [*TABLES, *_HEADING])))
        if not self._faults and not any(self._given.values()):
            raise BadInput(f"{self._pack.source} is empty: it has no table such as [lattices.NAME] or [blocks.NAME]")

    def _take_entries(self, table: str, entries: Table) -> None:
        kind, (pattern, rule) = TABLES[table], _SYMBOL if table == "elements" else _NAME
        added = len({*self._entries[table], *entries} - set(entries_of(load_catalogue(), table)))
        if added > kind.most_added:
            raise BadInput(f"with {self._pack.source}, packs add {added:,} {table}; the limit is {kind.most_added}")
        for name, entry in entries.items():
            if not isinstance(entry, dict):
                self._blame("", "", f"{table}.{name}", f"must be a table: put its keys under [{table}.NAME]")
            elif not pattern.fullmatch(name):
                self._blame(table, name, "", f"a name here is {rule}{self._nearest(table, name)}")
            elif (table, name) == ("blocks", "unloaded"):
                self._blame(table, name, "", "that name is reserved")
            else:
                self._given[table][name] = entry

    def _nearest(self, table: str, name: str) -> str:
        advice = str(unknown("", name, self._entries[table])).rpartition("; ")[2]
        return f"; {advice}" if advice.startswith("did you mean") else ""

    def _draft(self, table: str, name: str) -> Table | None:
        """Return an entry's whole table as this pack leaves it, having checked it once."""
        if name not in self._given[table]:
            return table_of(self._entries[table][name])
        if (table, name) not in self._drafts:
            self._drafts[table, name] = None
            self._underway.append(name)
            self._drafts[table, name] = self._make(table, name, dict(self._given[table][name]))
            self._underway.pop()
        return self._drafts[table, name]

    def _make(self, table: str, name: str, given: Table) -> Table | None:
        if (base := self._base(table, name, given.pop("like", name))) is None:
            return None
        kind, unset, faults = TABLES[table], given.pop("unset", []), []
        if not isinstance(unset, list):
            unset = [unset]
        faults += [Fault("unset", str(unknown("key", str(key), base))) for key in unset if str(key) not in base]
        kept = {key: value for key, value in base.items() if key not in unset}
        if table == "tags":
            faults += self._join_members(kept, given)
        draft = _merged(kept, given)
        faults += [*range_faults(given, RANGES[table]), *self._meaning_faults(table, name, base, draft)]
        own_keys = ("like", "unset", *["replace"] * (table == "tags"))
        entry, misshapen = build(kind.model, draft, own_keys)
        # What is said about a property is the better witness to whatever is wrong inside it.
        faults += [each for each in misshapen if not (faults and each.key.startswith("properties"))]
        if not base and (missing := [each.key for each in faults if each.message == "is missing"]):
            faults = [each for each in faults if each.key not in missing]
            advice = f"this is a new {kind.noun}, so it needs like, or else {', '.join(missing)}"
            faults.insert(0, Fault("", advice + self._nearest(table, name)))
        for fault in faults:
            self._blame(table, name, *fault)
        if faults:
            return None
        self._entries[table][name] = entry
        return draft

    def _base(self, table: str, name: str, like: Any) -> Table | None:
        entries = self._entries[table]
        if like == name and (name in entries or "like" not in self._given[table][name]):
            return table_of(entries[name]) if name in entries else {}
        if like in self._underway:
            loop = [*self._underway[self._underway.index(like) :], like]
            self._blame(table, name, "like", f"goes round in a circle: {' is like '.join(loop)}")
        elif len(self._underway) > MAX_LIKES_AHEAD:
            self._blame(table, name, "like", f"ends a chain of more than {MAX_LIKES_AHEAD}; put what it is like first")
        elif like not in self._names(table):
            self._blame(table, name, "like", str(unknown(TABLES[table].noun, str(like), self._names(table))))
        else:
            return self._draft(table, like)
        return None

    def _join_members(self, kept: Table, given: Table) -> list[Fault]:
        """Make a tag's list add to the one before it, unless it is to replace that."""
        replace, members = given.pop("replace", False), given.get("blocks", [])
        faults = [Fault("replace", "must be true or false")] * (not isinstance(replace, bool))
        if isinstance(members, list) and all(isinstance(member, str) for member in members):
            known = dict.fromkeys(self._names("blocks"))
            for number, member in enumerate(members, 1):
                if member not in known:
                    faults.append(Fault(f"blocks.{number}", str(unknown("block", member, known))))
            given["blocks"] = sorted({*members, *([] if replace else kept.get("blocks", []))})
        return faults

    def _meaning_faults(self, table: str, name: str, base: Table, draft: Table) -> Iterator[Fault]:
        if table == "blocks":
            yield from block_rules.draft_faults(name, base, draft, self._names("materials"))
        elif table == "elements" and name != HEAVY_METAL and any(draft.get(key) for key in _WITH_SCATTERING):
            for key in (key for key in _WITH_SCATTERING if not draft.get(key)):
                yield Fault(key, "must be above zero in an element that has any scattering data")
        elements, materials = set(self._names("elements")), set(self._names("materials"))
        for path, value in leaves(draft):
            key = ".".join(path)
            if path[0] == "atoms" and isinstance(draft["atoms"], dict) and path[1] not in elements:
                yield Fault(key, str(unknown("element", path[1], elements)))
            is_material = table == "lattices" and _MATERIAL_KEY.fullmatch(key) and isinstance(value, str)
            if is_material and value not in materials:
                yield Fault(key, str(unknown("material", value, materials)))

    def _assemble(self) -> Catalogue:
        """Make the catalogue of the sound entries, and check them against one another."""
        entries, library = self._entries, self._under.library
        if any(self._given[table] for table in _OF_LIBRARY):
            library = library.model_copy(update={table: entries[table] for table in _OF_LIBRARY})
            for misfit in library.misfits():
                self._blame(*misfit)
        unread, unsound = Catalogue(dict(entries["blocks"]), library, {}), set()
        # A default may name a lattice or an absorber whose own faults are listed already.
        failed = {name for (_, name), draft in self._drafts.items() if draft is None}
        for name in filter(entries["blocks"].__contains__, self._given["blocks"]):
            entries["blocks"][name], faults = block_rules.with_read_defaults(unread, name)
            for fault in faults:
                unsound.add(name)
                if unread.types[name].properties[fault.key.split(".")[1]].default not in failed:
                    self._blame("blocks", name, *fault)
        catalogue = Catalogue(entries["blocks"], library, entries["tags"])
        if all(each in library.materials for one in library.lattices.values() for each in one.material_names.values()):
            for name in (name for name in catalogue.types if name not in unsound):
                for fault in block_rules.use_faults(catalogue, name):
                    self._blame("blocks", name, *fault)
        return catalogue
