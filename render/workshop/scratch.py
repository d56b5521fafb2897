"""A temporary folder, which goes when its owner does."""

import shutil
import tempfile
import weakref
from pathlib import Path

from saves.disk import explained


def scratch_folder(owner: object) -> Path:
    with explained("make a temporary folder"):
        folder = Path(tempfile.mkdtemp(prefix="scrambox-"))
    weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
    return folder
