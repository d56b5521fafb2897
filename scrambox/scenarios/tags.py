"""The tags that a scenario can read: the world's own, `world.waited`, and those of its regions."""

import itertools
from collections.abc import Callable, Iterable
from typing import Protocol

from blocks.values import Value
from components.errors import BadInput, unknown
from systems.readings import Watch
from systems.view import View
from world.space import SECTION_SIZE, Box, chunk_of
from world.tags import Tag

MAX_REGION_BLOCKS = 256**3

WAITED = "world.waited"
_CONTAMINATION = "contamination"
ANY_WORK = Watch("block@0,0,0")
"""A steady tag: watching it ends a run of ticks whenever blocks or stations may have changed."""


class Source(Protocol):
    """A running world."""

    @property
    def view(self) -> View: ...

    def __getitem__(self, tag: str) -> Value: ...

    def declared(self, tag: str) -> Tag: ...

    def tags(self) -> list[str]: ...


class Region:
    """A box of blocks, and what it held when it was named."""

    def __init__(self, view: View, box: Box) -> None:
        if box.cell_count > MAX_REGION_BLOCKS:
            raise BadInput(f"the region has {box.cell_count:,} blocks; the limit is {MAX_REGION_BLOCKS:,}")
        self._box = box
        self._before = view.read(box).copy()
        self._counted_at = view, view.edits_version
        self._changed = 0

    def changed_blocks(self, view: View) -> int:
        if self._counted_at != (view, view.edits_version):
            self._counted_at = view, view.edits_version
            self._changed = int(view.read(self._box).differs_from(self._before).sum())
        return self._changed

    def contamination(self, source: Source) -> float:
        """Return the highest Bq/m² of the chunks that it touches."""
        if not source["world.contam.chunks"]:
            return 0.0
        corners = zip(chunk_of(self._box.low), chunk_of(self._box.high), strict=True)
        chunks = itertools.product(*(range(low, high + 1) for low, high in corners))
        return max(float(source[f"contamination@{x * SECTION_SIZE},0,{z * SECTION_SIZE}"]) for x, z in chunks)


class Tags:
    def __init__(self, source: Source) -> None:
        self.waited_s = 0.0
        self._source = source
        self._regions: dict[str, Region] = {}

    def over(self, source: Source) -> "Tags":
        """Return the tags of another playing of the same world, with these regions."""
        tags = Tags(source)
        tags._regions = dict(self._regions)
        return tags

    def is_regional(self, tag: str) -> bool:
        return tag.casefold() in self._regions

    def add_region(self, name: str, box: Box) -> None:
        region = Region(self._source.view, box)
        self._regions |= {f"{name.casefold()}.{tag}": region for tag in ("changed_blocks", _CONTAMINATION)}

    def read(self, tag: str) -> Value:
        key = tag.casefold()
        if key == WAITED:
            return self.waited_s
        if region := self._regions.get(key):
            is_land = key.endswith(_CONTAMINATION)
            return region.contamination(self._source) if is_land else region.changed_blocks(self._source.view)
        try:
            return self._source[tag]
        except BadInput:
            error = unknown("tag", tag, self.names())
            if any(f"mean {own!r}" in str(error) for own in (WAITED, *self._regions)):
                raise error from None
            raise

    def names(self) -> list[str]:
        return [*self._source.tags(), WAITED, *self._regions]

    def players(self) -> list[str]:
        return [player.name for player in self._source.view.players()]

    def unit(self, tag: str) -> str:
        key = tag.casefold()
        if key in self._regions:
            return "Bq/m²" if key.endswith(_CONTAMINATION) else ""
        return "s" if key == WAITED else self._source.declared(tag).unit

    def words(self, tag: str) -> Iterable[str]:
        """Return every value that a tag of words can take, or nothing if it is free text."""
        if tag.casefold().startswith("block@"):
            return [*self._source.view.catalogue.types, "air", "unloaded"]
        return self._source.declared(tag).words

    def watches(self, watch: Watch) -> list[Watch]:
        """Return what the simulation must watch for this tag's sake."""
        key = watch.tag.casefold()
        if key in self._regions:
            is_fading = key.endswith(_CONTAMINATION) and self.read(key)
            return [Watch("world.tick") if is_fading else ANY_WORK]
        return [] if key == WAITED else [watch]


def read_if_present(read: Callable[[str], Value], tag: str) -> Value | None:
    """A tag goes with its sensor, its station or its player."""
    try:
        return read(tag)
    except BadInput:
        return None
