"""Cards with abilities: reading them, what seats see of them, and random card tables.

What each ability does is in tests/scenarios/scraplords.
"""

import re

import pytest

import matclash_agents
from matclash_env.games.scraplords.rules.board import TILE_NAMES
from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back
from support import play

GANGS, NIGHT = "junkyard_gangs", "night_shift"
BARE = {"first": 0, "hands": [[], []], "decks": [[], []]}


def with_ability(ability, like="tin_scout", **keys):
    return {"cards": {"new": {"like": like, "count": 2, "tags": ["pack"], "ability": ability, **keys}}}


def by_tile(env, name):
    [unit] = [field.unit for field in env.game.layout.fields if field.name == name]
    entries = env.observe("player_0")["observation"][env.observation_fields[name]] * unit
    return {tile: entry for tile, entry in zip(TILE_NAMES, entries.tolist(), strict=True) if entry}


def test_the_expansions_have_the_books_72_cards():
    assert [load_game("scraplords", name).deck().total() for name in (GANGS, NIGHT)] == [72, 72]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("always: defense +1 for each other friend tagged pack", None),
        ("always: adjacent friends get defense +1", None),
        ("always, if on own gate: attack +1, defense +1", None),
        ("on winning a duel: draw 1", None),
        ("on scoring: draw 2", None),
        ("on being defeated: draw 1", None),
        ("when attacked, once a turn: may swap with an adjacent friend", None),
        ("as an action, discard 1: draw 2", None),
        ("at end of turn: a chosen friend takes 1 free step", None),
        ("always: defense +1 for each card tagged pack in your Back-Lot", None),
        ("always, if beside a friend or on own gate: attack +1", None),
        ("always: friends on own gate get defense +1", None),
        ("always: ignore traps", None),
        ("on scoring, discard 1: draw 2", "on scoring, discard 1: may draw 2"),
        ("as an action: swap with a friend, draw 1", "as an action: draw 1, swap with a friend"),
        ("on winning a duel: attack +1", "on winning a duel: attack +1 this turn"),
        (
            "ALWAYS: gains +1 Attack for each enemy tagged Pack",
            "always: attack +1 for each enemy tagged pack",
        ),
        ("At the end of your turn: move 1 tile.", "at end of turn: take 1 free step"),
        ("from the back lot: all friends gain +2 defence", "in the Back-Lot: friends get defense +2"),
        ("to play: needs Crane Queen in play", "to activate: needs crane_queen in play"),
    ],
)
def test_an_ability_is_printed_in_plain_words(typed, printed):
    face = load_game("scraplords", with_ability(typed)).card_face("new")
    assert face["ability"].casefold() == f"{printed or typed}.".casefold()
    assert face["text"].endswith(face["ability"])


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (with_ability("always: atack +1"), "the nearest is 'attack'"),
        (with_ability("always: attack +1 for each friend tagged pakc"), "the nearest is 'pack'"),
        (with_ability("always: draw 1"), "'draw 1' does not fit after 'always'"),
        (with_ability("always: attack +1", "patch"), "does not fit on this type of card"),
        (with_ability("on your turn: draw 1"), "needs a limit such as 'once a turn', or a cost"),
        (with_ability("on scoring: take 1 free step"), "the character cannot move by then"),
        (with_ability("on scoring: defeat the attacker"), "there is no attacker"),
        (with_ability("as an action: defeat that character"), "no character has been chosen before it"),
        (with_ability("as an action: capture a chosen friend"), "only an enemy can be captured"),
        (with_ability("when a thief enters your gate: defend the gate", "patch"), "write 'stop the theft'"),
        (with_ability("at end of turn, from the Back-Lot: move forward"), "the card is not on the board"),
        (with_ability("in the Back-Lot: friends get attack +1", "patch"), "never lies in a Back-Lot"),
        (with_ability("always, if beside magnet: attack +1"), "can name only a character"),
        (with_ability("always: attack +1", "crusher"), "a trap takes no ability"),
        (with_ability("always: adjacent friends get attack +1, defense +1"), "unclear who gets it"),
        (with_ability("always, if in a duel: capture by moving"), "only attack and defense do"),
        (with_ability("in the Back-Lot: adjacent friends get attack +1"), "only 'friends' and 'enemies' do"),
        (with_ability("when attacking: defense +1", "patch"), "only 'attack +N' does"),
        (with_ability("when defending: defense -1", "bolts"), "only 'defense +N' does"),
        (with_ability("as an action: draw 1; " * 3, "bolts"), "it has 4 uses"),
        (with_ability("as an action: draw 1; " * 3), "2 abilities 'as an action'"),
        (
            with_ability("always, if crusher is in play: attack +1"),
            "only a character, a bounty item or a perk",
        ),
        (with_ability("to activate: needs new in play"), "could never be activated"),
        (
            with_ability("to activate: needs magnet in play", "escape_hatch", type="usable_item"),
            "needs a use",
        ),
    ],
)
def test_a_mistake_names_the_card_and_the_cause(config, message):
    with pytest.raises(ValueError, match=rf"cards\.new\.ability: .*{re.escape(message)}"):
        load_game("scraplords", config)


