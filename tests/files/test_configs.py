"""A config reads the same however it is saved or typed, and a wrong one says what is wrong."""

import codecs
import json
from collections import Counter
from decimal import Decimal
from types import MappingProxyType

import numpy as np
import pytest

import matclash_env
from matclash_env import InputError
from matclash_env.files.reading import MAX_BYTES, read_mapping
from matclash_env.files.schema import read_whole
from matclash_env.files.writing import to_yaml

YAML = "# Café rules\ndeck:\n  takedown: 12\nrules:\n  must_play: true\n"
JSON = json.dumps({"deck": {"takedown": 12}, "rules": {"must_play": True}}, indent=2)


def changes(config, game="folkstyle"):
    """The settings that differ from the game's defaults."""
    default, changed = matclash_env.make(game).config, matclash_env.make(game, config).config
    return {
        key: value for part in default for key, value in changed[part].items() if value != default[part][key]
    }


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def refusal(path, game="folkstyle"):
    """The message, less the file's name, which must open it."""
    with pytest.raises(InputError) as error:
        matclash_env.make(game, path)
    assert str(error.value).startswith(f"{path}: ")
    return str(error.value).removeprefix(f"{path}: ")


SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "notepad unicode": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 big endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "code fence": lambda text: f"```yaml\r\n{text}\n```\n".encode(),
    "dos end of file": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("text", [YAML, JSON], ids=["yaml", "json"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_is_saved(saved, text, form):
    assert changes(saved(SAVED_AS[form](text))) == {"takedown": 12, "must_play": True}


@pytest.mark.parametrize(
    "text",
    [
        "format: 1\nDeck: {takedown: 12}",
        "---\ndeck: {takedown: 12}\nrules:\n...\n",
        "deck: {<<: &base {takedown: 3}, takedown: 12}",
        '{"deck": {"takedown": 12,},}',
        '{\n\t"deck": {"takedown": 12}\n}',
        '// My "deck"\n{"deck": {"takedown": 12} // more\n}',
        "{\u201cdeck\u201d: {\u201ctakedown\u201d: 12}}",
    ],
)
def test_loose_syntax(saved, text):
    assert changes(saved(text)) == {"takedown": 12}


def test_quotes_and_slashes_inside_a_json_string_are_kept(saved):
    name = "\u201cBig\u201d Joe // Jr"
    assert read_mapping(saved(json.dumps({"name": name}, ensure_ascii=False))) == {"name": name}


@pytest.mark.parametrize("name", ["\u201cBig\u201d Joe", "El\u00a0Niño", "Niño", "null", "no"])
def test_written_text_reads_back(saved, name):
    assert read_mapping(saved(to_yaml({"name": name})))["name"] == name


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "{}", "deck:\nrules:\n"])
def test_a_blank_config_changes_nothing(saved, text):
    assert changes(saved(text)) == {}


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Feet to Back", "feet_to_back"),
        ("FEET-TO-BACK!", "feet_to_back"),
        ("MAT BEAST", "mat_beast"),
        ("MatBeast", "mat_beast"),
        ("Near Fall +2", "near_fall_2"),
        ("Cut Em\u2019", "cut_em"),
        ("Beastin' (Wild)", "wild"),
    ],
)
def test_card_names(saved, typed, card):
    assert changes(saved(f"deck:\n  {typed}: 7")) == changes({"deck": {typed: 7}}) == {card: 7}


@pytest.mark.parametrize("typed", ["12", '"12"', "' 12 '", "12.0", "012", "1.2e1", "12 # a dozen"])
def test_counts(saved, typed):
    assert changes(saved(f"deck:\n  takedown: {typed}")) == {"takedown": 12}


@pytest.mark.parametrize("typed", ["1e7", "1E+7", "10_000_000", "10,000,000", "10 000 000", 1e7])
def test_large_numbers(typed):
    assert read_whole(typed, 0, 10**9) == 10_000_000


@pytest.mark.parametrize(
    ("yes", "no"), [("yes", "no"), ("True", "FALSE"), ("on", "off"), ("Y", "n"), (1, 0), ('"yes"', '"false"')]
)
def test_flags(saved, yes, no):
    text = f"rules: {{Must Play: {yes}, clone-negates: {no}}}"
    assert changes(saved(text)) == {"must_play": True, "clone_negates": False}


@pytest.mark.parametrize(
    "deck",
    [
        {"takedown": "12"},
        {"takedown": 12.0},
        {"takedown": np.int64(12)},
        {"takedown": Decimal(12)},
        Counter(["takedown"] * 12),
        MappingProxyType({"takedown": 12}),
    ],
    ids=repr,
)
def test_python_values(deck):
    assert changes({"deck": deck}) == {"takedown": 12}


