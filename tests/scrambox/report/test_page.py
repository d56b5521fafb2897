import base64
import io
import itertools
import re
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from scrambox import Diverged
from scrambox.heavy import Twin
from scrambox.report import dossier, page, pictures, study
from scrambox.text import printable
from tests.scrambox.report.pages import COMMENT, FILE, MARKUP, PLAYER, STATION, TEAM, Page

PILE = "paste t0_pile 8 64 8 name=pile\ncommission pile power\n"


@pytest.fixture
def report(cli, tmp_path, monkeypatch, request):
    """Run a command with --report. Drawing takes seconds, so only the tests that are marked for it do."""
    if not request.node.get_closest_marker("graphics"):
        monkeypatch.setattr(pictures, "_run_photographer", lambda orders, count: "none were asked for")

    def report(*arguments, status=0):
        finished = cli(*arguments, "--report", "out.html")
        assert finished.status == status, finished.out + finished.err
        return Page(tmp_path / "out.html")

    return report


def test_an_accident_is_told_in_full_and_so_are_its_replays(report):
    told = report("run", "accidents/it-blew-up", "--save", "blown.world")
    assert "passed accidents/it-blew-up.scn A sabotage" in told.text
    assert "The worst that happened. 0:01:41.85, at unit: CONTAINMENT_BREACH" in told.text
    assert told.figures == [*study.TELLING, "The site from above"]
    assert re.search(r"Power MW.*Pressure MPa.*Flow kg/s", told.text)
    assert "1 0:01:40.30 trip: HIGH_CONTAINMENT_PRESSURE 2 0:01:41.85 containment breach" in told.text
    lost = re.search(r"world.damage.applied is (\d+)", told.text)[1]
    assert f"Blocks lost {lost} " in told.text
    assert told.rows.count(["0:01:40.00", "command 14", "eve", "unit", "break unit/cold_leg_a"]) == 2, "why, and events"
    assert any(row[1:4] == ["critical", "server", "CONTAINMENT_BREACH"] for row in told.rows), "the journal"
    assert {"10 m", "unit"} <= set(told.drawn_text)

    early = report("replay", "blown.world", "--until", "unit.containment.pressure > 1.5e5", "--watch", "unit.rods")
    assert early.rows[0][0] == "passed"
    assert early.figures[0] == "unit.rods"
    assert "CONTAINMENT_BREACH" not in early.text
    assert "Blocks lost 0 " in early.text

    held = report("replay", "blown.world", "--without", "13")
    assert held.rows[0] == ["0:01:00.00", "13", "as eve fill 525 71 542 525 72 543 air", "left out"]
    assert "what-if blown.world --without 13" in held.text
    assert "0:01:00.00 the what-if begins" in held.text
    assert "CONTAINMENT_BREACH" not in held.text


def test_each_expectation_has_its_result(report, write):
    write("twice.inc", always := "always world.tick < 25 for 10t")
    lines = ["include twice.inc", "always world.tick >= 0", "wait until world.tick == 20 within 2s"]
    lines += ["include twice.inc", "expect world.tick == 20", "wait 1s", "deny break 0 0 0", "wait 1s"]
    assert report("run", write("a.scn", "\n".join(lines)), status=1).rows == [
        ["passed", "twice.inc:1", "0:00:00.50", always, "held from 0:00:00.00; at the last, world.tick is 10, so < 25"],
        ["not reached", "a.scn:2", "", lines[1], "held from 0:00:00.00 until the run stopped"],
        ["passed", "a.scn:3", "0:00:01.00", lines[2], "after 1 s, world.tick is 20, so == 20"],
        ["failed", "twice.inc:1", "0:00:01.25", always, "world.tick is 25, expected < 25"],
        ["passed", "a.scn:5", "0:00:01.00", lines[4], "world.tick is 20, so == 20"],
        ["not reached", "a.scn:7", "", lines[6], ""],
    ]  # fmt: skip


