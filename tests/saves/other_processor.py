"""Replays in another process, without fused multiply-add or wide vectors. It has kernels of its own."""

import json
import os
import subprocess
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path

from tests.saves.worlds import replay_to_end

OTHER_PROCESSOR = {
    "NUMBA_CPU_NAME": "generic",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Nehalem",
}


@contextmanager
def other_processor():
    """Yield a function that does `replay_to_end` there. One process serves every call, since it is slow to start."""
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | OTHER_PROCESSOR, "text": True}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", __name__], **pipes, **options) as child:

        def replay(path):
            print(json.dumps(str(Path(path).resolve())), file=child.stdin, flush=True)
            answer = json.loads(child.stdout.readline() or '"the process has ended"')
            assert isinstance(answer, list), answer
            return tuple(answer)

        try:
            yield replay
        finally:
            child.kill()


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            answer = replay_to_end(json.loads(line))
        except Exception:
            answer = traceback.format_exc()
        print(json.dumps(answer), flush=True)
