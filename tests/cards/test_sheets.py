"""A spreadsheet gives the same game however it is kept, or a message with the sheet, row and column."""

import datetime
import warnings

import pytest

from matclash_env import InputError, InputWarning
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game
from sheet_files import book, rewritten, text

HEADER = ["name", "type", "count", "attack", "defense", "value", "first_strike", "bonus"]
ROWS = [
    ["Señor Rat", "character", 10, 0, 3, 2, "yes", None],
    ["Rex, the Bold", "character", 6, 2, 5, 1, None, None],
    ["Ammo +1", "attack_upgrade", 4, None, None, None, None, 1],
]
CARDS = [{key: value for key, value in zip(HEADER, row, strict=True) if value is not None} for row in ROWS]
CLEAN = [HEADER, *ROWS]


def with_cell(row, column, value):
    rows = [list(each) for each in CLEAN]
    rows[row - 1]["ABCDEFGH".index(column)] = value
    return rows


def mapped(change):
    return [HEADER, *([row[0], *map(change, row[1:])] for row in ROWS)]


def read(file):
    """The full config, and the warnings."""
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as told:
        config = load_game("scraplords", file).full_config()
    return config, [str(each.message).removeprefix(f"{file.name}: ") for each in told]


@pytest.fixture(scope="module")
def typed():
    return load_game("scraplords", {"cards": CARDS}).full_config()


KEPT = {
    "clean": CLEAN,
    "a title": [["My deck, v3"], ["Title", "Scrap"], [], *CLEAN],
    "empty rows and a margin": [[], *(each for row in CLEAN for each in ([None, *row], [None] * 9))],
    "usual names": [
        ["Card Name", "TYPE ", "Qty.", "ATK", "Def (base)", "Value", "First Strike?", "bonus"],
        *ROWS,
    ],
    "another order": [row[::-1] for row in CLEAN],
    "2.0": mapped(lambda value: f"{value}.0" if isinstance(value, int) else value),
    "2,0": mapped(lambda value: f"{value},00" if isinstance(value, int) else value),
    "dashes": mapped(lambda value: " \u2013 " if value is None else value),
    "zeros": mapped(lambda value: 0 if value is None else value),
    "a tick": with_cell(2, "G", "x"),
    "a pasted name": with_cell(2, "A", "Sen\u0303or\u00a0\nRat"),
    "10x": with_cell(2, "C", "10x"),
    "a total": [*CLEAN, ["TOTAL:", None, 20, 2, 8]],
    "a total labelled elsewhere": [*CLEAN, [None, "Total cards", 20]],
    "a bare total": [*CLEAN, [], [None, None, 20]],
    "a subtotal": [*CLEAN[:3], ["Subtotal of all characters", None, 16], CLEAN[3]],
    "unticked rows": [*CLEAN, *[[None] * 6 + [False]] * 3],
    "a header for each type": [
        *CLEAN[:3],
        [],
        ["Card", "Bonus", "Type", "Copies"],
        ["Ammo +1", 1, "ammo", 4],
    ],
}


@pytest.mark.parametrize("save", [text, book])
@pytest.mark.parametrize("form", KEPT)
def test_a_sheet_as_people_keep_it(form, save, typed):
    config, notes = read(save(KEPT[form]))
    assert config == typed
    leaves_rows = any(word in form for word in ("title", "total", "unticked"))
    assert [note.partition(":")[0] for note in notes] == (["rows that are not used"] if leaves_rows else [])


def test_a_label_or_a_commentary_may_be_wrapped_in_its_cell():
    rows = [
        ["name", "count", "like", "label", "commentary"],
        ["slam", 20, "takedown", "Big\u00a0Slam", "goes\nbig"],
    ]
    [card] = load_game("folkstyle", book(rows)).full_config()["cards"]
    assert (card["label"], card["commentary"]) == ("Big Slam", "goes big")


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig"), ("|", "utf-8")]
)
def test_a_text_file_as_programs_save_it(delimiter, encoding, typed):
    assert read(text([[f"sep={delimiter}"], *KEPT["2,0"]], delimiter, encoding)) == (typed, [])


