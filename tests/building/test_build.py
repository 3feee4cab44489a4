"""Deck building finds a planted best deck, keeps to its limits, and writes a deck that is read back."""

import json
from pathlib import Path

import numpy as np
import pytest

from matclash_agents.evaluation.deck_lists import read_decks
from matclash_app.cli import main
from matclash_audit.building import pilot
from matclash_audit.building.building import build
from matclash_audit.building.files import deck_bytes
from matclash_audit.building.limits import Limits
from matclash_audit.building.pool import Pool
from matclash_audit.building.search import Search
from matclash_env import InputError
from matclash_env.batch import Batch
from matclash_env.own_decks import deal_from
from matclash_env.registry import load_game

# The game ends before anyone can fight, and is won by the bounty items in the opening draws.
ITEMS = {"coin": 1, "Gem #2": 3}
POOL = {
    "cards": [
        *({"name": name, "type": "bounty_item", "value": value, "count": 2} for name, value in ITEMS.items()),
        *({"name": f"dud {n}", "type": "ammo", "bonus": 1, "count": 2} for n in "abcdef"),
    ],
    "rules": {"turn_limit": 2},
}
RIVAL = {"coin": 3, "dud a": 17}
QUICK = {"config": POOL, "size": 20, "bot": "random", "effort": 0.1, "games": 200, "workers": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_row_is_the_game_that_its_own_config_deals():
    pool = Pool.of(load_game("scraplords", "junkyard_gangs"), ["default"])
    decks = np.random.default_rng(0).integers(3, size=(3, 2, len(pool.config["cards"])))
    seeds = np.array([5, 5, 6], np.uint64)
    together = Batch(table := pool.table(*decks[0]), 3)
    out = together.set_state(deal_from(table, decks, seeds))
    alone = [Batch(pool.table(*pair), 1) for pair in decks]
    own = [batch.reset([seed]) for batch, seed in zip(alone, seeds, strict=True)]
    for _ in range(40):
        assert (out.observation == np.concatenate([each.observation for each in own])).all()
        actions = out.action_mask.argmax(axis=1)
        out = together.step(actions, restart=False)
        own = [batch.step([action], restart=False) for batch, action in zip(alone, actions, strict=True)]


def test_the_nearest_deck_is_always_legal():
    rng = np.random.default_rng(1)
    least, most, start = np.array([2, 0, 0, 1, 0]), np.array([4, 4, 0, 1, 9]), np.array([2, 4, 0, 1, 3])
    wishes = rng.normal(2, 6, (2500, 5))
    for limits in (Limits(10, least, most), Limits(10, least, most, start, 2)):
        decks = limits.nearest(wishes)
        assert (decks.sum(axis=1) == 10).all()
        assert ((least <= decks) & (decks <= most)).all()
    assert (start - decks).clip(0).sum(axis=1).max() == 2


def test_the_search_finds_a_best_count_between_the_limits():
    def strength(decks):
        return decks[:, :4].sum(axis=1) * 0.2 - 0.15 * (decks[:, 4] - 2.0) ** 2

    rng = np.random.default_rng(2)
    search = Search(Limits(30, np.zeros(20, int), np.full(20, 4)), 16, rng)
    for _ in range(16):
        ours, theirs = search.propose(1000), search.propose(1000)
        points = rng.random(1000) < 1 / (1 + np.exp(strength(theirs) - strength(ours)))
        search.learn(ours - theirs, points.astype(float), np.zeros(1000))
    best = search.best()
    assert best[:4].tolist() == [4] * 4
    assert 1 <= best[4] <= 3


def test_the_command_builds_the_planted_deck_and_others_read_its_files(capsys):
    limited = [card | {"limit": 2} if card["name"] == "coin" else card for card in POOL["cards"]]
    Path("pool.json").write_text(json.dumps(POOL | {"cards": limited}))
    Path("rival.json").write_text(json.dumps(RIVAL))
    common = "scraplords --config pool.json --bot random --games 200 --workers 1 --json".split()
    line = [
        "build",
        *common,
        *"--against rival.json --out best.txt --table t.yaml --size 20 --effort 0.1".split(),
    ]
    assert main([*line, "--core", "3 dud f; Dud E"]) == 0
    result = json.loads(capsys.readouterr().out)
    deck = result["deck"]
    assert (sum(deck.values()), deck["coin"], deck["Gem #2"], max(deck.values())) == (20, 2, 4, 4)
    assert (deck["dud f"] >= 3, deck["dud e"] >= 1, result["games"]) == (True, True, 200)
    assert 0.6 < result["interval"][0] < result["win_rate"]
    assert load_game("scraplords", "t.yaml").config.decks == [deck, RIVAL]
    assert main(["matchups", common[0], "best.txt", "rival.json", *common[1:]]) == 0
    again = json.loads(capsys.readouterr().out)
    assert again["counts"][0] == deck
    assert again["win_rates"][0][1] == pytest.approx(result["win_rate"], abs=0.12)
    assert main(line) == 2
    assert "--force" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.yaml", "a.json", "a.csv", "a.xlsx"])
def test_a_deck_file_stands_alone(name):
    deck = {"Gem #2": 4, "dud a": 3}
    Path(name).write_bytes(deck_bytes(load_game("scraplords", POOL), deck, name))
    assert [read.counts for read in read_decks(load_game("scraplords"), [name])] == [deck]


def test_the_best_swaps_are_made_and_measured():
    start = {f"dud {n}": 4 for n in "abcde"}
    result = build("scraplords", [RIVAL], start=start, swaps=3, **QUICK)
    assert sum(result["swaps"]["out"].values()) == 3
    assert result["swaps"]["in"].keys() <= ITEMS.keys()
    assert result["before"]["interval"][1] < result["interval"][0]


def test_an_opponents_own_version_of_a_card_stays_out_of_the_pool():
    rival = {"cards": {"coin": {"value": 2}}, "deck": RIVAL}
    pool = Pool.of(load_game("scraplords", POOL), [rival])
    table = pool.table(pool.array({"coin": 5}), *pool.opponents.values())
    values = {card.name: card.value for card in table.config.cards}
    assert [max(values[name] for name in deck) for deck in table.config.decks] == [1, 2]


def test_a_stopped_build_goes_on_from_its_saved_games(monkeypatch):
    jobs, play, settings = [], pilot._play, QUICK | {"effort": 0.01, "games": 8}
    monkeypatch.setattr(pilot, "_play", lambda *job: jobs.append(1) or play(*job))
    whole, whole_jobs = build("scraplords", [RIVAL], "a.txt", **settings), len(jobs)

    def stop(done, total, doing):
        if done == 9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build("scraplords", [RIVAL], "b.txt", **settings, on_progress=stop)
    assert build("scraplords", [RIVAL], "b.txt", **settings) == whole | {"path": "b.txt"}
    assert len(jobs) == 2 * whole_jobs
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "b.txt"]


