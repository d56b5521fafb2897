"""Playing a run's world again, for all that its chapter tells."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from components.errors import BadInput
from components.journal import Entry, Severity
from saves.divergence import Diverged
from scrambox.inquiry.cause import explain
from scrambox.recording import Recording
from scrambox.report.dossier import Run
from scrambox.report.excerpt import Excerpt, excerpt
from scrambox.report.land import Land, survey
from scrambox.report.traces import Follower, Trace
from scrambox.scenarios.tags import WAITED, Tags
from systems.inquiry.chains import Chain
from systems.inquiry.events import MISHAPS, ROUTINE, Event, Kind
from systems.inquiry.targets import Mishap
from systems.view import StationInfo
from world.words import counted

MOST_STATIONS, MOST_WATCHED, MOST_EVENTS, MOST_ENTRIES = 4, 12, 200, 100

TELLING = {
    "Power": {"model.power": "thermal"},
    "Temperatures": {
        "model.fuel_temperature": "fuel",
        "model.clad_temperature": "clad",
        "model.outlet_temperature": "outlet",
        "corium.temperature": "melt",
    },
    "Pressure": {"model.pressure": "core"},
    "Flow": {"model.core_flow": "core"},
    "Rods": {"model.rods": "inserted"},
    "Containment pressure": {"containment.pressure": "absolute"},
}
"""Each of a station's plots, with its tags and what to call them."""


@dataclass
class StationStudy:
    info: StationInfo
    plots: dict[str, dict[str, Trace]]
    formed: Trace
    core: Trace
    """It has a gap while there is no core, whose tags then all read zero."""
    has_rods: bool
    journal: Excerpt[Entry]

    def filled_plots(self) -> dict[str, dict[str, Trace]]:
        """What a station lacks reads zero throughout. So do rods that stay out."""
        plots = {
            title: {
                name: each
                for name, each in traces.items()
                if each.high > 0 or each.low < 0 or (title == "Rods" and self.has_rods and each.high == 0)
            }
            for title, traces in self.plots.items()
        }
        return {title: traces for title, traces in plots.items() if traces}


@dataclass
class Study:
    first_tick: int = 0
    last_tick: int = 0
    seed: int = 0
    mode: str = ""
    stations: list[StationStudy] = field(default_factory=list)
    """The most troubled first."""
    watched: list[Trace] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    chain: Chain | None = None
    land: Land | None = None
    notes: list[str] = field(default_factory=list)
    """What is missing or cut, and why."""

    def count(self, kind: Kind) -> int:
        return sum(each.kind is kind for each in self.events)

    def sequence(self) -> Excerpt[Event]:
        """The first mishap of each sort matters most, then other mishaps, and then commands."""
        events = [each for each in self.events if each.kind not in ROUTINE]
        firsts = {(each.action, each.stations): each for each in reversed(events) if each.kind in MISHAPS}

        def rank(event: Event) -> int:
            if event.kind in MISHAPS:
                return 0 if firsts[event.action, event.stations] is event else 1 + (event.kind is Kind.ALARM)
            return 2 if event.number else 3

        return excerpt(events, MOST_EVENTS, rank)


def study_run(run: Run, on_progress: Callable[[float], None]) -> Study:
    """Whatever stops the world from being played is noted, and what was found until then stands."""
    study = Study(run.first_tick, run.last_tick)
    if run.world:
        try:
            with Recording.open(run.world) as recording:
                study.first_tick = max(run.first_tick, recording.tick)
                _play(study, run, recording, on_progress)
        except (BadInput, Diverged) as error:
            study.notes.append(f"Its world could not be played again in full: {error}")
    return study


def _play(study: Study, run: Run, recording: Recording, on_progress: Callable[[float], None]) -> None:
    if study.last_tick < study.first_tick:
        study.last_tick = study.first_tick
        study.notes.append("It diverged in its very first tick, so there is nothing to show.")
        return
    recording.seek(ticks=study.last_tick)
    _look_back(study, recording)
    _choose_stations(study, recording)
    tags = run.tags.over(recording) if run.tags else Tags(recording)
    _choose_watched(study, run, tags)
    telling = [trace for each in study.stations for plot in each.plots.values() for trace in plot.values()]
    recording.seek(ticks=study.first_tick)
    traces = [*study.watched, *(trace for each in study.stations for trace in (each.formed, each.core)), *telling]
    follower = Follower(recording, tags, traces, study.last_tick)
    follower.follow(on_progress)
    if follower.poll_ticks > 1 and (polled := [each.tag for each in study.watched if not each.guarded]):
        every = counted(follower.poll_ticks, "tick")
        study.notes.append(f"These were read only every {every}, so may hide a briefer spike: {', '.join(polled)}.")


def _look_back(study: Study, recording: Recording) -> None:
    view = recording.view
    study.seed, study.mode = view.seed, str(view.setting("server.mode")).lower()
    try:
        events, study.chain = recording.events(), explain(recording, Mishap())
    except Diverged:  # Further on. What the world remembers at this point is still sound.
        events = view.events()
        study.chain = view.trace_back(finding, events) if (finding := view.find(Mishap(), events)) else None
    study.events = [each for each in events if study.first_tick <= each.tick <= study.last_tick]
    study.land = survey(recording)


def _choose_stations(study: Study, recording: Recording) -> None:
    view, worst = recording.view, study.chain and study.chain.finding.station
    trouble = Counter(name for each in study.events if each.kind in MISHAPS for name in each.stations)
    stations = sorted(view.stations(), key=lambda each: (each.name != worst, -trouble[each.name]))
    for info in stations[:MOST_STATIONS]:
        core = Trace(f"{info.name}.model.fuel_temperature")
        plots = {
            title: {
                label: Trace(f"{info.name}.{tag}", needs=core if tag.startswith("model.") else None)
                for tag, label in tags.items()
            }
            for title, tags in TELLING.items()
            if title != "Containment pressure" or view.containment(info.name).cells
        }
        journal = excerpt(view.journal(info.name), MOST_ENTRIES, lambda each: each.severity is not Severity.CRITICAL)
        formed, has_rods = Trace(f"{info.name}.formed"), bool(view.banks(info.name))
        study.stations.append(StationStudy(info, plots, formed, core, has_rods, journal))
    if len(stations) > MOST_STATIONS:
        study.notes.append(
            f"Of {len(stations):,} stations, only the {MOST_STATIONS} most troubled have plots and journals here."
        )


def _choose_watched(study: Study, run: Run, tags: Tags) -> None:
    watched = {tag.casefold(): (tag, tick) for tag, tick in run.watched.items()}
    if watched.pop(WAITED, None):
        study.notes.append(f"{WAITED} is no part of the world, so it has no plot.")
    if len(watched) > MOST_WATCHED:
        study.notes.append(f"Of {len(watched):,} watched tags, the first {MOST_WATCHED} are plotted; --csv has all.")
    # A region means nothing before it is named, but any other tag is shown from the start.
    chosen = list(watched.values())[:MOST_WATCHED]
    study.watched = [Trace(tag, tick * tags.is_regional(tag), watched=True) for tag, tick in chosen]
