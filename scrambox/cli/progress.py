"""A progress bar for long work. It is on standard error, only on a terminal, and only once the work has proved long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from rich.console import Console
from rich.live import Live
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Column

from scrambox.text import printable

DELAY_S = 1.0
_REDRAW_S = 0.2


class Bar:
    """Updating one only notes the figures, so it may be done as often as the work likes."""

    def __init__(self, text: str, total: float | None) -> None:
        self.text, self.done, self.total = text, 0.0, total

    def update(self, done: float, text: str | None = None) -> None:
        self.done, self.text = done, self.text if text is None else text

    def advance(self) -> None:
        self.done += 1


@contextmanager
def progress_bar(text: str, total: float | None = None) -> Iterator[Bar]:
    """Show a bar while the body runs, and leave no trace. It pulses while it has no total. The body may print."""
    bar, console = Bar(text, total), Console(file=sys.stderr)
    with ExitStack() as stack:
        # Rich alone would take FORCE_COLOR for a terminal.
        if sys.stderr.isatty() and console.is_interactive:
            painter = stack.enter_context(_Painter(bar, console))
            stack.enter_context(redirect_stderr(cast(TextIO, _Polite(sys.stderr, painter))))
            stack.enter_context(redirect_stdout(cast(TextIO, _Polite(sys.stdout, painter))))
        yield bar


class _Painter:
    """Draws a bar from a thread of its own, so that the clock runs while the work is silent."""

    def __init__(self, bar: Bar, console: Console) -> None:
        self._bar = bar
        words = Column(no_wrap=True, overflow="ellipsis", max_width=max(console.width - 30, 1))
        columns = TextColumn("{task.description}", markup=False, table_column=words), BarColumn(None)
        self._progress = Progress(*columns, TaskProgressColumn(), TimeElapsedColumn(), console=console)
        self._task = self._progress.add_task("", total=None)
        # Rich's own redirection would move standard output onto standard error.
        self._live = Live(
            console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
        )
        self._lock, self._ended = threading.RLock(), threading.Event()
        self._mid_line = False
        self._thread = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> "_Painter":
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()
        self._thread.join()
        self._live.stop()

    def write(self, stream: TextIO, text: str) -> int:
        """Take the bar away for some text. It comes back below, once the line is whole."""
        with self._lock:
            if text:
                self._live.stop()
                self._mid_line = not text.endswith("\n")
            written = stream.write(text)
            stream.flush()
        return written

    def _paint(self) -> None:
        bar, pause_s = self._bar, DELAY_S
        while not self._ended.wait(pause_s):
            pause_s = _REDRAW_S
            text = printable(bar.text).replace("\n", " ")
            self._progress.update(self._task, description=text, completed=bar.done, total=bar.total)
            with self._lock:
                if not self._mid_line:
                    self._live.start()
                    self._live.update(self._progress.get_renderable(), refresh=True)


class _Polite:
    """A stream that never writes over the bar."""

    def __init__(self, stream: TextIO, painter: _Painter) -> None:
        self._stream, self._painter = stream, painter

    def write(self, text: str) -> int:
        return self._painter.write(self._stream, text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
