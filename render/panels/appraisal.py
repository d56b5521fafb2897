"""The card of the build in hand, and the boxes on the blocks that it finds fault with."""

import math
from collections import defaultdict

from imgui_bundle import imgui

from components.declare import Position
from render.panels.frame import Corner, Frame
from render.panels.sketch import Sketch
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RED, SMALL_SIZE, TEXT, Colour, font
from render.panels.widgets import paragraph, text_at_right
from render.play.appraiser import Appraiser, Problem
from render.play.game import Game
from render.play.tooltip import sentence
from systems.design.appraisal import Appraisal
from systems.design.trial import RodRange
from world.space import Box
from world.words import counted

MOST_BOXES = 24
_WIDTH = 310.0
_MOST_LISTED = 4
_INDENT = 30.0
_WITHHELD = {
    "NOT_A_MEMBER": "Only its own team may see its k_eff.",
    "NOT_SHUT_DOWN": "It is running. k_eff shows again once it is shut down.",
}


def draw_appraisal(game: Game, appraisal: Appraisal, frame: Frame) -> None:
    appraiser = game.inspector.appraiser
    faults = sum(finding.blocking for finding in appraisal.findings)
    warnings = len(appraisal.findings) - faults
    with frame.card("appraisal", Corner.BOTTOM_RIGHT, _WIDTH):
        with font("bold"):
            imgui.text(appraisal.station or "This build")
        verdict = f"{counted(faults, 'fault')}, {counted(warnings, 'warning')}"
        text_at_right(verdict, RED if faults else AMBER if warnings else GREEN)
        with font(size=SMALL_SIZE - 1):
            for number, problem in enumerate(appraiser.problems[:_MOST_LISTED], 1):
                _draw_problem(number, problem)
            if rest := appraiser.problems[_MOST_LISTED:]:
                imgui.text_colored(DIM, f"And {len(rest)} more. Hold Shift on a marked block.")
            if appraisal.fuel_blocks:
                imgui.separator()
                _draw_multiplication(appraiser, appraisal)
            if appraisal.station is None and not faults and not _runs_away(appraisal):
                paragraph("Right click the controller to assemble it.", BLUE)
            imgui.text_colored(DIM, f"{game.keys['appraise']} {'solves it' if appraisal.is_put_off else 'hides this'}")
            text_at_right("working…" if appraiser.is_busy else counted(appraisal.fuel_blocks, "fuel block"), DIM)


def mark_problems(problems: list[Problem], sketch: Sketch, frame: Frame) -> None:
    """Number the blocks as the card does. Only the one nearest the crosshair has words, so that none overlap."""
    numbers: dict[Position, list[int]] = defaultdict(list)
    for number, problem in enumerate(problems, 1):
        for place in problem.places[:MOST_BOXES]:
            if place in numbers or len(numbers) < MOST_BOXES:
                numbers[place].append(number)
    tops = {place: (place[0] + 0.5, place[1] + 1.0, place[2] + 0.5) for place in numbers}
    middle = frame.area[0] / 2, frame.area[1] / 2
    offsets = {place: math.dist(at, middle) for place, top in tops.items() if (at := sketch.point(top))}
    in_turn = sorted(offsets, key=offsets.__getitem__, reverse=True)
    for place in reversed(numbers):
        sketch.box(Box(place, place), _colour_of(problems[numbers[place][0] - 1]))
    for place in in_turn:
        first, text = problems[numbers[place][0] - 1], ", ".join(map(str, dict.fromkeys(numbers[place])))
        sketch.label(
            tops[place], f"{text}:  {sentence(first.rule)}" if place == in_turn[-1] else text, _colour_of(first)
        )


def _colour_of(problem: Problem) -> Colour:
    return RED if problem.is_fault else AMBER


def _draw_problem(number: int, problem: Problem) -> None:
    imgui.text_colored(_colour_of(problem), str(number))
    imgui.same_line(_INDENT)
    imgui.begin_group()
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 1))
    paragraph(
        sentence(problem.rule) + f" ({len(problem.places)} places)" * (len(problem.places) > 1), _colour_of(problem)
    )
    paragraph(sentence(problem.remedy))
    imgui.pop_style_var()
    imgui.end_group()


def _draw_multiplication(appraiser: Appraiser, appraisal: Appraisal) -> None:
    if (k_eff := appraisal.k_eff) is None:
        paragraph(_WITHHELD.get(appraisal.withheld, "This core is too large to solve after each block."), DIM)
        return
    with font("bold", 20):
        imgui.text_colored(DIM if appraiser.is_busy else TEXT, f"k_eff {k_eff.out:.4f}")
    if (change := appraiser.change) is not None:
        text_at_right(f"{change:+.4f} by the last edit" if round(change, 4) else "no change", BLUE)
    boron = f", {appraisal.boron_ppm:.0f} ppm of boron" * (appraisal.boron_ppm >= 1)
    rods = "with no rod that moves" if _is_fixed(k_eff) else f"rods out; {k_eff.inserted:.4f} with them in"
    paragraph(f"Cold{boron}, {rods}.", DIM)
    paragraph(*_meaning(k_eff, appraisal))


def _runs_away(appraisal: Appraisal) -> bool:
    return appraisal.k_eff is not None and appraisal.k_eff.inserted >= 1


def _is_fixed(k_eff: RodRange) -> bool:
    return math.isclose(*k_eff, abs_tol=5e-5)


def _meaning(k_eff: RodRange, appraisal: Appraisal) -> tuple[str, Colour]:
    if k_eff.out < 1:
        remedy = "Dilute the boron" if appraisal.boron_ppm >= 1 else "Add fuel, or moderator round it"
        return f"Under 1, a chain reaction dies out. {remedy}.", TEXT
    if _runs_away(appraisal):
        when = "" if appraisal.station else " once it is assembled"
        return f"No rod holds it under 1, so it starts by itself{when}. Add rods, or give them more fingers.", RED
    return "It can go critical, and its rods can stop it.", GREEN
