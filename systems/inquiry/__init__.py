"""Telling what has happened in a world, and why. Nothing here changes one."""
