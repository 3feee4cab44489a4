"""Deck against deck, and seat against seat."""

import json
from pathlib import Path

import numpy as np
import pytest

from matclash_agents import evaluate, matchups
from matclash_agents.evaluation.deck_lists import read_decks, shared_config
from matclash_app.cli import main
from matclash_env import InputError
from matclash_env.registry import load_game

# A deck of bounty items wins as it is drawn, and one of upgrades has nothing to win with.
WINS, IDLE = {"copper_coil": 2, "bolts": 3}, {"bolts": 5}
SHORT = {"rules": {"turn_limit": 2}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, text):
    Path(name).write_bytes(text.encode())
    return read_decks(load_game("scraplords"), [name])


def test_the_matrix_is_the_rows_deck_against_the_columns(capsys):
    for name, typed in {"wins": WINS, "idle": IDLE, "same": IDLE, "short": SHORT}.items():
        Path(f"{name}.yaml").write_text(json.dumps(typed))
    line = "matchups scraplords idle.yaml wins.yaml same.yaml --config short.yaml --bot random --games 39"
    assert main([*line.split(), "--workers", "1", "--heat-map", "map.svg", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["decks"], result["games"]) == (["idle", "wins", "same"], 40)
    assert result["win_rates"] == [[0.5, 0, 0.5], [1, 0.5, 1], [0.5, 0, 0.5]]
    intervals = np.array(result["intervals"])
    assert intervals == pytest.approx(1 - intervals.transpose(1, 0, 2)[:, :, ::-1])
    assert 0.7 < intervals[1, 0, 0] < 1
    assert "wins" in Path("map.svg").read_text()
    assert main([*line.split(), "--heat-map", "map.svg"]) == 2
    assert "--force" in capsys.readouterr().err


def test_eval_tells_unequal_decks_apart_by_seat():
    result = evaluate("scraplords", "random", "random", 20, config=SHORT | {"decks": [IDLE, WINS]})
    assert result["win_rate"] == 0.5
    assert [(seat["win_rate"], seat["games"]) for seat in result["by_seat"]] == [(0, 20), (1, 20)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "Tin Scout: 2\nbolts: 3\nrust: 0"),
        ("a.yaml", "deck: {tin_scout: 2, bolts: 3}"),
        ("a.yaml", "- tin_scout\n- tin_scout\n- bolts\n- bolts\n- bolts\n"),
        ("a.json", '{"format": 1, "tin_scout": 2, "bolts": 3}'),
        ("a.txt", "\ufeff# Mine\r\n2x Tin Scout\r\n\r\n3 Bolts \r\n"),
        ("a.csv", "Card;Qty\r\nTin Scout;2\r\nBolts;3\r\nTotal;5\r\n"),
        ("a.txt", "My deck\nDeck\nCharacters (2)\nTin Scout x2\n\n== Upgrades ==\nBolts \u00d73\n5 cards"),
        ("a.txt", "// aggro\n2 Tin Scout # for the gate\n1 Bolts\nBolts (2) // two more\nTotal: 5"),
        ("a.txt", "Deck:\n- 2 Tin Scout\n- 3 Bolts (SL1) 12\nSideboard (4)\nTraps\n4 Crusher"),
        ("a.txt", "2\tTin Scout\n3\tBolts\nSB: 4 Crusher"),
        ("a.dec", "// Sideboard\n4 Crusher\n[Main]\nTin Scout - 2\nBolts 3"),
        ("a.csv", "Tin Scout,2\nBolts,3\n"),
        ("a.csv", "Name,Qty\nBolts,1\nTin Scout,2\nBolts,2\nSideboard,\nCrusher,4\n"),
        ("a.csv", "Name\nTin Scout\nBolts\nBolts\nTin Scout\nBolts\n"),
    ],
)
def test_a_deck_reads_the_same_however_it_is_typed(name, text):
    assert [(deck.name, deck.counts) for deck in read(name, text)] == [("a", {"tin_scout": 2, "bolts": 3})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("boltz: 30", "a.yaml: line 1: unknown card 'boltz'; the nearest is 'bolts'"),
        ("bolts: 3", "expected 5 to 1,000 cards, but found 3"),
        ("", "names no card"),
        ("deck: {}", "names no card"),
        ("9 Bolts\n4 Rusty Nail", "line 2: unknown card 'Rusty Nail'"),
        ("9 Bolts\nRusty Nail x4\n2 Rust", "line 2: unknown card 'Rusty Nail'"),
        ("9 Bolts\nTin Scoot (4)", "line 2: unknown card 'Tin Scoot'; the nearest is 'tin_scout'"),
        ("9 Bolts\nTin Scoot", "line 2: unknown card 'Tin Scoot'"),
        ("9 Bolts\nWrench", "line 2: unknown card 'Wrench'"),
        ("wrench: 9\nbolts: 9", "line 1: unknown card 'wrench'"),
        ("9 Bolts #2", "line 1: unknown card 'Bolts #2'"),
        ("Upgrades (8)\n9 Bolts", "line 1: .* it says 8, but 9 cards follow it"),
        ("9 Bolts\nTotal: 72", "line 2: it says 72, but the list has 9 cards"),
        ("9 Bolts\n2.5 Rust", "line 2: expected a card and a whole number of copies"),
        ("rust: 9\nbolts: +2", "line 2: expected a card and a whole number of copies"),
        ("rust: 9\nbolts: -2", "line 2: expected a card and a whole number of copies"),
        ("rust: 9\nbolts: many", "line 2: expected a card and a whole number of copies"),
        ("4 boltz\n4 rust\n4 pach", "(?s)line 1: unknown card 'boltz'.*line 3: unknown card 'pach'"),
        ("{deck: {bolts: 9}, rules: {turn_limit: 4}}", "a deck cannot change the rules"),
        ("{deck: {bolts: 9}, rust: 4}", "'rust' stands beside a section"),
    ],
)
def test_a_mistake_in_a_deck_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read("a.yaml", text)


