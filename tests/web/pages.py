"""Ways of using the page and of looking at it.

The last screen stays up until the server has answered, so wait for something that only the next one has.
"""

import json

from playwright.sync_api import expect

DESK = {"width": 1280, "height": 800}
# What a phone's browser leaves of a screen of 390 by 844.
PHONE = {"width": 390, "height": 700}
SETTLED = ".felt[aria-busy=false]:is(.asking, :has(.verdict))"
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)

_SURVEY = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const faults = document.documentElement.scrollWidth > screen.width ? ["it scrolls sideways"] : [];
  const note = (element, what) => faults.push(`${element.className} '${element.textContent}' ${what}`);
  for (const element of all(".felt *")) {
    const isScroller = /auto|scroll/.test(getComputedStyle(element).overflowX);
    if (isScroller && element.scrollWidth > element.clientWidth + 1) note(element, "scrolls sideways");
  }
  for (const element of all(".held, .versus .dealt, .prompt, .ticker, .moves")) {
    const box = element.getBoundingClientRect();
    const frame = element.closest(".hand, .arena, .felt").getBoundingClientRect();
    const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
    if (box.top < top - 1 || box.bottom > bottom + 1) note(element, "is out of sight");
  }
  for (const element of all(".card-title")) {
    if (element.scrollWidth > element.clientWidth) note(element, "is cut short");
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < 9) note(element, `is set in ${size} pixels`);
    const [box, card] = [element, element.parentElement].map((each) => each.getBoundingClientRect());
    const isCut = element.scrollHeight > element.clientHeight + 3 || box.bottom > card.bottom;
    if (isCut && element.textContent.length <= 24) note(element, "loses a line");
    // A word may break only where it has shrunk as far as it may, and is still too long for the card.
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), letters = [];
    while (texts.nextNode())
      letters.push(...texts.currentNode.data.split("").map((_, at) => [texts.currentNode, at]));
    for (const word of element.textContent.matchAll(/[\\p{sc=Latin}]+/gu)) {
      const [first, last] = [word.index, word.index + word[0].length - 1].map((at) => {
        const range = new Range();
        range.setStart(...letters[at]);
        range.setEnd(letters[at][0], letters[at][1] + 1);
        return [...range.getClientRects()].at(-1).top;
      });
      const mayBreak = size === 9 && word[0].length > Math.max(9, box.width / 6);
      // The card that was just played is tilted, which moves a letter by less than a line.
      if (last > first + 0.7 * size && !mayBreak) note(element, "breaks in a word");
    }
  }
  for (const element of navigator.maxTouchPoints ? all("a, button, select, input") : []) {
    const box = element.getBoundingClientRect();
    if (box.width < 43.5 || box.height < 43.5) note(element, "is too small for a thumb");
  }
  return [all(".playable").map((element) => element.dataset.moves), faults];
}"""


def press(page, name):
    within = page.get_by_role("dialog") if page.locator("dialog").count() else page
    found = within.get_by_role("button", name=name, exact=True)
    found.or_(within.get_by_role("link", name=name, exact=True)).click()


def control(page, label):
    return page.locator(".moves .button", has_text=label).first


def session_of(page, client):
    page.wait_for_selector(SETTLED)
    return client.manager.tables[page.url.rpartition("/")[2]].session


def visit(page, client, table):
    page.goto(f"#table/{table['id']}")
    return session_of(page, client)


def moves_of(session):
    return [step.move for step in session.steps]


def survey(page):
    """The moves behind each lit element, and what is wrong with the layout."""
    lit, faults = page.evaluate(_SURVEY)
    return [json.loads(moves) for moves in lit], faults


def make_a_move(page, session, rng):
    offers, faults = survey(page)
    assert faults == [], faults
    assert sorted(move for moves in offers for move in moves) == sorted(session.legal)
    position, number = len(session.steps), rng.randrange(len(offers))
    # By the mouse even on a phone, since quick taps would count as double. A narrow page asks twice anyway.
    page.locator(".playable").nth(number).click()
    move = rng.choice(offers[number])
    if page.locator(".choices .playable").count():
        page.locator(".choices .playable").nth(offers[number].index(move)).click()
    page.wait_for_selector(SETTLED)
    assert session.steps[position].move == move
