"""The options that follow the book. A pipe_bruiser attacks with 2, and a boiler_hulk has defense 6."""

import pytest

import matclash_agents
from matclash_env.registry import load_game
from support import play

BARE = {"first": 0, "hands": [[], []], "decks": [[], []]}
FACING = BARE | {"board": [{"d3": "pipe_bruiser"}, {"d4": "boiler_hulk"}]}
JAB = "d3 duel_forward spend_1 strike stand"


def view_after(moves, setup, config):
    return play("scraplords", moves, setup, config).view("player_0")


@pytest.mark.parametrize(("lasts", "bounties"), [(False, 0), (True, 1)])
def test_damage_adds_up_only_if_it_lasts(lasts, bounties):
    assert view_after(f"{JAB} {JAB}", FACING, {"rules": {"damage_lasts": lasts}})["bounties"] == [bounties, 0]


def test_upgrades_soak_damage_up_and_the_rest_expires_with_the_turn():
    setup, moves = FACING | {"hands": [[], ["patch"]]}, "d3 duel_forward spend_1 strike patch stand"
    assert view_after(moves, setup, "by_the_book")["board"]["d4"]["defense"] == 6 - (3 - 1)
    assert view_after(f"{moves} end_turn", setup, "by_the_book")["board"]["d4"]["defense"] == 6


@pytest.mark.parametrize(("trap", "attacker"), [("tar_pit", {"stopped": True}), ("crusher", {"card": None})])
def test_a_trap_under_the_defender_can_come_first(trap, attacker):
    setup = BARE | {
        "first": 1,
        "board": [{"d3": "pipe_bruiser"}, {"d5": "rivet_rat"}],
        "traps": [{}, {"d4": trap}],
    }
    moves = "e2 forward end_turn d3 duel_forward spend_2 strike"
    view = view_after(moves, setup, {"rules": {"traps_first": True}})
    assert (view["attack"], view["board"]["d4"]["card"], view["discards"]) == (
        None,
        "rivet_rat",
        [[], [trap]],
    )
    assert view["board"]["d3"].items() >= attacker.items()
    assert view_after(f"{moves} stand", setup, None)["bounties"] == [1, 0]


def test_a_thief_chooses_among_the_bounties():
    setup = BARE | {
        "board": [{"d5": "tin_scout"}, {}],
        "back_lots": [[], ["crane_queen", "copper_coil", "magnet"]],
    }
    assert view_after("d5 forward", setup, "by_the_book")["legal"] == ["crane_queen", "copper_coil"]
    view = view_after("d5 forward copper_coil", setup, "by_the_book")
    assert view["back_lots"] == [["copper_coil", "tin_scout"], ["crane_queen", "magnet"]]
    bot = matclash_agents.load("heuristic", "scraplords", "by_the_book")
    assert bot.policy(play("scraplords", "d5 forward", setup, "by_the_book"))["crane_queen"] == 1


def test_a_card_can_cost_more_actions():
    config = {
        "cards": {
            "crane_queen": {"action_cost": 3},
            "tin_scout": {"action_cost": 2},
            "buzz_saw": {"action_cost": 1},
        }
    }
    setup = FACING | {"hands": [["crane_queen", "tin_scout", "buzz_saw"], []]}
    assert view_after("tin_scout", setup, config)["actions_left"] == 1
    assert view_after("d3 left", setup, config)["obstacles"]["crane_queen"] == "too_few_actions"
    assert view_after("d3 duel_forward spend_2 buzz_saw", setup, config)["actions_left"] == 0
    assert view_after("d3 duel_forward spend_3", setup, config)["legal"] == ["strike"]


def test_a_card_can_cost_no_action_but_a_turn_still_ends():
    config = {
        "cards": {
            "yoyo": {
                "like": "tin_scout",
                "count": 2,
                "action_cost": 0,
                "ability": "on play: may return to hand",
            }
        }
    }
    view = view_after("yoyo c1 use_ability " * 20, BARE | {"hands": [["yoyo"], []]}, config)
    assert (view["actions_left"], view["obstacles"]) == (3, {"yoyo": "used_up"})


def test_a_turn_can_have_other_actions_but_an_attack_takes_at_most_three():
    config = {"rules": {"actions_per_turn": 5}}
    assert view_after("d3 duel_forward", FACING, config)["legal"] == ["spend_1", "spend_2", "spend_3"]
    assert view_after(JAB, FACING, config)["actions_left"] == 4
    assert view_after("d3 left", FACING, {"rules": {"actions_per_turn": 1}})["active"] == 1


def test_a_field_effect_changes_whoever_stands_there_and_what_entering_takes():
    config = {"field_effects": {"D4": {"defense": -2}, "c3": {"attack": 1, "cost": 3}}}
    env = play("scraplords", "d3 left", FACING, config)
    board = env.view("player_0")["board"]
    assert (board["d4"]["defense"], board["c3"]["attack"], env.view("player_0")["active"]) == (4, 3, 1)
    assert list(env.view("player_1")["field_effects"]) == ["e3", "f4"]
    assert "left" not in view_after("d3", FACING | {"actions_left": 2}, config)["legal"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cards": {"patch": {"action_cost": 2}}}, "never played for actions"),
        ({"cards": {"tar_pit": {"action_cost": 2}}}, "all traps must cost the same"),
        (
            {"cards": {"tin_scout": {"action_cost": 3}}, "rules": {"actions_per_turn": 2}},
            "more than the 2 of a turn",
        ),
        ({"field_effects": {"a1": {"attack": 1}}}, "unknown tile"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(config, message):
    with pytest.raises(ValueError, match=message):
        load_game("scraplords", config)


def test_the_guide_states_every_option():
    game = load_game("scraplords")
    for option, value in game.config.rules:
        changed = {"rules": {option: not value if isinstance(value, bool) else value + 1}}
        assert load_game("scraplords", changed).guide.rules() != game.guide.rules(), option
