"""Investigating a recording: what-ifs, their proofs of cause, and how two runs differ."""
