"""Lessons, puzzles and the levels in a real Chromium."""

import pytest
from playwright.sync_api import expect

from matclash_app.lessons.lesson import lessons_of
from matclash_app.puzzles.explanation import explain
from matclash_app.puzzles.files import shipped_puzzles
from matclash_app.session import review
from matclash_app.session.opponents import LADDER
from web.opponents import GUESTS
from web.pages import moves_of, press, session_of, survey, visit
from web.test_learning import throw_a_bout

SLOW = pytest.mark.slow
OTHER_GAMES = ("freestyle", "scuffle", "grapple", "scraplords")
NO_DRAWS = {"rules": {"draws": 0}}
SCUFFLE_ATTACK = {
    "to_move": 0,
    "hands": [["takedown_blue_yellow", "fall"], ["yellow"]],
    "rows": [["blue"], []],
}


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
    [("folkstyle", "page"), *((game, "phone") for game in OTHER_GAMES)],
)
@SLOW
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
def test_a_puzzle_is_missed_hinted_at_and_played_out_and_the_next_is_solved(request, client, game, device):
    page = request.getfixturevalue(device)
    cue = page.locator(".cue")

    def next_puzzle():
        press(page, "Next puzzle")
        expect(cue).to_contain_text("Find the best move")
        assert survey(page)[1] == []
        return next(each for each in shipped_puzzles(game) if page.url.endswith(each.id))

    page.goto(f"#puzzles/{game}")
    why = explain(puzzle := next_puzzle())
    for offer, words in (("Try again", "Try again"), ("Hint", why.hint)):
        make(page, puzzle.tempting)
        expect(cue).to_contain_text("Missed")
        assert (page.locator(".shares").count(), survey(page)) == (0, ([], []))
        press(page, offer)
        expect(page.locator(".prompt")).to_contain_text(words)
    make(page, puzzle.answers[0])
    expect(page.locator(".why .shares li").first).to_contain_text("(best, your answer)")
    for line, switch in zip(why.lines, ("The other move", "The answer"), strict=True):
        steps = len(line.positions)
        expect(cue).to_contain_text(f"{line.label}{steps}/{steps}")
        expect(page.locator(".prompt")).to_contain_text(why.reason)
        expect(page.locator(".commentary li")).to_have_count(line.positions.stop)
        assert survey(page) == ([], [])
        press(page, "Step back")
        expect(cue).to_contain_text(f"{steps - 1}/{steps}")
        expect(page.locator(".commentary li")).to_have_count(line.positions.stop - 1)
        press(page, switch)
    make(page, next_puzzle().answers[0])
    expect(cue).to_contain_text("Solved")
    press(page, "Puzzles")
    expect(page.get_by_role("list", name=why.theme).locator(".missed")).to_have_count(1)
    expect(page.locator(".tiles .solved")).to_have_count(1)


def test_a_costly_move_is_explained_comes_back_and_leads_to_its_game(page, client, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)  # Weigh every move, whatever ppo would play.
    page.goto("")
    expect(page.locator(".opponent").first).to_be_visible()
    client.cookies.update({each["name"]: each["value"] for each in page.context.cookies()})
    throw_a_bout(client)
    page.goto("#puzzles/folkstyle")
    page.get_by_role("list", name="From your games").get_by_role("link").click()
    expect(page.locator(".cue")).to_contain_text("You have been here before")
    make(page, "pass")
    press(page, "Show the answer")
    expect(page.locator(".cue")).to_contain_text("The answer: Near Fall 4")
    press(page, "See it in your game")
    expect(page.locator(".prompt")).to_have_text("After move 5 of 6. Better: Near Fall 4")
    expect(page.locator(".mistake")).to_contain_text("After “Pass”, they win the game at once")


@pytest.mark.parametrize(
    ("game", "setup", "mine", "its"),
    [
        (
            "folkstyle",
            {"first": 0, "hands": [["escape", "pin"], ["takedown", "takedown"]]},
            "pass",
            "takedown",
        ),
        ("folkstyle", {"first": 0, "hands": [["feet_to_back"], ["defense"]]}, "feet_to_back", "defense"),
        ("scuffle", SCUFFLE_ATTACK, "takedown_blue_yellow", "defend_yellow"),
    ],
)
@SLOW
def test_level_1_scores_and_defends_when_it_can(page, client, game, setup, mine, its):
    config = NO_DRAWS if game == "folkstyle" else None
    session = visit(page, client, client.arranged(game, setup, config, opponent="level:1"))
    expect(page.locator(".nameplate", has_text="level 1")).to_have_count(1)
    make(page, mine)
    expect(page.locator(".commentary li.seat-1").first).to_be_visible()
    assert moves_of(session)[:2] == [mine, its]


@SLOW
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