@pytest.mark.slow
def test_one_seed_gives_one_deck_on_any_workers():
    one, two = (build("scraplords", [RIVAL, {"dud a": 9}], **QUICK | {"workers": n}) for n in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"size": 33}, "allow 32 copies in all, too few for a deck of 33"),
        ({"size": 3}, "allow a deck that the game does not: expected 5 to"),
        ({"config": POOL | {"rules": {"bounties_to_win": 5}}}, "could win before the first move"),
        ({"core": {"coin": 5}}, "the core has more copies than --copies .* 5 of 'coin'"),
        ({"core": "2 coyn"}, "core: line 1: unknown card 'coyn'"),
        ({"swaps": 2}, "swaps need a deck to start from"),
        ({"start": RIVAL}, "the deck to start from has more copies"),
        ({"start": {"coin": 4, "dud a": 4}}, "a swap keeps the deck at its 8 cards"),
        ({"start": "default", "size": None}, "'rivet_rat' is not a card of the pool"),
        ({"out": "deck.pdf"}, "end the name in .txt"),
        ({"effort": 0}, "effort: expected a number"),
    ],
)
def test_what_cannot_be_built_is_refused_before_any_game(changes, message):
    with pytest.raises(InputError, match=message):
        build("scraplords", [RIVAL], **QUICK | {"bot": "no such bot"} | changes)


def test_a_game_with_one_shared_deck_is_told_so():
    with pytest.raises(InputError, match="both players draw from one shared deck"):
        build("folkstyle", ["default"])
