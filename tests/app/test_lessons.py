"""Each lesson is played through, and has a word for every move that a learner could try."""

from fnmatch import fnmatchcase

import pytest

from matclash_app.lessons.lesson import LEARNER, lessons_of
from matclash_app.session.session import Session
from matclash_env import GAMES
from matclash_env.replay import play_back

TAUGHT = [game for game in GAMES if not game.endswith("_dual")]
LESSONS = [
    pytest.param(game, lesson, id=f"{game}-{lesson.key}") for game in TAUGHT for lesson in lessons_of(game)
]
# More would push the table off a phone's screen.
LONGEST_WORDS = 140


@pytest.mark.parametrize("game", TAUGHT)
def test_each_game_has_a_short_course(game):
    lessons = lessons_of(game)
    assert 3 <= len({lesson.key for lesson in lessons}) == len(lessons)
    assert sum(len(lesson.notes) for lesson in lessons) <= 30


@pytest.mark.parametrize(("game", "lesson"), LESSONS)
def test_a_lesson_plays_through_to_what_it_promises(game, lesson):
    replay = lesson.replay()
    assert replay.game.name == game
    assert replay.expect
    assert play_back(replay).failures == []


@pytest.mark.parametrize(("game", "lesson"), LESSONS)
def test_every_choice_of_the_learners_is_explained(game, lesson):
    replay = lesson.replay()
    session, words = Session.from_replay(replay, (None, None), upto=0), [lesson.idea, lesson.moral]
    for position, move in enumerate(replay.moves):
        note, others = lesson.notes.get(position), [each for each in session.legal if each != move]
        if note is None:
            assert session.to_move != LEARNER or not others, f"move {position + 1} needs a note"
        else:
            assert session.to_move == LEARNER
            first_fits = {
                other: next((pattern for pattern in note.instead if fnmatchcase(other, pattern)), None)
                for other in others
            }
            assert set(first_fits.values()) == set(note.instead), f"move {position + 1}: {first_fits}"
            words += [note.say, *note.instead.values()]
        assert session.play(move).move == move
    assert [text for text in words if len(text) > LONGEST_WORDS] == []
