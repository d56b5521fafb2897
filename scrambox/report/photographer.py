"""The process that draws a report's pictures. Where a pair fails, it leaves the reason beside the first one's path."""

import pickle
import sys


def main() -> None:
    for world, outs, *view in pickle.load(sys.stdin.buffer):
        try:
            from render.shot import shots_over_time  # Without GL's libraries, even this fails.

            shots_over_time(world, outs, *view)
        except Exception as error:  # Each platform and each driver fails with a type of its own.
            reason = str(error) or type(error).__name__
            next(iter(outs)).with_suffix(".txt").write_text(reason, encoding="utf-8", errors="backslashreplace")


if __name__ == "__main__":
    main()
