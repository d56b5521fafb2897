"""Small worlds, and ways to read and spoil their files."""

import sqlite3
from contextlib import closing

import msgpack

from saves.format import compress, expand
from saves.replay import Replay
from world.store import content_digest

PASTE = "paste t0_pile 2 64 2 name=pile"


def start_transient(box):
    """Leave a pile at power with its rods moving and its power rising. A settled one would hide small differences."""
    box.do("join owner team=north")
    box.do(f"as owner {PASTE}")
    box.do("commission pile power level=0.5")
    box.do("inject reactivity pile 60")
    box.do("as owner rods pile 0.1 bank=2")


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


def folder_contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def replay_to_end(path):
    """Return the last tick, the state hash there and the number of hashes checked."""
    with Replay(path) as replay:
        replay.advance(replay.end_tick)
        assert replay.finished
        return replay.simulation.tick, replay.simulation.state_hash(), replay.hashes_checked


def rewrite_snapshot(path, index, change):
    """Alter a snapshot as a forger would, with a content hash to match. `change` edits it, or returns new bytes."""
    sequence, digest = query(path, "SELECT sequence, state FROM snapshots ORDER BY sequence")[index]
    [(data,)] = query(path, "SELECT data FROM content WHERE digest = ?", digest)
    state = msgpack.unpackb(expand(data, "the snapshot"))
    content = change(state)
    content = msgpack.packb(state) if content is None else content
    query(path, "INSERT INTO content VALUES (?, ?)", content_digest(content), compress(content))
    query(path, "UPDATE snapshots SET state = ? WHERE sequence = ?", content_digest(content), sequence)
