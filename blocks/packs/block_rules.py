"""What a pack may do to a block. Systems read a machine's figures and properties by name, so those come by `like`."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from blocks.block_types import BlockType
from blocks.catalogue import Catalogue, load_catalogue
from blocks.packs.ranges import FIGURES
from blocks.packs.reading import Fault, Table
from blocks.packs.shapes import range_faults
from blocks.values import show
from components.errors import BadInput, unknown

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_PLAIN_PARTS = (None, "moderator")
_OPEN_PROPERTY_KEYS = ("default", "range", "summary")
_ONLY_BY_LIKE = "can only come with like, from a block that has it"


def patterns() -> set[str]:
    return {block.look.pattern for block in load_catalogue().types.values() if block.look}


def draft_faults(name: str, base: Table, draft: Table, materials: Collection[str]) -> Iterator[Fault]:
    """Check a block's table, whose values may yet be of any type, against the one that it started from."""
    if name == "air":
        yield Fault("", "air cannot be changed")
        return
    yield from _look_faults(draft.get("look"))
    is_plain = base.get("part") in _PLAIN_PARTS
    part, material = draft.get("part"), draft.get("material")
    if part != base.get("part") and not (is_plain and part in _PLAIN_PARTS):
        yield Fault("part", f'any but "moderator" {_ONLY_BY_LIKE}')
    elif part is not None and draft.get("solid") is False:
        yield Fault("solid", "a part of a station must be solid")
    elif part == "moderator" and material is None:
        yield Fault("material", "is missing: a moderator needs one")
    elif isinstance(material, str) and material != base.get("material"):
        if part != "moderator":
            yield Fault("material", 'only a block with part = "moderator" takes one')
        elif material not in materials:
            yield Fault("material", str(unknown("material", material, materials)))
    if "shell" in draft and (part not in (None, "pipe") or draft.get("solid") is False):
        yield Fault("shell", "only a plain solid block or a pipe can be part of a containment")
    for key in ("ports", "instrument", "power", "figures", *["properties", "material"] * (not is_plain)):
        if key in base and key not in draft:
            yield Fault(key, "a machine cannot do without it")
        elif key in draft and key not in base and key not in ("properties", "material"):
            yield Fault(key, _ONLY_BY_LIKE)
    for path in (("ports",), ("power", "bus"), ("power", "without")):
        if (was := _at(base, path)) and _at(draft, path) not in (None, was):
            yield Fault(".".join(path), f"cannot be changed from {was!r}")
    if "figures" in base and isinstance(figures := draft.get("figures"), dict):
        yield from _figure_faults(base["figures"], figures)
    if isinstance(properties := draft.get("properties"), dict):
        yield from _property_faults(base.get("properties", {}), properties)


def _at(table: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _look_faults(look: Any) -> Iterator[Fault]:
    if look is None:
        yield Fault("look", "is missing")
    if isinstance(pattern := _at(look, ("pattern",)), str) and pattern not in patterns():
        yield Fault("look.pattern", str(unknown("pattern", pattern, patterns())))
    for key in ("colour", "accent"):
        if isinstance(colour := _at(look, (key,)), str) and not _COLOUR.fullmatch(colour):
            yield Fault(f"look.{key}", f'must be six hex digits, as in "#3b78c9", not {colour[:40]!r}')


def _figure_faults(base: Table, figures: Table) -> Iterator[Fault]:
    for key, value in figures.items():
        if key not in base:
            yield Fault(f"figures.{key}", str(unknown("figure", key, base)))
        elif value != base[key] and key not in FIGURES:
            yield Fault(f"figures.{key}", "cannot be changed")
    yield from range_faults({"figures": figures}, FIGURES)


def _property_faults(base: Table, properties: Table) -> Iterator[Fault]:
    for name, declared in properties.items():
        if name not in base:
            advice = str(unknown("property", name, base)) if base else f"a property {_ONLY_BY_LIKE}"
            yield Fault(f"properties.{name}", advice)
        elif not isinstance(declared, dict):
            yield Fault(f"properties.{name}", f"must be a table; to give it a default, set properties.{name}.default")
        else:
            for key in (key for key, value in declared.items() if value != base[name].get(key)):
                if key not in _OPEN_PROPERTY_KEYS:
                    advice = f"a pack can set only {', '.join(_OPEN_PROPERTY_KEYS)}"
                    yield Fault(f"properties.{name}.{key}", advice)
                elif key == "default" and not isinstance(declared[key], int | float | str):
                    yield Fault(f"properties.{name}.default", "must be a number, a word in quotes, true or false")
                elif key == "range" and not _narrows(declared[key], old := base[name].get(key)):
                    advice = f"must be [low, high] within {show(old[0])} to {show(old[1])}" if old else "it has none"
                    yield Fault(f"properties.{name}.range", advice)


def _narrows(new: Any, old: list[float] | None) -> bool:
    is_pair = isinstance(new, list) and len(new) == 2 and all(type(end) in (int, float) for end in new)
    return old is not None and is_pair and old[0] <= new[0] <= new[1] <= old[1]


def with_read_defaults(catalogue: Catalogue, name: str) -> tuple[BlockType, list[Fault]]:
    """Read each default as if it had been typed, which checks it and gives it its one spelling."""
    block, properties, faults = catalogue.types[name], {}, []
    for key, declared in block.properties.items():
        if declared.default is not None:
            try:
                default = catalogue.kind_of(name, key).parse(show(declared.default), key)
                declared = declared.model_copy(update={"default": default})
            except BadInput as error:
                faults.append(Fault(f"properties.{key}.default", str(error)))
        properties[key] = declared
    return block.model_copy(update={"properties": properties}), faults


def use_faults(catalogue: Catalogue, name: str) -> Iterator[Fault]:
    """Check that a block can be placed, and that a reflector is made of what can be one."""
    try:
        block = catalogue.parse(name)
    except BadInput as error:
        yield Fault("", str(error))
        return
    for material_name in materials_of(catalogue, name):
        if (material := catalogue.library.materials.get(material_name)) and material.is_fuel:
            yield Fault("material", f"{material_name} is a fuel, and can only be used in a lattice")
        elif material and block.type.part == "fuel" and material.phase != "solid":
            yield Fault("material", f"{material_name} can moderate it, and so must be a solid")
    if block.type.material and "{" in block.type.material and not block.type.properties:
        yield Fault("properties", "its material depends on them")
    bundled = load_catalogue().types.get(name)
    if bundled and bundled.group == "terrain" and (block.type.part, block.type.solid) != (None, bundled.solid):
        yield Fault("", "the land is made of it, so it must stay a plain solid block")


def materials_of(catalogue: Catalogue, name: str) -> list[str]:
    """List the materials that a block can be made of, by any choice of one of its properties."""
    block = catalogue.types[name]
    names = {
        block.material.replace(f"{{{key}}}", choice): None
        for key, declared in block.properties.items()
        if block.material and isinstance(declared.choices, tuple)
        for choice in declared.choices
    }
    return list(names) or ([block.material] if block.material else [])
