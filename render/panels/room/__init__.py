"""The control room: its header, and a file for each page."""
