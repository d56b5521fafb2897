"""Which format a file is in: by its content when it is read, and by its name when it is written."""

from pathlib import PurePath

from components.errors import BadInput
from saves.builds.cells import count_cells, require_short
from saves.builds.litematic import read_litematic, write_litematic
from saves.builds.nbt import field, read_nbt
from saves.builds.sponge import read_sponge, write_sponge
from saves.builds.structure import BlockList, read_block_list, read_structure, write_structure
from world.builds import Build

_LEGACY = (
    "it is a legacy MCEdit schematic, whose blocks are numbers from before Minecraft 1.13; "
    "load it in WorldEdit 7 or Litematica, and save it as .schem or .litematic"
)


def decode_build(name: str, content: bytes) -> Build:
    """Raise `ValueError`, in words for the user, for a file that cannot be read."""
    if name.casefold().endswith(".mcstructure"):
        raise ValueError("it is from Bedrock Edition; convert it to .schem, .litematic or Java Edition's .nbt")
    root = read_nbt(content, {"blocks": read_block_list})
    schematic = field(root, "Schematic", dict, dict(root))
    try:
        if "Regions" in root:
            return read_litematic(root)
        if isinstance(root.get("blocks"), BlockList):
            return read_structure(root)
        if "Materials" in schematic or isinstance(getattr(schematic.get("Blocks"), "value", None), bytearray):
            raise ValueError(_LEGACY)
        if "Width" in schematic:
            return read_sponge(schematic)
    except BadInput as error:
        raise ValueError(str(error)) from None
    raise ValueError("it is an NBT file, but not a Sponge schematic, a litematic or a structure")


def encode_build(name: str, build: Build, sponge_version: int) -> bytes:
    count_cells(build.states.cells.shape)
    require_short(len(build.states.palette))
    stem, _, ending = PurePath(name).name.rpartition(".")
    match ending.casefold():
        case "schem":
            return write_sponge(build, sponge_version)
        case "litematic":
            return write_litematic(build, stem)
        case "nbt":
            return write_structure(build)
    raise ValueError(f"Scrambox does not write .{ending}; end the name with .schem, .litematic or .nbt")
