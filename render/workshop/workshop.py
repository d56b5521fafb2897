"""The selection, and the edit that is being previewed."""

from render.play.tool import Tool


class Workshop(Tool):
    group = "Building in bulk"
