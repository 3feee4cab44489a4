"""`cards` as a mapping of changes, and cards that are `like` others."""

import pytest

from matclash_env import InputError
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game
from matclash_env.replay import Replay, parse_replay, replay_to_yaml


def cards(typed, game="scraplords"):
    return {card.name: card for card in load_game(game, {"cards": typed}).config.cards}


def test_a_mapping_changes_only_what_it_names():
    standard, changed = cards(None), cards({"Rivet Rat": {"ATK": 2}, "bolts": None})
    assert changed == standard | {"rivet_rat": standard["rivet_rat"].model_copy(update={"attack": 2})}


def test_a_copy_follows_its_chain_and_the_changes_to_its_origin():
    found = cards(
        {
            "sniper": {"like": "Long Shot", "range": None, "value": 3},
            "long_shot": {"like": "nail_gunner", "defense": 1},
            "nail_gunner": {"attack": 5},
        }
    )
    numbers = {name: (c.count, c.attack, c.defense, c.value, c.range) for name, c in found.items()}
    assert list(numbers.items())[-2:] == [("sniper", (1, 5, 1, 3, 1)), ("long_shot", (1, 5, 1, 1, 2))]
    assert numbers["nail_gunner"] == (3, 5, 3, 1, 2)


def test_a_list_replaces_all_but_may_copy_a_standard_card():
    found = cards(
        [{"name": "rat", "like": "rivet_rat", "count": 6}, {"name": "rust", "like": "rust", "count": 4}]
    )
    assert [(c.name, c.type, c.count) for c in found.values()] == [
        ("rat", "character", 6),
        ("rust", "condition", 4),
    ]


def test_names_that_differ_by_a_sign_are_two_cards():
    found = cards({"Ammo +1": {"like": "bolts"}, "Ammo -1": {"like": "rust"}})
    assert (found["Ammo +1"].type, found["Ammo -1"].type) == ("attack_upgrade", "condition")


def test_a_shared_name_stands_for_all_its_cards():
    changes = {"takedown": {"points": 3, "count": 8}, "takedown_green_blue": {"points": 5}}
    changes["suplex"] = {"like": "takedown", "points": 4, "count": 2}
    rows = load_game("scuffle", {"cards": changes}).full_config()["cards"]
    found = [
        (row["name"], row["count"], row["points"]) for row in rows if row["name"] in ("takedown", "suplex")
    ]
    takedowns = [("takedown", *pair) for pair in [(2, 3), (2, 3), (1, 5), (1, 3), (1, 3), (1, 3)]]
    assert found == [*takedowns, ("suplex", 1, 4), ("suplex", 1, 4)]


def test_a_replay_carries_its_new_cards():
    game = load_game("folkstyle", {"cards": {"suplex": {"like": "takedown", "ability": "on play: draw 1"}}})
    replay = parse_replay(replay_to_yaml(Replay(game, 3, ["suplex"])).encode())
    assert (replay.game.action_names, replay.game.rules) == (game.action_names, game.rules)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "a: {like: b}\n  b: {like: a}",
            "cards.a.like (line 2): goes in a circle: 'a' is like 'b', which is",
        ),
        ("a: {like: a}", "cards.a.like (line 2): goes in a circle"),
        (
            "a:\n    Like: rivet_rta",
            "cards.a.like (line 3): unknown card 'rivet_rta'; the nearest is 'rivet_rat'",
        ),
        (
            "rivet_rta: {attack: 2}",
            "cards: unknown card 'rivet_rta'; the nearest is 'rivet_rat'; a new card needs",
        ),
        ("rust: {}\n  RUST: {}", "cards: card 'rust' is given twice"),
        ("rust: 3", "cards.rust (line 2): expected 'key: value' pairs, such as {count: 2}, but found '3'"),
        ("rust: {name: mould}", "cards.rust.name (line 2): a card cannot be renamed"),
        ("rust: {count: 2, qty: 2}", "cards.rust (line 2): key 'count' is given twice"),
        ("rust: {count: }", "cards.rust.count (line 2): expected a number, but found nothing"),
        (
            "rust: {count: 2}\ndeck: {rust: 6}",
            "cards.rust.count (line 2): deck gives this card another count",
        ),
        (
            "- {name: a, like: rust}\n  - {name: b, like: a, bonus: x}",
            "cards[1].bonus (card 'b', line 3): expected",
        ),
        (
            "a: {like: tin_scout, ability: 'always: atack +1'}",
            "cards.a.ability (line 2): 'atack' does not fit",
        ),
        (
            "a: {like: rust, ability: always, if on own gate: attack +1}",
            "cards.a (line 2): an ability holds a colon",
        ),
    ],
)
def test_a_mistake_names_the_card_and_the_line(text, message):
    with pytest.raises(InputError) as refusal:
        load_game("scraplords", FileContents("mine.yaml", f"cards:\n  {text}".encode()))
    assert str(refusal.value).startswith(f"mine.yaml: {message}")


def test_an_ability_without_quotes_is_explained():
    with pytest.raises(InputError, match=r"line 3: not valid YAML.*put it in quotes"):
        load_game("folkstyle", FileContents("mine.yaml", b"cards:\n escape:\n  ability: on play: draw 2"))
