"""The server's mode and the difficulty, for this world or for a new one."""

from collections.abc import Mapping

from blocks.values import Value
from render.panels.menu.forms import choose, remark
from render.play.game import Game
from world.settings import MODE, PRESET

_MEANINGS = {
    PRESET.key: {
        "TRAINING": "Quiet sensors that never fail, no wear, sturdier fuel, and a built-in power regulator.",
        "STANDARD": "Sensors are noisy and may fail, bearings wear, and alarms come with hints.",
        "HARDCORE": "Sensors drift quickly, valves stick, strengths are uncertain, and there are no hints.",
    },
    MODE.key: {
        "creative_safe": "Accidents run their course, but break no block and harm nobody.",
        "contained": "Accidents break blocks and leave fallout, but only on their own station's land.",
        "realistic": "Blasts and fallout reach anywhere, and strangers can meddle on unclaimed land.",
    },
}
_LABELS = {PRESET.key: "Difficulty", MODE.key: "Mode"}


def choose_rules(settings: Mapping[str, Value]) -> dict[str, Value]:
    """Return those that the player has just changed."""
    changed: dict[str, Value] = {}
    for key, meanings in _MEANINGS.items():
        names = {value: value.replace("_", " ").capitalize() for value in meanings}
        if (value := choose(_LABELS[key], names, str(settings[key]))) != settings[key]:
            changed[key] = value
        remark(meanings[value])
    return changed


def draw_rules(game: Game) -> None:
    for key, value in choose_rules(game.box.view.settings()).items():
        game.actor.give(f"config {key} {value}")
    remark(" ")
    remark(
        "Each only chooses defaults. In the console, config changes any single setting, and that then beats both.", 0
    )
