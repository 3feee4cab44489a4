"""What `general` is told that a card's abilities come to."""

import pytest

from matclash_env.registry import load_game


def estimates(ability, **more):
    game = load_game("scraplords", {"cards": {"rivet_rat": {"ability": ability}, **more}})
    found = game.deck_features().estimates[game.card_names.index("rivet_rat")]
    return {name.removeprefix("estimate: "): value for name, value in found.items()}


def worth(ability, **more):
    found = estimates(ability, **more)
    return found.get("gain on the board", 0) - found.get("loss on the board", 0)


def test_a_harm_is_a_gain_on_enemies_and_a_loss_on_friends():
    assert worth("always: enemies cannot move") > 0 > worth("always: other friends cannot move")
    assert worth("always: friends capture by moving") > 0 > worth("always: enemies capture by moving")
    assert worth("when attacked: defeat the attacker") > 0


@pytest.mark.parametrize(
    ("more", "less"),
    [
        ("always: enemies cannot move", "always: adjacent enemies cannot move"),
        ("always: enemies cannot move", "always: enemies named tin_scout cannot move"),
        ("always: capture by moving", "always: capture by moving up to defense 3"),
        ("always: cap attacks on it at 1", "always: cap attacks on it at 5"),
        ("always: attack +1", "always, if on own gate: attack +1"),
        ("at end of turn: draw 1", "on scoring: draw 1"),
        ("at end of turn: draw 1", "at end of turn, once a game: draw 1"),
    ],
)
def test_a_narrower_ability_comes_to_less(more, less):
    assert worth(more) > worth(less) > 0


def test_a_cap_counts_where_it_is_under_the_characters_own_defense():
    def with_defense(defense):
        return worth(None, rivet_rat={"ability": "always: cap attacks on it at 4", "defense": defense})

    assert with_defense(9) == with_defense(5) > 5 * with_defense(4)


def test_a_tag_counts_by_the_copies_that_have_it():
    def with_copies(count):
        scout = {"tags": ["pack"], "count": count}
        return worth("always: friends tagged pack get attack +1", tin_scout=scout)

    assert with_copies(13) > with_copies(3) > 0


def test_a_use_from_the_hand_is_no_reason_to_activate_a_character():
    found = estimates("when defending, from your hand: defense +2")
    assert found.keys() == {"gain from the hand", "off the board, defense"}
