"""What the player is told: what the console has said, and that the window is busy."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from components.errors import BadInput

MOST_MESSAGES = 200


class Tone(Enum):
    ECHO = auto()
    REPLY = auto()
    NOTICE = auto()
    PROBLEM = auto()


@dataclass(frozen=True)
class Message:
    text: str
    tone: Tone
    said_s: float = field(default_factory=time.monotonic, compare=False)


class Messages:
    def __init__(self) -> None:
        self.all: deque[Message] = deque(maxlen=MOST_MESSAGES)
        self.on_busy: Callable[[], None] = lambda: None
        self._jumped_s = -math.inf

    def say(self, text: str, tone: Tone = Tone.REPLY) -> None:
        """Add a message. One that repeats the last, as when a button is held down, only renews it."""
        message = Message(text, tone)
        if self.all and self.all[-1] == message:
            self.all.pop()
        if text:
            self.all.append(message)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """End what runs inside at any bad input, and show that as a problem."""
        try:
            yield
        except BadInput as error:
            self.say(str(error), Tone.PROBLEM)

    def show_busy(self) -> None:
        """Put a mark on the screen at once, before work that may hold a frame up."""
        self.on_busy()

    def follow_jump(self) -> None:
        """Notices were of another time. The rest stays in the console, but is no longer news."""
        self.all = deque((each for each in self.all if each.tone is not Tone.NOTICE), MOST_MESSAGES)
        self._jumped_s = time.monotonic()

    def recent(self, seconds: float) -> list[Message]:
        since_s = max(time.monotonic() - seconds, self._jumped_s)
        return [message for message in self.all if message.said_s >= since_s]
