"""Minecraft's build files: Sponge schematics, litematics and structures."""
