"""Runs and replays as one self-contained HTML page. Only `dossier` is light enough to import without need."""
