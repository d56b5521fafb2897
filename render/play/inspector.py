"""A closer look at a build: a block's properties, its wires, and what keeps it from being a station."""

from render.play.tool import Tool


class Inspector(Tool):
    group = "Building"
