import numpy as np
import pytest

from components.declare import QUEUE
from systems.readings import Watch
from systems.schedule import SCHEDULE
from systems.simulation import SETTINGS
from tests.systems.yard import Yard
from world.rows import columns_of
from world.system import KernelSystem

EVENTFUL = {
    0: ["join owner", "as owner paste t0_pile 0 64 0 name=pile", "as owner commission pile power"],
    5: ["as owner rods pile 0.4", "as owner set pile/fan running false"],
    30: ["paste t0_pile 20 64 0 name=other rotate=90", "commission other power level=0.01"],
    45: ["inject reactivity other 900"],
    50: ["paste pr300 40 64 0 name=unit", "commission unit power", "inject break unit/cold_leg_a area=0.05"],
    61: ["inject reactivity unit 20000", "inject heat 2 63 2 kelvin=900"],
    70: ["as owner break 4 67 4", "as owner tp 900 64 0"],
    90: ["as owner scram pile"],
}
TICKS = 140
HANDING_OVER = {"stand_ins", "stand_in_worth"}
"""These have work only in a large core, where they move other systems' state between rows."""
AMONG_MASSES = {"masses", "mass_totals"}
"""The same for a core of several masses."""


def give(yard):
    for line in EVENTFUL.get(yard.simulation.tick, ()):
        yard.do(line)


def test_both_tick_paths_give_the_same_bits_with_two_worlds_open():
    with Yard() as stepped, Yard() as fused:
        for start, end in zip(EVENTFUL, [*list(EVENTFUL)[1:], TICKS], strict=True):
            give(stepped)
            give(fused)
            for _ in range(start, end):
                stepped.simulation.step()
            assert fused.simulation.advance(end - start) == end - start
            assert fused.simulation.digests() == stepped.simulation.digests()
        assert fused["other.journal.count.PROMPT_CRITICAL"] == 1
        assert fused["unit.corium.mass"] > 0


def test_each_kernel_writes_only_the_fields_that_it_owns():
    written = set()
    with Yard() as yard:
        for _ in range(TICKS):
            give(yard)
            for processor in yard.simulation.ticker.processors:
                live = yard.world.plants.live
                before = live.copy()
                processor.process()
                if isinstance(processor.system, KernelSystem):
                    written |= {(processor.system.name, *field) for field in changed_fields(before, live)}
    kernels = {each.name for each in SCHEDULE if isinstance(each, KernelSystem)}
    assert {system for system, _, _ in written} == kernels - HANDING_OVER - AMONG_MASSES
    assert [each for each in sorted(written) if each[2] not in (each[0], QUEUE)] == []


def test_in_a_large_core_too_a_kernel_writes_only_its_own_fields(channel):
    written = set()
    for _ in range(22):
        for processor in channel.simulation.ticker.processors:
            before = channel.world.plants.live.copy()
            processor.process()
            if isinstance(processor.system, KernelSystem):
                written |= {
                    (processor.system.name, writer) for _, writer in changed_fields(before, channel.world.plants.live)
                }
    assert {system for system, writer in written if writer not in (system, QUEUE)} == HANDING_OVER


def changed_fields(before, after):
    for kind in after:
        if before[kind].tobytes() != after[kind].tobytes():
            for name, column in columns_of(kind).items():
                if (column.of(before[kind]).view(np.int64) != column.of(after[kind]).view(np.int64)).any():
                    yield f"{kind.pool}.{name}", column.field.writer


def test_nothing_is_assembled_again_without_an_edit(hot_pile, monkeypatch):
    surveys = []
    monkeypatch.setattr("systems.structure.rebuild.survey", spying(surveys))
    hot_pile.do("as owner rods pile 0.5", "as owner setblock 40 64 40 graphite", "as owner tp 60 64 60")
    hot_pile.run(60)
    assert surveys == []
    hot_pile.do(*(f"as owner setblock 8 {y} 6 graphite" for y in range(64, 70)))
    hot_pile.run(60)
    assert surveys == ["pile"]


def spying(surveys):
    from systems.assembly.survey import survey

    def spy(world, station, *rest):
        surveys.append(station.name)
        return survey(world, station, *rest)

    return spy


@pytest.mark.parametrize(
    ("watch", "left"),
    [
        (Watch("pile.model.fission", 0.1, 2.0), lambda value: value <= 0.1),
        (Watch("pile.model.rods", -1.0, 0.9), lambda value: value >= 0.9),
        (Watch("pile.safe"), bool),
        (Watch("pile.state"), lambda value: value == "FROZEN"),
        (Watch("world.time", 0.0, 7.35), lambda value: value >= 7.35),
    ],
)
def test_a_watch_stops_on_the_very_tick(watch, left):
    ticks = []
    for watches, stride in (([watch], 10_000), ([], 1)):
        with Yard() as yard:
            yard.do(*EVENTFUL[0], "as owner tp 900 64 0")
            yard.run()
            yard.do("scram pile")
            while watch.tag == "pile.state" and yard[watch.tag] == "ACTIVE":
                yard.run()
            while not left(yard[watch.tag]):
                yard.simulation.advance(stride, watches)
            ticks.append(yard.simulation.tick)
    assert ticks[0] == ticks[1] > 2


def test_reading_every_tag_changes_nothing(hot_pile):
    hot_pile.run(1.3)
    before = hot_pile.simulation.state_hash()
    values = [hot_pile[name] for name in hot_pile.simulation.tag_names()]
    assert {type(value) for value in values} == {float, int, bool, str}
    assert hot_pile.simulation.state_hash() == before


def test_every_default_is_within_its_own_range():
    with Yard() as yard:
        for setting in SETTINGS:
            for value in (setting.default, *setting.by_mode.values(), *setting.by_preset.values()):
                yard.world.settings.override(setting, value)
                assert yard.world.settings[setting] == value


def test_the_budget_of_a_core_that_a_source_drives_agrees_with_k(pile):
    pile.run(1)
    assert pile["pile.model.reactivity"] == pytest.approx(1e5 * (1 - 1 / pile["pile.model.k_eff"]), abs=0.1)
    pile.do("as owner rods pile 0.6")
    pile.run(1)
    cold_pcm = pile["pile.model.reactivity.static"]
    pile.do("commission pile power level=1e-6")
    assert pile["pile.model.reactivity.static"] == pytest.approx(cold_pcm, abs=1)
