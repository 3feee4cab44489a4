"""Input that opens but may not mean what was intended gets a warning. Input that is plain gets none."""

import warnings

import pytest

from matclash_env import InputError
from matclash_env.errors import InputWarning
from matclash_env.files.layering import FileContents, read_changes
from matclash_env.files.names import Names
from matclash_env.files.schema import read_real
from matclash_env.replay import parse_replay


def read(text):
    return read_changes(FileContents("mine.yaml", text.encode()), "config", {})[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deck: {takedown: +2}", r"deck\.takedown: '\+2' could mean 2, or 2 more\. It is read as 2"),
        ('{"rules": {"draws": "+1"}}', r"rules\.draws: '\+1' could mean"),
        ("cards: {suplex: {like: takedown, points: +1}}", r"cards\.suplex\.points: '\+1'"),
        ("cards: [{name: suplex, Like: takedown, points: +1}]", r"cards\[0\]\.points: '\+1'"),
        ("cards:\n- name: Goon #2", "line 2: 'Goon' is read without '#2': '#' begins a comment; .* quotes"),
        ("name: Goon # 2\r\n", "'Goon' is read without '# 2'"),
        ("name: #1 Fan", "'' is read without '#1 Fan'"),
        ("a:\n- Caf\u00e9 #two", "'Caf\u00e9' is read without '#two'"),
        ("entropy: [0,03]", "line 1: the comma in '0,03' is read as separating two numbers, 0 and 3"),
        ("entropy: [0,5]", "0 and 5"),
        ("entropy: [0,5, 0,1]", "0 and 5"),
        ("trunk: [1,024]", "1 and 24"),
        ("trunk: [512,1,500]", "1 and 500"),
        ('{"trunk": [1,024]}', "1 and 24"),
    ],
)
def test_a_doubt_is_told_with_how_it_was_read(text, message):
    with pytest.warns(InputWarning, match=f"^mine.yaml: .*{message}") as told:
        read(text)
    assert len(told) == 1


@pytest.mark.parametrize(
    "text",
    [
        "cards: [{name: bolts, bonus: +1}]",
        'name: "Goon #2"',
        "name: Goon  # the second\nother: Goon#2 # too\ncount: 2 #two\nflag: true #yes",
        "trunk: [256,256]\nhead: [64,128]\nchart: [0,1,2]\nentropy: [0.03,0.01]\nspaced: [1, 024]",
    ],
)
def test_what_is_plain_gets_no_warning(text):
    with warnings.catch_warnings(action="error"):
        assert read(text)


def test_a_score_in_a_replay_is_no_fraction():
    with warnings.catch_warnings(action="error"):
        assert parse_replay(b"game: folkstyle\nmoves:\nexpect: {score: [0,3]}").expect == {
            "score": ["0", "3"]
        }


def test_a_comma_in_a_fraction():
    with pytest.warns(InputWarning, match="read as marking thousands"):
        assert read_real("1,000", 0, 1000) == 1000
    with pytest.raises(InputError, match="write a fraction with a dot"):
        read_real("0,03", 0, 1)


@pytest.mark.parametrize(
    "names",
    [["Ammo +1", "Ammo -1", "Ammo 1"], ["Ammo+1", "Ammo-1"], ["Ammo", "Ammo+", "Ammo-"], ["1.5", "15"]],
)
def test_names_that_differ_by_a_sign_are_told_apart(names):
    assert [Names("card", names).match(name.upper()) for name in names] == names


def test_an_accent_may_be_left_out_where_no_other_card_differs_by_it():
    assert Names("card", ["El Niño"]).match("el nino") == "El Niño"
    assert Names("card", ["Año", "Ano"]).match("ano") == "Ano"


def test_a_sign_may_be_left_out_where_no_other_card_differs_by_it():
    assert Names("card", ["Ammo +1"]).match("ammo_1") == "Ammo +1"
    assert Names("card", ["Ammo +1", "Ammo -1"]).find("ammo_1") is None
    assert Names("card", ["Ammo +1", "Ammo -1"]).match("ammo \u22121") == "Ammo -1"
    with pytest.warns(InputWarning, match="signs differ"):
        assert Names("card", ["Ammo +1"]).match("Ammo -1") == "Ammo +1"
