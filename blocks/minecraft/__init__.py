"""Minecraft's blocks: how they are written and turned, and which of ours each one is."""
