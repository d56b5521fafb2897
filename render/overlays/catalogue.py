"""Every overlay, in the order in which the key goes round them."""

from functools import partial

from components.clock import AMBIENT_K
from components.errors import unknown
from render.overlays import chunks, cores, heat, plumbing, readers
from render.overlays.overlay import Overlay
from render.overlays.scales import DANGER_COLOURS, HEAT_COLOURS, Ramp
from render.play.figures import figure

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
    Overlay(
        "temperature",
        "Temperature",
        "How hot each block is, or the fluid in it. What is grey is as cool as the air.",
        "°C",
        heat.celsius_ramp(AMBIENT_K, AMBIENT_K),
        heat.read_temperature,
    ),
    Overlay(
        "flux",
        "Thermal flux",
        "Slow neutrons in the fuel. The more there are, the more heat it makes.",
        cores.FLUX_UNIT,
        cores.FLUX_SHARES,
        cores.read_flux,
    ),
    Overlay(
        "xenon",
        "Xenon-135",
        "A product of fission that soaks up neutrons, and so holds the reactor back.",
        cores.XENON_UNIT,
        cores.XENON_SHARES,
        cores.read_xenon,
    ),
    Overlay(
        "pressure",
        "Pressure",
        "The pressure in pipes, vessels and containments. Open air is at 0.1 MPa.",
        "MPa absolute",
        _MEGAPASCALS,
        plumbing.read_pressure,
    ),
    Overlay(
        "graph",
        "Fluid graph",
        "Each patch of colour is solved as one volume. White is a boundary; a faint link is shut.",
        "by node",
        plumbing.NODE_COLOURS,
        plumbing.read_graph,
    ),
    Overlay(
        "stress",
        "Shell stress",
        "How near each block is to bursting.",
        "% of strength",
        _LOAD,
        readers.read_stress,
    ),
    Overlay(
        "contamination",
        "Contamination",
        "Radioactive fallout on the ground.",
        "Bq/m²",
        _FALLOUT,
        readers.read_contamination,
    ),
    Overlay("territory", "Territory", "Whose land each chunk is.", "by chunk", readers.LANDS, readers.read_territory),
    Overlay(
        "chunks", "Chunk states", "Which chunks the server keeps loaded.", "by chunk", chunks.STATES, chunks.read_chunks
    ),
    Overlay(
        "tickets",
        "Chunk tickets",
        "A ticket keeps a chunk loaded for a station that is out of view and unsafe to freeze.",
        "by chunk",
        chunks.TICKETS,
        chunks.read_tickets,
    ),
)


def find_overlay(name: str) -> Overlay:
    for overlay in OVERLAYS:
        if overlay.name == name.casefold():
            return overlay
    raise unknown("overlay", name, (each.name for each in OVERLAYS))
