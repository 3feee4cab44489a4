"""What is exported reads back as the same game."""

import csv
import json

import openpyxl
import pytest

import matclash_env
from matclash_app.cli import main
from matclash_env.core.config import config_bytes
from matclash_env.files.layering import FileContents
from matclash_env.registry import game_type, load_game

pytestmark = pytest.mark.filterwarnings("error::matclash_env.InputWarning")

WITH_CARDS = ["folkstyle", "freestyle", "freestyle_dual", "scuffle", "scraplords"]
ODD_NAMES = [
    "=1+1",
    "+Bonus",
    "-Malus",
    "@home",
    "'=quoted",
    'Rex, "the; Bold"',
    "N/A",
    "007",
    "Total",
    "Niño",
    "None",
    "Sideboard",
    "hand_size",
    "name",
    "a_x000D_b",
]


def same_game(one, other):
    return (one.action_names, one.rules.tobytes()) == (other.action_names, other.rules.tobytes())


def round_trip(game, name):
    return type(game)(FileContents(name, config_bytes(game, name)))


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.csv"])
@pytest.mark.parametrize("game", WITH_CARDS)
def test_each_shipped_config_reads_back(game, name):
    for config in game_type(game).shipped_configs():
        original = load_game(game, config)
        assert round_trip(original, name).full_config() == original.full_config()


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle", "scraplords"])
def test_random_configs_read_back(game):
    for seed, name in enumerate(["a.xlsx", "a.csv", "a.TSV", "a.yaml", "a.json"]):
        original = load_game(game, matclash_env.random_config(game, seed))
        assert same_game(round_trip(original, name), original)


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.tsv"])
@pytest.mark.parametrize(
    ("game", "config"),
    [
        ("scraplords", {"deck": {"bolts": 12}, "rules": {"owner_may_claim": False}}),
        ("scraplords", {"decks": [{"rivet_rat": 9}, {"tin_scout": 5, "bolts": 3}]}),
        ("folkstyle", {"cards": {"pin": {"label": "n/a"}}}),
        ("scraplords", {"cards": {"rust": {"stand_in": True, "limit": 0}}}),
        ("scraplords", {"field_effects": {"d3": {"defense": -1, "cost": 2}, "c3": {"attack": 1}}}),
        ("scuffle", {"deck": {"takedown": 7}, "charts": {"penalty": ["warning", 0, "dq"]}}),
        ("folkstyle", {"cards": {name: {"like": "defense"} for name in ODD_NAMES}, "deck": {"pin": 0}}),
    ],
)
def test_options_counts_and_odd_names_read_back(game, config, name):
    original = load_game(game, config)
    copy = round_trip(original, name)
    assert same_game(copy, original)
    assert config_bytes(copy, "a.csv") == config_bytes(original, "a.csv")


def test_no_cell_can_run_as_a_formula(tmp_path):
    config = {"cards": {name: {"like": "defense"} for name in ODD_NAMES}}
    for name in ("cards.csv", "cards.xlsx"):
        matclash_env.export_config("folkstyle", tmp_path / name, config)
    with (tmp_path / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].isdigit()] == []
    names = {cell.value: cell for cell in openpyxl.load_workbook(tmp_path / "cards.xlsx")["Cards"]["A"]}
    assert [(names[name].data_type, names[name].quotePrefix) for name in ODD_NAMES[:4]] == [("s", True)] * 4


def test_the_command_does_not_replace_a_designers_work(tmp_path, capsys):
    path = tmp_path / "cards.csv"
    export = ["games", "folkstyle", "--export", str(path)]
    assert main([*export, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["path"] == str(path)
    assert main(export) == 0
    path.write_text(edited := path.read_text().replace("takedown,10", "takedown,12"))
    assert main(export) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_text() == edited
    assert load_game("folkstyle", path).deck()["takedown"] == 12
    assert main([*export, "--force"]) == 0
    assert load_game("folkstyle", path).deck()["takedown"] == 10


def test_nor_does_the_function(tmp_path):
    path, more = tmp_path / "cards.xlsx", {"deck": {"takedown": 12}}
    for _ in range(2):
        matclash_env.export_config("folkstyle", path)
    with pytest.raises(matclash_env.InputError, match="force=True"):
        matclash_env.export_config("folkstyle", path, more)
    assert load_game("folkstyle", path).deck()["takedown"] == 10
    matclash_env.export_config("folkstyle", path, more, force=True)
    assert load_game("folkstyle", path).deck()["takedown"] == 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("grapple --export a.xlsx", "grapple has no card list"),
        ("scuffle --export a.ods", "end the name in .csv, .tsv, .xlsx, .yaml or .json"),
        ("--export a.csv", "--export needs a game"),
        ("scuffle --force", "--force needs --export"),
    ],
)
def test_what_cannot_be_exported_is_refused(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["games", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
