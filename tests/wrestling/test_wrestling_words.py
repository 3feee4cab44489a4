"""The words that Mat Clash and SCUFFLE! share. The scenarios named `ability_*` hold what each one does."""

import re
import warnings
from collections import Counter

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env import InputError
from matclash_env.cards.abilities import rules_text
from matclash_env.cards.wrestling import Condition, Cost, Effect, Limit, Trigger
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back
from support import AGENTS, is_over, play, positions, random_actions, seen_by

TAKEDOWN = "takedown_blue_yellow"
EXPANSIONS = {"folkstyle": ("expansion", "mind_games"), "scuffle": ("gambits", "mind_games")}


def with_ability(card, ability):
    return {"cards": {card: {"ability": ability}}}


def printed(game, card, ability):
    key = TAKEDOWN if (game, card) == ("scuffle", "takedown") else card
    return load_game(game, with_ability(card, ability)).card_face(key)["ability"]


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle"])
@pytest.mark.parametrize(
    "text",
    [
        "On play: opponent discards 1 at random.",
        "On play: your next card scores +2.",
        "On being stopped, once a bout: return to hand.",
    ],
)
def test_a_phrase_that_is_exact_is_printed_as_it_was_typed(game, text):
    assert printed(game, "takedown", text.lower()) == text


TWO_STEPS = "on play: score 5; on play, if ahead: score 1"


@pytest.mark.parametrize(
    ("game", "card", "typed", "face"),
    [
        ("folkstyle", "escape", TWO_STEPS, "On play: score 5. On play, if ahead before this card: score 1."),
        ("scuffle", "conduct", TWO_STEPS, "On play: score 5. On play, if ahead by then: score 1."),
        (
            "folkstyle",
            "takedown",
            "on play, if on top: draw 1",
            "On play, if on top before this card: draw 1.",
        ),
        ("folkstyle", "momentum", "on play, if on top: draw 1", "On play, if on top: draw 1."),
        (
            *("folkstyle", "escape", TWO_STEPS.replace("play", "scoring")),
            "On scoring: score 5. On scoring, if ahead before abilities: score 1.",
        ),
        (
            *("folkstyle", "takedown", "on being stopped: play again"),
            "On being stopped: play again after your next card.",
        ),
        ("folkstyle", "pin", "on play: play again", "On play: play again after your next card."),
        ("folkstyle", "takedown", "on play: play again", "On play: play again."),
        ("folkstyle", "feet_to_back", "on scoring: draw 1", "On scoring even if stolen: draw 1."),
        ("freestyle", "feet_to_back", "on scoring: draw 1", "On scoring: draw 1."),
        ("folkstyle", "takedown", "on scoring: skip", "On scoring: skip opponent's next turn."),
        ("scuffle", "takedown", "on play: skip", "On play: skip opponent's next turn."),
        ("folkstyle", "escape", "on play: return to hand", "On play, 9 times a bout: return to hand."),
        ("scuffle", "takedown", "on play: return to hand", "On play: return to hand after the attack."),
        ("scuffle", "blue", "on play: discard 1, draw 2", "On play: discard 1 after drawing, draw 2."),
        ("folkstyle", "escape", "on play, discard 1: draw 2", "On play, discard 1: draw 2 after discarding."),
    ],
)
def test_a_face_says_what_will_happen_and_reads_back(game, card, typed, face):
    assert printed(game, card, typed) == face
    assert printed(game, card, face) == face


def test_a_saved_turn_is_explained_on_the_face():
    game = load_game("folkstyle", with_ability("takedown", "on being stopped: play again"))
    assert "They cannot answer the card after which you play again" in game.card_face("takedown")["text"]


@pytest.mark.parametrize(
    ("game", "ability", "message"),
    [
        ("folkstyle", "on play, if in period 3: score 1", "'in period 3' .*Mat Clash has no periods"),
        ("freestyle", "on play, once a period: score 1", "'once a period' .*Mat Clash has no periods"),
        ("folkstyle", "on play: discard 1 from opponent's row", "Mat Clash has no rows"),
        ("scuffle", "on play: play again after your next card", "SCUFFLE! saves no turn"),
        ("folkstyle", "on play: may draw 1", "'may' does not fit"),
        ("scuffle", "on play: draw 1 or score 1", "a choice with 'or' does not fit"),
        (
            "folkstyle",
            "on being stopped, if ahead before this card: draw 1",
            "before this card' does not fit",
        ),
    ],
)
def test_a_part_that_a_game_cannot_do_is_refused_by_name(game, ability, message):
    with pytest.raises(InputError, match=message):
        load_game(game, with_ability("takedown", ability))


def test_the_expansions_use_every_word():
    games = [load_game(game, config) for game, configs in EXPANSIONS.items() for config in configs]
    abilities = [ability for game in games for card in game.abilities for ability in card]
    used = {repr(clause.code) for ability in abilities for clause in ability.clauses}
    assert used == {repr(word) for words in (Trigger, Limit, Condition, Cost, Effect) for word in words}


