"""Reference plants. Each is a text file of the building commands that a player could have typed."""

from functools import cache

from blocks.bundled import texts_in


@cache
def bundled_blueprints() -> dict[str, str]:
    """Return the text of each bundled blueprint, by name."""
    return texts_in(__name__, ".blueprint")
