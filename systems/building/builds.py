"""Between Minecraft builds and our blocks: a build becomes a blueprint, and a box of the world a build."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import msgpack
import numpy as np

from blocks.catalogue import Block, Catalogue
from blocks.minecraft.mapping import MappingFile, Translator, bundled_mapping_text, read_mapping
from blocks.minecraft.states import State
from components.errors import BadInput
from world.builds import Build
from world.commands import Argument, Call
from world.volume import Volume
from world.words import counted

BUILD_ENDINGS = (".schem", ".litematic", ".nbt")

_REFUSED_ENDINGS = (".schematic", ".mcstructure")
"""Taken for builds too, so that the refusal can say what to do."""
_NAMES_SHOWN = 5
_STORED = "sha256:"


def is_build(file: str) -> bool:
    return file.casefold().endswith(BUILD_ENDINGS + _REFUSED_ENDINGS)


@dataclass(frozen=True)
class KeptBuild:
    """A build with the bundled mapping of the day on which it was pasted, so that it replays the same for ever."""

    build: Build
    mapping_text: str

    def encode(self) -> bytes:
        build = self.build
        volumes = build.states.encode(), build.originals and build.originals.encode()
        counts = build.entity_count, build.block_entity_count
        return bytes(msgpack.packb([self.mapping_text, *volumes, build.wires, build.marks, *counts]))

    @classmethod
    def decode(cls, content: bytes) -> "KeptBuild":
        try:
            mapping_text, states, originals, wires, *others = msgpack.unpackb(content, use_list=False)
            volumes = Volume.decode(states), originals and Volume.decode(originals)
            return cls(Build(*volumes, list(wires), *others), mapping_text)
        except (ValueError, TypeError):
            raise BadInput("what the world keeps under that hash is not a Minecraft build") from None

    def blocks(self, catalogue: Catalogue, mapping: MappingFile | None) -> Volume:
        """Return our blocks, with an empty text in each cell that is to be left alone."""
        translator = Translator(catalogue, mapping, read_mapping(catalogue, "the bundled mapping", self.mapping_text))
        states, originals = self.build.states, self.build.originals
        pasted = (translator.pasted(State.parse(state)) for state in states.palette)
        blocks = Volume([block.text if block else "" for block in pasted], states.cells.copy())
        if originals:
            try:
                palette = [text and catalogue.parse(text).text for text in originals.palette]
            except BadInput as error:
                raise BadInput(f"this build was exported from a world with other packs: {error}") from None
            blocks.paste(np.s_[:, :, :], Volume(palette, originals.cells), originals.where(bool))
        return blocks.compacted()

    def losses(self, catalogue: Catalogue, blocks: Volume) -> str:
        """Say what has become a placeholder and what was left out, in sentences that each begin with a space."""
        names: Counter[str] = Counter()
        for text, count in zip(blocks.palette, np.bincount(blocks.cells.ravel()).tolist(), strict=True):
            if text and (block := catalogue.parse(text)).type.is_placeholder:
                names[str(block.values["name"]).removeprefix("minecraft:") or "unnamed"] += count
        commonest = sorted(names, key=lambda name: (-names[name], name))[:_NAMES_SHOWN]
        listed = ", ".join(f"{names[name]:,} {name}" for name in commonest)
        others = f" and {counted(len(names) - len(commonest), 'other kind')}" * (len(names) > len(commonest))
        entities, filled = self.build.entity_count, self.build.block_entity_count
        left_out = [f"{entities:,} {'entity' if entities == 1 else 'entities'}"] * (entities > 0)
        left_out += [f"the contents of {counted(filled, 'block')}"] * (filled > 0)
        unmatched = f" Placeholders keep {counted(names.total(), 'block')} with no match here: {listed}{others}."
        return unmatched * bool(names) + f" Left out {' and '.join(left_out)}." * bool(left_out)


def as_build(catalogue: Catalogue, volume: Volume, mapping: MappingFile | None) -> Build:
    """Give each block a state that Minecraft can show, and keep the block too if that would not come back as it."""
    bundled = read_mapping(catalogue, "the bundled mapping", bundled_mapping_text())
    going, returning = Translator(catalogue, mapping, bundled), Translator(catalogue, bundled)
    blocks: list[Block] = [catalogue.parse(text) for text in volume.palette]
    states = [going.exported(block) for block in blocks]
    kept = ["" if returning.pasted(state) == block else block.text for block, state in zip(blocks, states, strict=True)]
    originals = Volume(kept, volume.cells).compacted()
    shown = Volume([state.text for state in states], volume.cells).compacted()
    return Build(shown, originals if any(originals.palette) else None)


@dataclass(frozen=True)
class _MappingArgument(Argument):
    logged: bool
    """Whether the text goes into the world's store, for the log to name by its hash."""

    placeholder = "FILE"

    def read(self, call: Call, words: list[str]) -> MappingFile:
        name, store = words[0], call.world.store
        if not name:
            raise BadInput("mapping= needs the name of a file")
        is_stored = name.startswith(_STORED)
        text = store.get(name.removeprefix(_STORED)).decode(errors="replace") if is_stored else call.read_text(name)
        mapping = read_mapping(call.world.catalogue, name, text)
        if self.logged:
            words[0] = _STORED + store.put(text.encode())
        return mapping


PasteMapping = Annotated[MappingFile | None, _MappingArgument(logged=True)]
ExportMapping = Annotated[MappingFile | None, _MappingArgument(logged=False)]
