"""A plan's blocks as a list of materials."""

from collections import Counter
from functools import lru_cache

from blocks.catalogue import Block, Catalogue
from render.workshop.library import drawable


def title_of(block: Block) -> str:
    """A placeholder goes by the name that it has in Minecraft."""
    original = str(block.values["name"]).removeprefix("minecraft:") if block.type.is_placeholder else ""
    return drawable(f"{original} (placeholder)" if original else block.name).replace("_", " ").capitalize()


@lru_cache(maxsize=2)
def by_kind(catalogue: Catalogue, materials: tuple[tuple[str, int], ...]) -> list[tuple[str, Block, int]]:
    """Give each kind's title, an example of it and its count, the commonest first."""
    totals, examples = Counter[str](), {}
    for text, count in materials:
        block = catalogue.parse(text)
        totals[title := title_of(block)] += count
        examples[title] = block
    return [(title, examples[title], count) for title, count in totals.most_common()]
