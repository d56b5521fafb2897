import os
import sqlite3
from contextlib import closing

import pytest

from components.errors import BadInput
from saves.user_files import MAX_FILE_BYTES, UserFiles
from tests.saves.worlds import folder_contents


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_an_editor_saved_it(tmp_path, mark, line_end):
    (tmp_path / "plan é.txt").write_bytes(mark + f"größe{line_end}two{line_end}".encode())
    assert UserFiles(tmp_path).read_text("plan é.txt") == "größe\ntwo\n"


def test_what_cannot_be_read_is_named_with_the_cause(tmp_path):
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "latin").write_bytes(b"one\ntwo \xe9\n")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    causes = {
        "absent": "no such file",
        "folder": "it is a folder",
        "pipe": "it is not a regular file",
        "latin": "line 2 is not UTF-8",
        "huge": "it has 67,108,865 bytes; the limit is 67,108,864",
        "x" * 300: "file name too long",
    }
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=f"cannot read {name}: {cause}"):
            UserFiles(tmp_path).read_text(name)
    with pytest.raises(BadInput, match="as a file name"):
        UserFiles(tmp_path).read_text("a\0b")


def test_writing_replaces_text_and_keeps_its_permissions(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    (tmp_path / "out.txt").chmod(0o600)
    UserFiles(tmp_path).write_text("out.txt", "größe\n")
    assert folder_contents(tmp_path) == {"out.txt": "größe\n".encode()}
    assert (tmp_path / "out.txt").stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    with pytest.raises(BadInput, match=r"cannot write out\.txt"):
        UserFiles(tmp_path).write_text("out.txt", "half \ud800")
    with pytest.raises(BadInput, match=r"cannot write absent/out\.txt: no such file"):
        UserFiles(tmp_path).write_text("absent/out.txt", "text")
    assert folder_contents(tmp_path) == {"out.txt": b"old"}


def test_text_never_overwrites_a_world_under_any_name(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site")) as database:
        database.execute("CREATE TABLE t (x)")
    (tmp_path / "link.txt").symlink_to("site")
    (tmp_path / "a.world-wal").write_bytes(b"the last minute of play")
    before = folder_contents(tmp_path)
    for name in before:
        with pytest.raises(BadInput, match="never overwrites"):
            UserFiles(tmp_path).write_text(name, "text")
    assert folder_contents(tmp_path) == before
