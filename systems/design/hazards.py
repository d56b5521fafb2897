"""What a builder should be told about a design's figures."""

from collections.abc import Iterator

from systems.chunks.boration import MOST_BORON_PPM
from systems.design.figures import Figures
from systems.design.trial import reactivity_pcm
from world.space import spell

HAZARDS = {
    "never_critical": "It cannot go critical, cold or hot, with its rods out and no boron.",
    "no_shutdown": "With every rod in, it lacks the margin of safety.margin_pcm.",
    "stuck_rod": "It has its shutdown margin, but one rod left out makes it critical.",
    "fast_drive": "A bank of rods can add reactivity faster than protection.insertion_rate.",
    "positive_doppler": "Hotter fuel adds reactivity.",
    "positive_moderator": "A hotter moderator adds reactivity.",
    "positive_void": "Losing liquid coolant adds reactivity.",
    "no_steady_state": "It has no steady state at rated power.",
    "trips": "Its steady state would trip at once.",
    "boiling_crisis": "Its steady state has a DNBR under 1.",
}


def hazards_of(figures: Figures) -> dict[str, str]:
    """Return each warning that holds, under its name in `HAZARDS`."""
    return dict([*_of_control(figures), *_of_feedback(figures), *_of_power(figures)])


def _of_control(figures: Figures) -> Iterator[tuple[str, str]]:
    if figures.best_k < 1.0:
        short = f"k_eff is at most {figures.best_k:.4f}, {-reactivity_pcm(figures.best_k):,.0f} pcm short"
        yield "never_critical", f"It cannot go critical: {short}. Add fuel or reflector, or enrich the fuel."
    remedy = "Add rods or absorber"
    if figures.boron and figures.boron_ppm is not None:
        needed_ppm = figures.boron.shutdown_ppm
        remedy += f", or borate to {needed_ppm:,.0f} ppm" * (figures.boron_ppm < needed_ppm < MOST_BORON_PPM)
    if figures.margin_pcm <= 0.0:
        above = f"with every rod in, it is {-figures.margin_pcm:,.0f} pcm above critical"
        yield "no_shutdown", f"It cannot be shut down: {above}. {remedy}."
    elif figures.margin_pcm < figures.needed_margin_pcm:
        margin = f"{figures.margin_pcm:,.0f} pcm, under the {figures.needed_margin_pcm:,.0f} that count as shut down"
        yield "no_shutdown", f"Its shutdown margin is {margin}. {remedy}."
    elif figures.strongest_rod and figures.stuck_margin_pcm <= 0.0:
        yield "stuck_rod", f"It stays critical if the rod at {spell(figures.strongest_rod)} sticks out. Add rods."
    if (rate_pcm_s := figures.insertion_rate_pcm_s) > (limit_pcm_s := figures.insertion_rate_limit_pcm_s):
        rate = f"{rate_pcm_s:,.1f} pcm/s, over the limit of {limit_pcm_s:g}, so withdrawal is blocked sooner"
        yield "fast_drive", f"A bank of rods can add {rate}. Slow its motor, or split the bank."


def _of_feedback(figures: Figures) -> Iterator[tuple[str, str]]:
    coefficients = figures.coefficients_pcm
    if coefficients["doppler"] > 0.0:
        yield "positive_doppler", "Its Doppler coefficient is positive: nothing prompt ends a burst."
    if coefficients["moderator"] > 0.0:
        yield "positive_moderator", "Its moderator coefficient is positive: a warming moderator raises the power."
    if coefficients["void"] > 0.0 and figures.boron_ppm is not None:
        yield "positive_void", "Its void coefficient is positive: boiling or a leak raises the power."


def _of_power(figures: Figures) -> Iterator[tuple[str, str]]:
    if (at_power := figures.at_power) is None:
        yield "no_steady_state", f"It has no steady state at rated power: {figures.no_steady_state}."
        return
    if at_power.trips_on:
        yield "trips", f"At rated power it would trip at once on {at_power.trips_on}."
    if at_power.mdnbr < 1.0:
        yield (
            "boiling_crisis",
            "At rated power its hottest fuel is past the boiling crisis. Add flow, or rate it lower.",
        )
