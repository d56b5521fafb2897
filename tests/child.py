"""One child process for many calls, since starting Python and loading the kernels takes seconds."""

import json
import os
import pkgutil
import subprocess
import sys
import traceback
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from world.collector import collect_seldom


@contextmanager
def in_a_child(function, environment):
    """Yield a stand-in for a module's function. Arguments and results cross as JSON, and paths as their text."""
    command = [sys.executable, "-m", __name__, f"{function.__module__}:{function.__name__}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], env=environment, **pipes) as child:

        def call(*arguments):
            print(json.dumps(arguments, default=os.path.abspath), file=child.stdin, flush=True)
            error, result = json.loads(child.stdout.readline() or '["the child process has ended", null]')
            assert error is None, error
            return result

        try:
            yield call
        finally:
            child.kill()


def serve(function):
    for line in sys.stdin:
        try:
            with redirect_stdout(sys.stderr):
                answer = None, function(*json.loads(line))
        except Exception:
            answer = traceback.format_exc(), None
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    collect_seldom()
    serve(pkgutil.resolve_name(sys.argv[1]))
