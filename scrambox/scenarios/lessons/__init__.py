"""Lessons: a world to start in, and steps whose goals are conditions on its tags."""
