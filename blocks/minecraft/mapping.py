"""Mapping files, which say what a Minecraft block is pasted as, and what one of ours is exported as."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import translate
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from blocks.catalogue import Block, Catalogue
from blocks.minecraft.states import AIR_NAMES, AIR_STATE, VOID_STATE, State
from blocks.values import show
from components.errors import BadInput, unknown

MAX_MAPPING_CHARACTERS = 256 * 1024
MAX_WILD_RULES = 1000

_TABLES = ("paste", "export")
_KEY = re.compile(r"([\w.:/+*-]{1,200}) *(?:\[([^\[\]]*)\])?", re.ASCII)


class Rule(NamedTuple):
    key: str
    """As it was written."""
    name: str
    conditions: Mapping[str, str]
    target: str


class Rules:
    """One table. A whole name beats a pattern, a longer pattern a shorter one, and more conditions fewer."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        ranked = sorted(rules, key=lambda rule: (-len(rule.name.replace("*", "")), -len(rule.conditions)))
        self._wild = [(re.compile(translate(rule.name)), rule) for rule in ranked if "*" in rule.name]
        self._whole: dict[str, list[Rule]] = {}
        for rule in ranked:
            self._whole.setdefault(rule.name, []).append(rule)

    def target(self, name: str, properties: Mapping[str, str]) -> str | None:
        named = [*self._whole.get(name, ()), *(rule for pattern, rule in self._wild if pattern.match(name))]
        return next((rule.target for rule in named if rule.conditions.items() <= properties.items()), None)


class MappingFile(NamedTuple):
    paste: Rules
    export: Rules


class Translator:
    """Applies mapping files, of which the first that has a rule for a block decides."""

    def __init__(self, catalogue: Catalogue, *files: MappingFile | None) -> None:
        self._catalogue = catalogue
        self._files = [file for file in files if file]

    def pasted(self, state: State) -> Block | None:
        """Return the block for a state, or None for a cell that is to be left alone."""
        if state.name in (*AIR_NAMES, VOID_STATE):
            return None if state.name == VOID_STATE else self._catalogue.parse("air")
        targets = (file.paste.target(state.name.casefold(), state.properties) for file in self._files)
        block = self._catalogue.parse(next(filter(None, targets), "placeholder"))
        if block.type.is_placeholder and not block.values["name"]:
            return self._catalogue.parse(f"{block.name}[name={state.name},state={state.joined(';')}]")
        return block

    def exported(self, block: Block) -> State:
        if block.name == "air":
            return State.parse(AIR_STATE)
        if block.type.is_placeholder:
            with suppress(BadInput):  # One that was placed by hand may name no block.
                return State.parse(f"{block.values['name']}[{str(block.values['state']).replace(';', ',')}]")
        properties = {key: show(value) for key, value in block.values.items()}
        targets = (file.export.target(block.name, properties) for file in self._files)
        return State.parse(next(filter(None, targets), "iron_block"))


@cache
def bundled_mapping_text() -> str:
    return resources.files("blocks.minecraft").joinpath("mapping.toml").read_text(encoding="utf-8")


@lru_cache(maxsize=8)
def read_mapping(catalogue: Catalogue, source: str, text: str) -> MappingFile:
    """Read a mapping, which messages call `source`, and check it against a catalogue."""
    if not any((tables := _read_tables(source, text)).values()):
        raise BadInput(f'{source} has no rule; write [paste], and under it lines such as "oak_planks" = "brick"')
    return MappingFile(*(_read_rules(catalogue, source, table, tables.get(table, {})) for table in _TABLES))


def _read_rules(catalogue: Catalogue, source: str, table: str, entries: Mapping[str, Any]) -> Rules:
    rules: dict[tuple[object, ...], Rule] = {}
    for key, target in entries.items():
        try:
            rule = (_paste_rule if table == "paste" else _export_rule)(catalogue, _read_rule(key, target))
            if (first := rules.setdefault((rule.name, *sorted(rule.conditions.items())), rule)).target != rule.target:
                raise BadInput(f"{first.key} and {key} are the same block; keep one of their rules")
        except BadInput as error:
            raise BadInput(f"{source}, [{table}] {key[:80]}: {error}") from None
    if (count := sum("*" in rule.name for rule in rules.values())) > MAX_WILD_RULES:
        raise BadInput(f"{source} has {count:,} patterns under [{table}]; the limit is {MAX_WILD_RULES:,}")
    return Rules(rules.values())


def _read_tables(source: str, text: str) -> dict[str, Any]:
    if len(text) > MAX_MAPPING_CHARACTERS:
        raise BadInput(f"{source} has {len(text):,} characters; the limit for a mapping is {MAX_MAPPING_CHARACTERS:,}")
    try:
        tables = tomllib.loads(text + "\n")  # With its line ended, a slip in the last one is placed too.
    except ValueError as error:
        advice = 'a rule is written once, with both sides in straight quotes: "minecraft:oak_planks" = "brick"'
        raise BadInput(f"{source} is not valid TOML: {error}; {advice}") from None
    except RecursionError:
        raise BadInput(f"{source} nests lists or tables, and a mapping has neither") from None
    for table, entries in tables.items():
        if not isinstance(entries, dict):
            raise BadInput(f"{source}: the rule for {table[:80]!r} needs a line [paste] or [export] above it")
        if table not in _TABLES:
            raise BadInput(f"{source}: {unknown('table', table, _TABLES)}")
    return tables


def _read_rule(key: str, target: Any) -> Rule:
    if not isinstance(target, str) or not target.strip():
        raise BadInput("needs one block, in quotes")
    match = _KEY.fullmatch(key.strip().casefold())
    pairs = [pair.partition("=") for pair in ((match and match[2]) or "").split(",") if pair.strip()]
    if not match or not all(name.strip() and value.strip() for name, _, value in pairs):
        raise BadInput("write name or name[key=value,...], where a * in the name stands for any letters")
    return Rule(key, match[1], {name.strip(): value.strip() for name, _, value in pairs}, target.strip())


def _paste_rule(catalogue: Catalogue, rule: Rule) -> Rule:
    name = rule.name if ":" in rule.name or rule.name == "*" else f"minecraft:{rule.name}"
    if name in (*AIR_NAMES, VOID_STATE):
        raise BadInput("is never mapped; paste with_air to have air replace what stands there")
    return rule._replace(name=name, target=catalogue.parse(rule.target).text)


def _export_rule(catalogue: Catalogue, rule: Rule) -> Rule:
    if rule.name == "air":
        raise BadInput("is never mapped")
    if "*" not in rule.name:
        block = catalogue.parse(rule.key)
        rule = rule._replace(conditions={key: show(block.values[key]) for key in rule.conditions})
    return rule._replace(target=State.parse(rule.target.casefold()).text)
