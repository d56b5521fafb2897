import pytest

from blocks.catalogue import load_catalogue
from render.play.hotbar import stock
from render.play.inventory import search


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("containment wall", "containment_wall"),
        ("WALL  Containment", "containment_wall"),
        ("pump", "pump"),
        ("water", "water"),
        ("valve", "valve"),
        ("fuel_channel", "fuel_channel"),
        ("fuel t2", "fuel_channel[lattice=t2_hex]"),
        ("steam electricity", "turbine"),
        ("fuel heavy water", "fuel_channel[lattice=t3_cluster_d2o]"),
    ],
)
def test_a_search_puts_the_block_that_is_meant_first(query, first):
    assert search(load_catalogue(), query)[0].text == first


def test_no_words_find_every_block_and_nonsense_finds_none():
    catalogue = load_catalogue()
    assert set(search(catalogue, " ")) == set(stock(catalogue))
    assert search(catalogue, "pump ##%s[") == []
