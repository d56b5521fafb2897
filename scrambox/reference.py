"""The tables of docs/reference.md, from the declarations themselves. `python -m scrambox.reference` prints the page."""

from collections.abc import Iterable, Iterator, Sequence

from blocks.block_types import BlockType
from blocks.catalogue import load_catalogue
from blocks.values import show
from systems.console import COMMANDS
from systems.readings import TAGS
from systems.simulation import SETTINGS
from world.commands import Command
from world.settings import Setting

_TAG_FORMS = {"world": "world.{}", "station": "S.{}", "player": "player.P.{}", "block": "{}@X,Y,Z", "chunk": "{}@CX,CZ"}
_PORTS = {None: "", "all": "All faces", "tubes": "All faces, but never to a vessel", "inline": "Back and front"}
_CHANGED_BY = {
    "never": "",
    "shut_down": "set up, shut down",
    "set_up": "set up",
    "operate": "operate",
    "chemistry": "chemistry",
}

_INTRODUCTION = """\
# Reference

Made by `python -m scrambox.reference > docs/reference.md`. [Commands and tags](commands.md) has the grammar, and
[server rules](server.md) has the permissions.
"""


def page() -> str:
    commands = ([f"`{each.usage}`", each.summary, _who(each)] for _, each in sorted(COMMANDS.items()))
    tags = (
        [f"`{_TAG_FORMS[tag.scope].format(tag.name)}`", tag.unit or ", ".join(tag.words), tag.summary]
        for _, tag in sorted(TAGS.items())
    )
    settings = (
        [f"`{each.key}`", each.kind.describe(), _defaults(each), each.summary]
        for each in sorted(SETTINGS, key=lambda setting: setting.key)
    )
    block_tags = ([f"`{name}`", tag.description, ", ".join(tag.blocks)] for name, tag in load_catalogue().tags.items())
    sections = [
        _table("Commands", ["Command", "Does", "Needs"], commands),
        _table("Blocks", ["Block or property", "What it is", "Ports or values", "Default", "`set` needs"], _blocks()),
        _table("Block tags", ["Block tag", "What it means", "Blocks"], block_tags),
        _table("Tags", ["Tag", "Unit or values", "What it is"], tags),
        _table("Settings", ["Key", "Values", "Default", "What it does"], settings),
    ]
    return "\n".join([_INTRODUCTION, *sections])


def _who(command: Command) -> str:
    return "the admin" if command.admin_only else command.needs.name.lower().replace("_", " ") if command.needs else ""


def _defaults(setting: Setting) -> str:
    others = (f"{show(value)} in {where}" for where, value in {**setting.by_mode, **setting.by_preset}.items())
    return "; ".join([show(setting.default) or "none", *others])


def _power(block: BlockType) -> str:
    return f"Without the {block.power.bus} bus it {block.power.without}." if block.power else ""


def _blocks() -> Iterator[list[str]]:
    catalogue = load_catalogue()
    for name, block in catalogue.types.items():
        yield [f"**`{name}`**", " ".join(filter(None, [block.purpose, _power(block)])), _PORTS[block.ports], "", ""]
        for key, each in block.properties.items():
            default = "" if each.default is None else show(each.default)
            yield [
                f"`[{key}=]`",
                each.summary,
                catalogue.kind_of(name, key).describe(),
                default,
                _CHANGED_BY[each.change],
            ]


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in (heads, ["---"] * len(heads), *rows))
    return f"## {title}\n\n" + "".join(f"| {line} |\n" for line in lines)


if __name__ == "__main__":
    print(page(), end="")
