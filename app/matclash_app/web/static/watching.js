// @ts-check
// Two bots at a table. The page shows any position up to the server's, and asks for a move to get further.

import { get, openTable, post, saveReplay, tell } from "./api.js";
import { button, h, remember, remembered } from "./dom.js";
import { loadAgain } from "./following.js";
import { paceField, readingTime } from "./pace.js";
import { Commentary, chooseOpponent, onKeys, room } from "./room.js";
import { Stage } from "./stage.js";

/**
 * @param {any} table
 * @param {object} design
 * @param {AbortSignal} signal
 */
export function showWatched(table, design, signal) {
  const { about, id } = table;
  const path = `tables/${id}`;
  const lines = [...table.log.lines];
  const last = () => lines.length - 1;
  /** @type {number | undefined} */
  const pausedAt = remembered("paused", {})[id];
  let [news, scene] = [table, table.scene];
  let [isPaused, isBusy] = [pausedAt !== undefined, false];
  let [shown, wanted] = [last(), Math.min(pausedAt ?? last(), last())];
  let [timer, trouble] = [0, ""];

  const stage = new Stage(about, design);
  const commentary = new Commentary(stage, design);
  const pauseButton = button(".quiet", "Pause", () => pause(!isPaused));
  const backButton = button("", "‹ Back", () => goTo(wanted - 1));
  const nextButton = button("", "Next move", () => goTo(wanted + 1));
  const reviewLink = h("a.button", "Review");
  /** @param {Error} error */
  const complain = (error) => void (signal.aborted || tell(error.message));

  /** @param {any} answer */
  function take(answer) {
    news = answer;
    lines.splice(answer.log.since, Infinity, ...answer.log.lines);
  }

  async function askForAMove() {
    try {
      take(await post(`${path}/step`, { version: news.version }, signal));
    } catch (/** @type {any} */ error) {
      trouble = error.isAway ? "Reconnecting…" : error.status === 409 ? "" : error.message;
      if (!signal.aborted) draw();
      take(await get(path, signal));
      if (error.isAway) trouble = "";
    }
  }

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    while (wanted !== shown && !signal.aborted) {
      const position = Math.min(wanted, shown + 1);
      if (position <= last()) await show(position);
      else if (news.automatic && !news.absent && !trouble) await askForAMove();
      else wanted = shown;
    }
    isBusy = false;
    if (signal.aborted) return;
    draw();
    keepPause();
    if (!isPaused && !trouble && (shown < last() || (news.automatic && !news.absent)))
      timer = setTimeout(() => ((wanted = shown + 1), carryOn()), readingTime(lines[shown].text));
  }

  const carryOn = () => catchUp().catch(() => signal.aborted || loadAgain());

  /** @param {number} position */
  async function show(position) {
    const found = position === last() ? news : await get(`${path}/review/0/positions/${position}`, signal);
    // Pause may have been pressed meanwhile.
    if (wanted === shown) return;
    [shown, scene] = [position, found.scene];
    if (shown !== wanted) draw();
  }

  /** @param {number} position */
  function goTo(position) {
    clearTimeout(timer);
    [isPaused, wanted] = [true, Math.max(position, 0)];
    carryOn();
  }

  /** @param {boolean} value */
  function pause(value) {
    clearTimeout(timer);
    [isPaused, wanted, trouble] = [value, shown, ""];
    keepPause();
    draw();
    carryOn();
  }

  function keepPause() {
    remember("paused", { ...remembered("paused", {}), [id]: isPaused && !scene.view.result ? shown : undefined });
  }

  /** @param {() => unknown} then */
  const replaceBot = (then) =>
    chooseOpponent(about, news.absent, (/** @type {string} */ opponent) =>
      post(`${path}/opponent`, { version: news.version, opponent }).then(then, complain),
    );

  function wordsAndButtons() {
    const { view } = scene;
    const rematch = () => openTable(() => post(`${path}/rematch`));
    if (view.result) {
      const again = button(".primary", "Rematch", news.absent ? () => replaceBot(rematch) : rematch);
      return { prompt: `${stage.outcome(view)}.`, buttons: [backButton, reviewLink, again] };
    }
    if (news.absent)
      return { prompt: news.absent, buttons: [button(".primary", "Choose another opponent", () => replaceBot(loadAgain))] };
    if (trouble) return { prompt: trouble, buttons: [button("", "Try again", () => pause(false))] };
    if (isPaused) return { prompt: "Paused.", buttons: [backButton, nextButton, reviewLink] };
    return { prompt: `${about.names[view.to_move]} is on the move…`, buttons: [] };
  }

  function draw() {
    const since = Math.min(commentary.lines.length, shown);
    commentary.update({ since, lines: lines.slice(since, shown + 1) });
    stage.show(scene, { ticker: commentary.recap(), ...wordsAndButtons() });
    stage.element.ariaBusy = "false";
    reviewLink.href = `#review/${id}/${scene.view.result ? 0 : shown}/0`;
    backButton.disabled = shown === 0;
    pauseButton.ariaPressed = String(isPaused);
    pauseButton.disabled = Boolean(scene.view.result);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  onKeys(about, signal, { ArrowLeft: () => goTo(wanted - 1), ArrowRight: () => goTo(wanted + 1) });
  const element = room(about, {
    tags: null,
    tools: [pauseButton, button(".quiet", "Save", () => saveReplay(id).catch(complain), { "data-once": true })],
    felt: stage.element,
    side: [
      h("section.panel.goal", h("h2", "How to win"), h("p", about.rules[0])),
      h("section.panel.story", h("h2", "Commentary", paceField()), commentary.element),
    ],
  });
  element.classList.add("spectating");
  return { element, start: carryOn };
}
