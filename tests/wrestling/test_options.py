"""What both games do with every option, and with the keys that any card may have."""

import pytest

from matclash_env.registry import load_game


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle"])
def test_the_rules_in_words_change_with_each_option(game):
    usual = load_game(game)
    for option, value in usual.config.rules:
        other = "bottom" if isinstance(value, str) else not value if isinstance(value, bool) else value + 1
        assert load_game(game, {"rules": {option: other}}).guide.rules() != usual.guide.rules(), option


@pytest.mark.parametrize(("game", "card"), [("folkstyle", "wild"), ("scuffle", "conduct")])
def test_stand_in_and_limit_are_kept_and_change_no_rule(game, card):
    usual, marked = load_game(game), load_game(game, {"cards": {card: {"stand_in": True, "limit": 0}}})
    (row,) = (row for row in marked.full_config()["cards"] if row["name"] == card)
    assert (row["stand_in"], row["limit"]) == (True, 0)
    assert marked.rules.tobytes() == usual.rules.tobytes()
    assert marked.deck_features() == usual.deck_features()
