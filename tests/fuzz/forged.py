"""World files, spoiled as a forger would: with every hash made right again."""

import shutil
import sqlite3
from contextlib import closing, suppress
from functools import cache

import msgpack
import numpy as np

from components.agenda import Agenda
from components.clock import NEVER, TICKS_PER_SECOND, Clock
from components.declare import NO_ROW, Row
from components.guards import Guard
from components.plant import Plant
from saves.divergence import Diverged
from saves.format import Hashes, compress, expand, pack_hashes, shortened
from saves.snapshots import load_snapshot
from saves.soundness.stations import require_sound_station
from saves.world_file import WorldFile
from scrambox import Recording, Sandbox
from systems.burnup.kernels import TURN_TICKS
from systems.fusion import POOLS, fused_loop
from tests.fuzz.mutations import REALS, WHOLES, spoil_bytes, spoil_tree
from tests.fuzz.typed import give
from world.pools import PackedPools
from world.rows import columns_of, links_of, new_rows
from world.store import content_digest

_USES = (
    *("status unit", "as ada undo", "journal show unit", "why unit", "alarm list unit", "as ada scram unit"),
    *("as ada break unit/rod_shaft", "leave ada", "status frozen", "fuel list", "rollback ada", "zone list"),
)


def replace_content(database, digest, content):
    """Give a piece new bytes, and so too every piece that names it."""
    new = content_digest(content)
    database.execute("DELETE FROM content WHERE digest = ?", (digest,))
    database.execute("INSERT OR IGNORE INTO content VALUES (?, ?)", (new, compress(content)))
    database.execute("UPDATE snapshots SET state = ? WHERE state = ?", (new, digest))
    database.execute("UPDATE commands SET line = replace(line, ?, ?)", (digest, new))
    while new != digest and (naming := [each for each in pieces_of(database).items() if digest.encode() in each[1]]):
        replace_content(database, naming[0][0], naming[0][1].replace(digest.encode(), new.encode()))


def pieces_of(database):
    return {digest: expand(data, "") for digest, data in database.execute("SELECT * FROM content ORDER BY digest")}


def _forge_content(chance, database):
    pieces = pieces_of(database)
    [(last,)] = database.execute("SELECT state FROM snapshots ORDER BY sequence DESC LIMIT 1")
    named = [digest for digest in pieces if digest.encode() in pieces[last]]
    digest = last if chance.random() < 0.7 else chance.choice(named)
    try:
        data = msgpack.unpackb(pieces[digest])
    except ValueError:
        return replace_content(database, digest, spoil_bytes(chance, pieces[digest]))
    if digest == last and chance.random() < 0.6:  # Most of the variety is here.
        data["records"] = spoil_tree(chance, data["records"])
    else:
        data = spoil_tree(chance, data)
    return replace_content(database, digest, msgpack.packb(data))


def _spoil_row(chance, database):
    table = chance.choice(("metadata", "snapshots", "commands", "hashes"))
    cursor = database.execute(f"SELECT rowid, * FROM {table}")
    (row, *values), place = chance.choice(cursor.fetchall()), chance.randrange(len(cursor.description) - 1)
    if table == "hashes" and place == 2:
        value = compress(msgpack.packb(spoil_tree(chance, msgpack.unpackb(expand(values[place], "")))))
    else:
        value = spoil_tree(chance, values[place])
    database.execute("PRAGMA ignore_check_constraints = ON")
    with suppress(sqlite3.Error):  # Not every value fits a column.
        database.execute(f"UPDATE {table} SET {cursor.description[place + 1][0]} = ? WHERE rowid = ?", (value, row))


def make_hashes_right(path):
    with closing(WorldFile.private_copy(path)) as file:
        last = file.snapshots()[-1]
        with closing(load_snapshot(file, last)) as simulation:
            row = pack_hashes([Hashes(last.sequence + 1, last.tick, shortened(simulation.digests()))])
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE hashes SET data = ? WHERE sequence = ?", (row, last.sequence + 1))


def worlds(chance, folder, samples):
    path, way = folder / "a.world", chance.random()
    shutil.copy(samples.mostly_first(chance), path)
    if way < 0.05:
        path.write_bytes(spoil_bytes(chance, path.read_bytes()))
    else:
        with closing(sqlite3.connect(path)) as database, database:
            (_spoil_row if way < 0.2 else _forge_content)(chance, database)
    if way >= 0.2:
        make_hashes_right(path)
    with Sandbox.open(path, readonly=True) as box:
        box.run(ticks=TICKS_PER_SECOND)
        for tag in chance.sample(box.tags(), 8):
            box[tag]
        for line in chance.sample(_USES, 3):
            give(box, line, folder)
        box.save()
    if way < 0.2:
        with Recording.open(path) as recording, suppress(Diverged):
            recording.seek(ticks=recording.end_tick)
            recording.events()
    return True


@cache
def first_station(path):
    with Sandbox.open(path, readonly=True) as box:
        live = box._simulation.world.plants.live
        return live.part(0), live.part(1)


def _spoil_pools(chance, pools):
    kind, way = chance.choice(list(pools)), chance.random()
    if way < 0.2:
        shorten(pools, kind, chance.choice((0, len(pools[kind]) - 1)))
        return f"{kind.pool} shortened to {len(pools[kind])}"
    saved = [each for each in columns_of(kind).values() if each.field.saved]
    wholes = [each for each in saved if not each.is_float]
    column = chance.choice(wholes if wholes and way < 0.8 else saved)
    cells = column.of(pools[kind])
    rows = chance.choice((slice(None), chance.randrange(len(cells))))
    near = (NO_ROW, 0, 1, int(cells.view(np.int64).max()) // 2, len(cells), chance.choice(WHOLES))
    cells[rows] = value = chance.choice(REALS if column.is_float else near)
    return f"{kind.pool}.{column.name}[{rows}] = {value}"


def shorten(pools, kind, size):
    """Drop a pool's last rows, and mend the links that led to them."""
    pools[kind] = pools[kind][:size].copy()
    for other in pools:
        for column in (each for each in links_of(other) if Row.pooled[each.field.target] is kind):
            links = column.of(pools[other])
            if span := columns_of(other).get(column.name.removesuffix(".first") + ".count"):
                counts = span.of(pools[other])
                counts[:] = np.clip(size - links, 0, counts)
            else:
                links[links >= size] = NO_ROW


def rows(chance, folder, samples):
    """Run the kernels on a station's rows, if the checks pass them. This is far quicker than through a file."""
    path = chance.choice(samples.worlds)
    shared, station = (each.copy() for each in first_station(path))
    start = TURN_TICKS * 100 - station.one(Plant).station_id * TICKS_PER_SECOND - 2
    changes = [_spoil_pools(chance, station) for _ in range(chance.choice((1, 1, 2, 3)))]
    (folder / "changes.txt").write_text("\n".join([path.name, *changes]))
    require_sound_station(station)
    shared.one(Clock).tick = start
    for column in columns_of(Agenda).values():
        column.of(shared[Agenda])[:] = NEVER if column.name.endswith("_due_tick") else 0
    live = PackedPools([shared, station])
    for _ in range(3):  # It comes back whenever a Python system has work.
        fused_loop()(16, new_rows(Guard, 0), live.memory, *(live[kind] for kind in POOLS))
    return True