@pytest.mark.parametrize(
    ("game", "ability", "fields", "actions"),
    [
        ("folkstyle", "on play, if tied or not ahead: score 1, opponent draws 1", set(), 0),
        ("folkstyle", "on play: opponent discards 1 at random", {"my_discarded", "their_discarded"}, 0),
        ("folkstyle", "on play, once a bout: return to hand", {"uses"}, 0),
        ("folkstyle", "on play: your next card scores +2", {"bonus", "scoring_bonus"}, 0),
        ("folkstyle", "on being stopped: play again at once", {"takes_turn"}, 0),
        ("scuffle", "on scoring, if in period 3: opponent discards 1 at random, return to hand", set(), 0),
        ("scuffle", "on play, once a period: return to hand", {"uses", "attack_returns"}, 0),
        ("scuffle", "on play: your next card scores +2", {"bonus", "scoring_bonus"}, 0),
        ("scuffle", "on play, discard 1: draw 2", {"to_draw"}, 0),
        ("scuffle", "on play: discard 1 from opponent's row", {"row_discards"}, 3),
    ],
)
def test_a_word_adds_only_the_fields_and_actions_that_it_needs(game, ability, fields, actions):
    old, new = (load_game(game, with_ability("takedown", text)) for text in ("on play: score 1", ability))
    assert set(new.layout.slices) - set(old.layout.slices) == fields
    assert new.action_names[: len(new.action_names) - actions] == old.action_names


def field(env, agent, name):
    return (env.observe(agent)["observation"] / env.game.layout.scale)[env.observation_fields[name]].tolist()


@pytest.mark.parametrize(
    ("game", "card", "setup"),
    [
        ("folkstyle", "takedown", {"first": 0, "hands": [["takedown"], []]}),
        ("scuffle", "blue", {"to_move": 0, "hands": [["blue"], []]}),
    ],
)
def test_both_seats_observe_bonuses_and_uses(game, card, setup):
    ability = "on play, twice a bout: your next card scores +2, your next scoring card scores +3"
    env = play(game, card, setup, with_ability(card, ability))
    for name, mine in {"bonus": 2, "scoring_bonus": 3, "uses": 1}.items():
        assert [field(env, agent, name) for agent in AGENTS] == [[mine, 0], [0, mine]]
    assert "ext card scores +2, next scoring card scores +3" in " ".join(
        env.render_for(AGENTS[1], "ansi").split()
    )


@pytest.mark.parametrize(
    ("game", "card", "setup", "key"),
    [
        ("folkstyle", "takedown", {"first": 0}, "discarded"),
        ("scuffle", "blue", {"to_move": 0}, "discards"),
    ],
)
def test_a_random_discard_takes_each_card_alike(game, card, setup, key):
    theirs = ["reversal", "pin", "pin", "pin"] if game == "folkstyle" else ["fall", "green", "green", "green"]
    config = with_ability(card, "on play: opponent discards 1 at random") | {"deck": {theirs[1]: 9}}
    env, lost = matclash_env.make(game, config), Counter()
    for seed in range(200):
        env.reset(seed=seed, options={"setup": setup | {"hands": [[card], theirs]}})
        env.step(env.action_names.index(card))
        lost.update(np.hstack(env.view(AGENTS[0])[key]).tolist())
    assert lost.total() == 200
    assert lost[theirs[0]] == pytest.approx(50, abs=18)


@pytest.mark.parametrize("game", EXPANSIONS)
def test_the_new_words_keep_their_cards_and_their_secrets(game):
    for step, env in enumerate(positions(matclash_env.make(game, "mind_games"), 300)):
        agent = AGENTS[step % 2]
        assert env.game.violations(env.get_state().record(0)) == []
        assert env.observation_space(agent).contains(env.observe(agent))
        if step % 3 == 0 or is_over(env):
            assert seen_by(env.redeal(agent, step), agent) == seen_by(env, agent)


def greedy_deck(game, seed):
    """A random deck, in which the cards that had no ability come back and bring more turns."""
    config = load_game(game, matclash_env.random_config(game, seed)).full_config()
    for card in config.get("cards", ()):
        if not card.get("ability") and card.get("type") != "end_of_period":
            turn = "skip" if card.get("type") == "conduct" else "play again at once, skip"
            card["ability"] = f"on play: return to hand, draw 1, {turn}"
    return config


