"""Worth, pairs and strictly worse cards. Where a result is made up from the draws, the truth is known."""

import dataclasses

import numpy as np
import pytest

from matclash_agents.bots.bot import RandomBot
from matclash_audit.measures.card_worth import card_worths, lopsided_cards
from matclash_audit.measures.dominance import dominated_cards
from matclash_audit.measures.pairs import card_pairs, strong_pairs
from matclash_audit.play.playing import new_deals, play_deals
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.versions import Versions
from matclash_env.core.game import Game
from matclash_env.registry import load_game
from support import EVERY_CONFIG


def random_play(game, count):
    rng = np.random.default_rng(0)
    return SelfPlay.of(game, play_deals(game, RandomBot("random", game, 0), new_deals(rng, count), rng), rng)


def decided(played, edge):
    """The same games, with player 0's chance to win set to a half plus `edge`."""
    wins = np.random.default_rng(1).random(len(played.log)) < 0.5 + edge
    log = dataclasses.replace(played.log, winner=np.where(wins, 0, 1), paid=np.where(wins, 1, -1))
    return dataclasses.replace(played, log=log)


@pytest.fixture(scope="module")
def bouts():
    game = load_game("freestyle")
    return game, random_play(game, 6000), list(game.deck())


@pytest.mark.parametrize(("game", "config"), EVERY_CONFIG)
def test_held_cards_are_those_of_the_view(game, config):
    loaded = load_game(game, config)
    replayer, witness = Replayer(loaded), random_play(loaded, 1).log.witness(0)
    for made in replayer.walk(witness):
        for seat in range(2 * (made % 7 == 0)):
            view, held = replayer.view(seat), loaded.held_cards(replayer.env.get_state().records())[0, seat]
            cards = view["hand"] + view.get("back_lots", [[], []])[seat]
            assert held.tolist() == [cards.count(card) for card in loaded.deck()]


def test_a_game_with_no_held_cards_of_its_own_is_read_from_its_views(monkeypatch):
    game = load_game("grapple")
    fast = random_play(game, 6).draws
    monkeypatch.setattr(type(game), "held_cards", Game.held_cards)
    monkeypatch.setattr(game._zones, "held", ())
    assert not game.counts_held_cards
    assert fast.opening.any(axis=(1, 2)).all()
    assert np.array_equal(random_play(game, 6).draws.drawn, fast.drawn)


def test_worth_recovers_a_known_effect_and_sees_none_elsewhere(bouts):
    game, played, cards = bouts
    pins = played.draws.drawn[:, :, cards.index("pin")]
    played = decided(played, 0.3 * (pins[:, 0] - pins[:, 1]))
    worths = card_worths(game, played.log, played.draws)
    for card, worth in worths.items():
        # Any other card has about one chance in fifty of replacing the pin.
        for estimate in (worth.each, worth.opening):
            low, high = estimate.corrected(2 * len(cards))
            assert low < (0.3 if card == "pin" else -0.3 / 50) < high
    assert [(one.kind.name, one.cards) for one in lopsided_cards(game, played, worths)] == [
        ("strong_card", ["pin"])
    ]


def test_a_card_that_helps_at_every_draw_is_worth_all_its_copies():
    game = load_game("freestyle_dual")
    played = random_play(game, 2500)
    throws = played.draws.drawn[:, :, list(game.deck()).index("throw")]
    played = decided(played, 0.07 * (throws[:, 0] - throws[:, 1]))
    card, worth = next(iter(card_worths(game, played.log, played.draws).items()))
    low, high = worth.whole.corrected(1)
    assert card == "throw"
    assert worth.opening.bounds()[1] < low < 0.07 * throws[throws > 0].mean() < high


def test_drawing_more_cards_of_every_kind_makes_no_card_and_no_pair_look_good(bouts):
    game, played, _ = bouts
    totals = played.draws.drawn.sum(axis=2)
    played = decided(played, 0.25 * np.sign(totals[:, 0] - totals[:, 1]))
    assert list(lopsided_cards(game, played, card_worths(game, played.log, played.draws))) == []
    assert list(strong_pairs(game, played, card_pairs(game, played))) == []


def test_a_pair_is_found_and_two_strong_cards_are_no_pair(bouts):
    game, played, cards = bouts
    pin, beast = (played.draws.drawn[:, :, cards.index(card)] @ [1, -1] for card in ("pin", "mat_beast"))
    both = (played.draws.drawn[:, :, [cards.index("throw"), cards.index("push_out")]] > 0).all(axis=2)
    played = decided(played, 0.1 * (pin + beast) + 0.3 * (both @ [1, -1]))
    [pair] = strong_pairs(game, played, card_pairs(game, played))
    assert (pair.kind.name, pair.cards) == ("broken_pair", ("throw", "push_out"))
    # A second copy adds nothing here, which a bonus for each pair of copies understates.
    assert 0.15 < pair.figures[0]["value"] < 0.3
    moves = [game.action_names[action] for action in pair.witness.moves[: pair.moment]]
    assert {"throw", "push_out"} <= set(moves)
    assert moves[-1] in pair.cards


@pytest.mark.parametrize(
    ("game", "new", "told"),
    [
        (
            "folkstyle",
            {"like": "takedown", "points": 2},
            "new is strictly worse than takedown: points 2 against 3.",
        ),
        ("folkstyle", {"like": "reversal", "ability": "on play: discard 1"}, "it has 'on play: discard 1'"),
        (
            "folkstyle",
            {"like": "reversal", "ability": "on play: draw 1"},
            "reversal is strictly worse than new",
        ),
        ("folkstyle", {"like": "reversal", "points": 1, "ability": "on play: draw 1"}, None),
        ("folkstyle", {"like": "reversal", "points": 1, "position": "any"}, None),
        ("folkstyle", {"like": "reversal", "points": 1, "answered_by": []}, None),
        ("folkstyle", {"like": "reversal", "ability": "on play: go to neutral"}, None),
        ("folkstyle", {"like": "reversal"}, None),
        ("scuffle", {"like": "conduct", "ability": "on play: lose 1"}, "new is strictly worse than conduct"),
        (
            "scraplords",
            {"like": "spring_jack", "first_strike": False, "count": 2},
            "spring_jack: no first_strike",
        ),
        ("scraplords", {"like": "nail_gunner", "attack": 3, "defense": 2, "count": 2}, None),
        (
            "scraplords",
            {"like": "nail_gunner", "count": 2, "ability": "always: adjacent enemies get attack -1"},
            "nail_gunner is strictly worse than new",
        ),
        (
            "scraplords",
            {"like": "nail_gunner", "count": 2, "ability": "always: adjacent enemies get attack +1"},
            "new is strictly worse than nail_gunner",
        ),
    ],
)
def test_a_card_is_strictly_worse_only_if_every_difference_is_to_its_loss(game, new, told):
    loaded = load_game(game, {"cards": {"new": new}})
    found = [one for one in dominated_cards(Versions(loaded, load_game(game)), {}) if "new" in one.cards]
    assert [told in one.summary for one in found] == ([True] if told else [])
