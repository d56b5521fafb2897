"""Reading a report as a browser would."""

from html.parser import HTMLParser

STATION = "_<i>&amp;\"'\\{{7*7}}"
PLAYER = "<script>alert(1)</script> $\\frac$ 猫"
TEAM = "_</svg><img/src=x>$x^$"
FILE = "<u>$\\bad$ & {{7*7}} '.scn"
COMMENT = "</title></style><marquee onstart=alert(1)>{% raw %} --> \x1b[2J #010200"


def quoted(word):
    return "'" + word.replace("$", "$$").replace("'", "'\"'\"'") + "'"


MARKUP = f"""# {COMMENT}
world server.mode=realistic
join {quoted(PLAYER)} {quoted(f"team={TEAM}")}
as {quoted(PLAYER)} tp 504 64 504
as {quoted(PLAYER)} claim 32 32
as {quoted(PLAYER)} paste t0_pile 514 64 514 {quoted(f"name={STATION}")}
as {quoted(PLAYER)} commission {quoted(STATION)} power
watch {quoted(f"{STATION}.model.power")}
watch {quoted(f"{STATION}.team")}
watch {quoted(f"player.{PLAYER}.dose")}
print {quoted(f"{STATION}.owner")}
wait 2s
as {quoted(PLAYER)} scram {quoted(STATION)}
wait 2s
expect {quoted(f"{STATION}.model.power")} < 0  # {COMMENT}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text, self.drawn_text, self.rows = [], "", [], []
        self._open = None
        self.feed(path.read_text(encoding="utf-8"))
        self.rows = [[" ".join(cell.split()) for cell in row] for row in self.rows if row]
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        if tag == "td":
            self.rows[-1].append("")
        if tag in ("td", "text", "style"):
            self._open = tag
        self.text += " " * (tag in ("td", "dd"))

    def handle_endtag(self, tag):
        if tag in ("table", "text", "style"):
            self._open = None

    def handle_data(self, data):
        self.text += data * (self._open != "style")
        if self._open == "td" and self.rows[-1]:
            self.rows[-1][-1] += data
        if self._open == "text":
            self.drawn_text.append(data)

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]

    @property
    def figures(self):
        return [each["aria-label"].removesuffix(" against time") for each in self.all("svg")]
