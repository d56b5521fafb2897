"""What the keys can do, and which key does what.

A chord is pyglet's name for a key, after any of `CTRL+` and `SHIFT+`. The digits have no underscore.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

_SPELLINGS = {
    **{
        side + name: side_word + name.title()
        for name in ("SHIFT", "CTRL", "ALT")
        for side, side_word in (("L", ""), ("R", "Right "))
    },
    "ESCAPE": "Esc",
    "PAGEUP": "Page Up",
    "PAGEDOWN": "Page Down",
    "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]",
    "EQUAL": "=",
    "MINUS": "-",
    "COMMA": ",",
    "PERIOD": ".",
}


@dataclass(frozen=True)
class Action:
    name: str
    """The preferences keep a player's own chord under this name, so it must not change."""
    label: str
    chord: str
    run: Callable[[], object] | None = None
    when: Callable[[], bool] | None = None
    """An action that applies only at times. It may share its chord with another, and then comes first.

    It is tried in sheets too, so the test must take in the mode."""
    anywhere: bool = False
    """It also works while a sheet or the console is open."""
    is_held: bool = False
    """It acts for as long as its key is down, which takes no modifier."""


def spell_chord(chord: str) -> str:
    return "+".join(_SPELLINGS.get(part, part.replace("_", " ").title()) for part in chord.split("+")) or "none"


class Keymap:
    def __init__(self, chosen: dict[str, str]) -> None:
        self.groups: dict[str, list[Action]] = {}
        self._actions: dict[str, Action] = {}
        self._chosen = chosen

    def add(self, group: str, actions: Iterable[Action]) -> None:
        for action in actions:
            self._actions[action.name] = action
            self.groups.setdefault(group, []).append(action)

    def chord(self, name: str) -> str:
        return self._chosen.get(name, self._actions[name].chord)

    def spell(self, name: str) -> str:
        """Name an action's key, for a hint."""
        return spell_chord(self.chord(name))

    __getitem__ = spell  # For `str.format_map`.

    def find(self, chord: str) -> Action | None:
        """A modifier that means nothing with this key is ignored, since it may be held to run or to sneak."""
        for tried in (chord, chord.rpartition("+")[2]):
            bound = [each for each in self._actions.values() if self.chord(each.name) == tried]
            for action in sorted(bound, key=lambda each: each.when is None):
                if action.when is None or action.when():
                    return action
        return None

    def bind(self, name: str, chord: str) -> list[Action]:
        """Give an action a chord. Any that this would shadow takes its old one, and is returned."""
        action, old = self._actions[name], self.chord(name)
        if action.is_held:
            chord = chord.rpartition("+")[2]
        displaced = [
            other
            for other in self._actions.values()
            if other is not action and (other.when is None) == (action.when is None) and self.chord(other.name) == chord
        ]
        for each, new in (*((other, old) for other in displaced), (action, chord)):
            self._chosen[each.name] = new
            if new == each.chord:
                del self._chosen[each.name]
        return displaced

    def reset(self) -> None:
        self._chosen.clear()
