"""The commands in the manual's walk-through. `python -m tests.walk_through` writes their output into the page again."""

import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from tests.render.desktop import SCRAMBOX, without_display

PAGE = Path(__file__).parent.parent / "docs/replay.md"
_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```)", re.DOTALL | re.MULTILINE)


def played(text, run):
    """Return the page with what each of its commands prints now."""

    def replace(block):
        commands = [line for line in block[0].splitlines() if line.startswith("$ scrambox ")]
        lines = (line for each in commands for line in (each, *run(*shlex.split(each)[2:]).splitlines()))
        return "".join(f"{line.rstrip()}\n" for line in lines)

    return _BLOCK.sub(replace, text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": without_display(), "stdout": subprocess.PIPE, "text": True}
        page = played(PAGE.read_text("utf-8"), lambda *words: subprocess.run([*SCRAMBOX, *words], **options).stdout)
    PAGE.write_text(page, "utf-8")
