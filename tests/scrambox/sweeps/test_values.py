import pytest

from components.errors import BadInput
from scrambox.sweeps.values import read_seeds, read_values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.1..0.4:0.1", "0.1|0.2|0.3|0.4"),
        ("1 .. 0 : 0.5", "1|0.5|0"),
        ("1..2:0.4", "1|1.4|1.8"),
        ("−1..1, 7,", "-1|0|1|7"),
        ("1e5..3e5:1e5", "100000|200000|300000"),
        ("10s..30s:10s", "10s|20s|30s"),
        ("\ufeff0.5\r\n\r\n0.6\r\n", "0.5|0.6"),
        ('"A,B", none,"1-2"', "A,B|none|1-2"),
        ("../a.blueprint,2-loop.blueprint", "../a.blueprint|2-loop.blueprint"),
        ("1e-3,-2", "1e-3|-2"),
    ],
)
def test_values(text, values):
    assert read_values(text) == values.split("|")


@pytest.mark.parametrize(
    "text",
    [
        *("", "1,,2", '"a', "1,1.0", "0,5,0,6", "0,5;1,6", "1,000", "0,5\n0,6", "1 2 3", "1\t2", "0.5-0.9", "1:5"),
        *("speed\n0.5\n1", '1\n"1,250.5"', "#DIV/0!\n2"),
        *("0.5..1", "1..2:0", "0..0.1:1", "1s..2m:1s", "1...5", "1..", "1 to 5", "0..1:1e-9", "0..1e999:1", "[1,2]"),
    ],
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(BadInput):
        read_values(text)


def test_seeds_are_a_count_or_a_list():
    assert [read_seeds(each) for each in ("3", "4..6", "4-6", "9,-2..-1")] == [[0, 1, 2], *[[4, 5, 6]] * 2, [9, -2, -1]]
    assert read_seeds(f"{2**63 - 2}..{2**63 - 1}") == [2**63 - 2, 2**63 - 1]
