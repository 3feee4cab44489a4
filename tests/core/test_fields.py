"""What follows from a field's declaration, and from filling a rules record."""

import dataclasses
from collections import Counter

import numpy as np
import pytest

from matclash_env import InputError
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.core.state import as_record
from matclash_env.protocol import Field, Section, fill, put_pair, record_type, rule, scratch
from toy_game import ADD, Counting


class Config(Section):
    kinds: int = 20
    extra: bool = False


@rule
def observe(s, r, seat, o):
    """Backwards, and by adding, so that neither the order nor what was there before can matter."""
    by_seat = scratch(2, np.int8)
    by_seat[1] = 7
    put_pair(o.pair, by_seat, seat)
    o.extra += 5
    for card in range(r.kinds):
        o.odd[card] += card
        o.cards[card] += card + s.total


class Counted(Counting):
    config_type = Config
    core = dataclasses.replace(
        Counting.core,
        rules=record_type(("kinds", np.int8), ("extra", np.bool_)),
        fields=(
            Field("cards", "by kind", (100,), high=8, unit=2, by_card=True, high_for=lambda r: r.kinds + 2),
            Field("extra", "in some decks", high=5, when=lambda r: r.extra),
            Field("odd", "some kinds", (100,), high=100, by_card=True, rows=lambda r: range(1, r.kinds, 2)),
            Field("pair", "mine first", (2,), high=7),
        ),
        observe=observe,
        heuristic=type(Counting.core).heuristic,
    )

    def deck(self):
        return Counter(f"card_{kind}" for kind in range(self.config.kinds))


@pytest.mark.parametrize("config", [{"kinds": 2}, {"kinds": 20, "extra": True}, {"kinds": 100}])
def test_an_observation_holds_what_its_config_shows(config):
    game, kinds = Counted(config), np.arange(config["kinds"])
    expected = [*(kinds + 1) / 2, *([5] if config.get("extra") else []), *kinds[1::2], 7, 0]
    env = GameEnv(game)
    env.reset(seed=0)
    env.step(ADD)
    assert env.observe("player_1")["observation"].tolist() == expected
    assert game.layout.high[0] == max(len(kinds) + 2, 8) / 2
    for dtype in ("float32", "int16"):
        batch = Batch(game, 19, dtype=dtype)
        batch.reset()
        seen = batch.step(np.full(19, ADD)).observation * batch.observation_scale
        assert seen.tolist() == [expected] * 19


def test_the_general_network_is_told_which_card_an_entry_counts():
    features = Counted({"kinds": 4}).deck_features()
    by_card = [*(("cards[0]", card) for card in range(4)), ("odd[0]", 1), ("odd[0]", 3)]
    assert [role for [role] in features.entries] == [*by_card, ("pair[0]", None), ("pair[1]", None)]
    assert len(features.cards) == 4


def test_more_kinds_than_a_field_has_room_for_are_refused():
    with pytest.raises(InputError, match="the field 'cards' has 100 rows, too few"):
        Counted({"kinds": 101})


CARD = record_type(("points", np.int8), ("stats", np.int16, (2,)))
RULES = record_type(("limit", np.int8), ("table", np.int8, (3, 3)), ("cards", CARD, (3,)), ("best", CARD))


@pytest.fixture
def r():
    return as_record(np.zeros(RULES.itemsize, np.uint8), RULES)


def test_fill_writes_by_name_and_leaves_the_rest(r):
    cards = [{"points": 2, "stats": [3, 4]}, {"stats": 9}]
    fill(r, limit=5, table=[[1], None, [2, 3]], cards=cards, best={"points": -1})
    assert (r.limit, r.table.tolist()) == (5, [[1, 0, 0], [0, 0, 0], [2, 3, 0]])
    assert r.cards["points"].tolist() == [2, 0, 0]
    assert r.cards["stats"].tolist() == [[3, 4], [9, 9], [0, 0]]
    assert r.best.points == -1


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"limit": 200}, "'limit', of int8, cannot hold 200"),
        ({"limit": 1.5}, "cannot hold 1.5"),
        ({"limit": "top"}, "cannot hold 'top'"),
        ({"limit": [1]}, "no room for a list of 1"),
        ({"table": np.ones((2, 4))}, r"no room for an array of shape \(2, 4\)"),
        ({"cards": [{}] * 4}, "'cards' has no room for a list of 4"),
        ({"cards": [{"points": 1}, {"points": -129}]}, "'cards.points', of int8, cannot hold -129"),
        ({"best": {"pionts": 1}}, "no field 'best.pionts'"),
    ],
)
def test_fill_refuses_what_does_not_fit(r, values, message):
    with pytest.raises(InputError, match=message):
        fill(r, **values)
