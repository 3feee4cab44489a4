"""Input that could mean two things is refused, with what to write. Input that is plain is read."""

import warnings

import pytest

from matclash_env import InputError
from matclash_env.files.layering import FileContents, read_changes
from matclash_env.files.names import Names
from matclash_env.files.schema import read_real
from matclash_env.replay import parse_replay


def read(text):
    return read_changes(FileContents("mine.yaml", text.encode()), "config", {})[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deck: {takedown: +2}", r"deck\.takedown: '\+2' could mean 2, or 2 more; write the number"),
        ('{"rules": {"draws": "+1"}}', r"rules\.draws: '\+1' could mean"),
        ("cards: {suplex: {like: takedown, points: +1}}", r"cards\.suplex\.points: '\+1'"),
        ("cards: [{name: suplex, Like: takedown, points: +1}]", r"cards\[0\]\.points: '\+1'"),
        ("cards:\n- name: Goon #2", """line 2: in 'Goon #2', '#' begins a comment; write "Goon #2" in"""),
        ("name: Goon # 2\r\n", 'write "Goon # 2"'),
        ("name: #1 Fan", 'write "#1 Fan"'),
        ("label: Caf\u00e9 #two", 'write "Caf\u00e9 #two"'),
        ("tags:\n- Gang #2", 'write "Gang #2"'),
        ("entropy: [0,03]", "line 1: '0,03' could be one number or two; write one without a comma"),
        ("entropy: [0,5]", "'0,5'"),
        ("entropy: [0,5, 0,1]", "'0,5'"),
        ("trunk: [1,024]", "'1,024'"),
        ("trunk: [512,1,500]", "'1,500'"),
        ('{"trunk": [1,024]}', "'1,024'"),
    ],
)
def test_a_doubt_is_refused_with_what_to_write(text, message):
    with pytest.raises(InputError, match=f"^mine.yaml: .*{message}"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "cards: [{name: bolts, bonus: +1}]",
        'name: "Goon #2"',
        'cards: {a: {like: b, label: "+2"}}',
        "position: top #for now\ncount: 12 #10 before",
        "name: Goon  # the second\nother: Goon#2 # too\ncount: 2 #two\nflag: true #yes",
        "trunk: [256,256]\nhead: [64,128]\nchart: [0,1,2]\nentropy: [0.03,0.01]\nspaced: [1, 024]",
    ],
)
def test_what_is_plain_is_read(text):
    with warnings.catch_warnings(action="error"):
        assert read(text)


def test_a_score_in_a_replay_is_no_fraction():
    with warnings.catch_warnings(action="error"):
        assert parse_replay(b"game: folkstyle\nmoves:\nexpect: {score: [0,3]}").expect == {
            "score": ["0", "3"]
        }


def test_a_comma_in_a_fraction():
    with pytest.raises(InputError, match="could be thousands or a fraction"):
        read_real("1,000", 0, 1000)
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
    with pytest.raises(InputError, match=r"its sign differs from that of 'Ammo \+1', so write that"):
        Names("card", ["Ammo +1"]).match("Ammo -1")
