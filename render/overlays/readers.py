"""The overlays of fallout, land and shells."""

from components.clock import AMBIENT_PA
from components.declare import ChunkKey
from render.overlays.overlay import Mark, Reading, Vantage
from render.overlays.scales import NAVY, RUST, SKY, WHITE, YELLOW, Classes
from render.overlays.wording import title_of
from render.play.figures import figure
from systems.contamination.standing import Standing
from systems.view import ContainmentInfo
from world.words import counted

LANDS = Classes(
    {
        "Your team's claim": NAVY,
        "Your stations' territory": SKY,
        "Another team's claim": RUST,
        "Other stations' territory": YELLOW,
        "Protected zone or spawn": WHITE,
    }
)
_PRESSURISED_SHARE = 0.05
"""Below this share of its design pressure a shell would be all of one colour."""


def read_contamination(vantage: Vantage) -> Reading:
    everywhere = vantage.view.contamination_bq_m2()
    chunks = {chunk: value for chunk, value in everywhere.items() if chunk in vantage.chunks}
    if not everywhere:
        return Reading(remarks=["All land is clean."])
    worst = figure(max(everywhere.values()), "Bq/m²")
    fouled = f"{counted(len(everywhere), 'chunk')} fouled, at worst {worst}{'' if chunks else ', but none in sight'}."
    return Reading(chunks=chunks, remarks=[fouled])


def read_territory(vantage: Vantage) -> Reading:
    lands = {chunk: _land(vantage.view.standing(chunk), vantage.team) for chunk in vantage.chunks}
    chunks: dict[ChunkKey, float] = {chunk: LANDS.value_of(land) for chunk, land in lands.items() if land}
    return Reading(chunks=chunks, remarks=[] if chunks else ["All land in sight is free."])


def _land(standing: Standing, team: str | None) -> str | None:
    if standing.claimed_by:
        return "Your team's claim" if standing.claimed_by == team else "Another team's claim"
    if standing.protected:
        return "Protected zone or spawn"
    if standing.reached_by:
        return "Your stations' territory" if team in standing.reached_by else "Other stations' territory"
    return None


def read_stress(vantage: Vantage) -> Reading:
    reading = Reading()
    for station in vantage.stations:
        containment = vantage.view.containment(station.name)
        reading.marks.extend(shell_marks(containment))
        if not containment.shell.formed:
            continue
        now_pa, design_pa = (
            containment.air.pressure_pa - AMBIENT_PA if containment.air else 0.0,
            containment.shell.design_pa,
        )
        load_pa, which = (now_pa, "present") if now_pa > _PRESSURISED_SHARE * design_pa else (design_pa, "design")
        reading.add_blocks(*vantage.view.shell_stresses(station.name, load_pa))
        reading.remarks.append(
            f"{title_of(station)}: under its {which} load of {figure(load_pa, 'Pa')}. "
            f"It fails near {figure(containment.shell.failure_pa, 'Pa')}."
        )
    reading.remarks.extend([] if reading.remarks else ["No closed containment is in sight."])
    return reading


def shell_marks(containment: ContainmentInfo) -> list[Mark]:
    """Point out where a shell has burst or is open, or else where it is weakest."""
    shell, air = containment.shell, containment.air
    if air and air.breach:
        return [Mark(air.breach, "The containment gives way here", is_alarm=True)]
    if shell.hole:
        return [Mark(shell.hole, "The containment is open here", is_alarm=True)]
    return [Mark(shell.weakest, f"Weakest: fails near {figure(shell.failure_pa, 'Pa')}")] if shell.weakest else []