def test_a_mistake_in_a_sheet_of_counts_is_named_once_at_its_cell():
    with pytest.raises(InputError, match=r"^a.csv: row 3, column B \(count of 'rust'\)[^\n]*$"):
        read("a.csv", "name,count\nbolts,9\nrust,some")


def test_a_deck_that_states_the_usual_options_plays_under_others():
    [deck] = read_decks(load_game("scraplords", SHORT), ["default"])
    assert sum(deck.counts.values()) == 72


def test_two_versions_of_a_card_each_stay_as_their_deck_has_them():
    game, counts = load_game("scraplords"), {"tin_scout": 5}
    decks = read_decks(game, [counts, {"cards": {"tin_scout": {"attack": 7}}, "deck": counts}])
    config, counts = shared_config(game, decks)
    both = load_game("scraplords", config | {"decks": counts})
    attacks = {card.name: card.attack for card in both.config.cards}
    assert [[attacks[card] for card in deck] for deck in both.config.decks] == [[1], [7]]


def test_a_sheet_that_spells_the_standard_cards_its_own_way_meets_them():
    sheet = "name,count,type,attack,defense,value,bonus\nCrane Queen,9,character,3,6,2,\nBolts,10,ammo,,,,1"
    game = load_game("scraplords")
    config, counts = shared_config(game, [*read_decks(game, ["default"]), *read("mine.csv", sheet)])
    assert counts[1] == {"crane_queen (version 2)": 9, "bolts": 10}
    assert load_game("scraplords", config | {"decks": counts}).deck()["bolts"] == 20


def test_answers_go_to_the_decks_that_they_fit(capsys):
    Path("one.csv").write_text("Card,Num\nBolts,5\n")
    Path("two.csv").write_text("Card,,Qty\nBolts,7,6\nRust,7,1\n")
    line = "matchups scraplords one.csv two.csv --bot random --games 2 --workers 1 --json --column Num=count"
    assert main([*line.split(), "--row", "3=ignore"]) == 2
    assert "as in one.csv:7=ignore" in capsys.readouterr().err
    assert main([*line.split(), "--row", "two.csv:3=ignore", "--column", "two.csv:B=ignore"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["decks"], result["counts"]) == (["one", "two"], [{"bolts": 5}, {"bolts": 6}])


def test_a_game_with_one_shared_deck_says_so():
    with pytest.raises(InputError, match="both players draw from one shared deck"):
        matchups("scuffle", ["default", "gambits"])
