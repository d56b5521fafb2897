"""Scrambox: a block world in which reactors are built from blocks, and physics decides what happens."""

import importlib
import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from components.errors import BadInput, Refused
    from saves.divergence import Diverged
    from scrambox.recording import Recording
    from scrambox.sandbox import Sandbox
    from systems.readings import Watch

__all__ = ["BadInput", "Diverged", "Recording", "Refused", "Sandbox", "Watch"]

_HOMES = {
    "BadInput": "components.errors",
    "Diverged": "saves.divergence",
    "Recording": "scrambox.recording",
    "Refused": "components.errors",
    "Sandbox": "scrambox.sandbox",
    "Watch": "systems.readings",
}
_PACKAGES = ("blocks", "components", "render", "saves", "systems", "world")


def _refuse_shadows() -> None:
    """Our packages have everyday names. Say so if Python would find someone else's `world.py` in place of ours."""
    home = Path(__file__).resolve().parent.parent
    for package in _PACKAGES:
        spec = importlib.util.find_spec(package)
        if spec and spec.origin and Path(spec.origin).resolve().parent != home / package:
            raise ImportError(f"{spec.origin} hides Scrambox's own package {package!r}; rename it or move it away")


_refuse_shadows()

if not TYPE_CHECKING:  # Type checkers would take any name as valid.

    def __getattr__(name: str) -> object:
        """Import on first use, since the simulation brings numba with it."""
        if name not in _HOMES:
            raise AttributeError(f"module 'scrambox' has no attribute {name!r}")
        from world.collector import collector_paused

        with collector_paused():
            return getattr(importlib.import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
