"""Telling one Scrambox from another, since its version number stays the same between releases."""

import hashlib
from functools import cache
from pathlib import Path

from systems import simulation

_HEADLESS_PACKAGES = ("blocks", "components", "saves", "scrambox", "systems", "world")


def identity() -> str:
    """Two installations with the same identity give the same results."""
    return f"physics revision {simulation.PHYSICS_REVISION}, build {_source_digest()}"


@cache
def _source_digest() -> str:
    home, digest = Path(__file__).parent.parent, hashlib.sha256()
    names = (file.relative_to(home).as_posix() for each in _HEADLESS_PACKAGES for file in (home / each).rglob("*.*"))
    for name in sorted(names):
        if "/." not in name and "__pycache__" not in name and not name.endswith(("~", ".scn")):
            # Git may have changed the line ends.
            digest.update(hashlib.sha256((home / name).read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:12]
