"""Building in bulk: the wand, the clipboard, and ghosts of what an edit would do."""
