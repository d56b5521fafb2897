"""Turning the Minecraft state that a placeholder keeps, so that a rotated build goes back out as it should."""

_COMPASS = ("north", "east", "south", "west")
_SIGN_STEPS = 16
_RAIL_SHAPES = {
    frozenset(shape.split("_")): shape
    for shape in ("north_south", "east_west", "north_east", "north_west", "south_east", "south_west")
}


def turned_state(state: str, quarter_turns: int) -> str:
    """Turn `key=value;...` clockwise, seen from above."""
    if quarter_turns % 4 == 0:
        return state
    pairs = [piece.partition("=") for piece in state.split(";")]
    turned = [
        (_turned_word(key, quarter_turns), equals, _turned_value(key, value, quarter_turns))
        for key, equals, value in pairs
    ]
    return ";".join(map("".join, sorted(turned)))


def _turned_value(key: str, value: str, quarter_turns: int) -> str:
    if key == "axis" and quarter_turns % 2:
        return {"x": "z", "z": "x"}.get(value, value)
    if key == "rotation" and value.isdecimal():
        return str((int(value) + quarter_turns * _SIGN_STEPS // 4) % _SIGN_STEPS)
    words = [_turned_word(word, quarter_turns) for word in value.split("_")]
    return _RAIL_SHAPES.get(frozenset(words), "_".join(words))


def _turned_word(word: str, quarter_turns: int) -> str:
    return _COMPASS[(_COMPASS.index(word) + quarter_turns) % 4] if word in _COMPASS else word
