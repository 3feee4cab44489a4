"""A guide has a specific answer in every position, and what it promises comes true."""

import functools
import re

import pytest

import matclash_env
from matclash_env.render.guide import Guide
from support import AGENTS, EVERY_CONFIG, play, positions

OWN_SCUFFLE = {
    "cards": [
        {"name": "Tie-Up {0}", "type": "action", "colour": "blue", "count": 9},
        {"name": "Snap", "type": "action", "colour": "green", "count": 9},
        {"name": "Ref", "type": "infraction", "chart": "penalty", "position": "top", "count": 3},
        {"name": "Restart", "type": "conduct", "position": "top", "after": "neutral", "count": 2},
        {"name": "Buzzer", "type": "end_of_period", "count": 1},
        {
            **{"name": "High Crotch", "type": "scoring", "count": 8, "position": "any", "after": "top"},
            **{"attack": "blue", "defend": "green", "points": 5},
        },
    ],
    "rules": {"defending_ends_turn": False},
}
OWN_SCRAPLORDS = {
    "cards": [
        {"name": "duel_master", "type": "character", "count": 20, "attack": 3, "defense": 3, "value": 3},
        {
            "name": "spend_all",
            "type": "character",
            "count": 8,
            "attack": 1,
            "defense": 2,
            "value": 1,
            "range": 4,
        },
        {"name": "Pit {x}", "type": "defeating_trap", "count": 6},
    ],
    "rules": {"owner_may_claim": False, "scorer_counts": False},
}
LITERAL = {"must_play": True, "skip_threats": True, "pin_from_top_only": True, "tech_fall_ends_bout": True}
DEAR = {("scraplords-v0", config) for config in ("by_the_book", "junkyard_gangs", "night_shift")}
CASES = [
    *(pytest.param(*case, marks=[pytest.mark.slow] * (case in DEAR)) for case in EVERY_CONFIG),
    pytest.param("folkstyle", {"rules": {**LITERAL, "clone_negates": False}}, id="folkstyle-options"),
    pytest.param("freestyle", {"rules": {**LITERAL, "defended_reversal": "bottom"}}, id="freestyle-options"),
    pytest.param("scuffle", OWN_SCUFFLE, id="scuffle-own"),
    pytest.param("scraplords", OWN_SCRAPLORDS, id="scraplords-own"),
    pytest.param("grapple", {"rules": {"hit_moves_progression": False}}, id="grapple-options"),
]
# Every later Versus of these duels is fought to a showdown, as few are in random play from the start.
WRESTLING = {"wrestling": True, "progression": 2, "fighters": [{"ally": True, "sweat": 12}, {"tears": 9}]}


