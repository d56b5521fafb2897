"""A design check in words and tables, for the console and the window alike."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from components.reactivity import PCM
from systems.chunks.boration import MOST_BORON_PPM
from systems.containment.listing import ContainmentReading
from systems.design.check import DesignCheck
from systems.design.cost import J_PER_KWH
from systems.design.figures import Figures
from systems.design.trial import Bank, RodRange, reactivity_pcm
from systems.physics.site import Finding
from world.space import spell
from world.words import counted

_J_PER_MWH = 1e3 * J_PER_KWH


class Table(NamedTuple):
    heads: tuple[str, ...]
    """The first is its title."""
    rows: list[tuple[str, ...]]


class Problem(NamedTuple):
    is_fault: bool
    text: str


def verdict(check: DesignCheck) -> str:
    return f"{counted(check.faults, 'fault')}, {counted(check.warnings, 'warning')}"


def problems(check: DesignCheck) -> list[Problem]:
    """List the faults, the physics' warnings and assembly's. A rule that is broken in many places comes once."""
    alike: dict[tuple[bool, str, str], list[Finding]] = defaultdict(list)
    for finding in check.findings:
        alike[finding.blocking, finding.rule, finding.remedy].append(finding)
    found = [
        Problem(first.blocking, str(first) + f" Likewise at {counted(len(rest), 'other place')}." * bool(rest))
        for first, *rest in alike.values()
    ]
    hazards = [Problem(False, f"Warning: {text}") for text in check.hazards.values()]
    return sorted([*hazards, *found], key=lambda problem: not problem.is_fault)


def hot_means(figures: Figures) -> str:
    if figures.at_power:
        return f"Hot is the steady state at {figures.rated_power_w / 1e6:,.4g} MW."
    even = f"the whole core at its nominal outlet temperature, {figures.even_temperature_k:.0f} K"
    return f"With no steady state, hot is {even}. Feedback and peaking are with the rods out."


def physics_tables(figures: Figures) -> list[Table]:
    peaking = figures.peaking
    tables = [
        Table(("k_eff", "rods out", "rods in"), list(_k_rows(figures))),
        Table(("Control", ""), list(_control_rows(figures))),
        _worth_table("cold", figures.cold_banks, figures.cold),
        _worth_table("hot", figures.hot_banks, figures.hot),
        Table(("Feedback, hot", ""), list(_feedback_rows(figures))),
        Table(("Peaking, hot", "3-D", "radial", "axial"), [("Over the mean", *(f"{each:.2f}" for each in peaking))]),
        Table(("At rated power", ""), list(_power_rows(figures))),
    ]
    return [table for table in tables if table.rows]


def supply_tables(check: DesignCheck) -> list[Table]:
    cost = check.cost
    prices = [
        ("Uranium", _tonnes(cost.uranium_kg)),
        *[("Plutonium, not priced", _tonnes(cost.plutonium_kg))] * (cost.plutonium_kg > 0.0),
        ("Natural uranium feed", _tonnes(cost.feed_kg)),
        ("Separative work", f"{cost.separative_work_swu:,.0f} SWU"),
        ("Electricity for that", f"{cost.electricity_j / _J_PER_MWH:,.0f} MWh"),
        ("Heat for each MWd/kg", f"{cost.heat_per_burnup_j / _J_PER_MWH:,.0f} MWh"),
    ]
    tables = [
        Table(("Containment", ""), list(_containment_rows(check.containment))),
        Table(("Fresh fuel", ""), list(prices) if cost.uranium_kg else []),
        Table(("Materials", ""), [(f"{m.role.capitalize()}: {m.material}", _tonnes(m.mass_kg)) for m in check.masses]),
        Table(("Blocks", ""), [(kind, f"{count:,}") for kind, count in check.blocks]),
    ]
    return [table for table in tables if table.rows]


def as_text(check: DesignCheck) -> str:
    lines = [f"Design check of {check.name}: {verdict(check)}.", *(problem.text for problem in problems(check))]
    lines += [hot_means(check.figures)] if check.figures else []
    for table in (*(physics_tables(check.figures) if check.figures else ()), *supply_tables(check)):
        rows = [table.heads, *((f"  {name}", *cells) for name, *cells in table.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        for name, *cells in rows:
            lines.append("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip())
    return "\n".join(lines)


def _worth_table(state: str, banks: list[Bank], ends: RodRange) -> Table:
    rows = [(f"Bank {each.bank}, {counted(each.rods, 'rod')}", each.first_in_pcm, each.first_out_pcm) for each in banks]
    rows += [("All", ends.worth_pcm, ends.worth_pcm)] * (len(banks) > 1)
    heads = f"Rod worth {state}, pcm", "first in", "first out"
    return Table(heads, [(name, *(f"{pcm:z,.0f}" for pcm in worths)) for name, *worths in rows])


def _k_rows(figures: Figures) -> Iterator[tuple[str, ...]]:
    states = [("Cold", figures.boron_ppm, figures.cold), ("Hot", figures.boron_ppm, figures.hot)]
    if figures.at_power and figures.boron:
        states.append(("At power", figures.at_power.boron_ppm, figures.at_power.k_eff))
    for name, boron_ppm, k_eff in states:
        yield f"{name}, {boron_ppm:,.0f} ppm" if figures.boron else name, f"{k_eff.out:.4f}", f"{k_eff.inserted:.4f}"


def _control_rows(figures: Figures) -> Iterator[tuple[str, ...]]:
    yield "k_eff as it stands", f"{figures.k_now:.4f}"
    excess_pcm = reactivity_pcm(figures.cold.out)
    yield f"Excess cold, {excess_pcm * PCM / figures.beta:+z.2f} $", f"{excess_pcm:+z,.0f} pcm"
    yield "Shutdown margin", f"{figures.margin_pcm:z,.0f} pcm"
    if figures.strongest_rod:
        yield f"With the rod at {spell(figures.strongest_rod)} out", f"{figures.stuck_margin_pcm:z,.0f} pcm"
    if figures.boron:
        yield "Critical boron, cold", _ppm(figures.boron.cold_critical_ppm)
        yield "Boron to shut down cold", _ppm(figures.boron.shutdown_ppm)


def _feedback_rows(figures: Figures) -> Iterator[tuple[str, ...]]:
    coefficients = figures.coefficients_pcm
    yield "Doppler", f"{coefficients['doppler']:+z.2f} pcm/K"
    yield "Moderator", f"{coefficients['moderator']:+z.2f} pcm/K"
    if figures.boron_ppm is not None:
        yield "Void", f"{coefficients['void']:+z.1f} pcm/%"
        yield "Boron", f"{coefficients['boron']:+z.2f} pcm/ppm"
    yield "Delayed fraction", f"{figures.beta / PCM:.0f} pcm"
    yield "Generation time", f"{1e6 * figures.generation_time_s:,.0f} µs"


def _power_rows(figures: Figures) -> Iterator[tuple[str, ...]]:
    if at_power := figures.at_power:
        yield "Rods", f"{at_power.insertion:.1%} in"
        if figures.boron:
            yield "Critical boron", _ppm(at_power.boron_ppm)
        yield "Xenon", f"{at_power.xenon_pcm:,.0f} pcm"
        yield "Hottest fuel", f"{at_power.fuel_temperature_k:,.0f} K"
        if figures.boron_ppm is not None:
            yield "Least DNBR", f"{at_power.mdnbr:.2f}"


def _containment_rows(containment: ContainmentReading) -> Iterator[tuple[str, ...]]:
    if containment.weakest:
        yield "Air", f"{containment.volume_m3:,.0f} m³"
        yield "Sphericity", f"{containment.sphericity:.3f}"
        yield "Design pressure", f"{containment.design_pa / 1e3:,.0f} kPa"
        yield "Failure pressure", f"{containment.failure_pa / 1e3:,.0f} kPa"
        yield f"Weakest: {containment.described}", spell(containment.weakest)
        yield "Leak", f"{containment.leak_percent_per_day:.3g} %/day"


def _ppm(boron_ppm: float) -> str:
    return f"{'over ' * (boron_ppm >= MOST_BORON_PPM)}{boron_ppm:,.0f} ppm"


def _tonnes(mass_kg: float) -> str:
    return f"{mass_kg / 1e3:,.2f} t"