def test_a_path_in_any_case(tmp_path, typed):
    (tmp_path / "CARDS.CSV").write_bytes(text(CLEAN).data)
    assert load_game("scraplords", tmp_path / "CARDS.CSV").full_config() == typed


def test_yaml_under_the_name_of_a_sheet_is_still_yaml():
    config, _ = read(FileContents("mine.csv", b"rules: {turn_limit: 9, duel_bonus: 2}"))
    assert config["rules"]["turn_limit"] == 9


@pytest.mark.parametrize(
    ("file", "note"),
    [
        (
            text([["Card #", *HEADER, "Art", "Rnge", ""], *([7, *row, "rat.png", "", "!"] for row in ROWS)]),
            "columns that are not used: 'Card #'; 'Art'; 'Rnge'; column L (no header)",
        ),
        (
            text([HEADER, ["Characters"], *ROWS, ["Printed in May"]]),
            "rows that are not used: row 2 ('Characters'); row 6 ('Printed in May')",
        ),
        (
            book(Notes=[["Name", "Role"], ["a", "b"]], Old=CLEAN[:2], Cards=CLEAN),
            "sheets that are not used: 'Notes' (no table of cards or options); "
            "'Old' (taken for another version of 'Cards')",
        ),
        (
            book(edit=lambda sheet: setattr(sheet, "sheet_state", "hidden"), New=CLEAN, Old=CLEAN),
            "sheets that are not used: 'Old' (hidden)",
        ),
        (
            book(People=CLEAN[:3], Items=[HEADER, ROWS[2]]),
            "the cards of these sheets are used together: 'People'; 'Items'",
        ),
    ],
    ids=["columns", "rows", "sheets", "hidden", "together"],
)
def test_what_is_left_out_is_named_once(file, note, typed):
    assert read(file) == (typed, [note])


def test_a_standard_card_that_loses_a_key_is_noted():
    _, notes = read(text(with_cell(3, "A", "Nail Gunner")))
    assert notes == [
        "a sheet replaces the standard cards whole, so they lose what it has no column for: range"
    ]


def test_a_formula_gives_its_stored_value(typed):
    rows = [*with_cell(2, "C", "=5*2"), ["Total", None, "=SUM(C2:C4)"]]
    rows[2][6] = "=B1"
    file = rewritten(book(rows), b"<f>5*2</f><v />", b"<f>5*2</f><v>10.000000000000002</v>")
    assert read(rewritten(file, b'<c r="G3">', b'<c r="G3" t="str">'))[0] == typed


def test_cells_merged_down_a_column_share_their_value(typed):
    assert read(book(CLEAN, edit=lambda sheet: sheet.merge_cells("B2:B3"))) == (typed, [])


def test_a_blank_takes_from_the_origin_and_a_dash_does_not():
    copies = [["a", None, 1, *[None] * 5, "Señor Rat"], ["b", None, 1, 4, None, None, "-", None, "a"]]
    rat, _, _, a, b = load_game("scraplords", text([[*HEADER, "like"], *ROWS, *copies])).config.cards
    assert (a.attack, a.defense, a.first_strike) == (rat.attack, 3, True)
    assert (b.attack, b.defense, b.first_strike) == (4, 3, False)


def test_a_card_may_be_called_total():
    assert read(text(with_cell(2, "A", "Total")))[0]["cards"][0]["name"] == "Total"


@pytest.mark.parametrize(
    "file",
    [
        text([[*HEADER, "Turn limit: 9"], *ROWS]),
        text([*CLEAN, [], ["Setting", "Value"], ["turn_limit", "9,0"]], ";"),
        book(
            Cards=CLEAN, Rules=[["Option", "Value", "Note"], ["rules.turn_limit", 9, "short"], ["duel_bonus"]]
        ),
    ],
    ids=["header", "below", "sheet"],
)
def test_options(file, typed):
    assert read(file)[0] == typed | {"rules": typed["rules"] | {"turn_limit": 9}}


def options(*rows):
    return book(Cards=CLEAN, Options=[["option", "value"], *rows])


