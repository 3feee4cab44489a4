import shutil
from pathlib import Path

import pytest

from matclash_agents.bots.belief import Belief
from matclash_agents.bots.loading import load_for
from matclash_app.session.session import BOTH_SEATS, Session, Step
from matclash_env import IllegalAction, InputError
from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back, read_replay, write_replay
from support import ROOT

NO_DRAWS = {"rules": {"draws": 0}}


def bout(hands, opponent="heuristic", config=NO_DRAWS):
    game = load_game("folkstyle", config)
    bots = [None, opponent and load_for(game, opponent, 0)]
    return Session(game, bots, seed=1, setup={"first": 0, "hands": hands})


def advance(session):
    """Play on until a person must choose, or the game ends."""
    return list(iter(session.step, None))


def test_two_bots_play_a_game_whose_replay_tells_the_same_story(game, tmp_path):
    rules = load_game(game)
    session = Session(rules, [load_for(rules, "random", seat) for seat in BOTH_SEATS], seed=3)
    steps = advance(session)
    write_replay(tmp_path / "game.yaml", session.replay())
    playback = play_back(read_replay(tmp_path / "game.yaml"))
    assert session.over
    assert not session.practice
    assert playback.view == session.view(0)
    told = [session.narrate(BOTH_SEATS, position) for position in range(len(steps) + 1)]
    assert told == [playback.opening, *playback.commentary]


def test_a_persons_only_move_is_made_for_them():
    session = bout([["takedown", "escape"], ["escape"]])
    assert advance(session) == []
    session.play("Take down")
    assert Step(0, "pass", forced=True) in advance(session)


def test_between_two_people_a_forced_move_still_changes_hands():
    session = bout([["takedown", "escape"], ["near_fall_2"]], opponent=None)
    session.play("pass")
    assert session.legal == ["pass"]
    assert session.step() is None


@pytest.mark.parametrize(
    ("move", "message"), [("escape", "not legal now; legal: takedown, pass"), ("takedwn", "nearest is")]
)
def test_a_refused_move_changes_nothing(move, message):
    session = bout([["takedown", "escape"], ["escape"]])
    before = session.view(0)
    with pytest.raises(IllegalAction, match=message):
        session.play(move)
    assert (session.view(0), session.steps) == (before, [])


def test_undo_returns_to_the_last_real_choice_even_from_the_end():
    session = bout([["takedown"], ["near_fall_2"]])
    with pytest.raises(InputError, match="no move of yours"):
        session.undo()
    before = session.view(0)
    session.play("takedown")
    advance(session)
    assert (session.over, session.practice) == (True, False)
    session.undo()
    assert (session.view(0), session.steps, session.practice, session.can_undo) == (before, [], True, False)


def test_an_action_is_never_finished_for_a_person_and_is_cancelled_for_free():
    game = load_game("scraplords")
    board = [{"d3": "tin_scout"}, {"d4": "rivet_rat"}]
    setup = {"first": 0, "actions_left": 1, "board": board, "hands": [[], []], "decks": [[], []]}
    session = Session(game, [None, load_for(game, "heuristic", 0)], 0, setup)
    before = session.view(0)
    for move, then in (("d3", "recall"), ("duel_forward", "spend_1"), ("spend_1", "strike")):
        session.play(move)
        assert (then in session.legal, session.step()) == (True, None)
    session.cancel()
    assert (session.view(0), session.steps, session.practice) == (before, [], False)
    session.play("d3")
    session.undo()
    assert (session.steps, session.practice) == ([], False)
    for move in ("d3", "duel_forward", "spend_1", "strike"):
        session.play(move)
    with pytest.raises(InputError, match="no unfinished action"):
        session.cancel()


def test_a_replay_taken_early_marks_practice_and_plays_on_from_any_point():
    session = bout([["takedown", "near_fall_2", "near_fall_3"], ["near_fall_4"]])
    session.play("takedown")
    advance(session)
    replay = session.replay()
    assert session.practice
    for upto in range(len(replay.moves) + 1):
        resumed = Session.from_replay(replay, [None, None], upto)
        assert (resumed.view(1), resumed.practice) == (session.view(1, upto), True)


def test_a_replay_with_a_wrong_move_names_it():
    replay = Replay(load_game("folkstyle"), 0, ["pass", "pass", "pass"], source="mine.yaml")
    with pytest.raises(IllegalAction, match=r"mine\.yaml: move 3: 'pass' comes after the end"):
        Session.from_replay(replay, [None, None])


def test_narration_keeps_the_other_seats_secrets():
    session = bout([["takedown"], ["mat_beast"]])
    assert "beast" not in session.narrate([0])
    assert "beast" in session.narrate([1])


def test_a_hint_is_the_searchs_and_ignores_hidden_cards():
    game = load_game("folkstyle")
    strong = ["takedown"] * 4 + ["defense"] * 2 + ["pin", "mat_beast", "wild"]
    weak = ["escape"] * 6 + ["near_fall_2"] * 3

    def dealt(*hands):
        return Session(game, [None, None], 0, {"first": 0, "hands": list(hands)})

    session = dealt(strong, weak)
    hint = session.hint()
    assert hint.policy == load_for(game, "search", 0).policy(session.env_at())
    assert list(hint.policy.values()) == sorted(hint.policy.values(), reverse=True)
    assert hint == dealt(strong, ["defense"] * 7 + ["reversal"] * 2).hint()
    assert hint.chance > dealt(weak, strong).hint().chance
    assert hint.note == ""


def test_a_hint_reads_the_opponents_play_with_the_beliefs_of_reviews(monkeypatch):
    session = Session(load_game("folkstyle"), [None, None], 0, {"first": 1, "hands": [["wild"], None]})
    session.play("pass")
    hint = session.hint()
    assert len(session.coach.analyst.beliefs.of(session.env_at()).entries) > 0
    monkeypatch.setattr(session.coach.analyst.beliefs, "of", lambda env, batch: Belief())
    assert session.hint().policy != hint.policy


def test_a_hint_says_when_to_doubt_it(monkeypatch, tmp_path):
    monkeypatch.setattr("matclash_env.core.game.Game.checkpoint_folder", tmp_path)
    specialist = Path(shutil.copy(ROOT / "checkpoints" / "folkstyle-v0.safetensors", tmp_path))
    assert "another deck" in bout([["takedown"], ["escape"]]).hint().note
    specialist.unlink()
    hint = bout([["takedown"], ["escape"]]).hint()
    assert (hint.policy, hint.chance) == ({"takedown": 1, "pass": 0}, None)
    assert "rules of thumb" in hint.note
