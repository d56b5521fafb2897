"""Every overlay, in the order in which the key goes round them."""

from functools import partial

from components.errors import unknown
from render.overlays import chunks, cores, plumbing, readers
from render.overlays.overlay import Overlay
from render.overlays.scales import DANGER_COLOURS, HEAT_COLOURS, Ramp
from render.play.figures import ZERO_CELSIUS_K, figure

_CELSIUS = Ramp(
    {ZERO_CELSIUS_K + each: str(each) for each in (20, 50, 150, 350, 1000, 3000)},
    HEAT_COLOURS,
    partial(figure, unit="K"),
)
_FALLOUT = Ramp(
    {1e3: "1 k", 1e6: "1 M", 1e9: "1 G", 1e12: "1 T", 1e15: "1 P"},
    DANGER_COLOURS,
    partial(figure, unit="Bq/m²"),
    logarithmic=True,
)
_LOAD = Ramp({each / 100: str(each) for each in (0, 20, 40, 70, 100)}, DANGER_COLOURS, "{:.0%}".format)
_MEGAPASCALS = Ramp(
    {each * 1e6: f"{each:g}" for each in (0, 0.1, 0.5, 2, 6, 12, 18)}, HEAT_COLOURS, partial(figure, unit="Pa")
)

OVERLAYS = (
    Overlay("temperature", "Temperature", "°C", _CELSIUS, readers.read_temperature),
    Overlay("flux", "Thermal flux", cores.FLUX_UNIT, cores.FLUX_SHARES, cores.read_flux, lies_within=True),
    Overlay("xenon", "Xenon-135", cores.XENON_UNIT, cores.XENON_SHARES, cores.read_xenon, lies_within=True),
    Overlay("pressure", "Pressure", "MPa absolute", _MEGAPASCALS, plumbing.read_pressure, lies_within=True),
    Overlay("graph", "Fluid graph", "by node", plumbing.NODE_COLOURS, plumbing.read_graph, lies_within=True),
    Overlay("stress", "Shell stress", "% of strength", _LOAD, readers.read_stress),
    Overlay("contamination", "Contamination", "Bq/m²", _FALLOUT, readers.read_contamination),
    Overlay("territory", "Territory", "by chunk", readers.LANDS, readers.read_territory),
    Overlay("chunks", "Chunk states", "by chunk", chunks.STATES, chunks.read_chunks),
    Overlay("tickets", "Chunk tickets", "by chunk", chunks.TICKETS, chunks.read_tickets),
)


def find_overlay(name: str) -> Overlay:
    for overlay in OVERLAYS:
        if overlay.name == name.casefold():
            return overlay
    raise unknown("overlay", name, (each.name for each in OVERLAYS))
