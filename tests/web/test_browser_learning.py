"""Lessons, puzzles and the levels in a real Chromium."""

import pytest
from playwright.sync_api import expect

from matclash_app.lessons.lesson import lessons_of
from matclash_app.puzzles.files import shipped_puzzles
from matclash_app.session.opponents import LADDER
from web.opponents import GUESTS
from web.pages import press, session_of, survey

SLOW = pytest.mark.slow
OTHER_GAMES = ("freestyle", "scuffle", "grapple", "scraplords")


def make(page, move):
    """By the mouse, on a phone too. Some moves are a choice behind a card or a button."""
    selector = f"[data-moves*='\"{move}\"']"
    page.locator(selector).click()
    if (option := page.locator(f".choices {selector}")).count():
        option.click()


def play_lesson(page, lesson, *, with_a_slip):
    prompt = page.locator(".prompt")
    expect(prompt).to_contain_text(lesson.idea)
    press(page, "Start")
    for note in lesson.notes.values():
        expect(prompt).to_have_text(note.say)
        offers, faults = survey(page)
        assert faults == []
        others = [move for moves in offers for move in moves if move != note.play]
        if with_a_slip and others:
            with_a_slip = False
            make(page, others[0])
            expect(prompt).to_contain_text(note.objection(others[0]))
            assert f'"{note.play}"' in page.locator(".pointed").get_attribute("data-moves")
        make(page, note.play)
    expect(prompt).to_contain_text(lesson.moral)
    expect(page.locator(".contents [aria-current] .solved")).to_have_count(1)
    assert survey(page) == ([], [])


@pytest.mark.parametrize(
    ("game", "device"),
    [("folkstyle", "page"), *(pytest.param(game, "phone", marks=SLOW) for game in OTHER_GAMES)],
)
def test_a_first_visit_leads_through_the_lessons_to_a_game_against_level_1(request, client, game, device):
    page, lessons = request.getfixturevalue(device), lessons_of(game)
    page.goto("")
    page.check(f"input[value={game}]")
    press(page, "Start the lessons")
    for lesson in lessons:
        play_lesson(page, lesson, with_a_slip=lesson is lessons[0])
        press(page, "Play level 1" if lesson is lessons[-1] else "Next lesson")
    page.wait_for_url("**/#table/*")
    session = session_of(page, client)
    assert (session.game.name, session.practice) == (game, False)
    expect(page.locator(".nameplate", has_text="level 1")).to_have_count(1)
    press(page, "New game")
    expect(page.get_by_role("link", name=f"Lessons {len(lessons)} of {len(lessons)}")).to_be_visible()
    expect(page.locator(".welcome")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "device"),
    [("folkstyle", "phone"), *(pytest.param(game, "page", marks=SLOW) for game in OTHER_GAMES)],
)
def test_a_puzzle_is_missed_and_explained_and_the_next_is_solved(request, client, game, device):
    page, (first, second, *_) = request.getfixturevalue(device), shipped_puzzles(game)
    page.goto(f"#puzzles/{game}")
    for puzzle, move, cue in ((first, first.tempting, "Missed"), (second, second.answers[0], "Solved")):
        press(page, "Next puzzle")
        expect(page.locator(".cue")).to_contain_text("Find the best move")
        assert survey(page)[1] == []
        make(page, move)
        expect(page.locator(".cue")).to_contain_text(cue)
        expect(page.locator(".why .shares li").first).to_contain_text("(best")
        expect(page.locator(".why .shares li", has_text="your answer")).to_have_count(1)
        assert page.url.endswith(puzzle.id)
        assert survey(page) == ([], [])
    press(page, "Puzzles")
    expect(page.locator(".tiles :is(.missed, .solved)")).to_have_text(["✗", "✓"])


def test_the_lobby_shows_the_record_and_follows_the_suggestion_until_a_level_is_picked(page, client):
    page.goto("")
    expect(page.locator(".opponent")).to_have_count(len(LADDER) + len(GUESTS))
    expect(page.locator("input[value='level:1']")).to_be_checked()
    [cookie] = page.context.cookies()
    with client.manager.store.transaction("") as db:
        games = [(str(number), cookie["value"], score) for number, score in enumerate((1, 0, 1))]
        db.executemany("INSERT INTO results VALUES (?, ?, 'folkstyle', 1, ?)", games)
    page.reload()
    expect(page.locator(".opponent .record").first).to_have_text("2 won, 1 lost")
    expect(page.locator(".opponent:has(.suggested) input")).to_have_value("level:2")
    expect(page.locator("input[value='level:2']")).to_be_checked()
    page.check("input[value=freestyle]")
    expect(page.locator("input[value='level:1']")).to_be_checked()
    page.check("input[value='level:4']")
    page.reload()
    expect(page.locator("input[value='level:4']")).to_be_checked()


def test_a_lesson_by_keyboard_alone_can_be_played_again(page):
    lesson = lessons_of("scraplords")[2]
    page.goto(f"#lessons/scraplords/{lesson.key}")
    for words in (lesson.idea, *(note.say for note in lesson.notes.values())):
        expect(page.locator(".prompt")).to_contain_text(words)
        page.keyboard.press("h")
        for _ in range(page.locator(".playable").count() or 1):
            if not page.locator(".pointed:focus").count():
                page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    press(page, "Again")
    expect(page.locator(".prompt")).to_contain_text(lesson.idea)
    expect(page.locator(".commentary li")).to_have_count(1)
