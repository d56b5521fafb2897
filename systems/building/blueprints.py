"""Reading a blueprint, which is a text of building commands, or a Minecraft build. Either becomes one design."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from blocks.blueprints import bundled_blueprints
from blocks.bundled import bundled_or_file
from blocks.minecraft.mapping import MappingFile, bundled_mapping_text
from components.errors import BadInput
from systems.building import commands
from systems.building.builds import KeptBuild, is_build
from systems.building.design import Design
from systems.building.draft import Draft
from systems.building.markers import mark
from systems.building.parts import set_property
from systems.building.shapes import MAX_EDIT_BLOCKS, Shape
from world.commands import Argument, Call, find_command
from world.space import Box, spell, subtract
from world.volume import AIR, Volume
from world.words import split_words

MAX_BLUEPRINT_LINES = 100_000

IN_BLUEPRINTS = (
    *(commands.set_block, commands.break_block, commands.fill, commands.cylinder, commands.dome),
    *(commands.link, commands.unlink, mark, set_property),
)

_BY_VERB = {command.verb: command for command in IN_BLUEPRINTS}
_STORED = re.compile(r"(?:\w+@)?sha256:([0-9a-f]{64})")
_STORED_BUILD = "minecraft@sha256:"


@dataclass(frozen=True)
class Blueprint:
    design: Design
    frame: Box
    """Its blocks, and its origin if it is written with `~`. A Minecraft build's is its whole box."""
    losses: str = ""
    """What a Minecraft build had that it has not, in sentences for the user."""


def read_blueprint(call: Call, name: str, text: str) -> Blueprint:
    if len(lines := text.split("\n")) > MAX_BLUEPRINT_LINES:
        raise BadInput(f"{name} has {len(lines):,} lines; the limit is {MAX_BLUEPRINT_LINES:,}")
    draft = Draft(call.world, call.player)
    for number, line in enumerate(lines, 1):
        try:
            draft.words = split_words(line.strip().lstrip("/"))
            if draft.words:
                _draft_line(draft)
        except BadInput as error:
            raise BadInput(f"{name}, line {number}: {error}") from None
    if (bounds := draft.design.bounds()) is None:
        raise BadInput(f"{name} places no block")
    return Blueprint(draft.design, Box.around([bounds.low, bounds.high, *[draft.origin] * draft.uses_origin]))


def blueprint_of(call: Call, source: Blueprint | KeptBuild, mapping: MappingFile | None, with_air: bool) -> Blueprint:
    """Turn a Minecraft build into a blueprint. Its air is left out, as an exported blueprint's is, unless asked for."""
    if isinstance(source, Blueprint):
        if mapping or with_air:
            raise BadInput(f"{'mapping=' if mapping else 'with_air'} is for Minecraft builds, not for blueprints")
        return source
    catalogue, draft = call.world.catalogue, Draft(call.world, call.player)
    blocks = source.blocks(catalogue, mapping)
    placed = blocks.where(lambda block: block != "" and (with_air or block != AIR))
    if not (count := int(placed.sum())):
        raise BadInput("that build places no block")
    if count > MAX_EDIT_BLOCKS:
        raise BadInput(f"that places {count:,} blocks; the limit is {MAX_EDIT_BLOCKS:,}")
    frame = Box((0, 0, 0), subtract(placed.shape, (1, 1, 1)))
    draft.design.paint(Shape(frame, placed), Volume([block or AIR for block in blocks.palette], blocks.cells))
    # A mapping or an editor may have taken a wire's machine away.
    lines = [
        ["link", *spell(one).split(), *spell(other).split()]
        for one, other in source.build.wires
        if all(catalogue.parse(draft.design.block(end) or AIR).type.is_machine for end in (one, other))
    ]
    lines += [["mark", name, *spell(place).split()] for name, place in source.build.marks.items() if place in frame]
    for draft.words in lines:
        _draft_line(draft)
    return Blueprint(draft.design, frame, source.losses(catalogue, blocks))


def _draft_line(draft: Draft) -> None:
    try:
        command = find_command(_BY_VERB, draft.words)
    except BadInput as error:
        raise BadInput(f"{error} (a blueprint holds only building commands and set)") from None
    command.handler(draft, **command.parse(draft))


class _BlueprintArgument(Argument):
    """What is read goes into the world's store, and the log names it by its hash, so a replay needs no file."""

    placeholder = "BLUEPRINT_OR_FILE"

    def read(self, call: Call, words: list[str]) -> Blueprint | KeptBuild:
        name, bundled = words[0], bundled_blueprints()
        if is_build(name):
            kept = KeptBuild(call.require_files().read_build(name), bundled_mapping_text())
            words[0] = _STORED_BUILD + call.world.store.put(kept.encode())
            return kept
        if name.startswith(_STORED_BUILD):
            return KeptBuild.decode(call.world.store.get(name.removeprefix(_STORED_BUILD)))
        if stored := _STORED.fullmatch(name):
            return read_blueprint(call, name, call.world.store.get(stored[1]).decode(errors="replace"))
        text = bundled_or_file("blueprint", name, bundled, call.read_text)
        prefix = f"{name.casefold()}@" * (name.casefold() in bundled)
        blueprint = read_blueprint(call, name, text)
        words[0] = f"{prefix}sha256:{call.world.store.put(text.encode())}"
        return blueprint

    def suggest(self, call: Call) -> Iterable[str]:
        return bundled_blueprints()


AnyBlueprint = Annotated[Blueprint | KeptBuild, _BlueprintArgument()]
