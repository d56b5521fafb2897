"""Finding a block among those on offer."""

from functools import lru_cache

from blocks.catalogue import Block, Catalogue
from render.play.hotbar import stock
from render.play.tooltip import chosen_for, noun_of

GROUPS = ("core", "plumbing", "control", "instruments", "building", "terrain")


def purpose_of(catalogue: Catalogue, block: Block) -> str:
    """Say what a block is for. What tells one fuel block from another is its lattice."""
    lattice = catalogue.library.lattices.get(str(block.values.get("lattice")))
    return f"{lattice.description}." if lattice and block.type.part == "fuel" else block.type.purpose


@lru_cache(maxsize=4)
def search(catalogue: Catalogue, query: str) -> list[Block]:
    """List the blocks that have every word of a query, by group. Those with the words in their names come first."""
    words = query.casefold().replace("_", " ").split()

    def rank(block: Block) -> int | None:
        name = noun_of(block)
        variant = f"{name} {chosen_for(block)}"
        everything = f"{variant} {block.type.group} {block.type.purpose} {purpose_of(catalogue, block)}"
        for place, text in enumerate((name, variant, everything), 2):
            if all(word in text.casefold() for word in words):
                return 0 if name == " ".join(words) else 1 if name.startswith(" ".join(words)) else place
        return None

    found = {block: place for block in stock(catalogue) if (place := rank(block)) is not None}
    return sorted(found, key=lambda block: (found[block], GROUPS.index(block.type.group)))
