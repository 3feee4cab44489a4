"""Every filled row, column and sheet is used, shown as unused, or asked about; and each answer is obeyed."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from matclash_env import InputError, InputWarning
from matclash_env.core.config import read_account
from matclash_env.errors import warnings_as_notes
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents
from matclash_env.registry import game_type, load_game
from sheet_files import book, rewritten, text

BASE = [["name", "count", "points"], ["Slam", 20, 3], ["Tilt", 10, 2]]
DECK = {"Slam": 20, "Tilt": 10}
MORE = DECK | {"Suplex": 4}
SCRAP = "name,count,type,attack,defense,value,ability,notes\nRat,10,character,1,3,2,,\n"


def csv(typed):
    return FileContents("cards.csv", typed.encode())


def account_of(file, game="folkstyle"):
    return read_account(game_type(game), file)


def loaded(file, game="folkstyle"):
    with warnings_as_notes():
        return load_game(game, file)


def answered(file, flags):
    words = shlex.split(flags)
    pairs = list(zip(words[::2], words[1::2], strict=True))
    given = ([value for flag, value in pairs if flag == kind] for kind in ("--column", "--sheet", "--row"))
    return file._replace(answers=Answers.from_flags(*given))


def hide(sheet):
    sheet.sheet_state = "hidden"


def strike(cell):
    return lambda sheet: setattr(sheet[cell], "font", Font(strike=True))


@pytest.mark.parametrize(
    "row",
    [
        ["Total Domination", 4, 6],
        ["Total Domination", 30, 6],
        ["Average Joe", 4, 1],
        ["Sum of All Fears", 10, 1],
        ["619", 6, 5],
        ["619", 30, 5],
        ["All In", 30, 5],
    ],
)
def test_a_card_is_not_lost_for_its_name(row):
    assert loaded(text([*BASE, row])).deck() == DECK | {row[0]: row[1]}


def test_names_and_counts_are_the_standard_cards():
    counts = {"takedown": 10, "escape": 6, "defense": 9, "pin": 1}
    game = loaded(text([["name", "qty"], *([name.title(), count] for name, count in counts.items())]))
    assert game.deck() == counts
    takedown = game.config.cards[0]
    assert (takedown.points, takedown.after, takedown.answered_by) == (3, "top", ["defense"])


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle", "scraplords"])
def test_the_standard_names_and_counts_are_the_standard_game(game):
    standard = load_game(game)
    counts = dict.fromkeys((card.name for card in standard.config.cards), 0)
    for card in standard.config.cards:
        counts[card.name] += card.count
    assert loaded(text([["Card", "Copies"], *counts.items()]), game).deck() == standard.deck()


def test_a_number_beside_a_standard_name_changes_that_card():
    takedown = loaded(text([BASE[0], ["Takedown", 12, 4], ["Defense", 9]])).config.cards[0]
    assert (takedown.points, takedown.position, takedown.answered_by) == (4, "neutral", ["defense"])


def test_a_row_for_each_copy():
    file = text([["Name", "Like", "Effect", "Answered by"], *[["Shot", "takedown", "None", "none"]] * 18])
    [card] = loaded(file).config.cards
    assert (card.count, card.ability, account_of(file).cards[0].rows) == (18, "", list(range(2, 20)))


def test_rows_that_repeat_a_card_with_counts_add_up_and_are_noted():
    file = text([*BASE, BASE[1]])
    assert loaded(file).deck()["Slam"] == 40
    assert account_of(file).notes == ["rows that repeat a card, and add their copies to it: row 4 ('Slam')"]


def rich(sheet):
    sheet["C4"] = CellRichText(TextBlock(InlineFont(strike=True), "1"), "5")


# Each with the place that is asked about, and what the deck is after each of the answers that are offered.
QUESTIONS = {
    "a footer": (text([*BASE, [], ["Deck size", 30]]), "row 5", [DECK | {"Deck size": 30}, DECK]),
    "a footer of sums": (text([*BASE, [], ["All", 30, 5]]), "row 5", [DECK | {"All": 30}, DECK]),
    "a stale total": (text([*BASE, ["Total", 28, 4]]), "row 4", [DECK | {"Total": 28}, DECK]),
    "a slip in a list": (
        text([["name", "qty"], ["takedown", 20], ["escpe", 6]]),
        "row 3",
        [{"takedown": 20, "escpe": 6}, {"takedown": 20}],
    ),
    "a second sheet": (
        book(One=BASE, Two=[["Move", "count", "points"], ["Suplex", 4, 5]]),
        "sheet 'Two', row 1",
        [MORE, DECK],
    ),
    "a first section": (
        text([["Move", "count", "points"], ["Suplex", 4, 5], [], *BASE]),
        "row 1",
        [MORE, DECK],
    ),
    "a last section": (text([*BASE, ["Move", "count", "points"], ["Suplex", 4, 5]]), "row 4", [MORE, DECK]),
    "a card above the header": (text([["Suplex", 4, 5], *BASE]), "row 1", [MORE, DECK]),
    "struck out": (book([*BASE, ["Suplex", 4, 5]], strike("A4")), "sheet 'Deck', row 4", [MORE, DECK]),
    "a struck cell": (book([*BASE, ["Suplex", 4, 5]], strike("C4")), "sheet 'Deck', row 4", [MORE, DECK]),
    "struck in part": (book([*BASE, ["Suplex", 4, 5]], rich), "sheet 'Deck', row 4", [MORE, DECK]),
    "a heading or a card": (text([*BASE, ["Defense"]]), "row 4", [DECK | {"defense": 1}, DECK]),
    "a cut section": (text([*BASE, ["Cut cards"], ["Suplex", 4, 5]]), "row 4", [MORE, DECK]),
    "another sheet": (
        book(Cards=BASE, Promo=[BASE[0], ["Suplex", 20, 5]]),
        "",
        [DECK, {"Suplex": 20}, DECK | {"Suplex": 20}],
    ),
    "a sheet of ideas": (
        book(Base=BASE, Ideas=[BASE[0], ["Suplex", 20, 5]]),
        "",
        [DECK, {"Suplex": 20}, DECK | {"Suplex": 20}],
    ),
    "two versions": (book(v1=BASE, v2=BASE[:2]), "", [DECK, {"Slam": 20}]),
    "two counts": (
        text([[*BASE[0], "Qty"], ["Slam", 20, 3, 30]]),
        "row 1, column D",
        [{"Slam": 20}, {"Slam": 30}],
    ),
}


@pytest.mark.parametrize("case", QUESTIONS)
def test_a_question_is_asked_and_each_of_its_answers_is_obeyed(case):
    file, where, decks = QUESTIONS[case]
    account = account_of(file)
    [question] = account.questions
    assert (str(question.place or ""), account.mistakes) == (where, [])
    with pytest.raises(InputError) as refusal:
        loaded(file)
    offered = [
        line.partition(": --")[2] for line in str(refusal.value).splitlines() if line.startswith("    ")
    ]
    assert [loaded(answered(file, f"--{flags}")).deck() for flags in offered] == decks


@pytest.mark.parametrize(
    ("header", "cells", "key"),
    [
        ("Num", [20, 10], "count"),
        ("Duplication", [20, 10], "count"),
        ("#", [20, 10], "count"),
        ("Wie oft", ["x20", "x10"], "count"),
        ("", [20, 10], "count"),
        ("rules_text", ["Gain a point", None], "ability"),
        ("Printed", [None, "on play: draw 1"], "ability"),
        ("Acts as", ["takedown", "escape"], "like"),
        ("From", ["neutral", "top"], "position"),
        ("Status", ["final", "cut"], "include"),
        ("Positon", ["top", "top"], "position"),
    ],
)
def test_a_column_that_could_be_a_key_is_asked_about(header, cells, key):
    file = text([["name", "points", header], ["Slam", 3, cells[0]], ["Tilt", 2, cells[1]]])
    [question] = account_of(file).questions
    assert question.place[1:] == (1, 3)
    assert question.choices[0].answers.columns == {header or "C": key}


@pytest.mark.parametrize("cells", [("yes", "no"), ("x", None), (None, "cut"), (True, False)])
def test_a_column_may_say_which_rows_are_in_the_game(cells):
    file = book([[*BASE[0], "Include"], [*BASE[1], cells[0]], [*BASE[2], cells[1]]])
    assert (loaded(file).deck(), [unused.text for unused in account_of(file).unused]) == (
        {"Slam": 20},
        ["Tilt"],
    )


def test_a_table_on_its_side_is_told_so():
    with pytest.raises(
        InputError, match=r"^cards.csv: row 1, column A: its keys run down this column[^\n]*$"
    ):
        loaded(text(zip(*BASE, strict=True)))


def test_a_summary_of_formulas_is_no_table_of_cards():
    file = book(Deck=BASE, Stats=[["Position", "Count"], ["top", "=COUNTIF(Deck!D:D,A2)"]])
    assert loaded(file).deck() == DECK


def test_a_designers_own_columns_are_only_shown():
    own = {
        "ID": 7,
        "Art": "a.png",
        "Flavor text": "On top, at last",
        "Cost": 2,
        "Rarity": "rare",
        "name_de": "X",
    }
    account = account_of(text([[*BASE[0], *own], *([*row, *own.values()] for row in BASE[1:])]))
    assert (account.questions, [unused.text for unused in account.unused]) == ([], list(own))


def test_a_sheet_with_none_of_our_headers_is_asked_about_all_at_once():
    file = csv("My set\nid;name_en;Duplication;rules_text;Power\n1;Slam;20;on play: draw 1;3\n2;Tilt;10;;2")
    answers = Answers()
    for question in account_of(file).questions:
        answers |= question.choices[0].answers
    assert answers.columns == {
        "name_en": "name",
        "Duplication": "count",
        "rules_text": "ability",
        "Power": "points",
    }
    slam = loaded(file._replace(answers=answers)).config.cards[0]
    assert (slam.name, slam.count, slam.ability, slam.points) == ("Slam", 20, "on play: draw 1", 3)


def test_a_table_in_another_language_is_asked_about_for_its_shape():
    file = book(One=BASE, Two=[["Liike", "Kpl", "Pisteet"], ["Suplex", 4, 5]])
    assert {question.place.grid.name for question in account_of(file).questions} == {"Two"}
    assert (
        loaded(answered(file, "--column Liike=name --column Two!B=count --column Pisteet=points")).deck()
        == MORE
    )


def test_two_columns_of_abilities_add_up():
    file = text(
        [[*BASE[0], "Ability 1", "Ability 2"], ["Slam", 20, 3, "on play: draw 1", "on scoring: draw 2"]]
    )
    assert len(account_of(file).questions) == 2
    [card] = loaded(answered(file, "--column D=ability --column E=ability")).config.cards
    assert card.ability == "on play: draw 1; on scoring: draw 2"


def test_a_name_merged_over_two_rows_is_one_card():
    rows = [
        [*BASE[0], "ability"],
        ["Slam", 20, 3, "on play: draw 1"],
        [None, None, None, "on scoring: draw 2"],
    ]
    [card] = loaded(book(rows, lambda sheet: sheet.merge_cells("A2:A3"))).config.cards
    assert (card.count, card.ability) == (20, "on play: draw 1; on scoring: draw 2")


@pytest.mark.parametrize(
    "file",
    [
        book(Cards=BASE, Options=[["Rule", "Value"], ["hand_size", 5]]),
        book(Cards=BASE, Setup=[["Our rules"], ["What", "How much"], ["Hand size", 5]]),
        book(Cards=BASE, Setup=[["Hand size", 5], ["Draws", 2]]),
        book(Cards=BASE, Options=[["Option", "Default", "Value"], ["hand_size", 9, 5]]),
        text([*BASE, [], ["Rule", "Value"], ["hand_size", 5]]),
        text([[*BASE[0], None, "option", "value"], [*BASE[1], None, "hand_size", 5], BASE[2]]),
    ],
    ids=["rule", "any header", "no header", "a default too", "below", "beside"],
)
def test_options_are_read_whatever_their_header(file):
    game = loaded(file)
    assert (game.deck(), game.config.rules.hand_size) == (DECK, 5)


@pytest.mark.parametrize(
    "file",
    [
        book(edit=hide, Cards=BASE, Draft=[["option", "value"], ["hand_size", 5]]),
        book(edit=strike("A2"), Cards=BASE, Options=[["option", "value"], ["hand_size", 5]]),
        text([["Hand size: 5"], *BASE]),
        text([["Hand size", 5], *BASE]),
        text([*BASE, ["hand_size", 5]]),
    ],
    ids=["hidden", "struck out", "in the title", "above", "below"],
)
def test_an_option_that_may_not_count_is_asked_about(file):
    [question] = account_of(file).questions
    choices = question.choices[0], question.choices[-1]
    games = [loaded(file._replace(answers=choice.answers)) for choice in choices]
    assert [(game.deck(), game.config.rules.hand_size) for game in games] == [(DECK, 5), (DECK, 9)]


def test_a_sideboard_on_its_own_sheet_stays_out():
    assert loaded(book(Main=BASE, Sideboard=[BASE[0], ["Suplex", 4, 5]])).deck() == DECK


def test_named_sheets_replace_the_others_of_their_kind():
    options = [["option", "value"], ["hand_size", 5]]
    file = book(Base=BASE, Promo=[BASE[0], ["Suplex", 4, 5]], Old=BASE, Options=options)
    game = loaded(answered(file, "--sheet base --sheet Promo"))
    assert (game.deck(), game.config.rules.hand_size) == (MORE, 5)
    assert loaded(answered(file, "--sheet Base --sheet Options=ignore")).config.rules.hand_size == 9


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--column Pionts=ignore", "has no column 'Pionts'; the nearest is 'points'"),
        ("--column points=pionts", "the answer for column 'points': unknown key 'pionts'; the nearest is"),
        ("--column points=name --column count=name", "your answers give 'name' to column B"),
        ("--sheet Dekc", "has no sheet 'Dekc'; the nearest is 'Deck'"),
        ("--sheet Notes", "sheet 'Notes': has no header"),
        ("--row 9=ignore", "has no row '9'"),
        ("--row 1=ignore", "several sheets have a row 1; name the sheet too, as in 'Deck!1'"),
        ("--row 2=keep", "unknown answer 'keep'; choose from card, option, header, ignore"),
        ("--column points", "--column: expected HEADER=KEY"),
    ],
)
def test_an_answer_is_obeyed_or_refused(flags, message):
    with pytest.raises(InputError, match=message):
        loaded(answered(book(Deck=BASE, Notes=[["hello"]]), flags))


def test_answers_in_words_outlast_a_new_version():
    answers = Answers(
        {"Pts": "points", "points": "ignore", "C": "count"}, {"Old": "use"}, {"3": "card", "tilt": "ignore"}
    )
    assert answers.kept_for(text(BASE, ";").data) == Answers({"points": "ignore"}, {}, {"tilt": "ignore"})


@pytest.mark.parametrize(
    "row",
    [
        "Ed,10,character,3,7,2,always: attack +1, defense +1",
        "Ed,10,character,3,7,2,always: attack +1,defense +1",
        "Ed,10,character,3,7,2,always: attack +1, defnse +1",
        "Ed,10,character,3,7,2,always: attack +1, defense +1,",
    ],
)
def test_an_ability_that_is_cut_at_its_comma_is_named(row):
    with pytest.raises(
        InputError, match=r"row 3, column H \(ability\): 'def.* put the whole in double quotes"
    ):
        loaded(csv(SCRAP + row), "scraplords")


def test_a_note_beside_an_ability_is_no_part_of_it():
    game = loaded(csv(SCRAP + "Ed,10,character,3,7,2,always: attack +1,too strong?"), "scraplords")
    assert game.config.cards[1].ability == "always: attack +1"


def decks_of(header, *rows):
    typed = f"name,{header}\n" + "\n".join(rows)
    return loaded(csv(typed), "scraplords").full_config()["decks"]


@pytest.mark.parametrize(
    "header", ["deck 1,deck 2", "Player 1,Player 2", "player_0,player_1", "Deck A,Deck B"]
)
def test_a_column_for_each_players_deck(header):
    assert decks_of(header, "bolts,5,", "rust,1,6") == [{"bolts": 5, "rust": 1}, {"rust": 6}]


def test_both_players_may_hold_the_whole_list():
    assert decks_of("both decks,deck 2", "bolts,5,", "rust,1,2") == [{"bolts": 5, "rust": n} for n in (1, 2)]


def test_counts_beside_decks_agree_with_them_or_are_refused():
    assert decks_of("count,P1,P2", "bolts,11,5,6") == [{"bolts": 5}, {"bolts": 6}]
    for typed in (
        "name,count,P1,P2\nbolts,2,5,6",
        'name,count\nbolts,2\noption,value\ndecks,"[{bolts: 5}, {bolts: 6}]"',
    ):
        with pytest.raises(
            InputError, match=r"(?s)column B \('count'\): the two decks give other.*count=ignore"
        ):
            loaded(csv(typed), "scraplords")


def test_a_count_beside_decks_in_a_config_is_noted():
    with pytest.warns(InputWarning, match="counts that deal nothing.*'bolts'"):
        load_game("scraplords", {"cards": {"bolts": {"count": 2}}, "decks": [{"bolts": 5}] * 2})


def test_a_name_that_went_stale_is_pointed_out():
    rows = [
        ["name", "count", "timing", "points", "after", "rank", "answered_by"],
        ["Shot", 18, "turn", 3, "top", None, "scramble"],
        ["Whizzer", 1, "answer", 5, "top", 100],
    ]
    [unused] = account_of(text(rows)).unused
    assert unused.where == "row 2, column G ('scramble')"
    assert "if it is now called 'Whizzer'" in unused.why


@pytest.mark.parametrize(
    ("game", "file", "other"),
    [
        ("folkstyle", csv(SCRAP), "ScrapLords"),
        ("scuffle", csv(SCRAP), "ScrapLords"),
        ("folkstyle", csv("name,count\nbolts,20\nrust,4"), "ScrapLords"),
        ("scraplords", text(BASE), "Mat Clash folkstyle"),
    ],
)
def test_a_deck_for_another_game_is_recognised(game, file, other):
    with pytest.raises(InputError, match=f"^cards.csv: this looks like a {other} deck[^\n]*$"):
        loaded(file, game)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Бросок"]),
        ("cp1250", ["Příhoz", "Dźwignia"]),
        ("cp1252", ["Señor Rat", "Würger"]),
        ("shift_jis", ["背負い投げ"]),
        ("gbk", ["过肩摔", "防守"]),
        ("utf-16-be", ["Ægir"]),
    ],
)
def test_a_few_names_among_much_english_keep_their_letters(encoding, names):
    english = [[f"Double Leg {number}", 2, 3] for number in range(20)]
    file = text([BASE[0], *([name, 2, 1] for name in names), *english], ";", encoding)
    assert list(loaded(file).deck())[: len(names)] == names


def test_a_line_break_that_excel_escaped():
    assert loaded(book([BASE[0], ["Double_x000D_\nLeg", 20, 3]])).deck() == {"Double Leg": 20}


def test_a_strict_workbook():
    file, old, new = book(BASE), b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    for part in ("xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"):
        file = rewritten(file, old + b"spreadsheetml/2006/", new + b"spreadsheetml/", part)
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels", "_rels/.rels"):
        file = rewritten(file, old + b"officeDocument/2006/", new + b"officeDocument/", part)
    assert loaded(file).deck() == DECK


def test_all_mistakes_are_told_at_once_and_none_twice():
    rows = [
        "A,ten,character,1,3,2,always: atack +1",
        "B,2,character,1,3,2,always: defnse +1",
        "C,2,wizard,1,3,2,",
        ",2,character,1,3,2,",
        "E,2,character,1,,2,",
        'F,2,character,1,3,2,"always, if beside a friend"',
        "option,value",
        "turn_limit,0",
        "duel_bonsu,1",
    ]
    account = account_of(csv(SCRAP + "\n".join(rows)), "scraplords")
    places = sorted((mistake.place.row, mistake.place.column or 0) for mistake in account.mistakes)
    assert places == [(3, 2), (3, 7), (4, 7), (5, 3), (6, 1), (7, 0), (8, 7), (10, 2), (11, 2)]


def test_all_mistakes_of_a_yaml_file_are_told_at_once():
    typed = """
