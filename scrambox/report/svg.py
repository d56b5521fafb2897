"""Figures as inline SVG, whose colours follow the page's theme and whose text is only ever text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup
from matplotlib.figure import Figure

_NAMES = ("ink", "faint", "rule", "card", "bad", "warn", "note", "series0", "series1", "series2", "series3")
COLOURS = {name: f"#0102{index:02x}" for index, name in enumerate(_NAMES)}
"""Stand-ins, each of which becomes the style sheet's variable of that name."""
_VARIABLES = {colour: f"var(--{name})" for name, colour in COLOURS.items()}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "scrambox",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": COLOURS["ink"],
    "axes.labelcolor": COLOURS["faint"],
    "axes.edgecolor": COLOURS["rule"],
    "axes.formatter.useoffset": False,
    "grid.color": COLOURS["rule"],
    "grid.linewidth": 0.6,
    **{f"{axis}tick.labelcolor": COLOURS["faint"] for axis in "xy"},
    **{f"{axis}tick.{size}.size": 0 for axis in "xy" for size in ("major", "minor")},
}


@contextmanager
def drawing() -> Iterator[None]:
    """Figures are made and written inside this. The user's own matplotlib settings have no say."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")  # A browser's job.
        yield


def inline(figure: Figure, label: str) -> Markup:
    stream = io.StringIO()
    figure.savefig(stream, format="svg", transparent=True, dpi=160)
    root = ElementTree.fromstring(stream.getvalue())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        if element.tag in ("g", "image"):
            element.attrib.pop("id", None)  # Every figure has the same ones.
        if style := element.get("style"):
            style = re.sub(r"font-family:[^;]*;?", "", style)
            element.set("style", re.sub(r"#\w{6}", lambda found: _VARIABLES.get(found[0], found[0]), style))
        if path := element.get("d"):
            element.set("d", " ".join(re.sub(r"(\.\d\d)\d+", r"\1", path).split()))
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag not in ("metadata", "style")]
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": label}
    return Markup(ElementTree.tostring(root, encoding="unicode"))