@pytest.mark.parametrize("game", ["folkstyle", "freestyle_dual", "scuffle"])
@pytest.mark.parametrize("seed", range(4))
def test_every_game_ends_though_each_card_comes_back(game, seed):
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        batch = matclash_env.make_batch(game, 16, greedy_deck(game, seed), seed=seed, threads=1)
    rng, layout = np.random.default_rng(seed), batch.game.layout
    idle = np.isin(batch.action_names, ["pass", "let_score"])
    out, ended = batch.reset(), np.zeros(16, bool)
    while not ended.all():
        assert ((layout.low <= out.observation) & (out.observation <= layout.high)).all()
        # Nobody passes while there is anything else to do.
        out = batch.step(random_actions(out.action_mask * np.where(idle, 0.1, 1), rng))
        assert not out.truncated.any()
        ended |= out.terminated


@pytest.mark.parametrize("game", ["folkstyle", "scuffle"])
def test_the_faces_of_random_decks_read_back_as_themselves(game):
    for seed in range(12):
        typed = load_game(game, matclash_env.random_config(game, seed))
        config = typed.full_config()
        for card, abilities in zip(config.get("cards", ()), typed.abilities, strict=False):
            card["ability"] = rules_text(abilities)
        assert list(map(rules_text, load_game(game, config).abilities)) == list(
            map(rules_text, typed.abilities)
        )


@pytest.mark.parametrize(
    ("game", "card", "ability", "setup", "moves", "words"),
    [
        (
            *("folkstyle", "takedown", "on play: opponent discards 1 at random, return to hand"),
            *({"first": 0, "hands": [["takedown"], ["pin"]]}, "takedown"),
            "Player 0 takes back takedown. Player 1 discards pin at random.",
        ),
        (
            *("folkstyle", "takedown", "on play: your next card scores +2"),
            *({"first": 0, "hands": [["takedown", "momentum"], []]}, "takedown momentum"),
            "It scores a bonus of 2. Score: 5-0.",
        ),
        (
            *("folkstyle", "takedown", "on play, discard 1: draw 1"),
            *({"first": 0, "hands": [["takedown", "pin"], []], "draws": ["wild"]}, "takedown discard_pin"),
            "Player 0 discards pin. Player 0 draws wild.",
        ),
        (
            *("scuffle", "conduct", "on play: opponent discards 1 at random, return to hand"),
            *({"to_move": 0, "hands": [["conduct"], ["fall"]], "draws": ["blue"]}, "conduct"),
            "and draws blue. Player 0's conduct says: opponent discards 1 at random, return to hand. "
            "Player 0 takes back conduct. Player 1 discards fall at random.",
        ),
        (
            *("scuffle", "conduct", "on play: discard 1 from opponent's row"),
            *(
                {"to_move": 0, "hands": [["conduct"], []], "rows": [[], ["green"]]},
                "conduct discard_row_green",
            ),
            "Player 0 discards green from Player 1's row.",
        ),
    ],
)
def test_what_abilities_do_is_told(game, card, ability, setup, moves, words):
    replay = Replay(load_game(game, with_ability(card, ability)), 0, moves.split(), setup)
    assert words in play_back(replay).commentary[-1]


def test_the_guide_counts_a_bonus_and_the_uses_left():
    setup = {"to_move": 0, "hands": [["conduct", "conduct", TAKEDOWN], []], "rows": [["blue"], []]}
    env = play(
        "scuffle", "conduct", setup, with_ability("conduct", "on play, once a bout: your next card scores +2")
    )
    guide, view = env.game.guide, env.view(AGENTS[0])
    assert re.fullmatch(
        "Attack for 4 points.* That includes a bonus of 2.", guide.action_text(TAKEDOWN, view)
    )
    assert guide.action_text("conduct", view).endswith("That ability is used up.")
    env.step(env.action_names.index(TAKEDOWN))
    assert guide.action_text("let_score", env.view(AGENTS[1])).startswith("They score 4 ")
    assert field(env, AGENTS[1], "attack_points") == [4]


def favourite(game, config, setup, moves):
    policy = matclash_agents.load("heuristic", game, config).policy(play(game, moves, setup, config))
    return max(policy, key=policy.get)


def test_the_heuristic_takes_the_only_card_of_a_colour_from_their_row():
    setup = {"to_move": 0, "hands": [["conduct"], None], "rows": [[], ["green", "yellow", "green"]]}
    config = with_ability("conduct", "on play: discard 1 from opponent's row")
    assert favourite("scuffle", config, setup, "conduct") == "discard_row_yellow"


def test_the_heuristic_knows_when_a_limit_is_spent():
    trick = {"like": "near_fall_2", "count": 2, "ability": "on play, once a bout: score 5"}
    config = {"cards": {"trick": trick}, "rules": {"draws": 0}}
    setup = {"first": 0, "hands": [["takedown", "trick", "trick", "near_fall_3", "momentum", "momentum"], []]}
    assert favourite("folkstyle", config, setup, "takedown momentum") == "trick"
    assert favourite("folkstyle", config, setup, "takedown momentum trick momentum") == "near_fall_3"
