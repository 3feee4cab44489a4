"""What abilities show, say and refuse. The scenarios named `ability_*` hold what they do."""

import re

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back
from support import AGENTS, is_over, play, positions, seen_by

TILT, TAKEDOWN = "tight_tilt_blue_yellow", "takedown_blue_yellow"
ON_TOP = {"dealer": 0, "position": "top", "hands": [[TILT], ["yellow", "green"]], "rows": [["blue"], []]}


def with_ability(card, ability):
    return {"cards": {card: {"ability": ability}}}


def field(env, agent, name):
    part = env.observation_fields[name]
    return (env.observe(agent)["observation"] / env.game.layout.scale)[part].tolist()


@pytest.mark.parametrize(
    ("card", "ability", "message"),
    [
        ("blue", "on play: drow 2", "cards.blue.ability: "),
        (
            "blue",
            "on scoring: draw 1",
            "'on scoring' does not fit on this type of card; these fit there: on play",
        ),
        ("penalty", "on being stopped: draw 1", "these fit there: on play, on scoring"),
        ("fall", "on scoring: draw 1", "these fit there: on play, on being stopped"),
        ("conduct", "on play: play again", "'play again' would do nothing here"),
        ("end_of_period", "on play: draw 2", "only points outlast the period"),
    ],
)
def test_an_ability_that_cannot_work_is_refused(card, ability, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        load_game("scuffle", with_ability(card, ability))


def test_the_observation_shows_a_discard_and_the_attack_that_waits():
    env = play("scuffle", TILT, ON_TOP, "gambits")
    assert env.view("player_1")["legal"] == ["discard_yellow", "discard_green"]
    assert [field(env, agent, "to_discard") for agent in AGENTS] == [[0, 1], [1, 0]]
    assert [field(env, agent, "up_next") for agent in AGENTS] == [[0], [1]]
    assert field(env, "player_1", "discarding") + field(env, "player_1", "phase") == [1, 0, 0, 0, 0]
    assert field(env, "player_1", "attack_card") == [name == TILT for name in env.game.card_names]
    assert field(env, "player_1", "attack_after") == [0, 1, 0]


def test_the_observation_shows_turns_that_are_won_and_lost():
    setup = ON_TOP | {"position": "neutral", "hands": [[TAKEDOWN], []]}
    env = play("scuffle", TAKEDOWN, setup, with_ability("takedown", "on play: play again, skip"))
    assert [field(env, agent, "plays_again") for agent in AGENTS] == [[1, 0], [0, 1]]
    assert [field(env, agent, "loses_turn") for agent in AGENTS] == [[0, 1], [1, 0]]


def test_chance_picks_the_shown_cards_and_both_seats_observe_them():
    setup, shown = {"to_move": 0, "hands": [["blue_feint"], ["blue", "green", "fall"]]}, set()
    env = matclash_env.make("scuffle", "gambits")
    for seed in range(20):
        env.reset(seed=seed, options={"setup": setup})
        env.step(env.action_names.index("blue_feint"))
        known = env.view("player_0")["known"][1]
        shown.add(tuple(known))
        assert field(env, "player_0", "their_known") == [name in known for name in env.game.card_names]
        assert field(env, "player_1", "my_known") == field(env, "player_0", "their_known")
        assert set(known) <= set(env.redeal("player_0", seed).view("player_1")["hand"])
    assert shown == {("blue", "green"), ("blue", "fall"), ("fall", "green")}


def test_the_expansion_keeps_its_cards_and_its_secrets():
    phases = set()
    for step, env in enumerate(positions(matclash_env.make("scuffle", "gambits"), 500)):
        agent = AGENTS[step % 2]
        assert env.game.violations(env.get_state().record(0)) == []
        assert env.observation_space(agent).contains(env.observe(agent))
        if step % 3 == 0 or is_over(env):
            assert seen_by(env.redeal(agent, step), agent) == seen_by(env, agent)
        phases.add(env.view(agent)["phase"])
    assert "discard" in phases


def test_the_strongest_abilities_end_and_stay_in_bounds():
    greedy = (
        "on play: draw 9, opponent discards 3, play again, skip; on play, if ahead: lose 9; on play: score 9"
    )
    config = {"cards": {name: {"ability": greedy} for name in ("blue", "takedown", "penalty")}}
    batch, rng = matclash_env.make_batch("scuffle", 64, config, threads=1), np.random.default_rng(0)
    out, ended, layout = batch.reset(), np.zeros(64, bool), batch.game.layout
    while not ended.all():
        assert ((layout.low <= out.observation) & (out.observation <= layout.high)).all()
        out = batch.step(((rng.random(out.action_mask.shape) + 1) * out.action_mask).argmax(axis=1))
        assert not out.truncated.any()
        ended |= out.terminated


def test_a_cards_words_come_from_its_row():
    env = play("scuffle", TILT, ON_TOP, "gambits", render_mode="ansi")
    game, view = env.game, env.view("player_1")
    ability = "On play: opponent discards 1. On being stopped: discard 1."
    assert game.card_face(TILT) == {
        **{"name": "tight_tilt", "title": "Tight tilt", "type": "scoring", "kind": "scoring", "count": 1},
        **{"position": "top", "attack": "blue", "defend": "yellow", "points": 2, "ability": ability},
        "text": f"When on top: attack on blue for 2 points. A yellow card stops it. {ability}",
    }
    assert game.guide.prompt(view) == "By an ability, you must discard 1 card."
    assert game.guide.why_not("yellow", view) == "An ability asks for a discard first."
    assert "Must discard 1" in env.render()
    assert "on play: opponent discards 1" in " ".join(env.render().split())


@pytest.mark.parametrize(
    ("hand", "moves", "words"),
    [
        (
            "blast_double_blue_yellow",
            "let_score",
            "says: skip opponent's turn. Score: 2-0. Player 0 has the",
        ),
        (
            "blue_feint",
            "",
            "Player 0's blue_feint says: opponent shows 2. Player 1 is known to hold green x2.",
        ),
        ("challenge", "", "Player 0 plays challenge, keeps the turn, and draws fall."),
    ],
)
def test_the_abilities_that_work_are_told(hand, moves, words):
    setup = ON_TOP | {"position": "neutral", "hands": [[hand], ["green"] * 3], "draws": ["fall"]}
    told = play_back(Replay(load_game("scuffle", "gambits"), 0, [hand, *moves.split()], setup)).commentary[-1]
    assert words in told
    assert ("says" in told) == ("says" in words)


@pytest.mark.parametrize(
    ("card", "ability", "setup", "moves", "expected"),
    [
        ("green", "on play: score 2", {"hands": [["green", "blue", TAKEDOWN], []]}, "", "green"),
        ("conduct", "on play: lose 2", {"hands": [["conduct"], []], "score": [3, 3]}, "", "discard_conduct"),
        (
            *("end_of_period", "on play, if behind: score 2"),
            *({"hands": [["end_of_period", "blue"], []], "period": 3, "score": [3, 4]}, "", "end_of_period"),
        ),
        (
            *("takedown", "on being stopped: score 5"),
            *({"hands": [[TAKEDOWN], ["yellow"]], "rows": [["blue"], []]}, TAKEDOWN, "let_score"),
        ),
        (
            *("takedown", "on play: opponent discards 1"),
            *({"hands": [[TAKEDOWN], ["yellow", "blue"]], "rows": [["blue"], []]}, TAKEDOWN, "discard_blue"),
        ),
    ],
)
def test_the_heuristic_weighs_abilities(card, ability, setup, moves, expected):
    config = with_ability(card, ability)
    env = play("scuffle", moves, {"to_move": 0, **setup}, config)
    assert matclash_agents.load("heuristic", "scuffle", config).policy(env)[expected] == 1


def test_random_configs_vary_and_half_have_abilities():
    configs = [matclash_env.random_config("scuffle", seed) for seed in range(40)]
    games = [load_game("scuffle", config) for config in configs]
    assert 12 <= sum(bool(game.rules.has_abilities) for game in games) <= 28
    assert 12 <= sum(isinstance(config["cards"], list) for config in configs) <= 28
