"""The bar, on a real pseudo-terminal. The program waits for the test to have seen it, so nothing is timed."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

PROGRAM = """
import sys
from scrambox.cli import progress
from scrambox.cli.terminal import note, say, show_table
progress.DELAY_S = float(sys.argv[1])
with progress.progress_bar("[red]first\\x1b[2J " + "long " * 40, 4) as bar:
    bar.advance()
    input()
    say("one")
    note("two")
    show_table("", ["three"], [["four"]])
    bar.update(3, "second")
    input()
say("five")
"""


def run_on_terminal(delay_s, cues, stdout=None):
    """Answer the program each time that a cue has been shown. Return what the terminal got, and what a pipe did."""
    ours, theirs = pty.openpty()
    command, environment = [sys.executable, "-c", PROGRAM, str(delay_s)], {**os.environ, "TERM": "xterm"}
    streams = {"stdin": subprocess.PIPE, "stdout": stdout or theirs, "stderr": theirs}
    with subprocess.Popen(command, env=environment, bufsize=0, **streams) as process:
        os.close(theirs)
        shown = b""
        for cue in cues:
            while cue.encode() not in shown:
                shown += os.read(ours, 4096)
            process.stdin.write(b"\n")
        with suppress(OSError):  # How a terminal says that the other end has gone.
            while more := os.read(ours, 4096):
                shown += more
        os.close(ours)
        return shown.decode(), process.stdout and process.stdout.read().decode()


def left_on_screen(shown):
    lines, row = [""], 0
    for piece in re.split(r"(\x1b\[[\d;?]*\w|\r|\n)", shown):
        if piece == "\n":
            row += 1
            lines.append("")
        elif piece == "\x1b[1A":
            row -= 1
        elif piece == "\x1b[2K":
            lines[row] = ""
        elif not piece.startswith(("\x1b", "\r")):
            lines[row] += piece
    return "\n".join(line.rstrip() for line in lines).rstrip().split("\n")


@pytest.mark.parametrize("piped", [False, True])
def test_the_bar_steps_aside_for_printed_lines_and_leaves_no_trace(piped):
    shown, output = run_on_terminal(0, ["25%", "75%"], subprocess.PIPE if piped else None)
    assert "[red]first\\x1b[2J" in shown
    assert left_on_screen(shown) == (["two"] if piped else ["one", "two", "three", "four", "five"])
    assert not piped or output.split() == ["one", "three", "four", "five"]
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l"), "the cursor is given back"


def test_short_work_shows_no_bar():
    shown, _ = run_on_terminal(600, ["", ""])
    assert "first" not in shown
    assert left_on_screen(shown) == ["one", "two", "three", "four", "five"]


def test_a_pipe_gets_no_bar_even_with_colour_forced():
    program = PROGRAM.replace("input()", "__import__('time').sleep(0.1)")
    environment = {**os.environ, "FORCE_COLOR": "1", "TERM": "xterm"}
    result = subprocess.run([sys.executable, "-c", program, "0"], env=environment, capture_output=True, text=True)
    assert result.stderr == "two\n"
