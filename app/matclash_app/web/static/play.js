// A game in progress. The server makes one move a request; this page sets the pace.

import { get, openTable, post, saveReplay, tell } from "./api.js";
import { button, confirmDialog, h, put, remember, remembered, showDialog } from "./dom.js";
import { isBlind } from "./gestures.js";
import { paceField, readingTime } from "./pace.js";
import { Commentary, drawHint, onKeys, room } from "./room.js";
import { Stage } from "./stage.js";

const LONGEST_WAIT_MS = 30_000;
const CHANGES = { undo: "Undo", cancel: "Cancel", opponent: "Choose another opponent" };

const loadAgain = () => dispatchEvent(new Event("hashchange"));

export function showGame(table, design, signal) {
  const { about, id } = table;
  const path = `tables/${id}`;
  const isWatching = about.person === null;
  let news = table;
  let [isBusy, isPaused, wantsUndo] = [false, false, false];
  let isHinting = remembered("hint", false);
  // After a request has failed in this position: the words that stand in for the prompt, and its notice.
  let [trouble, notice] = ["", null];
  // What the last part of an unfinished action does.
  let picked = "";
  let hurry = () => {};

  const stage = new Stage(about, design, makeMove, () => change("cancel"));
  const commentary = new Commentary(stage, design);
  const hintPanel = h("section.panel.hint", { hidden: true, "aria-live": "polite" });
  const practice = h(
    "span.tag",
    { title: "Cards may have been revealed by an undo or a replay." },
    "Practice",
  );
  const hintButton = button(".quiet", "Hint", toggleHint, {
    "aria-pressed": String(isHinting),
    "aria-keyshortcuts": "H",
  });
  const undoButton = button(".quiet", "Undo", undo, {
    "data-once": true,
    "aria-keyshortcuts": "U",
    title: "Makes this a practice game.",
  });
  const pauseButton = button(".quiet", "Pause", togglePause, { "aria-pressed": "false" });
  const saveButton = button(".quiet", "Save", save, {
    "data-once": true,
    title: "Download the replay. Before the end, that makes this a practice game.",
  });

  const reviewLink = h("a.button", { href: `#review/${id}` }, "Review");
  const nextButton = button("", "Next move", () => change("step"));

  function makeMove(move) {
    const { label, text, partial } = stage.moves.get(move);
    if (!isBusy) picked = partial ? `${label}: ${text}` : "";
    change("move", { move });
  }

  function setBusy(value) {
    isBusy = value;
    stage.element.ariaBusy = String(value);
  }

  async function change(kind, details = {}, pause = 0) {
    if (isBusy || signal.aborted) return;
    setBusy(true);
    const waited = new Promise((resolve) => setTimeout((hurry = resolve), pause));
    const body = { version: news.version, ...details };
    let answer;
    try {
      const request = post(`${path}/${kind}`, body, AbortSignal.timeout(LONGEST_WAIT_MS));
      // Another tab may have moved on: then show where the game is now.
      answer = await request.catch((error) =>
        error.status === 409 ? get(path, signal) : Promise.reject(error),
      );
    } catch (error) {
      wantsUndo = false;
      setBusy(false);
      return signal.aborted || recover(error, kind, details);
    }
    await waited;
    setBusy(false);
    if (kind !== "move" || answer.about) picked = "";
    if (!signal.aborted) accept(answer);
  }

  /** Find out where the game stands. Only a bot's move is asked for again without the person's word. */
  async function recover(error, kind, details) {
    const { version } = news;
    const what = `“${kind === "move" ? stage.moves.get(details.move).label : CHANGES[kind]}”`;
    if (kind === "step") {
      trouble = error.isAway ? "Reconnecting…" : error.message;
      draw();
    } else {
      const retry = () => news.version === version && change(kind, details);
      const text = error.isAway
        ? `The server does not answer, so ${what} may not have arrived.`
        : error.message;
      notice = tell(text, error.isAway || error.status >= 500 ? retry : null);
    }
    const now = await get(path, signal).catch(() => void (signal.aborted || loadAgain()));
    if (!now || signal.aborted || isBusy || news.version !== version) return;
    if (now.version !== version || now.absent || (error.isAway && kind === "step")) accept(now);
    else if (error.isAway) put(notice.firstChild, `The server is back. ${what} did not reach it.`);
    if (kind === "undo" && now.version === version && !now.absent) carryOn();
  }

  function accept(answer) {
    if (answer.about && String(answer.about.names) !== String(about.names)) return loadAgain();
    if (answer.version !== news.version) notice?.remove();
    [news, trouble] = [answer, ""];
    commentary.update(news.log);
    draw();
    carryOn();
  }

  function carryOn() {
    if (wantsUndo) {
      wantsUndo = false;
      if (news.scene.view.result) return undoInCopy();
      if (news.can_undo) return change("undo");
    }
    if (!news.automatic || news.absent || isPaused) return;
    change("step", {}, readingTime(commentary.lines.at(-1).text));
  }

  function draw() {
    const { view } = news.scene;
    const asks = !isWatching && !news.automatic && !news.absent && !view.result;
    stage.show(news.scene, {
      ticker: commentary.words(commentary.lines.at(-1)),
      asks,
      prompt: asks ? news.scene.prompt : waitingWords(view),
      buttons: otherButtons(view),
      canCancel: news.can_cancel && !news.absent,
      note: news.can_cancel ? picked : "",
    });
    setBusy(false);
    stage.element.dataset.version = news.version;
    practice.hidden = !news.practice;
    undoButton.disabled = !news.can_undo;
    hintButton.disabled = pauseButton.disabled = Boolean(view.result);
    updateHint();
  }

  function waitingWords(view) {
    if (view.result) return `${stage.outcome(view)}.`;
    if (news.absent || trouble) return news.absent || trouble;
    if (isPaused) return "Paused.";
    return view.to_move === about.person
      ? "You have only one move."
      : `${about.names[view.to_move]} is on the move…`;
  }

  function otherButtons(view) {
    const rematch = () => openTable(() => post(`${path}/rematch`));
    if (view.result)
      return [
        reviewLink,
        button(".primary", "Rematch", news.absent ? () => replaceOpponent(rematch) : rematch),
      ];
    if (news.absent) return [button(".primary", "Choose another opponent", () => replaceOpponent())];
    if (trouble) return [button("", "Try again", () => change("step"))];
    return isPaused ? [nextButton, reviewLink] : [];
  }

  function replaceOpponent(then) {
    const choose = async (opponent) => {
      dialog.close();
      if (!then) return change("opponent", { opponent });
      await post(`${path}/opponent`, { version: news.version, opponent }).then(then, (error) =>
        tell(error.message),
      );
    };
    const choices = about.opponents.map(({ key, name, level }) =>
      button("", `${level}: ${name}`, () => choose(key)),
    );
    const dialog = showDialog("Choose another opponent", h("p", news.absent), h(".options", choices));
  }

  async function updateHint() {
    drawHint(hintPanel, null);
    stage.showHint(null);
    if (!isHinting || !stage.moves.size) return;
    // A refusal means that the turn has passed meanwhile.
    const hint = await get(`${path}/hint`, signal).catch((error) =>
      error.status === 400 || signal.aborted ? null : void tell(error.message),
    );
    if (!isHinting || hint?.version !== news.version) return;
    drawHint(hintPanel, hint);
    stage.showHint(hint);
    commentary.scrollTo(commentary.lines.length - 1);
  }

  function toggleHint() {
    remember("hint", (isHinting = !isHinting));
    hintButton.ariaPressed = String(isHinting);
    updateHint();
  }

  function togglePause() {
    isPaused = !isPaused;
    pauseButton.ariaPressed = String(isPaused);
    if (isBusy) return hurry();
    draw();
    carryOn();
  }

  /** Only a mouse has been shown the button's warning. */
  function asPractice(click, verb, action) {
    if (news.practice || isWatching || (click?.detail && !isBlind(click))) return action();
    confirmDialog(`${verb}?`, "It can reveal cards, so this will be a practice game.", verb, action);
  }

  function undo(click) {
    if (news.scene.view.result) return news.can_undo && undoInCopy();
    const goBack = () => {
      wantsUndo = news.can_undo;
      if (isBusy) hurry();
      else if (wantsUndo) carryOn();
    };
    if (news.can_cancel && !isBusy) goBack();
    else if (news.can_undo) asPractice(click, "Undo", goBack);
  }

  function undoInCopy() {
    const text = "This game keeps its ending. You go on from before your last move, in a practice copy.";
    confirmDialog("Undo in a copy?", text, "Undo", () =>
      openTable(() => post(`${path}/undo`, { version: news.version })),
    );
  }

  function save(click) {
    const download = async () => {
      try {
        practice.hidden = !(news.practice = await saveReplay(id));
      } catch (error) {
        tell(error.message);
      }
    };
    if (news.scene.view.result) download();
    else asPractice(click, "Save", download);
  }

  onKeys(about, signal, isWatching ? {} : { h: toggleHint, u: undo, Escape: () => stage.escape() });
  const element = room(about, {
    tags: practice,
    tools: [isWatching ? pauseButton : [hintButton, undoButton], saveButton],
    felt: stage.element,
    side: [
      h("section.panel.goal", h("h2", "How to win"), h("p", about.rules[0])),
      hintPanel,
      h("section.panel.story", h("h2", "Commentary", paceField()), commentary.element),
    ],
  });
  return { element, start: () => accept(table) };
}
