"""Data packs: TOML files that add to the catalogue or change it. The bundled examples lie here too."""

from functools import cache

from blocks.bundled import texts_in


@cache
def bundled_packs() -> dict[str, str]:
    """Return the text of each bundled pack, by name."""
    return texts_in(__name__, ".toml")