def test_a_report_changes_nothing_even_across_a_crash(cli, report, write):
    scenario = write("a.scn", f"{PILE}watch pile.model.power\nwait 30t\ncrash\nprint world.tick\nwait 1s")
    plain = cli("run", scenario, "--save", "a.world")
    plain_hash = cli("replay", "a.world").out.split()[-1]
    assert cli("run", scenario, "--save", "a.world", "--report", "a.html").out == plain.out
    assert f"State hash {plain_hash}" in report("replay", "a.world").text


def test_a_station_has_only_the_plots_that_it_can_fill_and_a_region_counts_from_its_naming(report, write):
    lines = "wait 1s\nfill 0 70 0 1 70 0 brick\nregion yard 0 70 0 3 70 0\nwatch yard.changed_blocks\nwait 1s\n"
    told = report("run", write("a.scn", f"{PILE}{lines}break 0 70 0"))
    assert told.figures[0] == "yard.changed_blocks"
    assert "0 to 1, ends at 1" in told.text
    assert "Containment pressure" not in told.figures
    assert "melt" not in told.text


def test_markup_stays_text_and_the_page_needs_nothing_else(report, write):
    told = report("run", write(FILE, MARKUP), status=1)
    for text in (STATION, PLAYER, f"claimed by {TEAM}", FILE, printable(COMMENT)):
        assert text in told.text
    assert {STATION, f"{TEAM[:13]}…"} <= set(told.drawn_text)
    assert f"player.{PLAYER}.dose" in told.figures
    assert not {"script", "marquee", "u", "img", "link"} & {tag for tag, _ in told.elements}
    assert len(told.all("style")) == len(told.all("title")) == 1
    assert all("class" in each for each in told.all("i"))
    links = [value for _, own in told.elements for name, value in own.items() if name.endswith(("href", "src"))]
    assert links
    assert all(link.startswith(("#", "data:")) for link in links)


def test_many_scenarios_put_the_bad_ones_first_and_say_what_was_cut(report, write, monkeypatch):
    for module in (dossier, page):
        monkeypatch.setattr(module, "MOST_CHAPTERS", 4)
    for name, text in {"a": "wait 1t", "b": "wait 2t", "c": "expect world.tick > 0", "d": "nonsense"}.items():
        write(f"all/{name}.scn", text)
    write("all/e.scn", "wait 3t\nexpect no.tag > 0")
    told = report("run", "all", status=2)
    assert [row[:4] for row in told.rows[:5]] == [
        ["failed", "all/c.scn", "0 of 1", "0:00:00.00"],
        ["bad input", "all/d.scn", "none", "0:00:00.00"],
        ["bad input", "all/e.scn", "0 of 1", "0:00:00.15"],
        ["passed", "all/a.scn", "none", "0:00:00.05"],
        ["passed", "all/b.scn", "none", "0:00:00.10"],
    ]
    assert len(told.all("article")) == 4
    assert "1 failed, 2 bad input, 2 passed" in told.text
    assert "Only the first 4 have a chapter" in told.text


def test_a_long_run_gives_a_short_page_that_keeps_the_failure_and_the_trip(report, write, tmp_path):
    busy = "".join(f"join p{number}\nexpect world.tick >= 0\n" for number in range(110))
    rest = "expect world.tick >= 0\n" * 300
    text = f"{PILE}{busy}scram pile\n{busy.replace('join p', 'join q')}wait 10m\n"
    text += f"expect world.tick < 0 #{'x' * 3000}\n{rest}"
    told = report("run", write("a.scn", text), status=1)
    assert "421 of 521 expectations left out" in told.text
    assert re.search(r"\d+ of 2\d\d events left out", told.text)
    assert [row[0] for row in told.rows].count("failed") == 1
    assert "TRIP" in told.text.partition("Sequence of events")[2].partition("Journal of")[0]
    assert "x" * 1001 not in told.text
    assert (tmp_path / "out.html").stat().st_size < 250_000