def test_a_face_says_when_free_steps_are_lost():
    def face(ability):
        return load_game("scraplords", with_ability(ability)).card_face("new")

    assert face("at end of turn: take 1 free step, return to hand")["text"].endswith(
        "At end of turn: return to hand, take 1 free step. "
        "It is back in the hand before its free steps, so it never takes them."
    )
    assert "after its other abilities" in face("on play: take 1 free step; on play: move left")["fine_print"]
    assert face("at end of turn: first take 1 free step, return to hand")["fine_print"] == ""


def test_new_actions_keep_their_names_from_cards_only_where_they_exist():
    named = {"use ability": {"like": "bolts", "count": 2}, "new second use": {"like": "bolts", "count": 2}}
    assert "use ability" in load_game("scraplords", {"cards": named}).action_names
    for config in (with_ability("as an action: draw 1"), with_ability("as an action: draw 1", "patch")):
        with pytest.raises(ValueError, match="reads the same as the action"):
            load_game("scraplords", {"cards": config["cards"] | named})


def test_an_item_with_uses_and_no_value_is_held_and_zeros_are_blanks():
    row = {"type": "Item", "count": 2, "attack": 0, "value": "0", "ability": "as an action: draw 2"}
    assert load_game("scraplords", {"cards": {"kit": row}}).card_face("kit")["type"] == "usable_item"


def test_tags_alone_change_no_space():
    tagged, default = (
        load_game("scraplords", {"cards": {"rivet_rat": {"tags": "pack, small"}}}),
        load_game("scraplords"),
    )
    assert (tagged.action_names, tagged.layout.slices) == (default.action_names, default.layout.slices)


def test_the_observation_shows_what_abilities_change():
    board = [{"c1": "doorman", "d3": "pit_fighter", "f2": "roller_skate"}, {"d4": "anvil", "g4": "compactor"}]
    env = play("scraplords", "", BARE | {"board": board}, GANGS)
    assert by_tile(env, "attack") == {"c1": 2, "d3": 1, "f2": 1, "d4": 1, "g4": 1}
    assert by_tile(env, "defense") == {"c1": 5, "d3": 5, "f2": 3, "d4": 4, "g4": 5}
    found = [by_tile(env, name) for name in ("duel_attack", "cap", "capture", "spare_steps")]
    assert found == [{"d3": 1}, {"d4": 4}, {"g4": 4}, {"f2": 1}]
    assert by_tile(env, "card")["d4"] == env.game.card_names.index("anvil") + 1


def test_numbers_stay_in_their_range_under_a_thousand_perks():
    ability = "in the Back-Lot: friends get attack +20, friends get free steps +20, enemies get defense -20"
    config = {"cards": {"drum": {"type": "perk", "ability": ability}}}
    config["decks"] = [{"drum": 999, "tin_scout": 1}, {"tin_scout": 5}]
    setup = BARE | {"board": [{"d3": "tin_scout"}, {"d5": "tin_scout"}], "back_lots": [["drum"] * 999, []]}
    board = play("scraplords", "", setup, config).view("player_0")["board"]
    assert (board["d3"]["attack"], board["d3"]["free_steps"], board["d5"]["defense"]) == (99, 9, 0)


