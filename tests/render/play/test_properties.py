import pytest

from blocks.catalogue import load_catalogue
from blocks.values import Number
from render.play.quantities import plain_number, written
from render.play.seat import Mode
from render.play.tooltip import describe

AT = 2, 64, 0


@pytest.fixture
def sheet_of(game, controls, enter):
    """Open the sheet of the block at a marker, or of one that is placed for it."""

    def sheet_of(block):
        if (position := game.box.view.markers().get(block)) is None:
            enter(f"setblock 2 64 0 {block}")
        game.inspector.open_properties(position or AT)
        return game.inspector.properties

    return sheet_of


@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        ("15.5 MPa", "Pa", "15500000"),
        ("70bar", "Pa", "7000000"),
        ("20M", "W", "20000000"),
        ("180 °C", "K", "453.15"),
        ("57 %", "", "0.57"),
        ("4 %", "%", "4"),
        ("7 mm", "m", "0.007"),
        ("0.4 m3/s", "m³/s", "0.4"),
        ("1e7", "Pa", "1e7"),
        ("15", "Pa", "15"),
        ("20 mW", "W", "20 mW"),
        ("7 MPa", "W", "7 MPa"),
    ],
)
def test_a_field_takes_units_and_leaves_what_it_does_not_know(text, unit, number):
    assert plain_number(text, unit) == number


def test_every_default_and_limit_reads_back_as_it_is_written():
    catalogue = load_catalogue()
    for name, block_type in catalogue.types.items():
        for key, declared in block_type.properties.items():
            if isinstance(kind := catalogue.kind_of(name, key), Number):
                for value in {float(kind.low), float(kind.high), declared.default} - {None}:
                    assert kind.parse(plain_number(written(value, declared.unit), declared.unit), key) == value


def test_the_key_opens_the_block_under_the_crosshair_or_else_the_held_one(game, controls, face, enter):
    enter("setblock 2 64 0 fan")
    for place, position in ((AT, AT), ((0, 63, 0), None)):
        face(place)
        controls.press_key("I")
        assert (game.mode, game.inspector.properties.position) == (Mode.PROPERTIES, position)
        controls.press_key("I")
    before = game.box.state_hash()
    game.inspector.properties.change("grade", "technical")
    assert (game.hotbar.held.text, game.box.state_hash()) == ("graphite[grade=technical]", before)


def test_a_refusal_stays_by_its_field_and_keeps_what_was_typed(game, enter, sheet_of):
    sheet = sheet_of("pile/fan")
    for text, refusal in (("99", "0 to 50"), ("5,running=false", "must be a number"), ("1e999 kg/s", "a number")):
        sheet.typed["flow"] = text
        sheet.change("flow", text)
        assert (refusal in sheet.refusals["flow"], sheet.typed, sheet.standing.text) == (True, {"flow": text}, "fan")
    sheet.change("flow", "7")
    assert (sheet.refusals, sheet.typed, sheet.standing.text) == ({}, {}, "fan[flow=7]")
    enter("player eve")
    sheet.change("flow", "")
    assert ("NOT_A_MEMBER" in sheet.refusals["flow"], sheet.standing.text) == (True, "fan[flow=7]")


def test_a_loose_block_is_placed_anew_at_once_and_that_can_be_undone(game, enter, sheet_of):
    sheet = sheet_of("pump[flow=3]")
    sheet.change("facing", "up")
    assert sheet.standing.text == "pump[facing=up,flow=3]"
    enter("undo")
    assert sheet.standing.text == "pump[flow=3]"


def test_fuel_in_a_station_is_replaced_only_on_request(game):
    game.inspector.open_properties(position := (12, 66, 6))
    sheet, assembly = game.inspector.properties, game.box.view.fuel_at(position).id
    sheet.change("enrichment", "0.8")
    assert (sheet.block.text, game.box.view.fuel_at(position).id) == ("fuel_channel[enrichment=0.8]", assembly)
    sheet.rebuild()
    assert (sheet.standing.text, sheet.pending) == ("fuel_channel[enrichment=0.8]", {})


def test_closing_takes_what_was_being_typed_and_a_block_that_goes_closes_its_sheet(game, controls, enter, sheet_of):
    sheet_of("fan").typed["flow"] = "9"
    controls.press_key("ESCAPE")
    controls.update(0.01)
    assert game.box.view.block(AT).text == "fan[flow=9]"
    sheet_of("fan").typed["flow"] = "3"
    enter("setblock 2 64 0 pump")
    controls.update(0.01)
    assert (game.in_world, game.box.view.block(AT).text) == (True, "pump")


def test_a_setpoint_is_in_the_unit_of_its_sensor(game, enter, sheet_of):
    sheet = sheet_of("regulator")
    enter("setblock 2 65 0 temperature_sensor")
    sheet.change("setpoint", "80 C")
    assert sheet.standing.number("setpoint") == 353.15
    enter("setblock 0 64 2 pressure_sensor")
    enter("link 2 64 0 0 64 2")
    sheet.change("setpoint", "7 MPa")
    assert dict(describe(game.box.view, AT, in_detail=False).rows)["setpoint"] == "7.00 MPa"
