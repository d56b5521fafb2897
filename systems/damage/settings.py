"""The server's limits on what accidents do to blocks."""

import re
from dataclasses import dataclass

from blocks.values import Flag, Number, Whole
from components.errors import BadInput
from world.settings import Setting


@dataclass(frozen=True)
class _TagName:
    options: tuple[str, ...] = ("damage_immune",)

    def parse(self, text: str, what: str) -> str:
        if not (match := re.fullmatch(r"#?(?:\w+:)?(\w{1,64})", text, re.ASCII)):
            raise BadInput(f"{what} must be the name of a block tag, not {text[:40]!r}")
        return match[1].casefold()

    def describe(self) -> str:
        return "a block tag"


PER_TICK = Setting("damage.max_blocks_per_tick", Whole(1, 4096), 64, "The most blocks that accidents remove in a tick.")
PER_EVENT = Setting("damage.max_blocks_per_event", Whole(0, 262_144), 4096, "The most that one request removes.")
PER_CHUNK = Setting(
    "damage.max_blocks_per_chunk_per_day", Whole(0, 10**9), 1024, "The most that a chunk loses in a game day."
)
PER_REGION = Setting(
    "damage.max_blocks_per_region_per_day", Whole(0, 10**9), 8192, "The most that 32 × 32 chunks lose in a game day."
)
MAX_PENDING = Setting(
    "damage.max_pending", Whole(0, 262_144), 32_768, "The most blocks in the queue. Half may wait for their chunks."
)
MAX_POWER = Setting(
    "damage.max_explosion_power",
    Number(0, 32),
    8.0,
    "Caps blasts, breaches, whips and missiles. At 0 they change no block.",
    by_mode={"realistic": 12.0, "creative_safe": 0.0},
)
TNT_REFERENCE = Setting("damage.tnt_reference_kg", Number(0.1, 1000, "kg"), 50.0, "The TNT that has a power of 4.")
DROP_FRACTION = Setting("damage.item_drop_fraction", Number(0, 1), 0.1, "The share of lost blocks that drop an item.")
MAX_ITEMS = Setting(
    "damage.max_item_entities_per_event", Whole(0, 1024), 32, "The most items that one request drops, apart from fuel."
)
PROTECTED_TAG = Setting(
    "damage.protected_tag",
    _TagName(),
    "damage_immune",
    "The block tag that no accident harms. While no pack defines it, damage_immune stands in.",
)
TERRITORY_ONLY = Setting(
    "damage.territory_only",
    Flag(),
    True,
    "Whether an accident changes blocks only on its station's territory.",
    by_mode={"realistic": False},
)
FIRES = Setting("damage.fires", Flag(), True, "Whether accidents set blocks alight.", by_mode={"creative_safe": False})
MELT_THROUGH = Setting(
    "damage.melt_through", Flag(), True, "Whether a melt eats through blocks.", by_mode={"creative_safe": False}
)
CORROSION = Setting(
    "damage.corrosion", Flag(), True, "Whether leaks eat through blocks.", by_mode={"creative_safe": False}
)

SETTINGS = (
    *(PER_TICK, PER_EVENT, PER_CHUNK, PER_REGION, MAX_PENDING, MAX_POWER, TNT_REFERENCE, DROP_FRACTION, MAX_ITEMS),
    *(PROTECTED_TAG, TERRITORY_ONLY, FIRES, MELT_THROUGH, CORROSION),
)
