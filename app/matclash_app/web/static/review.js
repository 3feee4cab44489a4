// Stepping through a game with all cards shown.

import { get, openTable, post, saveReplay, tell } from "./api.js";
import { button, dropDown, h, percent, put, showDialog } from "./dom.js";
import { plot } from "./plot.js";
import { Commentary, drawHint, onKeys, room } from "./room.js";
import { Stage } from "./stage.js";

const PLACE_MS = 150;

/** It opens after `move` moves, from the side of `side`. */
export async function showReview(table, design, signal, { move = table.about.moment, side } = {}) {
  const { about, id } = table;
  const path = `tables/${id}`;
  const last = table.log.lines.length - 1;
  const hasTable = !about.is_replay && !(about.company === "link" && about.person === null);
  const complain = (error) => signal.aborted || tell(error.message);
  let seat = Number(side ?? about.person ?? 0);
  let review = await get(`${path}/review/${seat}`, signal);
  let [position, mistakes, asked] = [Number(move), null, 0];
  let [placeKept, placeTimer] = [-Infinity, 0];

  const stage = new Stage(about, design);
  const commentary = new Commentary(stage, design);
  const chancePanel = h("section.panel");
  const mistakePanel = h("section.panel.mistakes", { "aria-live": "polite" });
  const hintPanel = h("section.panel.hint", { hidden: true });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": "Position",
    oninput: () => goTo(slider.valueAsNumber),
  });
  const playOnButton = button(".primary", "Play on from here", choosePlayers);
  const controls = [
    button("", "‹ Back", () => goTo(position - 1)),
    slider,
    button("", "Next ›", () => goTo(position + 1)),
    playOnButton,
  ];

  async function goTo(wanted) {
    slider.value = position = Math.min(Math.max(wanted, 0), last);
    if (signal.aborted) return;
    keepPlace();
    const ticket = ++asked;
    const answer = await get(`${path}/review/${seat}/positions/${position}`, signal).catch(
      (error) => void complain(error),
    );
    if (!answer || ticket !== asked) return;
    const mistake = mistakes?.find((each) => each.position === position);
    const prompt = [
      position ? `After move ${position} of ${last}` : "The deal",
      mistake && h("span.better", ". Better: ", h("b", mistake.better)),
    ];
    const ticker = commentary.words(review.log[position]);
    stage.show(answer.scene, { ticker, prompt, buttons: controls, marked: mistake?.better_move });
    playOnButton.disabled = Boolean(answer.scene.view.result);
    // Playing the moves out is the better judge, so the bot's first thought is not shown beside it.
    if (mistake) drawBetter(mistake);
    else drawHint(hintPanel, answer.hint, answer.played);
    drawChances();
    commentary.scrollTo(position);
  }

  /** Not at each step of a drag: Safari refuses more than a hundred changes in ten seconds. */
  function keepPlace() {
    const write = () => signal.aborted || history.replaceState(null, "", `#review/${id}/${position}/${seat}`);
    clearTimeout(placeTimer);
    if (performance.now() - placeKept < PLACE_MS) return void (placeTimer = setTimeout(write, PLACE_MS));
    placeKept = performance.now();
    write();
  }

  function drawBetter({ move, better, cost }) {
    hintPanel.hidden = false;
    const gain = `wins about ${Math.round(100 * cost)} more games in 100 than`;
    put(hintPanel, h("h2", "The better move"), h("p", h("b", better), ` ${gain} ${move}, which was played.`));
  }

  /** On a phone, the table is above the panels. */
  function pick(wanted) {
    goTo(wanted);
    if (stage.element.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  }

  function drawChances() {
    const marked = (mistakes ?? []).map((mistake) => mistake.position);
    const line =
      review.chances.length > 0 &&
      plot({ chances: review.chances, last, current: position, marked, onPick: pick });
    put(
      chancePanel,
      h("h2", `${about.names[seat]}'s chance to win`),
      line,
      review.note && h("p.muted", review.note),
    );
    chancePanel.className = `panel seat-${seat}`;
  }

  function drawMistakes(content) {
    put(mistakePanel, h("h2", "Costliest moves"), content);
  }

  async function findMistakes() {
    const whose = seat;
    mistakes = null;
    mistakePanel.hidden = !review.chances.length;
    drawMistakes(h("p.muted", "Playing the other moves out. The first time, this can take a minute."));
    const answer = await get(`${path}/review/${seat}/mistakes`, signal).catch(
      (error) => void complain(error),
    );
    if (whose !== seat) return;
    if (!answer) return drawMistakes(button("", "Try again", findMistakes));
    mistakes = answer.mistakes;
    const items = mistakes.map(({ position, move, better, cost, why }, rank) =>
      h(
        "button.mistake",
        { type: "button", onclick: () => pick(position) },
        h("span.rank", rank + 1),
        h("span", h("b", move), h("small", `Move ${position + 1}. Better: ${better}`), h("small", why)),
        h("b", `−${percent(cost)}`),
      ),
    );
    drawMistakes(
      items.length ? items : h("p.muted", "The bot found no move that was clearly worse than its own."),
    );
    if (mistakes.some((each) => each.position === position)) goTo(position);
    drawChances();
  }

  async function switchSides() {
    const other = 1 - seat;
    const answer = await get(`${path}/review/${other}`, signal).catch((error) => void complain(error));
    if (!answer) return;
    [seat, review] = [other, answer];
    start();
  }

  function choosePlayers() {
    const offered = about.opponents;
    const same = offered.find(({ name }) => name === about.names[1 - seat]);
    const wanted = { position, seat, opponent: same?.key ?? "level:3" };
    const seats = about.names.map((name, index) => [index, name]);
    const opponents = offered.map(({ key, name, level }) => [key, `${level}: ${name}`]);
    const dialog = showDialog(
      "Play on from here",
      h("p", "You have seen the cards, so it will be a practice game."),
      dropDown("Take the seat of", seats, seat, (value) => (wanted.seat = Number(value))),
      dropDown("Against", opponents, wanted.opponent, (value) => (wanted.opponent = value)),
      button(".primary", "Play", () => (dialog.close(), openTable(() => post(`${path}/play-on`, wanted)))),
    );
  }

  function start() {
    commentary.update({ since: 0, lines: review.log });
    findMistakes();
    goTo(position);
  }

  commentary.element.addEventListener("click", (event) => {
    const line = event.target.closest("li");
    if (line) pick([...commentary.element.children].indexOf(line));
  });
  onKeys(about, signal, {
    ArrowLeft: () => goTo(position - 1),
    ArrowRight: () => goTo(position + 1),
    Home: () => goTo(0),
    End: () => goTo(last),
  });
  const element = room(about, {
    tags: [h("span.tag", "Review"), table.practice && h("span.tag", "Practice")],
    tools: [
      hasTable && h("a.button.quiet", { href: `#table/${id}` }, "Table"),
      button(".quiet", "Switch sides", switchSides),
      button(".quiet", "Save", () => saveReplay(id).catch(complain), { "data-once": true }),
    ],
    felt: stage.element,
    side: [
      about.note && h("section.panel.hint", h("h2", "What to look for"), h("p", about.note)),
      chancePanel,
      mistakePanel,
      h("section.panel.story", h("h2", "Commentary"), commentary.element),
      hintPanel,
    ],
  });
  element.classList.add("reviewing");
  return { element, start };
}
