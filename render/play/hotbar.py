"""The blocks on offer, and the nine at hand."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from blocks.catalogue import Block, Catalogue, load_catalogue
from components.errors import BadInput
from render.scene.textures import is_variant
from systems.view import View

_AT_FIRST = (
    "graphite",
    "fuel_channel",
    "control_rod_channel",
    "shaft",
    "motor",
    "reactor_controller",
    "flux_sensor",
    "pipe",
    "pump",
)
_OTHER_BORES_M = ("0.1", "0.25")

SLOTS = len(_AT_FIRST)


@lru_cache(maxsize=1)
def stock(catalogue: Catalogue) -> list[Block]:
    """List every block that can be seen. A bundled one comes in each of its variants, and a pipe in a few bores."""
    blocks = []
    for name, block_type in catalogue.types.items():
        if block_type.look:
            blocks.append(plain := catalogue.parse(name))
            for key, value in _variants(catalogue, name) if name in load_catalogue().types else ():
                with suppress(BadInput):  # A pack's defaults and ranges may rule it out.
                    blocks.append(catalogue.changed(plain, key, value))
    return list(dict.fromkeys(blocks))


def _variants(catalogue: Catalogue, name: str) -> Iterator[tuple[str, str]]:
    for key, declared in catalogue.types[name].properties.items():
        if is_variant(declared):
            yield from ((key, option) for option in catalogue.kind_of(name, key).options)
    if catalogue.types[name].part == "pipe":
        yield from (("bore", bore) for bore in _OTHER_BORES_M)


class Hotbar:
    def __init__(self, view: View) -> None:
        self.selected = 0
        self.bare = False
        """Whether the selected block has been put away, to leave the hands free for fuel."""
        self.choices = 0
        """How often something has been taken in hand."""
        self.view, self._catalogue = view, view.catalogue
        self._slots = [self._catalogue.parse(name) for name in _AT_FIRST]

    @property
    def slots(self) -> list[Block]:
        """A slot whose block has gone with its pack holds what it did at first."""
        if self._catalogue is not self.view.catalogue:
            self._catalogue, old = self.view.catalogue, self._slots
            self._slots = [self._catalogue.parse(name) for name in _AT_FIRST]
            for slot, block in enumerate(old):
                with suppress(BadInput):
                    self._slots[slot] = self._catalogue.parse(block.text)
        return self._slots

    @property
    def held(self) -> Block:
        return self.slots[self.selected]

    def select(self, slot: int) -> None:
        self.selected, self.bare = slot % SLOTS, False
        self.choices += 1

    def toggle_bare(self) -> None:
        self.bare = not self.bare
        self.choices += 1

    def hold(self, block: Block) -> None:
        """Turn to the slot that has this block, or else put it in the selected one."""
        if block in self.slots:
            self.selected = self.slots.index(block)
        self.put(block)

    def put(self, block: Block) -> None:
        self.slots[self.selected], self.bare = block, False
        self.choices += 1