CELL = "sheet 'Deck', row 3, column C"
MISTAKES = {
    "a word": (book(with_cell(3, "C", "six")), f"{CELL} (count of 'Rex, the Bold'): expected a number"),
    "a fraction": (
        text(with_cell(3, "C", "2,5")),
        "row 3, column C (count of 'Rex, the Bold'): expected a whole",
    ),
    "thousands": (
        text(with_cell(3, "C", "1,000"), ";"),
        "row 3, column C (count of 'Rex, the Bold'): '1.000' could",
    ),
    "a date": (book(with_cell(3, "C", datetime.date(2026, 1, 2))), f"{CELL} (count): holds a date"),
    "an error": (book(with_cell(3, "C", "#REF!")), f"{CELL} (count): holds the error '#REF!'"),
    "a formula": (book(with_cell(3, "C", "=3*2")), f"{CELL} (count): holds a formula with no stored value"),
    "no name": (text(with_cell(3, "A", None)), "row 3, column A: this card has no name"),
    "no total": (text([*CLEAN, [None, None, 7]]), "row 5, column A: this card has no name"),
    "no type": (text(with_cell(3, "B", None)), "row 3, column B (type of 'Rex, the Bold'): is missing"),
    "a stray number": (text(with_cell(4, "D", 2)), "row 4"),
    "two counts": (
        text([[*HEADER, "Qty"], *([*row, 2] for row in ROWS)]),
        "row 1, column I ('Qty'): it and column C ('count') both mean",
    ),
    "two versions": (
        book(v1=CLEAN, v2=CLEAN),
        "the sheets 'v1', 'v2' hold cards, some of the same name; which",
    ),
    "a spill": (
        text([*CLEAN, [*ROWS[0][:7], 1, "b"]]),
        "row 5, column I: this cell is under no column's name",
    ),
    "a spill under an option": (
        text([[*HEADER, "format: 1"], [*ROWS[0], "b"]]),
        "row 2, column I: this cell",
    ),
    "an open quote": (FileContents("a.csv", b'name,count\n"a,1\nb,2\n'), "row 2: a double quote is unclosed"),
    "no header": (
        text(ROWS),
        "has no header: a row with a column 'name', and one or more of count, like, type",
    ),
    "no bytes": (FileContents("a.xlsx", b""), "is empty"),
    "no cards": (book([HEADER]), "sheet 'Deck', row 1: no cards follow this header"),
    "an unknown option": (
        options(["turn_limt", 3]),
        "sheet 'Options', row 2, column B: unknown option 'turn_limt'; the",
    ),
    "a bad option": (
        options(["turn_limit", 0]),
        "sheet 'Options', row 2, column B (rules.turn_limit): expected",
    ),
    "an option twice": (
        options(*[["turn_limit", 9]] * 2),
        "sheet 'Options', row 3, column B: 'rules.turn_limit' is also",
    ),
    "a newer format": (options(["format", 2]), "format 2 needs a newer matclash"),
    "an old workbook": (FileContents("a.xls", b"\xd0\xcf\x11\xe0\xa1"), "is an old .xls workbook"),
    "a cut workbook": (
        FileContents("a.xlsx", book(CLEAN).data[:900]),
        "is damaged, or is not an Excel workbook",
    ),
    "entities": (
        rewritten(book(CLEAN), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        "is damaged",
    ),
    "bytes": (
        FileContents("a.xlsx", b"PK\x03\x04" + bytes(20_000_000)),
        "is larger than the limit of 20,000,000",
    ),
    "unpacked": (
        rewritten(book(CLEAN), b"<sheetData>", b"<sheetData>" + b" " * 10**7),
        "unpacks to more than the limit",
    ),
    "rows": (text([HEADER, *[["a"]] * 5_000]), "holds more than the limit of 5,000 filled rows"),
    "a far row": (
        rewritten(book(CLEAN), b'<c r="A4"', b'<c r="A4000000000"'),
        "sheet 'Deck', row 4000000000, column A: with this cell, it holds more than the limit",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_placed(mistake):
    file, message = MISTAKES[mistake]
    with pytest.raises(InputError) as refusal:
        read(file)
    assert str(refusal.value).startswith(f"{file.name}: {message}")


@pytest.mark.parametrize("file", [text(CLEAN), book(CLEAN)], ids=["csv", "xlsx"])
def test_a_game_without_a_card_list_says_so(file):
    with pytest.raises(InputError, match=r"grapple has no card list.*--export mine\.yaml"):
        load_game("grapple", file)
