"""The texts that ship with the game, which a command takes by name where it would take a file."""

from collections.abc import Callable, Mapping
from importlib import resources

from components.errors import BadInput, unknown


def texts_in(package: str, ending: str) -> dict[str, str]:
    """Return the text of each of a package's files with an ending, by the rest of its name."""
    files = (file for file in resources.files(package).iterdir() if file.name.endswith(ending))
    return {
        file.name.removesuffix(ending): file.read_text(encoding="utf-8")
        for file in sorted(files, key=lambda file: file.name)
    }


def bundled_or_file(noun: str, name: str, bundled: Mapping[str, str], read_text: Callable[[str], str]) -> str:
    """Return a bundled text, or else a file's. A bare word that is neither may be a slip for a bundled name."""
    if name.casefold() in bundled:
        return bundled[name.casefold()]
    try:
        return read_text(name)
    except BadInput as error:
        if set(name) & set("./\\"):
            raise
        raise BadInput(f"{unknown(noun, name, bundled)} (as a file: {error})") from None
