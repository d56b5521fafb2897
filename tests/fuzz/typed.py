"""What people type: commands, scenarios, blueprints and packs."""

import json
import shlex
import tomllib
from contextlib import suppress
from functools import cache

from blocks.blueprints import bundled_blueprints
from blocks.catalogue import load_catalogue
from blocks.packs import bundled_packs
from blocks.packs.combining import TABLES, entries_of, table_of
from blocks.values import Number
from saves.blame import Blame
from scrambox import BadInput, Refused, Sandbox
from scrambox.scenarios.library import CASES, scenarios_in
from scrambox.scenarios.runner import Failure, Runner
from scrambox.scenarios.scenario import load_scenario
from systems.console import COMMANDS
from systems.simulation import SETTINGS
from tests.fuzz.campaign import is_fault
from tests.fuzz.mutations import NUMBER_WORDS, ODD_WORDS, spoil_text, spoil_tree, spoiled_file
from world.commands import Call

_LINES_IN_A_CASE = 40
_STRIDES_OF_A_SCENARIO = 30
_WORDS = ("unit", "ada", "north", "1", "0.5", "2s", "out.schem", "out.blueprint", "unit.model.power", "running", "fuel")


def give(box, line, folder):
    """Give a command, and say whether it was accepted. Bad input must change nothing."""
    before = box.state_hash()
    try:
        box.do(line, folder=folder)
    except Refused:
        return False
    except BadInput as error:
        if is_fault(error):
            raise
        assert box.state_hash() == before, "bad input changed the world"
        return False
    return True


def _extreme(chance, kind):
    """Return a value that a kind allows, most often at one end."""
    if isinstance(kind, Number):
        return str(chance.choice((kind.low, kind.high, max(kind.low, min(1, kind.high)))))
    return chance.choice(kind.options or _WORDS)


def _block(chance, catalogue):
    name = chance.choice(sorted(catalogue.types))
    keys = [key for key in catalogue.types[name].properties if chance.random() < 0.3]
    values = ",".join(f"{key}={_extreme(chance, catalogue.kind_of(name, key))}" for key in keys)
    return f"{name}[{values}]" if keys else name


def _argument(chance, call, parameter):
    if chance.random() < 0.08:
        return shlex.quote(chance.choice(NUMBER_WORDS + ODD_WORDS))
    if parameter.placeholder == "POS" and chance.random() < 0.5:
        return " ".join(str(base + chance.randrange(10)) for base in (2, 63, 2))
    if parameter.placeholder == "BLOCK":
        return _block(chance, call.world.catalogue)
    if isinstance(parameter.kind, Number):
        return _extreme(chance, parameter.kind)
    return chance.choice(sorted(parameter.suggest(call)) or _WORDS)


def _line(chance, world):
    if chance.random() < 0.08:
        setting = chance.choice(SETTINGS)
        return f"config {setting.key} {_extreme(chance, setting.kind)}"
    command, call = COMMANDS[chance.choice(sorted(COMMANDS))], Call(world, None)
    words = [chance.choice(("", "as ada", "as ada")), command.verb]
    words += [_argument(chance, call, each) for each in command.positional if each.required or chance.random() < 0.7]
    for key, each in command.options.items():
        words += [f"{key}={_argument(chance, call, each)}"] * (each.required or chance.random() < 0.3)
    return spoil_text(chance, " ".join(words)) if chance.random() < 0.25 else " ".join(words)


def commands(chance, folder, samples):
    with Sandbox.open(samples.mostly_first(chance), readonly=True) as box:
        box._blame = Blame(None)  # This file is sound.
        for _ in range(_LINES_IN_A_CASE):
            line = _line(chance, box._simulation.world)
            with (folder / "lines.txt").open("a", encoding="utf-8", errors="backslashreplace") as file:
                print(line, file=file)
            give(box, line, folder)
        box.run(ticks=21)
        _require_reopening(box)
    return True


def _require_reopening(box):
    """The checks on a stranger's snapshot must pass whatever commands can make."""
    before = box.state_hash()
    try:
        box.reload()
    except BadInput as error:
        raise AssertionError(f"a world's own snapshot was refused: {error}") from None
    assert box.state_hash() == before, "reopening changed the world"


def scenarios(chance, folder, samples):
    source = chance.choice(scenarios_in(CASES))
    for included in source.parent.glob("*.inc"):
        (folder / included.name).write_bytes(included.read_bytes())
    (path := folder / source.name).write_bytes(spoiled_file(chance, source.read_text(encoding="utf-8")))
    scenario = load_scenario(path)
    with scenario.open_world() as box, suppress(Failure):
        runner = Runner(scenario, box)
        runner.stride_ticks = 5
        # Building the larger plants would take all the time.
        for _ in zip(range(_STRIDES_OF_A_SCENARIO * (source.parent.name == "pile")), runner.run(), strict=False):
            pass
    return True


def blueprints(chance, folder, samples):
    text = bundled_blueprints()[chance.choice(["t0_pile"] * 8 + sorted(bundled_blueprints()))]
    (folder / "a.blueprint").write_bytes(spoiled_file(chance, text))
    with Sandbox.new() as box:
        name = " name=unit" * (text is bundled_blueprints()["t0_pile"] and chance.random() < 0.3)
        return give(box, f"paste a.blueprint 2 64 2 rotate={chance.choice((0, 90))}{name}", folder)


def _as_toml(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{_as_toml(key)} = {_as_toml(each)}" for key, each in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_as_toml, value)) + "]"
        case float():
            return repr(value)
    return json.dumps(value, ensure_ascii=False)


@cache
def _bundled_entries():
    catalogue = load_catalogue()
    return [{table: {name: table_of(each)}} for table in TABLES for name, each in entries_of(catalogue, table).items()]


def packs(chance, folder, samples):
    text = bundled_packs()[chance.choice(sorted(bundled_packs()))]
    if chance.random() < 0.3:
        content = spoiled_file(chance, text)
    else:
        tables = spoil_tree(chance, chance.choice((tomllib.loads(text), chance.choice(_bundled_entries()))))
        lines = [f"{_as_toml(key)} = {_as_toml(each)}" for key, each in tables.items()] if type(tables) is dict else []
        content = "\n".join(lines).encode()
    (folder / "a.toml").write_bytes(content)
    with Sandbox.new() as box:
        if accepted := give(box, "pack add a.toml", folder):
            world = box._simulation.world
            for name in world.packs[0].tables.get("blocks", ()):
                give(box, f"setblock 9 64 9 {name}", folder)
            for name in world.packs[0].tables.get("lattices", ()):
                give(box, f"setblock 1 64 1 fuel_channel[lattice={name}]", folder)
                give(box, "setblock 1 65 1 reactor_controller", folder)
                give(box, "assemble 1 65 1 name=unit", folder)
            box.run(ticks=2)
            _require_reopening(box)
    return accepted
