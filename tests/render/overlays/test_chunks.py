from render.overlays.chunks import STATES, TICKETS
from tests.render.sites import PILE, PLANT, look, site


def leave_alone(game, seconds):
    """Walk the owner away until the station is just out of view, and look on as the admin."""
    game.actor.become("admin")
    game.box.do("as owner tp 400 64 508")
    game.box.run(seconds=seconds)
    game.actor.stand_at((508, 66, 508))


def kinds(game):
    return {chunk: TICKETS.spell(value) for chunk, value in look(game, "tickets").lens.reading.chunks.items()}


def test_every_chunk_in_sight_has_the_state_of_its_tag():
    with site(*PLANT, "chunk load 36 36") as game:
        leave_alone(game, 1)
        lens = look(game, "chunks").lens
        states = {chunk: STATES.spell(value) for chunk, value in lens.reading.chunks.items()}
        assert states == {(x, z): game.box[f"chunk@{x},{z}"] for x, z in game.sight()[1]}
        assert set(states.values()) == set(STATES.colours)
        assert [mark.text for mark in lens.reading.marks] == ["unit: HELD"]
        assert lens.detail((580, 63, 580))[:2] == ("Chunk 36 36: LOADED", [("By the admin", "pinned")])
        assert lens.detail(None).heading == "Chunk 31 31: LOADED (here)"


def test_tickets_are_those_of_the_tag_with_why_and_how_long_they_are_held():
    with site(*PLANT) as game:
        game.box.run(seconds=3)
        assert set(kinds(game).values()) == {"A station's, needing none"}
        assert game.lens.reading.remarks[0].startswith("No ticket is held")
        leave_alone(game, 5.5)
        assert list(kinds(game).values()) == ["Held by a ticket"] * game.box["unit.tickets"]
        assert {game.box[f"chunk@{x},{z}"] for x, z in kinds(game)} == {"TICKETED"}
        [remark] = game.lens.reading.remarks
        assert remark.endswith("holds 4 tickets, for 0:00:05 so far: it is not shut down.")
        game.actor.stand_at((0, 66, 0))
        assert (kinds(game), game.lens.reading.remarks) == ({}, ["No station is in sight.", remark])


def test_a_refused_ticket_shows():
    with site(*PLANT, "chunk unload 33 32 force") as game:
        leave_alone(game, 1)
        found = kinds(game)
        assert found[33, 32] == "Refused a ticket"
        assert list(found.values()).count("Held by a ticket") == game.box["unit.tickets"]
        assert game.lens.reading.marks[0].is_alarm


def test_a_frozen_station_holds_nothing():
    with site(PILE[0]) as game:
        leave_alone(game, 120)
        assert kinds(game) == {(32, 32): "A station's, needing none"}
        assert [mark.text for mark in look(game, "chunks").lens.reading.marks] == ["pile: FROZEN"]
