"""Refusing bad files, the single writer, and what is left on the disk."""

import gc
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest
import zstandard

from saves import format as file_format
from saves.format import compress
from saves.replay import Replay
from scrambox import BadInput, Diverged, Sandbox
from tests.saves.worlds import folder_contents, query, replay_to_end, rewrite_snapshot

OPENERS = [Sandbox.open, lambda path: Sandbox.open(path, readonly=True), Replay]


@pytest.fixture
def world(tmp_path):
    path = tmp_path / "site.world"
    with Sandbox.new(seed=3, path=path) as box:
        box.do("join owner")
        box.do("fill 0 64 0 20 66 20 stone")
        box.run(ticks=250)
    return path


def foreign_database(path):
    path.unlink()
    query(path, "CREATE TABLE bookmarks (address)")


def folder(path):
    path.unlink()
    path.mkdir()


def pipe(path):
    path.unlink()
    os.mkfifo(path)


def sql(statement, *values):
    return lambda path: query(path, statement, *values)


SIZELESS = zstandard.ZstdCompressor(write_content_size=False)
SPOILERS = {
    "missing": (lambda path: path.unlink(), "no such file"),
    "folder": (folder, "it is a folder"),
    "pipe": (pipe, "not a regular file"),
    "empty": (lambda path: path.write_bytes(b""), "it is empty"),
    "text": (lambda path: path.write_text("join owner\n" * 100), "not a Scrambox world"),
    "foreign database": (foreign_database, "not a Scrambox world"),
    "half": (lambda path: os.truncate(path, path.stat().st_size // 2), "truncated"),
    "short of a byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "truncated"),
    "newer format": (sql("PRAGMA user_version = 2"), "newer Scrambox, in format 2"),
    "newer physics": (sql("UPDATE snapshots SET revision = 999"), "newer Scrambox, with physics revision 999"),
    "no table": (sql("DROP TABLE hashes"), "tables are not those of a world"),
    "trigger": (sql("CREATE TRIGGER t AFTER UPDATE ON metadata BEGIN DELETE FROM commands; END"), "tables are not"),
    "no snapshot": (sql("DELETE FROM snapshots"), "holds no snapshot"),
    "no end": (sql("DELETE FROM metadata"), "which tick"),
    "endless": (sql("UPDATE metadata SET value = 1 << 60"), "log jumps from tick 250"),
    "backwards": (sql("UPDATE commands SET tick = 240"), "log jumps from tick 240 to tick 200"),
    "swapped content": (sql("UPDATE content SET data = ?", compress(b"other")), "does not match its hash"),
    "garbled content": (sql("UPDATE content SET data = x'0102'"), "cannot be unpacked"),
    "short content": (sql("UPDATE content SET data = substr(data, 1, length(data) - 1)"), "cannot be unpacked"),
    "sizeless content": (sql("UPDATE content SET data = ?", SIZELESS.compress(bytes(99))), "cannot be unpacked"),
    "lost content": (sql("DELETE FROM content"), "is missing"),
    "garbled hashes": (sql("UPDATE hashes SET data = ?", compress(b"\x91\x01")), "row of hashes .* is malformed"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_bad_file_is_refused_by_name_and_left_untouched(world, fault):
    spoil, cause = SPOILERS[fault]
    spoil(world)
    before = folder_contents(world.parent)
    for opener in OPENERS:
        with pytest.raises(BadInput, match=rf"site\.world: .*{cause}"):
            opener(world)
        assert folder_contents(world.parent) == before


def test_a_refused_file_keeps_the_journal_that_a_crash_left(world, tmp_path_factory):
    crashed = tmp_path_factory.mktemp("crashed")
    with Sandbox.open(world) as box:
        box.do("join other")
        query(world, "PRAGMA user_version = 2")
        subprocess.run(["cp", *world.parent.glob("site.world*"), crashed], check=True)
    (crashed / "site.world-lock").unlink()
    before = folder_contents(crashed)
    assert before["site.world-wal"]
    for opener in OPENERS:
        with pytest.raises(BadInput, match="newer"):
            opener(crashed / "site.world")
        assert folder_contents(crashed) == before


@pytest.mark.parametrize(
    "change",
    [lambda state: b"\xc1", lambda state: b"\x05", lambda state: b"\x91" * 5000, lambda state: state.clear()],
    ids=["not msgpack", "a number", "deeply nested", "no fields"],
)
def test_a_malformed_snapshot_is_bad_input(world, change):
    rewrite_snapshot(world, -1, change)
    before = folder_contents(world.parent)
    for opener in (Sandbox.open, replay_to_end):
        with pytest.raises(BadInput, match=r"site\.world: .*snapshot of tick 250 is malformed"):
            opener(world)
    assert folder_contents(world.parent) == before


def test_content_is_not_unpacked_past_the_cap(world, monkeypatch):
    monkeypatch.setattr(file_format, "MAX_CONTENT_BYTES", 2**20)
    query(world, "INSERT INTO content VALUES ('bomb', ?)", compress(bytes(2**20 + 1)))
    with pytest.raises(BadInput, match="unpacks to more than 1 MiB"):
        Sandbox.open(world)


def test_a_flipped_byte_is_reported_or_harmless(world):
    whole, expected = world.read_bytes(), replay_to_end(world)[:2]
    chance = random.Random(5)
    reported = 0
    for place in chance.sample([place for place, byte in enumerate(whole) if byte], 150):
        world.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :])
        try:
            assert replay_to_end(world)[:2] == expected
        except (BadInput, Diverged):
            reported += 1
    assert reported > 100


def test_a_second_writer_is_refused_but_readers_are_not(world):
    attempt = (
        "import sys, scrambox\n"
        "print(scrambox.Sandbox.open(sys.argv[1], readonly=True).state_hash())\n"
        "try: scrambox.Sandbox.open(sys.argv[1])\n"
        "except scrambox.BadInput as error: print(error)"
    )
    alias = world.with_name("alias.world")
    alias.symlink_to(world)
    with Sandbox.open(world) as box, Sandbox.new() as other:
        box.do("setblock 0 70 0 glass")
        box.run(ticks=30)
        for write in (Sandbox.open, other.save):
            for name in (world, alias):
                with pytest.raises(BadInput, match="open elsewhere"):
                    write(name)
        assert replay_to_end(world)[:2] == (280, box.state_hash())
        child = subprocess.run([sys.executable, "-c", attempt, world], capture_output=True, text=True, check=True)
        assert box.state_hash() in child.stdout
        assert "open elsewhere" in child.stdout
        box.do("setblock 1 70 0 glass")
    with Sandbox.open(world) as box:
        assert box.view.block((1, 70, 0)).name == "glass"


def test_looking_changes_no_byte_and_leaves_no_file(world):
    before = folder_contents(world.parent)
    assert list(before) == ["site.world"]
    with Sandbox.open(world) as box:
        box.do("help")
    with Sandbox.open(world, readonly=True) as box:
        box.do("setblock 0 70 0 glass")
        box.run(seconds=2)
        box.reload()
        assert box.tick == 290
    replay_to_end(world)
    assert folder_contents(world.parent) == before


@contextmanager
def without_privilege():
    """Permissions do not bind root, which containers often run as."""
    user = os.geteuid()
    os.setresuid(user or 65534, user or 65534, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


def test_a_folder_that_cannot_be_written_to_can_be_read_from(world):
    expected = replay_to_end(world)
    with tempfile.TemporaryDirectory() as name:
        shelved = shutil.copy(world, name)
        os.chmod(name, 0o555)  # noqa: PTH101
        with without_privilege():
            assert replay_to_end(shelved) == expected
            with pytest.raises(BadInput, match="cannot be written to; open it read-only"):
                Sandbox.open(shelved)
            with Sandbox.open(shelved, readonly=True) as box, pytest.raises(BadInput, match="permission denied"):
                box.save(f"{name}/other.world")


def test_saving_overwrites_nothing_but_a_whole_world(world, tmp_path):
    (tmp_path / "notes.txt").write_text("mine " * 200)
    (tmp_path / "empty").touch()
    (tmp_path / "folder").mkdir()
    (tmp_path / "half.world").write_bytes(world.read_bytes()[:9000])
    before = folder_contents(tmp_path)
    with Sandbox.new(seed=9) as box:
        for name in ("notes.txt", "empty", "folder", "half.world", "absent/site.world"):
            with pytest.raises(BadInput, match=f"cannot save to .*{name}"):
                box.save(tmp_path / name)
        with pytest.raises(BadInput, match="exists already"):
            Sandbox.new(path=world)
        assert folder_contents(tmp_path) == before
        box.save(world)
        saved = box.state_hash()
        box.do("join later")
    assert replay_to_end(world)[:2] == (0, saved)
    assert folder_contents(tmp_path).keys() == before.keys()


def test_temporary_files_go_on_closing_and_on_collection(world, tmp_path_factory, monkeypatch):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    for opener in (lambda path: Sandbox.new(), *OPENERS[1:]):
        opened = opener(world)
        assert any(scratch.iterdir())
        opened.close()
        assert not any(scratch.iterdir())
        opener(world)
        gc.collect()
        assert not any(scratch.iterdir())
    Sandbox.open(world).do("join other")
    gc.collect()
    assert list(folder_contents(world.parent)) == ["site.world"]


@contextmanager
def full_disk():
    """Let no file grow. Python ignores the signal, so writes fail as they do on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("rescue", ["free space", "save elsewhere"])
def test_a_full_disk_stops_play_and_loses_nothing(world, rescue):
    other = world.with_name("other.world")
    with Sandbox.open(world) as box:
        box.do("setblock 0 70 0 glass")
        with full_disk():
            box.do("setblock 1 70 0 glass")
            reached = box.state_hash()
            for act in (lambda: box.do("setblock 2 70 0 glass"), lambda: box.run(1), box.save, box.close):
                with pytest.raises(BadInput, match=r"cannot write to .*site\.world.*Nothing is lost"):
                    act()
            with pytest.raises(BadInput, match="cannot save to"):
                box.save(other)
        assert box.state_hash() == reached
        assert not other.exists()
        if rescue == "save elsewhere":
            box.save(other)
            with full_disk():
                box.close()
    assert replay_to_end(other if rescue == "save elsewhere" else world)[:2] == (250, reached)
    assert replay_to_end(world)[0] == 250