cards:
  a: {like: takedwon}
  b: {like: takedown, points: many}
  c: {like: b}
  d: {like: escape, abilty: x}
  e: {like: escape, ability: "on play: drow 1"}
deck: {pin: +1}
rules: {hand_sise: 3, draws: -1}
"""
    with pytest.raises(InputError) as refusal:
        loaded(FileContents("a.yaml", typed.encode()))
    places = sorted(line.split(": ")[1].partition(" ")[0] for line in str(refusal.value).splitlines())
    cards = ["cards.a.like", "cards.b.points", "cards.d", "cards.e.ability"]
    assert places == [*cards, "deck.pin", "rules", "rules.draws"]


_CELLS = st.sampled_from(
    [None] * 6 + [0, 4, 20, 30, "-", "x"]
    + "name count points like Move Num option value hand_size Total Slam Tilt takedown Sideboard Old".split()
)  # fmt: skip
_ROWS = st.lists(st.sampled_from(BASE) | st.lists(_CELLS, max_size=5), max_size=8)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(_ROWS, _ROWS)
def test_no_cell_of_any_sheet_goes_unaccounted(above, below):
    account = account_of(text([*above, *BASE, *below]))
    assert account.plain()["sheets"]
    if account.questions or account.mistakes:
        return
    [grid], used = account.grids, account.read_cells()
    shown = {unused.place[1:] for unused in account.unused}
    for row, cells in grid.rows.items():
        for column in cells:
            assert (None, row, column) in used or shown & {(row, None), (None, column), (row, column)}