@pytest.mark.parametrize(("given", "shown"), [("scram pile", True), ("commission pile power", False)])
def test_a_diverged_replay_is_told_up_to_there(cli, report, write, tmp_path, given, shown):
    cli("run", write("a.scn", f"{PILE}wait 5s\nscram pile\nwait 20s"), "--save", "a.world")
    with closing(sqlite3.connect(tmp_path / "a.world")) as database, database:
        assert database.execute("UPDATE commands SET refusal = 'NO_RIGHT' WHERE line = ?", [given]).rowcount
    told = report("replay", "a.world", status=1)
    assert told.text.count("diverged a.world a.world diverged at tick") == 1
    assert ("Power" in told.figures, "to 0:00:04.95" in told.text, "very first tick" in told.text) == (
        shown,
        shown,
        not shown,
    )


def test_a_heavy_run_that_diverges_is_told_up_to_there(report, write, monkeypatch):
    tick, count = Twin.tick, itertools.count()

    def part_at_last(twin):
        digests = tick(twin)
        if next(count) == 10:
            raise Diverged(11, "core", "core differs")
        return digests

    monkeypatch.setattr(Twin, "tick", part_at_last)
    told = report("run", write("a.scn", f"{PILE}wait 1s\nexpect world.tick > 0"), "--heavy", status=1)
    assert "diverged at tick 11: core differs" in told.text
    assert "to 0:00:00.50" in told.text
    assert (told.rows[0][0], told.figures[0]) == ("not reached", "Power")


def test_damage_far_from_any_station_is_what_the_pictures_look_at(report, monkeypatch):
    pairs = []
    monkeypatch.setattr(page, "take_pictures", pairs.extend)
    report("run", "server/dirty-bomb")
    [pair] = pairs
    assert pair.station is None
    assert pair.harm.low[0] > 700
    assert 0 < pair.ticks[0] < pair.ticks[1]


def test_a_condition_that_never_holds_fails_the_page(cli, report, write):
    cli("run", write("a.scn", "wait 1s"), "--save", "a.world")
    told = report("replay", "a.world", "--until", "world.tick > 99", status=1)
    assert told.rows == [["failed", "", "0:00:01.00", "--until world.tick > 99", "world.tick is 20, expected > 99"]]


@pytest.mark.parametrize("command", [("run", "a.scn"), ("replay", "a.world")])
@pytest.mark.parametrize("out", ["a.scn", "a.world", "missing/a.html", ".", "a.csv"])
def test_a_bad_place_for_it_is_refused_before_the_work(cli, write, command, out):
    cli("run", write("a.scn", "wait 1t"), "--save", "a.world")
    watch = ["--watch", "world.tick"] * (command[0] == "replay")
    finished = cli(*command, *watch, "--csv", "a.csv", "--report", out)
    assert (finished.status, finished.out) == (2, "")
    assert "cannot write" in finished.err


@pytest.mark.graphics
def test_the_pictures_share_a_camera_and_the_first_has_the_plant(report, write):
    told = report("run", write("a.scn", f"wait 1s\n{PILE}wait 1s\nfill 6 64 6 18 76 18 air\nwait 1t"))
    streams = (io.BytesIO(base64.b64decode(each["src"].partition(",")[2])) for each in told.all("img"))
    before, after = (np.asarray(Image.open(stream), float) for stream in streams)
    assert "Before pile at 0:00:01.00" in told.text
    assert np.abs(before - after)[200:300, 350:450].mean() > 20, "the pile has gone"
    assert np.abs(before - after)[:, :40].mean() < 2, "the land beside it has not moved"


@pytest.mark.graphics
@pytest.mark.parametrize("trouble", ["no driver", "no process"])
def test_without_pictures_the_page_says_why_and_has_all_else(report, write, monkeypatch, trouble):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    if trouble == "no process":
        monkeypatch.setattr(sys, "executable", "false")
    told = report("run", write("a.scn", f"{PILE}wait 1s"))
    assert (
        f"There are no pictures: drawing {'needs OpenGL' if trouble == 'no driver' else 'ended with status 1'}"
        in told.text
    )
    assert "Power" in told.figures
    assert not told.all("img")