def random_positions(name, config, steps):
    env = matclash_env.make(name, config)
    yield from positions(env, steps // 2)
    if name.startswith("grapple"):
        env.reset = functools.partial(type(env).reset, env, options={"setup": WRESTLING})
    yield from positions(env, steps // 2, seed=1)


def is_a_sentence(text):
    return re.fullmatch(r"[A-Z$].*[.?]", text) and not re.search(r"None|  |\.\.|\{\w{2,}\}", text)


@pytest.mark.parametrize(("name", "config"), CASES)
def test_every_card_decision_and_action_has_its_own_words(name, config):
    game = matclash_env.make(name, config).game
    guide, plain = game.guide, Guide(game)
    assert all(map(is_a_sentence, guide.rules()))
    assert "unofficial" in guide.rules()[-1]
    assert all(is_a_sentence(guide.card_text(card)) for card in game.deck())
    assert len({guide.card_label(card) for card in game.deck()}) == len(game.deck())
    for env in random_positions(name, config, 500):
        view = env.view(env.agent_selection)
        if not view["legal"]:
            continue
        assert guide.prompt(view) != plain.prompt(view)
        assert guide.prompt(view)[-1] in ".?"
        assert len({guide.action_label(action, view) for action in view["legal"]}) == len(view["legal"])
        assert all(is_a_sentence(guide.action_text(action, view)) for action in view["legal"])
        for card in set(view["hand"]):
            actions, reason = guide.card_actions(card, view), guide.why_not(card, view)
            assert set(actions) <= set(view["legal"])
            assert bool(reason) == all(action.startswith("discard_") for action in actions)
            assert not reason or (is_a_sentence(reason) and reason != "It cannot be played now.")


def bout_winner(before, after):
    if len(after.get("bouts", ())) > len(before.get("bouts", ())):
        return after["bouts"][-1]["winner"]
    return after["result"] and after["result"]["winner"]


def check_promises(text, before, outcome):
    """Hold an action's text to the view that `outcome()` gives after it. Yield each promise."""
    seat, rival = before["seat"], 1 - before["seat"]
    if re.search(r"you win it|and you win\.|, and pass out|are disqualified|and win by fall", text):
        assert bout_winner(before, outcome()) == seat
        yield "a win"
    if re.search(r"[Yy]ou lose (it|by|the bout)|and win the match|you pass out", text):
        assert bout_winner(before, outcome()) == rival
        yield "a loss"
    if (points := re.search(r"(?:^Score|against them:) (\d+)", text)) and "bouts" not in before:
        assert outcome()["score"][seat] == before["score"][seat] + int(points[1])
        yield "points"
    for loss, pool in re.findall(r"(\d+) (Blood|Sweat|Tears)", text.partition("they lose")[2]):
        assert outcome()[pool.lower()][rival] == max(before[pool.lower()][rival] - int(loss), 0)
        yield "damage"
    if odds := re.match(r"The attack is (\d+) against (-?\d+)", text):
        assert [outcome()["attack"][key] for key in ("total", "defense")] == [int(odds[1]), int(odds[2])]
        yield "odds"
    if fate := re.match(r"Add nothing: .* on (\w\d) (holds|is defeated)", text):
        assert ((outcome()["board"][fate[1]] or {}).get("seat") == seat) == (fate[2] == "holds")
        yield "a defence"


def view_after(env, action):
    agent, before = env.agent_selection, env.get_state()
    env.step(env.action_names.index(action))
    after = env.view(agent)
    env.set_state(before)
    return after


@pytest.mark.parametrize(("name", "config"), CASES)
def test_actions_do_what_the_guide_says(name, config):
    promises = []
    for env in random_positions(name, config, 600):
        before = env.view(env.agent_selection)
        for action in before["legal"]:
            text = env.game.guide.action_text(action, before)
            promises += check_promises(text, before, functools.partial(view_after, env, action))
    assert len(promises) > 10


def test_a_wild_offers_each_card_that_it_can_be_now():
    env = play("freestyle", "takedown end_turn", hands("takedown", "wild"))
    offered = env.game.guide.card_actions("wild", env.view("player_1"))
    assert sorted(offered) == ["wild_as_defense", "wild_as_passivity", "wild_as_reversal"]


def test_a_waiting_seat_is_told_to_wait(game):
    env = play(game, "")
    waiting = env.view(AGENTS[env.agent_selection == AGENTS[0]])
    guide = env.game.guide
    assert guide.prompt(waiting) == "It is your opponent's move."
    assert all(guide.why_not(card, waiting) == "It is not your move." for card in waiting["hand"])


def hands(mine, theirs=""):
    return {"first": 0, "hands": [mine.split(), theirs.split()]}


@pytest.mark.parametrize(
    ("name", "rules", "setup", "moves", "card", "reason"),
    [
        ("folkstyle", {}, hands("escape"), "", "escape", "must be on the bottom, and you are in neutral"),
        ("folkstyle", {}, hands("pin"), "", "pin", "1 more transition"),
        ("folkstyle_dual", {}, hands("pin"), "", "pin", "2 more transitions"),
        ("folkstyle", {}, hands("momentum"), "", "momentum", "follows another card"),
        ("folkstyle", {}, hands("takedown near_fall_2"), "takedown", "near_fall_2", "skips their turn"),
        ("folkstyle", {}, hands("takedown stalling pin"), "takedown stalling", "pin", "after your Stalling"),
        ("freestyle", {"pin_after": 0}, hands("passivity pin"), "passivity", "pin", "after your Passivity"),
        ("freestyle", {"pin_after": 0, "pin_from_top_only": True}, hands("pin"), "", "pin", "must be on top"),
        ("folkstyle", {"pin_after": 0}, hands("mat_beast", "defense"), "mat_beast", "defense", "Only a Wild"),
        ("folkstyle", {}, hands("feet_to_back", "scramble"), "feet_to_back", "scramble", "does not stop"),
    ],
)
def test_a_reason_names_the_rule_in_the_way(name, rules, setup, moves, card, reason):
    env = play(name, moves, setup, {"rules": rules})
    assert reason in env.game.guide.why_not(card, env.view(env.agent_selection))


def test_scuffle_tells_a_wrong_position_from_a_missing_colour():
    def reason(position):
        setup = {"to_move": 0, "position": position, "hands": [["fall"], []], "rows": [["green"], []]}
        env = play("scuffle", "", setup)
        assert env.game.guide.card_actions("fall", env.view(AGENTS[0])) == ["discard_fall"]
        return env.game.guide.why_not("fall", env.view(AGENTS[0]))

    assert reason("neutral") == "You must be on top, and you are in neutral."
    assert reason("top") == "It attacks on blue, and your row has no blue card."


@pytest.mark.parametrize(
    ("name", "config", "words"),
    [
        ("folkstyle", {"rules": {"draws": 5}}, "draw 5 cards"),
        ("folkstyle", {"rules": {"must_play": True}}, "may not pass"),
        ("freestyle", {"rules": {"tech_fall_ends_bout": True}}, "A lead of 10"),
        ("freestyle", "small", "threatened by Pin:"),
        ("scuffle", {"charts": {"penalty": [3, "dq"]}}, "penalty: 3 points, disqualification"),
        ("grapple", {"rules": {"ties_go_to_second": False}}, "a draw"),
        ("scraplords", {"rules": {"bounties_to_win": 5}}, "Gather 5 bounty cards"),
    ],
)
def test_the_rules_follow_the_config(name, config, words):
    assert words in " ".join(matclash_env.make(name, config).game.guide.rules())
    assert words not in " ".join(matclash_env.make(name).game.guide.rules())
