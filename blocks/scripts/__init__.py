"""Example scripts for computers."""

from functools import cache

from blocks.bundled import texts_in


@cache
def bundled_scripts() -> dict[str, str]:
    """Return the text of each, by name."""
    return texts_in(__name__, ".lua")
