"""The menu, and a file for each of its pages."""
