"""Draws the manual's plots from the bundled scenarios: `python -m tests.figures`."""

from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

from components.clock import SLOW_CLOCK_FACTOR, TICKS_PER_SECOND
from scrambox.scenarios.library import bundled_names
from scrambox.scenarios.runner import Runner
from scrambox.scenarios.scenario import load_scenario

IMAGES = Path(__file__).parent.parent / "docs/images"
REACTIVITY, POWER = ("unit.model.reactivity", "Reactivity, pcm"), ("unit.model.fission", "Power / rated")
OFFSET = "unit.model.flux.axial_offset", "Axial offset"

# The picture: its scenarios, the ticks between samples, the words of the line from which it starts, and its panels.
FIGURES = {
    "xenon-pit": (["xenon-restart"], 100, "scram", [("unit.model.reactivity.xenon", "Xenon, pcm"), REACTIVITY]),
    "xenon-oscillation": (["xenon-oscillation", "xenon-damping"], 100, "rods", [OFFSET]),
    "falling-flow": (["falling-flow"], 1, "regulate", [("unit.model.core_flow", "Flow, kg/s"), POWER]),
    "positive-scram": (["positive-scram", "flat-scram"], 2, "scram", [REACTIVITY, POWER]),
    "density-wave": (["density-wave"], 2, "rods", [("model.flow@channel_foot", "A group's flow, kg/s"), POWER]),
}
SHOWN_S = {"positive-scram": 10.0, "falling-flow": 5.25, "density-wave": 76.5}


def trace(name, stride_ticks, verb, tags):
    """Return the seconds since the first line with a verb, and each tag's values at them."""
    scenario, rows = load_scenario(bundled_names()[f"cores/{name}"]), []
    with scenario.open_world() as box:
        runner = Runner(scenario, box)
        for progress in runner.run():
            if rows or verb in progress.line.text.split():
                runner.stride_ticks = stride_ticks
                rows.append([box.tick / TICKS_PER_SECOND, *(box[tag] for tag in tags)])
    seconds, *values = zip(*rows, strict=True)
    return [each - seconds[0] for each in seconds], values


def draw(picture, scenarios, stride_ticks, verb, panels):
    figure = Figure(figsize=(7.5, 1.0 + 1.5 * len(panels)), layout="constrained")
    axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    in_hours = stride_ticks > TICKS_PER_SECOND
    for name in scenarios:
        seconds, values = trace(name, stride_ticks, verb, [tag for tag, _ in panels])
        count = sum(each <= SHOWN_S.get(picture, seconds[-1]) for each in seconds)
        times = [each * (SLOW_CLOCK_FACTOR / 3600.0 if in_hours else 1.0) for each in seconds[:count]]
        for plot, own, (_, label) in zip(axes, values, panels, strict=True):
            plot.plot(times, own[:count], linewidth=1.3, label=f"cores/{name}")
            plot.set_ylabel(label)
            plot.grid(alpha=0.3)
    axes[0].legend(frameon=False)
    axes[-1].set_xlabel("Hours of xenon's time" if in_hours else "Seconds")
    figure.savefig(path := IMAGES / f"{picture}.png", dpi=100)
    Image.open(path).convert("RGB").quantize(48).save(path, optimize=True)


if __name__ == "__main__":
    for picture, recipe in FIGURES.items():
        draw(picture, *recipe)
