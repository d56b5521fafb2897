"""The commands and their options. Each imports its work only when called, so `--help` needs no numba or pyglet."""
