"""Ways to spoil bytes, text and nested data. All chance comes from the `random.Random` that is passed in."""

import math
import re
import struct

WHOLES = (0, 1, -1, -2, 2, 3, 7, 17, 255, 256, 4096, 65_535, 10**6, 2**31 - 1, -(2**31), 2**53, 2**63 - 1, -(2**63))
REALS = (0.0, -0.0, -1.0, 0.5, 5e-324, 1e-300, 1e-9, 1e9, 1e308, -1e308, math.inf, -math.inf, math.nan)
NUMBER_WORDS = (
    *map(str, WHOLES + REALS),
    *("1e999", "-1e999", "1e-999", "9" * 400, "0" * 2000 + "1", "0x10", "0x" + "f" * 4000, "1_0", "1,5", "1.", "."),
    *("+", "٣", "²", "１２", "−1", "~", "~1e9", "30000000", "-30000000", "1979-05-27"),
)
ODD_WORDS = (
    *("", " ", "\0", "\t", "\r", "\n", "\x1b[2J", "\x85", "\ufeff", "\u202e", "\u2028", "İ", "ß", "ǅ", "e\u0301", "𝔵"),
    *("'", '"', "\\", "#", "=", "[", "]", "[]", ",", "@", ".", "/", "*", "$", "${", "%s", "{0}", "[/b]", "a" * 3000),
    *("none", "true", "admin", "world", "air", "sha256:" + "0" * 64, "minecraft@sha256:" + "0" * 64, "\ud800"),
)

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")
_WORD = re.compile(r"[^\W\d][\w-]*")


def spoil_bytes(chance, content):
    at, length = chance.randrange(len(content) + 1), chance.choice((1, 1, 2, 4, 8, 64))
    other = chance.randrange(len(content) + 1)
    new = chance.choice((b"", chance.randbytes(length), b"\xff" * length, bytes(length), content[other:][:length]))
    return content[:at] + new + chance.choice((*[content[at + len(new) :]] * 4, content[at + length :], b""))


def spoil_text(chance, text):
    """Change a number, a word, a line or a character."""
    numbers, words, lines = list(_NUMBER.finditer(text)), list(_WORD.finditer(text)), text.split("\n")
    way = chance.random()
    if way < 0.45 and numbers:
        found = chance.choice(numbers)
        near = f"{float(found[0]) * chance.choice((0.01, 0.5, 0.9, 1.1, 2, 100)):.4g}"
        return text[: found.start()] + chance.choice((near, chance.choice(NUMBER_WORDS))) + text[found.end() :]
    if way < 0.7 and words:
        found, new = chance.choice(words), chance.choice((chance.choice(words)[0], chance.choice(ODD_WORDS)))
        return text[: found.start()] + new + text[found.end() :]
    if way < 0.85:
        at = chance.randrange(len(lines))
        lines[at : at + chance.randrange(2)] = [chance.choice(lines)] * chance.choice((0, 0, 1, 2))
        return "\n".join(lines)
    at = chance.randrange(len(text) + 1)
    return text[:at] + chance.choice(ODD_WORDS) + text[at + chance.randrange(3) :]


def spoiled_file(chance, text):
    for _ in range(chance.choice((1, 1, 2, 4))):
        text = spoil_text(chance, text)
    content = text.encode(errors="surrogatepass")
    return spoil_bytes(chance, content) if chance.random() < 0.1 else content


def odd_value(chance):
    return chance.choice(chance.choice((WHOLES, REALS, ODD_WORDS[:-1], (True, False, [], {}, [[]], [1, 2], {"a": 1}))))


def spoil_tree(chance, value, odd=odd_value):
    """Return a copy of nested lists and dicts with one thing changed, most often a leaf and to its own type."""
    if isinstance(value, dict | list) and value and chance.random() < 0.95:
        copy, keys = value.copy(), list(value) if isinstance(value, dict) else range(len(value))
        key, way = chance.choice(keys), chance.random()
        if way < 0.05:
            del copy[key]
        elif way < 0.08:
            copy[key] = value[chance.choice(keys)]
        elif way < 0.1 and isinstance(copy, list):
            copy.append(value[key])
        elif way < 0.1:
            copy[spoil_text(chance, key).encode(errors="replace").decode()] = copy.pop(key)
        else:
            copy[key] = spoil_tree(chance, value[key], odd)
        return copy
    return _spoil_leaf(chance, value, odd) if chance.random() < 0.8 else odd(chance)


def _spoil_leaf(chance, value, odd):
    match value:
        case bool():
            return not value
        case int():
            return chance.choice((value ^ 1, value // 2, chance.choice(WHOLES)))
        case float():
            return chance.choice((value * 0.3, value * 3, chance.choice(REALS)))
        case str():
            return spoil_text(chance, value).encode(errors="replace").decode()
        case bytes() if value and len(value) % 8 == 0 and chance.random() < 0.8:
            at, (form, values) = chance.randrange(0, len(value), 8), chance.choice((("<q", WHOLES), ("<d", REALS)))
            return value[:at] + struct.pack(form, chance.choice(values)) + value[at + 8 :]
        case bytes():
            return spoil_bytes(chance, value)
    return odd(chance)