COUNT = "deck.takedown: expected a whole number from 0 to 1,000, but found"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dek: {}", "unknown key 'dek'; the nearest is 'deck'"),
        ("deck: {takedwon: 3}", "deck: unknown card 'takedwon'; the nearest is 'takedown'"),
        ("deck: {'?': 3}", "deck: unknown card '?'; choose from escape, near_fall_2,"),
        ("rules: {must_ply: yes}", "rules: unknown key 'must_ply'; the nearest is 'must_play'"),
        ("deck:\ntakedown: 3", "key 'takedown' belongs under 'deck'"),
        ("must_play: yes", "key 'must_play' belongs under 'rules'"),
        ("deck: {draws: 3}", "key 'draws' belongs under 'rules'"),
        ("rules: {pin: 3}", "key 'pin' belongs under 'deck'"),
        ("deck:\n  pin: 1\n  pin: 2", "line 3: key 'pin' is given twice"),
        ('{"deck": {"pin": 1, "pin": 2}}', "key 'pin' is given twice"),
        ("deck: {PIN: 1, pin: 2}", "deck: card 'pin' is given twice (once as 'PIN')"),
        ("deck: {wild: 1, beastin: 2}", "deck: card 'wild' is given twice (once as 'beastin')"),
        ("format: 1\nFormat: 1", "key 'format' is given twice"),
        ("deck: {takedown: -1}", f"{COUNT} '-1'"),
        ("deck: {takedown: 2.5}", f"{COUNT} '2.5'"),
        ("deck: {takedown: 1e999999999}", f"{COUNT} '1e999999999'"),
        ("deck: {takedown: 1.000}", "deck.takedown: '1.000' could be thousands or a fraction"),
        ("deck: {takedown: 1,000}", "line 1: '000' stands alone; inside braces, write numbers without"),
        ("deck: {takedown: many}", "deck.takedown: expected a number, but found 'many'"),
        ("deck: {takedown: }", "deck.takedown: expected a number, but found nothing"),
        ('{"deck": {"takedown": NaN}}', "deck.takedown: expected a number, but found 'NaN'"),
        ('{"deck": {"takedown": true}}', "deck.takedown: expected a number, but found True"),
        ("rules: {must_play: 2}", "rules.must_play: expected true or false, but found '2'"),
        ("deck: {Leg Lace: 1}", "deck: 'Leg Lace' is a freestyle card, not a folkstyle one"),
        (
            "deck: {passivity: 1}",
            "deck: 'passivity' is a freestyle card, not a folkstyle one; the nearest is 'stalling'",
        ),
        ("rules: {defended_reversal: bottom}", "rules: 'defended_reversal' is an option of freestyle alone"),
        ("deck: [pin]", "deck: expected 'key: value' pairs, but found ['pin']"),
        ("deck:\n  pin:2", "deck: expected 'key: value' pairs, but found 'pin:2'; put a space after the"),
        ("deck: {pin:2}", "deck: unknown card 'pin:2'; put a space after the colon"),
        ("- pin", "expected lines of 'key: value', but found ['pin']"),
        ("deck:\n\tpin: 2", "line 2: indent with spaces, not tabs"),
        ("deck:\n  pin: 2\n   wild: 1", "line 3: not valid YAML or JSON"),
        ("```\ndeck:\n  pin: 2\n   wild: 1\n```", "line 4: not valid YAML or JSON"),
        ("deck: {}\n---\nrules: {}", "line 2: a second document starts here"),
        ("deck: !!set {pin}", "line 1: tags such as"),
        ("format: 2", "format 2 needs a newer matclash; this one reads format 1"),
        (b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "is not a text file"),
    ],
)
def test_a_mistake_is_named(saved, text, message):
    assert refusal(saved(text)).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("deck: {escape: 1}", "deck: 'escape' is a folkstyle card, not a freestyle one"),
        ("rules: {clone_negates: no}", "rules: 'clone_negates' is an option of folkstyle alone"),
        ("rules: {defended_reversal: botom}", "rules.defended_reversal: unknown position 'botom'; the near"),
    ],
)
def test_a_freestyle_mistake_is_named(saved, text, message):
    assert refusal(saved(text), "freestyle_dual").startswith(message)


def test_a_message_cannot_drive_the_terminal(saved):
    assert "unknown card '\\x1b[2J'" in refusal(saved('{"deck": {"\\u001b[2J": 1}}'))


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
TOO_MUCH = {
    "bytes": ("#" * (MAX_BYTES + 1), "larger than the limit of 2,000,000 bytes"),
    "yaml depth": ("a: " + "{a: " * 100_000, "nested more than 20 levels deep"),
    "json depth": ('{"a":' * 100_000 + "1" + "}" * 100_000, "nested more than 20 levels deep"),
    "json values": (json.dumps({"deck": [1] * 200_001}), "more than 200,000 values"),
    "aliases": (ALIAS_BOMB, "more than 200,000 values"),
    "long aliases": (f"a: &a {'x' * 60_000}\nb: [{'*a, ' * 10_000}]", "more than 4,000,000 characters"),
    "long keys": (f"a: &a {'x' * 1_000}\nb: [{'{*a : 1}, ' * 10_000}]", "more than 4,000,000 characters"),
    "circular alias": ("deck: &a {pin: *a}", "alias 'a' has no finished anchor"),
    "unclosed string": ("{" + '"\\' * 500_000, "not valid YAML or JSON"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_limits(saved, kind):
    text, message = TOO_MUCH[kind]
    assert message in refusal(saved(text))


def test_a_circular_dict_is_refused():
    config = {}
    config["deck"] = config
    with pytest.raises(InputError, match="config: nested more than 20 levels deep"):
        matclash_env.make("folkstyle", config)


def test_what_is_no_config_is_refused(tmp_path):
    assert refusal(tmp_path).startswith("cannot be read")
    assert refusal("wave2").startswith("no such file, and no shipped config of that name (shipped: default, ")
    with pytest.raises(InputError, match="expected a mapping, a path or a name, but found 3"):
        matclash_env.make("folkstyle", 3)


def test_a_shipped_name_is_matched_loosely():
    assert changes("Wave 1") == {"cut_em": 0, "scramble": 0, "clone": 0}


def test_the_full_config_reads_back(saved, game):
    config = matclash_env.make(game).config
    assert matclash_env.make(game, saved(to_yaml(config))).config == config


def test_the_config_survives_resets_and_its_callers_edits():
    given = {"rules": {"draws": 5}}
    env = matclash_env.make("folkstyle", given)
    given["rules"]["draws"] = env.config["rules"]["draws"] = 0
    for seed in (None, 3, None):
        env.reset(seed=seed)
        assert env.view("player_0")["draws_left"] == [5, 5]
        assert env.config["rules"]["draws"] == 5
