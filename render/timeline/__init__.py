"""Watching a world instead of playing in it: a replay, or a scenario as it runs. Nothing here draws."""
