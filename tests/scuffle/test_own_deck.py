"""An owner's deck is data: other names, colours, points and charts play with no change to the code."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import matclash_agents
import matclash_env
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_env.registry import load_game
from support import check_random_play, play

OWN_DECK = """
cards:
  - {name: Snap, type: Action, color: Blue, count: 8}
  - {name: Tie-Up, type: action, color: blue, count: 4}
  - {name: Fake, type: action, color: yellow, count: 12}
  - {name: Sprawl, type: action, color: green, count: 12}
  - {name: Double, type: scoring, count: 9, position: neutral, attack: blue, defend: blue, points: 5,
     after: top}
  - {name: Granby, type: scoring, count: 6, position: bottom, attack: green, defend: yellow, points: 4,
     after: neutral}
  - {name: Cradle, type: scoring, count: 2, position: any, attack: yellow, defend: green, points: WBF}
  - {name: Slam, type: infraction, count: 6, chart: penalty, position: neutral}
  - {name: Restart, type: Match Conduct, count: 3, position: bottom, after: neutral}
  - {name: Buzzer, type: End Of Period, count: 5}
charts:
  penalty: [3, DQ]
"""


@pytest.fixture
def own_deck(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(OWN_DECK)
    return path


def test_a_match_with_other_names_colour_pairs_and_points(own_deck):
    setup = {
        "dealer": 0,
        "phase": "turn",
        "hands": [["Double", "Double", "Slam"], ["Tie-Up", "Granby", "Fake"]],
        "rows": [["Snap", "Tie-Up", "Fake"], ["Sprawl"]],
    }
    moves = "Double defend_Tie-Up Double let_score Granby let_score Slam_on_yellow"
    view = play("scuffle", moves, setup, own_deck).view("player_0")
    assert view["score"] == [5 + 3, 4]
    assert view["boards"] == [["Double", "Fake", "Slam", "Tie-Up"], ["Granby", "Sprawl"]]
    assert view["discards"] == ["Double", "Snap", "Tie-Up"]


@pytest.mark.parametrize(
    ("moves", "how"), [("Cradle let_score", "fall"), ("Slam_on_yellow", "disqualification")]
)
def test_its_own_fall_and_chart_end_the_match(own_deck, moves, how):
    setup = {
        "to_move": 0,
        "hands": [["Cradle", "Slam"], []],
        "rows": [["Fake"], []],
        "infractions": [{}, {"penalty": 1}],
    }
    assert play("scuffle", moves, setup, own_deck).view("player_0")["result"] == {"winner": 0, "how": how}


def test_the_heuristic_plays_it_well(own_deck):
    result = matclash_agents.evaluate("scuffle", "heuristic", "random", games=400, config=own_deck)
    assert result["interval"][0] > 0.85


def test_the_specialist_refuses_it_and_ppo_plays_it(own_deck):
    with pytest.raises(ValueError, match="scuffle"):
        matclash_agents.load(shipped_checkpoint(load_game("scuffle")), "scuffle", own_deck)
    assert matclash_agents.evaluate("scuffle", "ppo", "random", 40, config=own_deck)["win_rate"] > 0.5


def test_its_full_config_reads_back(own_deck):
    env = matclash_env.make("scuffle", own_deck)
    again = matclash_env.make("scuffle", yaml.safe_load(yaml.safe_dump(env.config)))
    assert (again._tables == env._tables).all()
    assert again.action_names == env.action_names


COLOUR = st.sampled_from(["blue", "yellow", "green"])
POSITION = st.sampled_from(["neutral", "top", "bottom", "any"])
AFTER = st.sampled_from(["neutral", "top", "bottom", None])


def card_of(card_type, **keys):
    return st.fixed_dictionaries({"type": st.just(card_type), "count": st.integers(0, 9), **keys})


CARD = st.one_of(
    card_of("action", colour=COLOUR),
    card_of(
        "scoring",
        position=POSITION,
        attack=COLOUR,
        defend=COLOUR,
        points=st.sampled_from([0, 1, 3, 20, "fall"]),
        after=AFTER,
    ),
    card_of("infraction", chart=st.sampled_from(["penalty", "stalling"]), position=POSITION),
    card_of("conduct", position=POSITION, after=AFTER),
    card_of("end_of_period"),
)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(
    cards=st.lists(CARD, min_size=1, max_size=10), turns=st.integers(1, 30), defending_ends_turn=st.booleans()
)
def test_any_deck_keeps_its_cards_and_ends(cards, turns, defending_ends_turn):
    cards = [{"name": f"card{index}", **card} for index, card in enumerate(cards)]
    cards[0]["count"] += max(14 - sum(card["count"] for card in cards), 0)
    rules = {"period_turns": turns, "defending_ends_turn": defending_ends_turn}
    check_random_play("scuffle", {"cards": cards, "rules": rules}, steps=100)


def test_the_largest_deck_plays():
    scoring = {"type": "scoring", "position": "any", "attack": "blue", "defend": "blue", "points": 1}
    cards = [{"name": f"move{index}", "count": 4, **scoring} for index in range(127)]
    cards.append({"name": "blue", "type": "action", "colour": "blue", "count": 1000 - 4 * 127})
    check_random_play("scuffle", {"cards": cards}, steps=300)


@pytest.mark.parametrize("ability", ["", "on play: draw 2, discard 2"])
def test_conduct_cards_cannot_stall_a_match_for_ever(ability):
    """The heuristic plays every conduct card that it may."""
    cards = [
        {"name": "conduct", "type": "conduct", "count": 40, "ability": ability},
        {"name": "blue", "type": "action", "colour": "blue", "count": 2},
    ]
    config = {"cards": cards, "rules": {"period_turns": 10}}
    result = matclash_agents.evaluate("scuffle", "heuristic", "heuristic", games=20, config=config)
    assert result["endings"] == {"draw": 20}
