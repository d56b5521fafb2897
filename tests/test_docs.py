"""The manual's links and examples. A page's examples run in order, in a folder of its own, as each fence's tag says:

commands          Lines for the console. All of a page's go to one world.
scenario [FILE]   A scenario, which must pass.
python            A program.
output            What the program before it prints.
toml              A data pack.
toml FILE         A file that a later example must use. So is `lua FILE`.
sh                `scrambox` lines, which must succeed.
console           The same after `$ `, with their output. `tests/walk_through.py` has the one page that is run.
sh parse          Lines that would take long or need a display, and are only parsed. So is `console parse`.
text              No example: a drawing, a grammar or a message.
"""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest
import typer

from scrambox import Sandbox
from scrambox.cli.app import app
from scrambox.reference import page
from systems.console import COMMANDS
from tests import walk_through
from tests.scrambox import conftest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^ *```([^\n]*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
OTHER_PROGRAMS = ("python", "dask", "pip")

cli, write = conftest.cli, conftest.write


def name_of(path):
    return path.relative_to(ROOT).as_posix()


@cache
def prose_of(path):
    return FENCE.sub("", path.read_text("utf-8"))


def links_of(path):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(path)):
        file, _, anchor = target.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_is_current():
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == page()


@pytest.mark.parametrize("path", PAGES, ids=name_of)
def test_links_lead_somewhere(path):
    for file, anchor in links_of(path):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file), f"{name_of(file)}#{anchor}"


def test_the_contents_list_every_page_and_every_picture_is_shown():
    contents = [path for path in PAGES if path.name == "README.md"]
    assert set(PAGES[1:]) <= {file for path in contents for file, _ in links_of(path)}
    assert set((ROOT / "docs/images").iterdir()) <= {file for path in PAGES for file, _ in links_of(path)}


def test_the_pages_that_the_source_names_exist():
    sources = [path for kind in ("py", "toml", "scn") for path in ROOT.glob(f"[a-z]*/**/*.{kind}")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert "docs/reference.md" in named
    assert sorted(name for name in named if not (ROOT / name).exists()) == []


def test_no_example_hides_outside_a_fence():
    openings = {"as", "wait", "scrambox", *(verb.split()[0] for verb in COMMANDS)}
    indented = [(path, word) for path in PAGES for word in re.findall(r"^    (\w+) ", prose_of(path), re.MULTILINE)]
    assert [(name_of(path), word) for path, word in indented if word in openings] == []


def scrambox_lines(text, prompt=""):
    """Yield the arguments of each `scrambox` line."""
    for line in text.splitlines():
        if line.startswith(prompt) and (words := shlex.split(line.removeprefix(prompt), comments=True)):
            assert Path(words[0]).name in ("scrambox", *OTHER_PROGRAMS), line
            if words[0] not in OTHER_PROGRAMS:
                yield words[1:]


def parse(arguments):
    typer.main.get_command(app).commands[arguments[0]].make_context(arguments[0], arguments[1:])


@pytest.mark.parametrize("path", [path for path in PAGES if "```" in path.read_text("utf-8")], ids=name_of)
def test_examples_work(path, cli, write, capsys):
    def succeed(*arguments):
        finished = cli(*arguments)
        assert finished.status == 0, finished.out + finished.err

    assert "```" not in prose_of(path), "a fence is not closed"
    fences = FENCE.findall(path.read_text("utf-8"))
    with Sandbox.new() as box:
        for number, (tag, text) in enumerate(fences, 1):
            match tag.split():
                case ["commands"]:
                    for line in text.splitlines():
                        box.do(line)
                case ["scenario", *name]:
                    succeed("run", write(name[0] if name else f"{number}.scn", text))
                case ["python"]:
                    capsys.readouterr()
                    exec(text, {})
                case ["output"]:
                    assert capsys.readouterr().out == text
                case ["toml"]:
                    box.do(f"pack add {write(f'example_{number}.toml', text).name}")
                case ["toml" | "lua", name]:
                    write(name, text)
                    assert any(name in later for how, later in fences[number:] if how in ("commands", "scenario"))
                case ["sh"]:
                    for arguments in scrambox_lines(text):
                        succeed(*arguments)
                case ["console"]:
                    assert path == walk_through.PAGE
                case ["sh" | "console" as shell, "parse"]:
                    for arguments in scrambox_lines(text, "$ " if shell == "console" else ""):
                        parse(arguments)
                case ["text"]:
                    pass
                case _:
                    pytest.fail(f"fence {number} has the tag {tag!r}, which is not among those that this file lists")
