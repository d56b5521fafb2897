"""From a typed line to its words. Commands, blueprints and scenarios share this."""

import re
import shlex
import unicodedata

from blocks.values import Number
from components.clock import TICKS_PER_SECOND
from components.errors import BadInput

MAX_LINE_CHARACTERS = 4096
MAX_DURATION_TICKS = 1000 * 3600 * TICKS_PER_SECOND

_OPTION = re.compile(r"([A-Za-z_][\w.]*)=(.*)", re.DOTALL)
_OPEN_BRACKET = re.compile(r"\w+\[[^\]]*")
_PLAIN = re.compile(r"""[^\s'"\\#]+""")
_SPACE = re.compile(r"\s")
_MARK = re.compile(r"""['"\\#]""")
"""Without one of these, a line needs no shell's reading, which would be half the cost of a blueprint."""
_CLOCK = re.compile(r"(?:(\d{1,4}):)?([0-5]?\d):([0-5]\d(?:\.\d+)?)", re.ASCII)
_TICKS_IN = {"t": 1, "s": TICKS_PER_SECOND, "m": 60 * TICKS_PER_SECOND, "h": 3600 * TICKS_PER_SECOND}


def split_words(line: str) -> list[str]:
    """Split a line as a shell would, without its comment. Spaces inside a block's brackets do not split it."""
    _require_short(line)
    line = line.strip()
    if "\n" in line:
        raise BadInput("give one command at a time")
    spaced = _SPACE.sub(" ", unicodedata.normalize("NFC", line))
    try:
        pieces = shlex.split(spaced, comments=True) if _MARK.search(spaced) else spaced.split()
    except ValueError as error:
        raise BadInput(f"the line's quoting is wrong: {str(error).lower()}") from None
    words: list[str] = []
    for piece in pieces:
        if not piece.isprintable():
            raise BadInput(f"{piece[:40]!r} holds a character that cannot be printed")
        if words and _OPEN_BRACKET.fullmatch(words[-1]):
            words[-1] += f" {piece}"
        else:
            words.append(piece)
    return words


def join_words(words: list[str]) -> str:
    """Undo `split_words`, quoting only where it is needed."""
    line = " ".join(word if _PLAIN.fullmatch(word) else shlex.quote(word) for word in words)
    _require_short(line)
    return line


def _require_short(line: str) -> None:
    if len(line) > MAX_LINE_CHARACTERS:
        raise BadInput(f"the line has {len(line):,} characters; the limit is {MAX_LINE_CHARACTERS:,}")


def split_option(word: str) -> tuple[str, str] | None:
    """Return the key, in lower case, and the value of a `key=value` word."""
    match = _OPTION.fullmatch(word)
    return (match[1].casefold(), match[2]) if match else None


def parse_duration(text: str) -> int:
    """Read `20t`, `1.5s`, `10m` or `2h` as the nearest whole number of ticks."""
    if (ticks_in_unit := _TICKS_IN.get(text[-1:].casefold())) is None:
        raise BadInput(f"{text[:40]!r} is no duration; write it like 20t, 1.5s, 10m or 2h")
    amount = Number(0, MAX_DURATION_TICKS / ticks_in_unit, text[-1]).parse(text[:-1], "a duration")
    return nearest_tick(amount * ticks_in_unit)


def parse_time(text: str) -> int:
    """Read a moment of a world's life as a duration, or as a clock shows it: `1:37:51.7` or `37:51`."""
    if ":" not in text:
        return parse_duration(text)
    if (clock := _CLOCK.fullmatch(text)) is None:
        raise BadInput(f"{text[:40]!r} is no time; write it like 1:37:51.7, 37:51 or 90s")
    hours, minutes, seconds = (float(part or 0) for part in clock.groups())
    return nearest_tick(hours * _TICKS_IN["h"] + minutes * _TICKS_IN["m"] + seconds * _TICKS_IN["s"])


def spell_time(tick: int) -> str:
    """Undo `parse_time`, to the tick."""
    minutes, ticks = divmod(tick, _TICKS_IN["m"])
    return f"{minutes // 60}:{minutes % 60:02}:{ticks / TICKS_PER_SECOND:05.2f}"


def nearest_tick(ticks: float) -> int:
    return int(ticks + 0.5)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
