"""Users' text, made fit to show."""


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey or XML cannot hold, keeping line breaks."""
    spaced = text.replace("\t", " ")
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in spaced)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