def test_abilities_in_words():
    setup = BARE | {"board": [{"d3": "wind_up_tank", "c3": "compactor"}, {"c4": "rivet_rat"}]}
    setup |= {"traps": [{}, {"d4": "tar_pit"}]}
    replay = Replay(load_game("scraplords", GANGS), 0, ["c3", "forward", "end_turn"], setup)
    assert play_back(replay).commentary[1:] == [
        "Player 0 moves compactor to c4. It captures rivet_rat. Bounties: 1-0.",
        "Player 0 ends the turn. The ability of wind_up_tank acts (at end of turn: move forward). "
        "It moves to d4. It springs tar_pit and is stopped. Turn 2: Player 1 has no card left to draw.",
    ]


@pytest.mark.parametrize(
    ("setup", "moves", "card", "reason"),
    [
        ({"hands": [["wrecking_ball"], []]}, "", "wrecking_ball", "without Crane queen"),
        ({"hands": [["hubcap"], []]}, "", "hubcap", "Second use: It is played when one of your"),
        (
            {"hands": [["crab_legs"], []], "board": [{"d3": "kite"}, {}], "traps": [{}, {"d4": "tar_pit"}]},
            "d3 forward d4",
            "crab_legs",
            "A trap holds the character on d4",
        ),
    ],
)
def test_a_reason_names_the_rule_in_the_way(setup, moves, card, reason):
    env = play("scraplords", moves, BARE | setup, GANGS)
    assert reason in env.game.guide.why_not(card, env.view("player_0"))


@pytest.mark.parametrize(
    ("setup", "moves", "choice"),
    [
        ({"board": [{"d3": "wrecking_ball"}, {"d4": "crane_queen"}]}, "d3", "forward"),
        (
            {"board": [{"d4": "axle_runner"}, {}], "hands": [["jet_can"], []], "actions_left": 1},
            "d4",
            "jet_can",
        ),
        ({"hands": [["jet_can"], []], "decks": [["rust", "bolts"], []]}, "", "jet_can_second_use"),
        ({"board": [{"d5": "night_crawler"}, {}]}, "end_turn", "forward"),
        ({"board": [{"d4": "roller_skate"}, {}], "actions_left": 1}, "d4 forward d5", "forward"),
        (
            {"board": [{"d3": "crane_queen"}, {"d4": "anvil"}], "hands": [["bolts"], []]},
            "d3 duel_forward spend_2",
            "strike",
        ),
        (
            {"board": [{"d3": "crane_queen"}, {"d4": "axle_runner"}], "hands": [[], ["hubcap", "smoke_pot"]]},
            "d3 duel_forward spend_2 strike",
            "hubcap_second_use",
        ),
        (
            {"board": [{"d3": "crane_queen"}, {"d4": "axle_runner"}], "hands": [[], ["hubcap", "smoke_pot"]]},
            "d3 duel_forward spend_3 strike",
            "smoke_pot",
        ),
        # Only the king is strong enough to beat the runner, and it is too far off to walk there.
        ({"board": [{"g3": "rat_king", "c1": "rivet_rat"}, {"c2": "axle_runner"}]}, "g3", "use_ability"),
    ],
)
def test_the_heuristic_uses_abilities(setup, moves, choice):
    bot = matclash_agents.load("heuristic", "scraplords", GANGS)
    assert bot.policy(play("scraplords", moves, BARE | setup, GANGS))[choice] == 1


@pytest.mark.parametrize(
    ("board", "moves", "choice"),
    [
        ([{"d3": "crane_queen"}, {"d4": "grease_eel"}], "d3 duel_forward spend_3 strike", "use_ability"),
        ([{"d3": "crane_queen"}, {"d4": "grease_eel"}], "d3 attack_forward spend_1 strike", "stand"),
        (
            [{"d3": "crane_queen"}, {"d4": "decoy", "c4": "big_rig"}],
            "d3 duel_forward spend_2 strike",
            "use_ability",
        ),
        ([{"d5": "crane_queen"}, {}], "d5 forward", "use_ability"),
    ],
)
def test_the_heuristic_reacts_only_where_that_saves_something(board, moves, choice):
    setup = BARE | {"board": board, "hands": [[], ["rust"]], "back_lots": [[], ["sentry", "rivet_rat"]]}
    bot = matclash_agents.load("heuristic", "scraplords", NIGHT)
    assert bot.policy(play("scraplords", moves, setup, NIGHT))[choice] == 1
